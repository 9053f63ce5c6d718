/* Ops on integers and references that are not plain operators of C. The barriers keep the
 * vectorisers of GCC and Clang from narrowing an op wrongly. */
#pragma once

#include "target.h"

/* Gives (type)x, and hides how it was computed. No loop with this barrier is vectorised. */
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

/* clang-format off */
LAKSA_INLINE u32 rotl32(u32 x, u32 count) { return x << (count & 31) | x >> (-count & 31); }
LAKSA_INLINE u64 rotl64(u64 x, u64 count) { return x << (count & 63) | x >> (-count & 63); }
/* clang-format on */

#define issame(left, right) ((u32)((left) == (right)))
#define isnull(reference) ((u32)((reference) == NULL))
