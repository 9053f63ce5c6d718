/* Float ops as the specification has them, whatever the C compiler would like.
 *
 * The compiler sees each op that may round, or quiet a NaN, alone: it knows nothing of the operands
 * or of the result, so it has nothing to fuse or fold. Pragmas do not stop it from either. Nor does
 * it know which values a comparison is about.
 */
#pragma once

#include "float_flags.h"
#include "float_values.h"

#include <float.h>
#include <math.h>

#if defined(FLT_EVAL_METHOD) && FLT_EVAL_METHOD == 1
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

/* clang-format off */
/* Where the processor has them: the registers for floats of `n` bits, and the instruction `op` on
 * two operands and on one. */
#if !LAKSA_GNU
#elif defined(__SSE2_MATH__)
#define LAKSA_FPU32 "x"
#define LAKSA_FPU64 "x"
#define LAKSA_SUFFIX32 "ss"
#define LAKSA_SUFFIX64 "sd"
#ifdef __AVX__
#define LAKSA_BINARY(op, n) "v" op LAKSA_SUFFIX##n " {%2, %1, %0|%0, %1, %2}"
#define LAKSA_UNARY(op, n) "v" op LAKSA_SUFFIX##n " {%1, %1, %0|%0, %1, %1}"
#else
#define LAKSA_BINARY(op, n) op LAKSA_SUFFIX##n " {%2, %0|%0, %2}"
#define LAKSA_UNARY(op, n) op LAKSA_SUFFIX##n " %0, %0"
#define LAKSA_FIRST_OPERAND(n) "0"
#endif
#elif defined(__aarch64__) && defined(__ARM_FP)
#define LAKSA_FPU32 "w"
#define LAKSA_FPU64 "w"
#define LAKSA_REGISTER32(i) "%s" #i
#define LAKSA_REGISTER64(i) "%d" #i
#define LAKSA_UNARY(op, n) "f" op " " LAKSA_REGISTER##n(0) ", " LAKSA_REGISTER##n(1)
#define LAKSA_BINARY(op, n) LAKSA_UNARY(op, n) ", " LAKSA_REGISTER##n(2)
#elif defined(__arm__) && defined(__ARM_FP) && (defined(__thumb2__) || !defined(__thumb__))
#define LAKSA_FPU32 "t"
#if __ARM_FP & 8
#define LAKSA_FPU64 "w"
#endif
#define LAKSA_REGISTER32(i) "%" #i
#define LAKSA_REGISTER64(i) "%P" #i
#define LAKSA_UNARY(op, n) "v" op ".f" #n " " LAKSA_REGISTER##n(0) ", " LAKSA_REGISTER##n(1)
#define LAKSA_BINARY(op, n) LAKSA_UNARY(op, n) ", " LAKSA_REGISTER##n(2)
#elif defined(__riscv_flen) && defined(__riscv_fdiv)
#define LAKSA_FPU32 "f"
#if __riscv_flen >= 64
#define LAKSA_FPU64 "f"
#endif
#define LAKSA_SUFFIX32 ".s"
#define LAKSA_SUFFIX64 ".d"
#define LAKSA_UNARY(op, n) "f" op LAKSA_SUFFIX##n " %0, %1"
#define LAKSA_BINARY(op, n) LAKSA_UNARY(op, n) ", %2"
#endif
#ifndef LAKSA_FIRST_OPERAND
#define LAKSA_FIRST_OPERAND(n) LAKSA_FPU##n
#endif

/* Defines a function that returns its argument, for all the compiler knows a new value each time.
 * GCC can put any value in general registers, and Clang can on these processors. */
#if LAKSA_GNU && (!defined(__clang__) || defined(LAKSA_FPU32) || defined(__arm__) || defined(__riscv))
#define LAKSA_OPAQUE(name, type, registers)                                                        \
    LAKSA_INLINE type name(type x) { __asm__ volatile("" : "+" registers(x)); return x; }
#else
#define LAKSA_OPAQUE(name, type, registers)                                                        \
    LAKSA_INLINE type name(type x) { volatile type hidden = x; return hidden; }
#endif
LAKSA_OPAQUE(opaques32, s32, "r")
LAKSA_OPAQUE(opaqueu32, u32, "r")
LAKSA_OPAQUE(opaques64, s64, "r")
LAKSA_OPAQUE(opaqueu64, u64, "r")

#define LAKSA_INSTRUCTION(type, n, op, operator)                                                   \
    LAKSA_INLINE type f##op##n(type x, type y)                                                     \
    {                                                                                              \
        __asm__(LAKSA_BINARY(#op, n) : "=" LAKSA_FPU##n(x) : LAKSA_FIRST_OPERAND(n)(x), LAKSA_FPU##n(y)); \
        return x;                                                                                  \
    }
#define LAKSA_OPERATOR(type, n, op, operator)                                                      \
    LAKSA_INLINE type f##op##n(type x, type y) { return opaque##n(opaque##n(x) operator opaque##n(y)); }
#define LAKSA_FOUR_OPS(define, type, n)                                                            \
    define(type, n, add, +) define(type, n, sub, -) define(type, n, mul, *) define(type, n, div, /)

#define LAKSA_ARITHMETIC_IN_ASM(type, n)                                                           \
    LAKSA_OPAQUE(opaque##n, type, LAKSA_FPU##n)                                                    \
    LAKSA_FOUR_OPS(LAKSA_INSTRUCTION, type, n)                                                     \
    LAKSA_INLINE type fsqrt##n(type x)                                                             \
    {                                                                                              \
        __asm__(LAKSA_UNARY("sqrt", n) : "=" LAKSA_FPU##n(x) : LAKSA_FIRST_OPERAND(n)(x));         \
        return x;                                                                                  \
    }
/* libm would set errno for the root of a negative number. */
#define LAKSA_ARITHMETIC_IN_C(type, n, f)                                                          \
    LAKSA_OPAQUE(opaque##n, type, "r")                                                             \
    LAKSA_FOUR_OPS(LAKSA_OPERATOR, type, n)                                                        \
    static inline type fsqrt##n(type x)                                                            \
    {                                                                                              \
        return opaque##n(x) >= 0 ? opaque##n(sqrt##f(opaque##n(x))) : fadd##n(x, (type)NAN);       \
    }

#ifdef LAKSA_FPU32
LAKSA_ARITHMETIC_IN_ASM(float, 32)
#else
LAKSA_ARITHMETIC_IN_C(float, 32, f)
#endif
#ifdef LAKSA_FPU64
LAKSA_ARITHMETIC_IN_ASM(double, 64)
#else
LAKSA_ARITHMETIC_IN_C(double, 64, )
#if defined(__arm__) && (defined(__thumb2__) || !defined(__thumb__))
#include "arm_double.h"
#endif
#endif

#define LAKSA_FLOAT_OPS(type, n, f, sign, places)                                                  \
    LAKSA_INLINE int fisnan##n(type x) { x = opaque##n(x); return x != x; }                        \
    LAKSA_INLINE type fneg##n(type x) { return LAKSA_NEGATE(n, x, sign); }                         \
    LAKSA_INLINE type fabs##n(type x) { return LAKSA_ABSOLUTE(n, f, x, sign); }                    \
    LAKSA_INLINE type fcopysign##n(type x, type y)                                                 \
    {                                                                                              \
        return asf##n((bits##n(x) & ~(sign)) | (bits##n(y) & (sign)));                             \
    }                                                                                              \
    LAKSA_EXTREME(type, n, min, <, |)                                                              \
    LAKSA_EXTREME(type, n, max, >, &)                                                              \
    LAKSA_DIRECTED(type, n, f, sign, places)                                                       \
    LAKSA_TO_INTEGRAL(type, n, nearest, rint##f)                                                   \
    LAKSA_SATURATE(type, n, 32, 2147483648.0##f)                                                   \
    LAKSA_SATURATE(type, n, 64, 9223372036854775808.0##f)

/* Equal operands may be zeros of either sign. */
#define LAKSA_EXTREME(type, n, op, beats, join)                                                    \
    static inline type f##op##n(type x, type y)                                                    \
    {                                                                                              \
        type a = opaque##n(x), b = opaque##n(y);                                                   \
        return a beats b ? x : b beats a ? y : a == b ? asf##n(bits##n(x) join bits##n(y)) : fadd##n(x, y); \
    }

/* Not every libm quiets a NaN that it rounds. */
#define LAKSA_TO_INTEGRAL(type, n, op, function)                                                   \
    static inline type f##op##n(type x) { return fisnan##n(x) ? fadd##n(x, x) : opaque##n(function(opaque##n(x))); }

/* A board's libm is not trusted with these: picolibc 1.8 has floor and ceil wrong above 2^21. */
#if defined(__unix__) || defined(__APPLE__) || defined(_WIN32) || defined(__aarch64__)
#define LAKSA_DIRECTED(type, n, f, sign, places)                                                   \
    LAKSA_TO_INTEGRAL(type, n, ceil, ceil##f)                                                      \
    LAKSA_TO_INTEGRAL(type, n, floor, floor##f)                                                    \
    LAKSA_TO_INTEGRAL(type, n, trunc, trunc##f)
#else
/* The fraction has `places` bits. A number whose sign bit is `outward` is rounded away from zero,
 * and any other towards it. */
#define LAKSA_DIRECTED(type, n, f, sign, places)                                                   \
    LAKSA_SHARED type laksa_round##n(type x, unsigned outward)                                     \
    {                                                                                              \
        const u##n one = bits##n(1);                                                               \
        u##n bits = bits##n(x), size = bits & ~(sign), dropped;                                    \
        int grows = (unsigned)(bits >> (n - 1)) == outward;                                        \
        if (size < one)                                                                            \
            return asf##n((bits & (sign)) | (grows && size ? one : 0));                            \
        if ((size - one) >> (places) >= (places))                                                  \
            return fisnan##n(x) ? fadd##n(x, x) : x;                                               \
        dropped = (((u##n)1 << (places)) - 1) >> ((size - one) >> (places));                       \
        return asf##n((grows ? bits + dropped : bits) & ~dropped);                                 \
    }                                                                                              \
    LAKSA_INLINE type fceil##n(type x) { return laksa_round##n(x, 0); }                            \
    LAKSA_INLINE type ffloor##n(type x) { return laksa_round##n(x, 1); }                           \
    LAKSA_INLINE type ftrunc##n(type x) { return laksa_round##n(x, 2); }
#endif

#define LAKSA_SATURATE(type, n, to, half_range)                                                    \
    static inline u##to sat##n##tos##to(type x)                                                    \
    {                                                                                              \
        if (opaque##n(fabs##n(x)) < (half_range))                                                  \
            return (u##to)(s##to)x;                                                                \
        return fisnan##n(x) ? 0 : opaque##n(x) < 0 ? (u##to)INT##to##_MIN : (u##to)INT##to##_MAX;  \
    }                                                                                              \
    static inline u##to sat##n##tou##to(type x)                                                    \
    {                                                                                              \
        type a = opaque##n(x);                                                                     \
        return a >= 2 * (half_range) ? UINT##to##_MAX : a > 0 ? (u##to)x : 0;                      \
    }

#if LAKSA_GNU
#define LAKSA_NEGATE(n, x, sign) (-(x))
#define LAKSA_ABSOLUTE(n, f, x, sign) __builtin_fabs##f(x)
#else
#define LAKSA_NEGATE(n, x, sign) asf##n(bits##n(x) ^ (sign))
#define LAKSA_ABSOLUTE(n, f, x, sign) asf##n(bits##n(x) & ~(sign))
#endif

LAKSA_FLOAT_OPS(float, 32, f, UINT32_C(1) << 31, 23)
LAKSA_FLOAT_OPS(double, 64, , UINT64_C(1) << 63, 52)

LAKSA_INLINE double promote(float x) { return opaque64((double)opaque32(x)); }
LAKSA_INLINE float demote(double x) { return opaque32((float)opaque64(x)); }
/* clang-format on */

/* Linking with -ffast-math adds start-up code that sets this mode, however the module was compiled.
 * Soft floats and RISC-V have no such mode. */
LAKSA_INLINE int laksa_flushes_subnormals(void)
{
#if defined(__SOFTFP__) || defined(__riscv)
    return 0;
#else
    float least = opaque32(asf32(1));
    return !bits32(fadd32(least, least));
#endif
}
