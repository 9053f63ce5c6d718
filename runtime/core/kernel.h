/* The helpers that only MLIR kernels need. */
#pragma once

#include "target.h"

/* A buffer of the arena begins here. Its bytes may have had another type, so no access of the old
 * one may be moved past this point. */
#if LAKSA_GNU
#define reuse() __asm__ volatile("" ::: "memory")
#else
#define reuse() (void)0
#endif

/* Only 1 and -1 have a negative power that is not 0. */
#define LAKSA_POWER(n)                                    \
    static inline u##n power##n(u##n base, u##n exponent) \
    {                                                     \
        u##n result = 1;                                  \
        if ((s##n)exponent < 0 && base != 1 && base + 1)  \
            return 0;                                     \
        for (; exponent; exponent >>= 1, base *= base)    \
            result *= exponent & 1 ? base : 1;            \
        return result;                                    \
    }
LAKSA_POWER(32)
LAKSA_POWER(64)

#ifdef LAKSA_WITH_FLOAT_MATH
#define LAKSA_FLOAT_POWER(type, n)                              \
    static inline type fpower##n(type base, u64 exponent)       \
    {                                                           \
        u64 left = (s64)exponent < 0 ? 0 - exponent : exponent; \
        type result = 1;                                        \
        for (; left; left >>= 1, base = fmul##n(base, base))    \
            result = left & 1 ? fmul##n(result, base) : result; \
        return (s64)exponent < 0 ? fdiv##n(1, result) : result; \
    }
LAKSA_FLOAT_POWER(float, 32)
LAKSA_FLOAT_POWER(double, 64)
#endif
