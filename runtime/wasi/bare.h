/* The default WASI hooks where there is no POSIX. They let firmware link, and
 * invent neither time nor entropy. */
#pragma once

/* The `main` of --main prints its traps, so its program has stdio anyway. */
#if defined(LAKSA_WASI_STDIO) || defined(LAKSA_WASI_HAS_MAIN) || defined(_WIN32)
#define LAKSA_WASI_HAS_STDIO
#include <stdio.h>
#endif

#ifdef LAKSA_WITH_HOOK_READ
/* It stops at the end of a line, since more may not have been typed yet. */
LAKSA_WASI_DEFAULT laksa_wasi_errno LAKSA_WASI_HOOK(read)(void *bytes, size_t *size)
{
#ifdef LAKSA_WASI_HAS_STDIO
    size_t count = 0;
    int byte = 0;
    while (count < *size && byte != '\n' && (byte = getchar()) != EOF)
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
#ifdef LAKSA_WASI_HAS_STDIO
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
/* Claims to be a terminal, so that the module's C library sends each line as it ends. */
LAKSA_WASI_DEFAULT int LAKSA_WASI_HOOK(is_terminal)(laksa_wasi_stream stream)
{
    (void)stream;
    return 1;
}
#endif

#ifdef LAKSA_WITH_HOOK_CLOCK
LAKSA_WASI_DEFAULT laksa_wasi_errno LAKSA_WASI_HOOK(clock)(laksa_wasi_clock id, uint64_t *now,
                                                           uint64_t *resolution)
{
    (void)id, (void)now, (void)resolution;
    return LAKSA_WASI_ENOTSUP;
}
#endif

#ifdef LAKSA_WITH_HOOK_SLEEP
/* Spins, so that a clock hook is all that sleeping needs. */
LAKSA_WASI_DEFAULT laksa_wasi_errno LAKSA_WASI_HOOK(sleep)(uint64_t nanoseconds)
{
    uint64_t start = 0, resolution;
    laksa_wasi_errno error = LAKSA_WASI_HOOK(clock)(LAKSA_WASI_MONOTONIC, &start, &resolution);
    for (uint64_t now = start; !error && now - start < nanoseconds;)
        error = LAKSA_WASI_HOOK(clock)(LAKSA_WASI_MONOTONIC, &now, &resolution);
    return error;
}
#endif

#ifdef LAKSA_WITH_HOOK_ENTROPY
LAKSA_WASI_DEFAULT laksa_wasi_errno LAKSA_WASI_HOOK(entropy)(void *bytes, size_t size)
{
    (void)bytes, (void)size;
    return LAKSA_WASI_ENOSYS;
}
#endif
