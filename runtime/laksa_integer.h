/* wasm2laksa runtime: the ops on bits that C has no operator for. */
#ifndef LAKSA_INTEGER_H
#define LAKSA_INTEGER_H

#include "laksa_libc.h"
#include "laksa_target.h"

/* Gives (type)x, and hides from the compiler how that was computed. No loop with it is vectorised.
 */
#define LAKSA_ASM_BARRIER(type, x)        \
    __extension__({                       \
        type laksa_hidden = (type)(x);    \
        __asm__("" : "+r"(laksa_hidden)); \
        laksa_hidden;                     \
    })

/* The same, only where GCC may vectorise. A loop with the builtin is still vectorised. */
#if !LAKSA_GNU || !LAKSA_VECTOR_UNIT || defined(__clang__) || !defined(__OPTIMIZE__)
#define LAKSA_BARRIER(type, x) ((type)(x))
#elif __GNUC__ >= 12 && !defined(__INTEL_COMPILER)
#define LAKSA_BARRIER(type, x) __builtin_assoc_barrier((type)(x))
#else
#define LAKSA_BARRIER LAKSA_ASM_BARRIER
#endif

/* Before a right shift: GCC computes a mean of mixed lanes in the type of one of them. */
#define barrier32(x) LAKSA_BARRIER(u32, x)
#define barrier64(x) LAKSA_BARRIER(u64, x)

/* After a sign extension: before version 13, GCC may lose the sign. */
#if LAKSA_GNU && __GNUC__ < 13
#define signbarrier32 barrier32
#define signbarrier64 barrier64
#else
#define signbarrier32(x) ((u32)(x))
#define signbarrier64(x) ((u64)(x))
#endif

/* Clang for x86 takes the upper part of a product of 16-bit lanes as if it had only 32 bits. */
#if LAKSA_GNU && defined(__clang__) && defined(__SSE2__) && defined(__OPTIMIZE__)
#define mul64(x, y) LAKSA_ASM_BARRIER(u64, (u64)(x) * (u64)(y))
#else
#define mul64(x, y) ((u64)(x) * (u64)(y))
#endif

LAKSA_INLINE u32 popcnt32(u32 x)
{
#if LAKSA_GNU && (defined(__POPCNT__) || defined(__aarch64__) || defined(__riscv_zbb))
    return (u32)__builtin_popcount(x);
#else
    x -= barrier32(x) >> 1 & 0x55555555;
    x = (x & 0x33333333) + (x >> 2 & 0x33333333);
    return (u32)(((x + (x >> 4)) & 0x0f0f0f0f) * 0x01010101) >> 24;
#endif
}

LAKSA_INLINE u64 popcnt64(u64 x)
{
#if LAKSA_GNU && (defined(__POPCNT__) || defined(__aarch64__))
    return (u64)__builtin_popcountll(x);
#else
    return popcnt32((u32)x) + popcnt32((u32)(x >> 32));
#endif
}

#if LAKSA_GNU && __INT_MAX__ == 0x7fffffff
/* clang-format off */
LAKSA_INLINE u32 clz32(u32 x) { return x ? (u32)__builtin_clz(x) : 32; }
LAKSA_INLINE u32 ctz32(u32 x) { return x ? (u32)__builtin_ctz(x) : 32; }
LAKSA_INLINE u64 clz64(u64 x) { return x ? (u64)__builtin_clzll(x) : 64; }
LAKSA_INLINE u64 ctz64(u64 x) { return x ? (u64)__builtin_ctzll(x) : 64; }
#else
static inline u32 clz32(u32 x)
{
    unsigned shift;
    for (shift = 1; shift < 32; shift *= 2)
        x |= x >> shift;
    return popcnt32(~x);
}

static inline u32 ctz32(u32 x) { return popcnt32(~x & (x - 1)); }
static inline u64 clz64(u64 x) { return x >> 32 ? clz32((u32)(x >> 32)) : 32 + clz32((u32)x); }
static inline u64 ctz64(u64 x) { return popcnt64(~x & (x - 1)); }
#endif

LAKSA_INLINE u32 rotl32(u32 x, u32 count) { return x << (count & 31) | x >> (-count & 31); }
LAKSA_INLINE u64 rotl64(u64 x, u64 count) { return x << (count & 63) | x >> (-count & 63); }

/* clang-format on */

#if LAKSA_GNU
#define LAKSA_COPY __builtin_memcpy
#else
#define LAKSA_COPY memcpy
#endif

/* A module that only moves floats is exact under any flags, since these two functions are its only
 * way to make or inspect an unusual one, and they hide its bits from the compiler. */
#ifndef LAKSA_HIDES_FLOATS
#define LAKSA_HIDE_BITS(type, bits) (void)0
#elif LAKSA_GNU
#define LAKSA_HIDE_BITS(type, bits) __asm__("" : "+r"(bits))
#else
#define LAKSA_HIDE_BITS(type, bits) \
    volatile type hidden = bits;    \
    bits = hidden
#endif

#define LAKSA_REINTERPRET(type, n)          \
    LAKSA_INLINE type asf##n(u##n bits)     \
    {                                       \
        type x;                             \
        LAKSA_HIDE_BITS(u##n, bits);        \
        LAKSA_COPY(&x, &bits, sizeof x);    \
        return x;                           \
    }                                       \
    LAKSA_INLINE u##n bits##n(type x)       \
    {                                       \
        u##n bits;                          \
        LAKSA_COPY(&bits, &x, sizeof bits); \
        LAKSA_HIDE_BITS(u##n, bits);        \
        return bits;                        \
    }
LAKSA_REINTERPRET(float, 32)
LAKSA_REINTERPRET(double, 64)

#define issame(left, right) ((u32)((left) == (right)))
#define isnull(reference) ((u32)((reference) == NULL))

#endif
