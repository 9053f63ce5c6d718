/* The default WASI hooks where there is no POSIX. They let firmware link, and
 * invent neither time nor entropy. */
#pragma once

#include "../laksa.h"

#ifndef LAKSA_WASI_BUFFER_SIZE
#define LAKSA_WASI_BUFFER_SIZE 64
#endif

/* The `main` of --main prints its traps, so its program has stdio anyway. */
#if defined(LAKSA_WASI_STDIO) || defined(LAKSA_WASI_HAS_MAIN) || defined(_WIN32)

#include <stdio.h>

/* It stops at the end of a line, since more may not have been typed yet. */
static inline laksa_wasi_errno laksa_wasi_default_read(void *bytes, size_t *size)
{
    size_t count = 0;
    int byte = 0;
    while (count < *size && byte != '\n' && (byte = getchar()) != EOF)
        ((unsigned char *)bytes)[count++] = (unsigned char)byte;
    *size = count;
    return !count && ferror(stdin) ? LAKSA_WASI_EIO : LAKSA_WASI_SUCCESS;
}

static inline laksa_wasi_errno laksa_wasi_default_write(laksa_wasi_stream stream, const void *bytes,
                                                        size_t *size)
{
    FILE *file = stream == LAKSA_WASI_STDOUT ? stdout : stderr;
    *size = fwrite(bytes, 1, *size, file);
    return *size && !fflush(file) ? LAKSA_WASI_SUCCESS : LAKSA_WASI_EIO;
}

#else

static inline laksa_wasi_errno laksa_wasi_default_read(void *bytes, size_t *size)
{
    (void)bytes;
    *size = 0;
    return LAKSA_WASI_SUCCESS;
}

static inline laksa_wasi_errno laksa_wasi_default_write(laksa_wasi_stream stream, const void *bytes,
                                                        size_t *size)
{
    (void)stream, (void)bytes, (void)size;
    return LAKSA_WASI_SUCCESS;
}

#endif

/* Claims to be a terminal, so that the module's C library sends each line as it ends. */
static inline int laksa_wasi_default_is_terminal(laksa_wasi_stream stream)
{
    (void)stream;
    return 1;
}

static inline laksa_wasi_errno laksa_wasi_default_clock(laksa_wasi_clock id, uint64_t *now,
                                                        uint64_t *resolution)
{
    (void)id, (void)now, (void)resolution;
    return LAKSA_WASI_ENOTSUP;
}

/* Spins, so that a clock hook is all that sleeping needs. */
static inline laksa_wasi_errno laksa_wasi_default_sleep(uint64_t nanoseconds)
{
    uint64_t start = 0, resolution;
    laksa_wasi_errno error = LAKSA_WASI_HOOK(clock)(LAKSA_WASI_MONOTONIC, &start, &resolution);
    for (uint64_t now = start; !error && now - start < nanoseconds;)
        error = LAKSA_WASI_HOOK(clock)(LAKSA_WASI_MONOTONIC, &now, &resolution);
    return error;
}

static inline laksa_wasi_errno laksa_wasi_default_entropy(void *bytes, size_t size)
{
    (void)bytes, (void)size;
    return LAKSA_WASI_ENOSYS;
}
