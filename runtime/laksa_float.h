/* wasm2laksa runtime: float ops as the specification has them, whatever the C compiler would like.
 */
#ifndef LAKSA_FLOAT_H
#define LAKSA_FLOAT_H

#include "laksa_float_values.h"
#include "laksa_integer.h"

#include <float.h>
#include <math.h>

#if defined(__FAST_MATH__)
#error "this module's float arithmetic must be exact: compile it without -ffast-math and -Ofast"
#elif defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__
#error "this module's float arithmetic must be exact: compile it without -ffinite-math-only"
#elif defined(__ASSOCIATIVE_MATH__) || defined(__RECIPROCAL_MATH__) || defined(__NO_SIGNED_ZEROS__)
#error \
    "this module's float arithmetic must be exact: compile it without -funsafe-math-optimizations"
#elif defined(FLT_EVAL_METHOD) && FLT_EVAL_METHOD == 1
#error "float arithmetic must not be done in double: compile with -fexcess-precision=fast"
#elif defined(FLT_EVAL_METHOD) && FLT_EVAL_METHOD && FLT_EVAL_METHOD != 16 && FLT_EVAL_METHOD != 32
#error "this target rounds float arithmetic twice (FLT_EVAL_METHOD), so this module cannot be exact"
#elif DBL_MANT_DIG != 53
#error \
    "this module does float arithmetic, which needs a double of 64 bits, and this target has none"
#elif (defined(__mips__) && !defined(__mips_nan2008)) || defined(__hppa__) || defined(__sh__)
#error \
    "this target's quiet NaN is WebAssembly's signalling one, so float arithmetic cannot be exact"
#endif

/* The registers that hold a float and a double. */
#if defined(__SSE2_MATH__)
#define LAKSA_REGISTER32 "+x"
#define LAKSA_REGISTER64 "+x"
#elif defined(__aarch64__)
#define LAKSA_REGISTER32 "+w"
#define LAKSA_REGISTER64 "+w"
#elif defined(__arm__) && defined(__ARM_FP) && __ARM_FP & 8
#define LAKSA_REGISTER32 "+t"
#define LAKSA_REGISTER64 "+w"
#elif defined(__arm__) && defined(__ARM_FP) && __ARM_FP & 4
#define LAKSA_REGISTER32 "+t"
#define LAKSA_REGISTER64 "+r"
#elif defined(__riscv_flen) && __riscv_flen >= 64
#define LAKSA_REGISTER32 "+f"
#define LAKSA_REGISTER64 "+f"
#elif defined(__riscv_flen)
#define LAKSA_REGISTER32 "+f"
#define LAKSA_REGISTER64 "+r"
#elif defined(__arm__) || defined(__riscv)
#define LAKSA_REGISTER32 "+r"
#define LAKSA_REGISTER64 "+r"
#endif

/* Compilers fuse a * b + c, and fold x * 1 and (float)(double)x, which must quiet a NaN. Pragmas
 * do not stop them; a value that they cannot see through does. */
#if LAKSA_GNU && defined(LAKSA_REGISTER32)
#define LAKSA_HIDE(type, bits, x) __asm__("" : LAKSA_REGISTER##bits(x))
#else
#define LAKSA_HIDE(type, bits, x) \
    volatile type hidden = (x);   \
    (x) = hidden
#endif

/* clang-format off */
#define LAKSA_FLOAT_OPS(type, n, f, sign)                                                          \
    LAKSA_INLINE type opaque##n(type x) { LAKSA_HIDE(type, n, x); return x; }                      \
    LAKSA_INLINE type fmul##n(type x, type y) { return opaque##n(x * y); }                         \
    LAKSA_INLINE type fneg##n(type x) { return LAKSA_NEGATE(n, x, sign); }                         \
    LAKSA_INLINE type fabs##n(type x) { return LAKSA_ABSOLUTE(n, f, x, sign); }                    \
    LAKSA_INLINE type fcopysign##n(type x, type y)                                                 \
    {                                                                                              \
        return asf##n((bits##n(x) & ~(sign)) | (bits##n(y) & (sign)));                             \
    }                                                                                              \
    /* Equal operands may be zeros of either sign. */                                              \
    static inline type fmin##n(type x, type y)                                                     \
    {                                                                                              \
        return x < y ? x : y < x ? y : x == y ? asf##n(bits##n(x) | bits##n(y)) : opaque##n(x) + opaque##n(y); \
    }                                                                                              \
    static inline type fmax##n(type x, type y)                                                     \
    {                                                                                              \
        return x > y ? x : y > x ? y : x == y ? asf##n(bits##n(x) & bits##n(y)) : opaque##n(x) + opaque##n(y); \
    }                                                                                              \
    /* Not every libm quiets a NaN that it rounds. */                                              \
    static inline type fceil##n(type x) { return x == x ? ceil##f(x) : x + x; }                    \
    static inline type ffloor##n(type x) { return x == x ? floor##f(x) : x + x; }                  \
    static inline type ftrunc##n(type x) { return x == x ? trunc##f(x) : x + x; }                  \
    static inline type fnearest##n(type x) { return x == x ? rint##f(x) : x + x; }                 \
    static inline type fsqrt##n(type x) { return x >= 0 ? sqrt##f(x) : x == x ? (type)NAN : x + x; } \
    LAKSA_SATURATE(type, n, 32, 2147483648.0##f)                                                   \
    LAKSA_SATURATE(type, n, 64, 9223372036854775808.0##f)

#define LAKSA_SATURATE(type, n, to, half_range)                                                    \
    static inline u##to sat##n##tos##to(type x)                                                    \
    {                                                                                              \
        if (fabs##n(x) < (half_range))                                                             \
            return (u##to)(s##to)x;                                                                \
        return x != x ? 0 : x < 0 ? (u##to)INT##to##_MIN : (u##to)INT##to##_MAX;                   \
    }                                                                                              \
    static inline u##to sat##n##tou##to(type x)                                                    \
    {                                                                                              \
        return x >= 2 * (half_range) ? UINT##to##_MAX : x > 0 ? (u##to)x : 0;                      \
    }

#if LAKSA_GNU
#define LAKSA_NEGATE(n, x, sign) (-(x))
#define LAKSA_ABSOLUTE(n, f, x, sign) __builtin_fabs##f(x)
#else
#define LAKSA_NEGATE(n, x, sign) asf##n(bits##n(x) ^ (sign))
#define LAKSA_ABSOLUTE(n, f, x, sign) asf##n(bits##n(x) & ~(sign))
#endif

LAKSA_FLOAT_OPS(float, 32, f, UINT32_C(1) << 31)
LAKSA_FLOAT_OPS(double, 64, , UINT64_C(1) << 63)

LAKSA_INLINE double promote(float x) { return opaque64((double)x); }
LAKSA_INLINE float demote(double x) { return (float)x; }
/* clang-format on */

#endif
