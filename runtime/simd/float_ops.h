/* What each SIMD instruction on floats means, as exactly as the scalar ones. */
#pragma once

#include "../core/float_math.h"
#include "integer_ops.h"

/* clang-format off */
/* As in core/float_math.h, the compiler sees each comparison, and each op that rounds, alone. */
#if LAKSA_VECTORS
#define LAKSA_HIDDEN(T, n, x) ((laksa_##T##s)laksa_hide((laksa_vec)(x)))
#ifdef __SSE2__
#define LAKSA_SUFFIX32s "ps"
#define LAKSA_SUFFIX64s "pd"
#else
#define LAKSA_REGISTER32s(i) "%" #i ".4s"
#define LAKSA_REGISTER64s(i) "%" #i ".2d"
#endif
#define LAKSA_FPU32s LAKSA_FPU32
#define LAKSA_FPU64s LAKSA_FPU64
LAKSA_FOUR_OPS(LAKSA_INSTRUCTION, laksa_vec, 32s)
LAKSA_FOUR_OPS(LAKSA_INSTRUCTION, laksa_vec, 64s)
#define LAKSA_ARITHMETIC(shape, op, T, n) LAKSA_COMPOSED(2, shape##_##op, f##op##n##s(a, b))
/* The processor's header has the others. */
#define LAKSA_AS_SCALAR1(shape, name, T, n)
#define LAKSA_AS_SCALAR2(shape, name, T, n)
#else
#define LAKSA_HIDDEN(T, n, x) opaque##n(x)
#define LAKSA_AS_SCALAR1(shape, name, T, n) LAKSA_BY_LANE(1, shape##_##name, T, f##name##n(LAKSA_LANE(T, a, i)))
#define LAKSA_AS_SCALAR2(shape, name, T, n)                                                        \
    LAKSA_BY_LANE(2, shape##_##name, T, f##name##n(LAKSA_LANE(T, a, i), LAKSA_LANE(T, b, i)))
#define LAKSA_ARITHMETIC LAKSA_AS_SCALAR2
#endif
#define LAKSA_COMPARISON(shape, op, T, n, operator)                                                \
    LAKSA_LANEWISE(2, shape##_##op, T, u##n, LAKSA_MASK(LAKSA_HIDDEN(T, n, x) operator LAKSA_HIDDEN(T, n, y)))

#define LAKSA_FLOAT_LANES(shape, T, n)                                                             \
    LAKSA_COMPARISON(shape, eq, T, n, ==)                                                          \
    LAKSA_COMPARISON(shape, ne, T, n, !=)                                                          \
    LAKSA_COMPARISON(shape, lt, T, n, <)                                                           \
    LAKSA_COMPARISON(shape, le, T, n, <=)                                                          \
    LAKSA_COMPARISON(shape, gt, T, n, >)                                                           \
    LAKSA_COMPARISON(shape, ge, T, n, >=)                                                          \
    LAKSA_ARITHMETIC(shape, add, T, n)                                                             \
    LAKSA_ARITHMETIC(shape, sub, T, n)                                                             \
    LAKSA_ARITHMETIC(shape, mul, T, n)                                                             \
    LAKSA_ARITHMETIC(shape, div, T, n)                                                             \
    LAKSA_LANEWISE(1, shape##_neg, u##n, u##n, x ^ (u##n)1 << (n - 1))                             \
    LAKSA_LANEWISE(1, shape##_abs, u##n, u##n, x & UINT##n##_MAX >> 1)                             \
    LAKSA_COMPOSED(2, shape##_pmin, laksa_v128_bitselect(b, a, laksa_##shape##_lt(b, a)))          \
    LAKSA_COMPOSED(2, shape##_pmax, laksa_v128_bitselect(b, a, laksa_##shape##_lt(a, b)))          \
    LAKSA_COMPOSED(3, shape##_relaxed_madd, laksa_##shape##_add(laksa_##shape##_mul(a, b), c))     \
    LAKSA_COMPOSED(3, shape##_relaxed_nmadd, laksa_##shape##_sub(c, laksa_##shape##_mul(a, b)))    \
    LAKSA_AS_SCALAR2(shape, min, T, n)                                                             \
    LAKSA_AS_SCALAR2(shape, max, T, n)                                                             \
    LAKSA_AS_SCALAR1(shape, sqrt, T, n)                                                            \
    LAKSA_AS_SCALAR1(shape, ceil, T, n)                                                            \
    LAKSA_AS_SCALAR1(shape, floor, T, n)                                                           \
    LAKSA_AS_SCALAR1(shape, trunc, T, n)                                                           \
    LAKSA_AS_SCALAR1(shape, nearest, T, n)
LAKSA_FLOAT_LANES(f32x4, float, 32)
LAKSA_FLOAT_LANES(f64x2, double, 64)

#define LAKSA_CONVERSIONS(sign, T)                                                                 \
    LAKSA_BY_LANE(1, f32x4_convert_i32x4_##sign, float, opaque32((float)opaque##T(LAKSA_LANE(T, a, i)))) \
    LAKSA_BY_LANE(1, f64x2_convert_low_i32x4_##sign, double, opaque64((double)opaque##T(LAKSA_LANE(T, a, i)))) \
    LAKSA_BY_LANE(1, i32x4_trunc_sat_f32x4_##sign, u32, sat32to##T(LAKSA_LANE(float, a, i)))       \
    LAKSA_BY_LANE(1, i32x4_trunc_sat_f64x2_##sign##_zero, u32, i < 2 ? sat64to##T(LAKSA_LANE(double, a, i % 2)) : 0)
LAKSA_CONVERSIONS(s, s32)
LAKSA_CONVERSIONS(u, u32)
LAKSA_BY_LANE(1, f64x2_promote_low_f32x4, double, promote(LAKSA_LANE(float, a, i)))
LAKSA_BY_LANE(1, f32x4_demote_f64x2_zero, float, i < 2 ? demote(LAKSA_LANE(double, a, i % 2)) : 0)
/* clang-format on */
