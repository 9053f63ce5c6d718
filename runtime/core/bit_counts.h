/* Counting the ones and the leading or trailing zeros of an integer. */
#pragma once

#include "integer.h"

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
    for (unsigned shift = 1; shift < 32; shift *= 2)
        x |= x >> shift;
    return popcnt32(~x);
}

static inline u32 ctz32(u32 x) { return popcnt32(~x & (x - 1)); }
static inline u64 clz64(u64 x) { return x >> 32 ? clz32((u32)(x >> 32)) : 32 + clz32((u32)x); }
static inline u64 ctz64(u64 x) { return popcnt64(~x & (x - 1)); }
#endif
/* clang-format on */
