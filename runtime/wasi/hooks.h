/* Gives each WASI hook that the module needs a default. Where there is no POSIX, the defaults let
 * firmware link, and invent neither time nor entropy. */
#pragma once

#include "../laksa.h"

#if defined(__GNUC__) && (defined(__ELF__) || defined(__APPLE__))
#define LAKSA_WASI_WEAK __attribute__((weak))
#define LAKSA_WASI_DEFAULT LAKSA_WASI_WEAK
#else
#define LAKSA_WASI_WEAK
#endif

/* Without weak symbols, two modules could not both define a hook: each calls its own default. */
#if defined(LAKSA_WASI_DEFAULT) || defined(LAKSA_WASI_CUSTOM_HOOKS)
#define LAKSA_WASI_HOOK(name) laksa_wasi_hook_##name
#else
#define LAKSA_WASI_HOOK(name) laksa_wasi_default_##name
#define LAKSA_WASI_DEFAULT static inline
#endif

#if (defined(__unix__) || defined(__APPLE__)) && !defined(LAKSA_WASI_BARE_METAL)
#define LAKSA_WASI_POSIX 1
#else
#define LAKSA_WASI_POSIX 0
#endif
#ifndef LAKSA_WASI_BUFFER_SIZE
#define LAKSA_WASI_BUFFER_SIZE (LAKSA_WASI_POSIX ? 4096 : 64)
#endif

#ifndef LAKSA_WASI_CUSTOM_HOOKS
#if LAKSA_WASI_POSIX
#include <errno.h>
#include <time.h>
#include <unistd.h>
#ifdef __APPLE__
#include <sys/random.h>
#endif

#define LAKSA_WASI_SECOND 1000000000u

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
#elif defined(LAKSA_WASI_STDIO) || defined(LAKSA_WASI_HAS_MAIN) || defined(_WIN32)
/* The `main` of --main prints its traps, so its program has stdio anyway. */
#define LAKSA_WASI_HAS_STDIO
#include <stdio.h>
#endif

#ifdef LAKSA_WITH_HOOK_READ
LAKSA_WASI_DEFAULT laksa_wasi_errno LAKSA_WASI_HOOK(read)(void *bytes, size_t *size)
{
#if LAKSA_WASI_POSIX
    ssize_t count;
    while ((count = read(STDIN_FILENO, bytes, *size)) < 0 && errno == EINTR)
        continue;
    return laksa_wasi_transferred(count, size);
#elif defined(LAKSA_WASI_HAS_STDIO)
    /* It stops at the end of a line, since more may not have been typed yet. */
    size_t count = 0;
    for (int byte = 0; count < *size && byte != '\n' && (byte = getchar()) != EOF;)
        ((unsigned char *)bytes)[count++] = (unsigned char)byte;
    *size = count;
    return !count && ferror(stdin) ? LAKSA_WASI_EIO : LAKSA_WASI_SUCCESS;
#else
    (void)bytes;
    *size = 0;
    return LAKSA_WASI_SUCCESS;
#endif
}
#endif

#ifdef LAKSA_WITH_HOOK_WRITE
LAKSA_WASI_DEFAULT laksa_wasi_errno LAKSA_WASI_HOOK(write)(laksa_wasi_stream stream,
                                                           const void *bytes, size_t *size)
{
#if LAKSA_WASI_POSIX
    ssize_t count;
    while ((count = write((int)stream, bytes, *size)) < 0 && errno == EINTR)
        continue;
    return laksa_wasi_transferred(count, size);
#elif defined(LAKSA_WASI_HAS_STDIO)
    FILE *file = stream == LAKSA_WASI_STDOUT ? stdout : stderr;
    *size = fwrite(bytes, 1, *size, file);
    return *size && !fflush(file) ? LAKSA_WASI_SUCCESS : LAKSA_WASI_EIO;
#else
    (void)stream, (void)bytes, (void)size;
    return LAKSA_WASI_SUCCESS;
#endif
}
#endif

#ifdef LAKSA_WITH_HOOK_TERMINAL
LAKSA_WASI_DEFAULT int LAKSA_WASI_HOOK(is_terminal)(laksa_wasi_stream stream)
{
#if LAKSA_WASI_POSIX
    return isatty((int)stream);
#else
    (void)stream;
    return 1; /* The module's C library then sends each line as it ends. */
#endif
}
#endif

#ifdef LAKSA_WITH_HOOK_CLOCK
LAKSA_WASI_DEFAULT laksa_wasi_errno LAKSA_WASI_HOOK(clock)(laksa_wasi_clock id, uint64_t *now,
                                                           uint64_t *resolution)
{
#if LAKSA_WASI_POSIX
    static const clockid_t clocks[] = {CLOCK_REALTIME, CLOCK_MONOTONIC, CLOCK_PROCESS_CPUTIME_ID,
                                       CLOCK_THREAD_CPUTIME_ID};
    struct timespec reading, step;
    if (clock_gettime(clocks[id], &reading) || clock_getres(clocks[id], &step))
        return LAKSA_WASI_ENOTSUP;
    *now = (uint64_t)reading.tv_sec * LAKSA_WASI_SECOND + (uint64_t)reading.tv_nsec;
    *resolution = (uint64_t)step.tv_sec * LAKSA_WASI_SECOND + (uint64_t)step.tv_nsec;
    return LAKSA_WASI_SUCCESS;
#else
    (void)id, (void)now, (void)resolution;
    return LAKSA_WASI_ENOTSUP;
#endif
}
#endif

#ifdef LAKSA_WITH_HOOK_SLEEP
LAKSA_WASI_DEFAULT laksa_wasi_errno LAKSA_WASI_HOOK(sleep)(uint64_t nanoseconds)
{
#if LAKSA_WASI_POSIX
    uint64_t seconds = nanoseconds / LAKSA_WASI_SECOND;
    struct timespec left;
    left.tv_sec = (time_t)(seconds < INT32_MAX ? seconds : INT32_MAX); /* time_t may be 32 bits */
    left.tv_nsec = (long)(nanoseconds % LAKSA_WASI_SECOND);
    while (nanosleep(&left, &left))
        if (errno != EINTR)
            return LAKSA_WASI_EIO;
    return LAKSA_WASI_SUCCESS;
#else
    /* It spins, so that a clock hook is all that sleeping needs. */
    uint64_t start = 0, resolution;
    laksa_wasi_errno error = LAKSA_WASI_HOOK(clock)(LAKSA_WASI_MONOTONIC, &start, &resolution);
    for (uint64_t now = start; !error && now - start < nanoseconds;)
        error = LAKSA_WASI_HOOK(clock)(LAKSA_WASI_MONOTONIC, &now, &resolution);
    return error;
#endif
}
#endif

#ifdef LAKSA_WITH_HOOK_ENTROPY
LAKSA_WASI_DEFAULT laksa_wasi_errno LAKSA_WASI_HOOK(entropy)(void *bytes, size_t size)
{
#if LAKSA_WASI_POSIX
    return getentropy(bytes, size) ? LAKSA_WASI_EIO : LAKSA_WASI_SUCCESS;
#else
    (void)bytes, (void)size;
    return LAKSA_WASI_ENOSYS;
#endif
}
#endif
#endif
