/* What every workload exports, natively and as a WebAssembly module. */
#ifndef WORKLOAD_H
#define WORKLOAD_H

#include <stddef.h>
#include <stdint.h>

#ifdef __wasm__
#define EXPORT(name) __attribute__((export_name(name)))
#else
#define EXPORT(name)
#endif

/* Returns room for the input, which the harness then fills; NULL if it does not fit. */
EXPORT("reserve") void *workload_reserve(uint32_t size);

/* Does the measured work and returns a digest of its results, the same on every call. */
EXPORT("run") uint32_t workload_run(const void *input, uint32_t size);

/* Defines workload_reserve for a workload that uses no heap. */
#define STATIC_INPUT(capacity)                            \
    void *workload_reserve(uint32_t size)                 \
    {                                                     \
        static uint64_t room[(capacity) / 8];             \
        return size <= sizeof room ? (void *)room : NULL; \
    }

#define HEAP_INPUT                        \
    void *workload_reserve(uint32_t size) \
    {                                     \
        return malloc(size);              \
    }

static inline uint32_t digest_word(uint32_t digest, uint32_t word)
{
    return (digest ^ digest >> 15) * 16777619u + word;
}

static inline uint32_t digest_bytes(uint32_t digest, const void *bytes, size_t size)
{
    const uint8_t *next = bytes;
    for (size_t i = 0; i < size; i++)
        digest = digest * 31 + next[i];
    return digest;
}

#endif
