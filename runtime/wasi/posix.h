/* The default WASI hooks on a POSIX system. */
#pragma once

#include <errno.h>
#include <time.h>
#include <unistd.h>
#ifdef __APPLE__
#include <sys/random.h>
#endif

static inline laksa_wasi_errno laksa_wasi_transferred(ssize_t count, size_t *size)
{
    *size = count < 0 ? 0 : (size_t)count;
    return count >= 0        ? LAKSA_WASI_SUCCESS
           : errno == EAGAIN ? LAKSA_WASI_EAGAIN
           : errno == EBADF  ? LAKSA_WASI_EBADF
           : errno == ENOSPC ? LAKSA_WASI_ENOSPC
           : errno == EPIPE  ? LAKSA_WASI_EPIPE
                             : LAKSA_WASI_EIO;
}

#ifdef LAKSA_WITH_HOOK_READ
LAKSA_WASI_DEFAULT laksa_wasi_errno LAKSA_WASI_HOOK(read)(void *bytes, size_t *size)
{
    ssize_t count;
    while ((count = read(STDIN_FILENO, bytes, *size)) < 0 && errno == EINTR)
        continue;
    return laksa_wasi_transferred(count, size);
}
#endif

#ifdef LAKSA_WITH_HOOK_WRITE
LAKSA_WASI_DEFAULT laksa_wasi_errno LAKSA_WASI_HOOK(write)(laksa_wasi_stream stream,
                                                           const void *bytes, size_t *size)
{
    ssize_t count;
    while ((count = write((int)stream, bytes, *size)) < 0 && errno == EINTR)
        continue;
    return laksa_wasi_transferred(count, size);
}
#endif

#ifdef LAKSA_WITH_HOOK_TERMINAL
LAKSA_WASI_DEFAULT int LAKSA_WASI_HOOK(is_terminal)(laksa_wasi_stream stream)
{
    return isatty((int)stream);
}
#endif

#ifdef LAKSA_WITH_HOOK_CLOCK
#define LAKSA_WASI_SECOND 1000000000u

static inline uint64_t laksa_wasi_nanoseconds(struct timespec span)
{
    return (uint64_t)span.tv_sec * LAKSA_WASI_SECOND + (uint64_t)span.tv_nsec;
}

LAKSA_WASI_DEFAULT laksa_wasi_errno LAKSA_WASI_HOOK(clock)(laksa_wasi_clock id, uint64_t *now,
                                                           uint64_t *resolution)
{
    static const clockid_t clocks[] = {CLOCK_REALTIME, CLOCK_MONOTONIC, CLOCK_PROCESS_CPUTIME_ID,
                                       CLOCK_THREAD_CPUTIME_ID};
    struct timespec reading, step;
    if (clock_gettime(clocks[id], &reading) || clock_getres(clocks[id], &step))
        return LAKSA_WASI_ENOTSUP;
    *now = laksa_wasi_nanoseconds(reading);
    *resolution = laksa_wasi_nanoseconds(step);
    return LAKSA_WASI_SUCCESS;
}
#endif

#ifdef LAKSA_WITH_HOOK_SLEEP
LAKSA_WASI_DEFAULT laksa_wasi_errno LAKSA_WASI_HOOK(sleep)(uint64_t nanoseconds)
{
    uint64_t seconds = nanoseconds / LAKSA_WASI_SECOND;
    struct timespec left;
    left.tv_sec = (time_t)(seconds < INT32_MAX ? seconds : INT32_MAX); /* time_t may be 32 bits */
    left.tv_nsec = (long)(nanoseconds % LAKSA_WASI_SECOND);
    while (nanosleep(&left, &left))
        if (errno != EINTR)
            return LAKSA_WASI_EIO;
    return LAKSA_WASI_SUCCESS;
}
#endif

#ifdef LAKSA_WITH_HOOK_ENTROPY
LAKSA_WASI_DEFAULT laksa_wasi_errno LAKSA_WASI_HOOK(entropy)(void *bytes, size_t size)
{
    return getentropy(bytes, size) ? LAKSA_WASI_EIO : LAKSA_WASI_SUCCESS;
}
#endif
