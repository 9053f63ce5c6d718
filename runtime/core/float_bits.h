/* Converting between a float and its bits. */
#pragma once

#include "../laksa.h"
#include "target.h"

#if LAKSA_GNU
#define LAKSA_COPY __builtin_memcpy
#else
#define LAKSA_COPY memcpy
#endif

#ifdef LAKSA_WITH_HIDDEN_FLOATS
/* A module that only moves floats is exact under any flags, since these conversions are its only
 * way to make or inspect an unusual one, and they hide its bits from the compiler. */
#if LAKSA_GNU
#define LAKSA_HIDE_BITS(type, bits) __asm__("" : "+r"(bits))
#else
#define LAKSA_HIDE_BITS(type, bits) \
    volatile type hidden = bits;    \
    bits = hidden
#endif
#else
#define LAKSA_HIDE_BITS(type, bits) (void)0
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
