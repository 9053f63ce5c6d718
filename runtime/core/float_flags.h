/* Refuses the flags under which a compiler may ignore NaNs, infinities, the
 * sign of zero or subnormals. It then need not even move such a value, once it can see it. */
#pragma once

#include "float_bits.h"

#include <float.h>

#if defined(__FAST_MATH__)
#error "this module's floats must be exact: compile it without -ffast-math and -Ofast"
#elif defined(_M_FP_FAST)
#error "this module's floats must be exact: compile it without /fp:fast"
#elif defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__
#error "this module's floats must be exact: compile it without -ffinite-math-only"
#elif defined(__ASSOCIATIVE_MATH__) || defined(__RECIPROCAL_MATH__) || defined(__NO_SIGNED_ZEROS__)
#error "this module's floats must be exact: compile it without -funsafe-math-optimizations"
#elif defined(__clang__) || (LAKSA_GNU && __GNUC__ < 12)
/* These compilers have no macros for the parts of -ffast-math, so their optimiser is asked. Each
 * claim depends on `x`, so only a compiler that has left IEEE 754 can take it for a constant. It
 * then keeps the line that stops the assembler. */
#define LAKSA_REFUSE_IF_KNOWN(claim, flags) \
    if (__builtin_constant_p(claim))        \
    __asm__(".error \"this module's floats must be exact: compile it without " flags "\"")

/* Clang simplifies what it inlines, even at -O0. */
static inline __attribute__((always_inline)) void laksa_ask_optimizer(float x)
{
    float subnormal = FLT_MIN / 2;
    int drops_zero = bits32(x + 0.0f) == bits32(x);
    int takes_reciprocal = bits32(x / 3.0f) == bits32(x * (1.0f / 3.0f));
    int flushes = subnormal + subnormal == 0.0f || bits32(x);
    LAKSA_REFUSE_IF_KNOWN(__builtin_isunordered(x, 0.0f), "-fno-honor-nans");
    LAKSA_REFUSE_IF_KNOWN(x + __builtin_inff(), "-fno-honor-infinities");
    LAKSA_REFUSE_IF_KNOWN(drops_zero, "-fno-signed-zeros and -funsafe-math-optimizations");
    LAKSA_REFUSE_IF_KNOWN(takes_reciprocal, "-freciprocal-math");
    LAKSA_REFUSE_IF_KNOWN(flushes, "-fdenormal-fp-math");
}

static __attribute__((used)) void laksa_refuse_inexact_flags(float x)
{
    laksa_ask_optimizer(x);
}

/* At -O0 only the first two claims are tried, and the other flags change no code. But one of them
 * links in start-up code that flushes subnormals, and where Clang knows this pragma it objects. */
#if defined(__clang__) && !defined(__OPTIMIZE__)
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wignored-pragmas"
#pragma clang diagnostic ignored "-Wunknown-pragmas"
#pragma float_control(except, on, push) /* compile without -funsafe-math-optimizations */
#pragma float_control(pop)
#pragma clang diagnostic pop
#endif
#endif
