/* What each SIMD instruction means, but for those that do float arithmetic. */
#pragma once

#include "lanes.h"

#if LAKSA_VECTORS && defined(__SSE2__)
#include "sse.h"
#elif LAKSA_VECTORS
#include "neon.h"
#else
#include "plain.h"
#endif

/* clang-format off */
LAKSA_LANE_LOOP(v128_const, (u64 low, u64 high), laksa_no_lanes(), u64, , i ? high : low)
LAKSA_LANEWISE(1, v128_not, u32, u32, ~x)
LAKSA_LANEWISE(2, v128_and, u32, u32, x & y)
LAKSA_LANEWISE(2, v128_or, u32, u32, x | y)
LAKSA_LANEWISE(2, v128_xor, u32, u32, x ^ y)
LAKSA_LANEWISE(2, v128_andnot, u32, u32, x & ~y)
LAKSA_LANEWISE(3, v128_bitselect, u32, u32, (x & z) | (y & ~z))
LAKSA_VECTOR_OP u32 (laksa_v128_any_true)(laksa_vec a)
{
    return (LAKSA_LANE(u64, a, 0) | LAKSA_LANE(u64, a, 1)) != 0;
}

#if LAKSA_VECTORS
#define LAKSA_SPLAT(shape, held, T, bits)                                                          \
    LAKSA_INLINE laksa_vec laksa_##shape##_splat(held x) { return (laksa_vec)((laksa_##T##s)laksa_no_lanes() | (T)(bits)); }
#else
#define LAKSA_SPLAT(shape, held, T, bits) LAKSA_LANE_LOOP(shape##_splat, (held x), laksa_no_lanes(), T, , bits)
#endif

/* Outside a vector, a lane of type T is a value `x` of the type `held`. Its `bits` are a U. */
#define LAKSA_MOVES(shape, T, held, extract, U, bits)                                              \
    LAKSA_SPLAT(shape, held, U, bits)                                                              \
    LAKSA_INLINE held laksa_##shape##_##extract(laksa_vec a, int lane) { return LAKSA_LANE(T, a, lane); } \
    LAKSA_INLINE laksa_vec (laksa_##shape##_replace_lane)(laksa_vec a, held x, int lane)           \
    {                                                                                              \
        LAKSA_START(T, result, a);                                                                 \
        LAKSA_SET_LANE(T, result, lane, x);                                                        \
        return LAKSA_FINISH(result);                                                               \
    }
LAKSA_MOVES(i8x16, u8, u32, extract_lane_u, u8, x)
LAKSA_MOVES(i16x8, u16, u32, extract_lane_u, u16, x)
LAKSA_MOVES(i32x4, u32, u32, extract_lane, u32, x)
LAKSA_MOVES(i64x2, u64, u64, extract_lane, u64, x)
LAKSA_MOVES(f32x4, float, float, extract_lane, u32, bits32(x))
LAKSA_MOVES(f64x2, double, double, extract_lane, u64, bits64(x))

#if LAKSA_VECTORS && defined(__clang__)
#define laksa_i8x16_shuffle(a, b, ...) ((laksa_vec)__builtin_shufflevector((laksa_u8s)(a), (laksa_u8s)(b), __VA_ARGS__))
#elif !defined(laksa_i8x16_shuffle)
#define laksa_i8x16_shuffle(a, b, ...) ((laksa_vec)__builtin_shuffle((laksa_u8s)(a), (laksa_u8s)(b), LAKSA_LITERAL(laksa_u8s, __VA_ARGS__)))
#endif

#define LAKSA_ORDER(shape, T, R, sign)                                                             \
    LAKSA_LANEWISE(2, shape##_lt##sign, T, R, LAKSA_MASK(x < y))                                   \
    LAKSA_LANEWISE(2, shape##_le##sign, T, R, LAKSA_MASK(x <= y))                                  \
    LAKSA_LANEWISE(2, shape##_gt##sign, T, R, LAKSA_MASK(x > y))                                   \
    LAKSA_LANEWISE(2, shape##_ge##sign, T, R, LAKSA_MASK(x >= y))

#define LAKSA_INTEGER_OPS(shape, n)                                                                \
    LAKSA_LANEWISE(2, shape##_eq, u##n, u##n, LAKSA_MASK(x == y))                                  \
    LAKSA_LANEWISE(2, shape##_ne, u##n, u##n, LAKSA_MASK(x != y))                                  \
    LAKSA_ORDER(shape, s##n, u##n, _s)                                                             \
    LAKSA_LANEWISE(2, shape##_add, u##n, u##n, x + y)                                              \
    LAKSA_LANEWISE(2, shape##_sub, u##n, u##n, x - y)                                              \
    LAKSA_LANEWISE(2, shape##_mul, u##n, u##n, 1u * x * y) /* 1u keeps ints from overflowing */     \
    LAKSA_LANEWISE(1, shape##_neg, u##n, u##n, 0 - x)                                              \
    LAKSA_LANEWISE(S, shape##_shl, u##n, u##n, x << by)                                            \
    LAKSA_LANEWISE(S, shape##_shr_u, u##n, u##n, x >> by)                                          \
    LAKSA_LANEWISE(S, shape##_shr_s, s##n, s##n, x >> by)                                          \
    LAKSA_COMPOSED(2, shape##_negate_where, laksa_##shape##_sub(laksa_v128_xor(a, b), b))          \
    LAKSA_COMPOSED(1, shape##_abs, laksa_##shape##_negate_where(a, laksa_##shape##_shr_s(a, n - 1))) \
    LAKSA_VECTOR_OP u32 (laksa_##shape##_bitmask)(laksa_vec a)                                     \
    {                                                                                              \
        u32 mask = 0;                                                                              \
        LAKSA_UNROLLED for (int i = 0; i < LAKSA_COUNT(u##n); i++)                                 \
            mask |= (u32)(LAKSA_LANE(u##n, a, i) >> (n - 1)) << i;                                 \
        return mask;                                                                               \
    }                                                                                              \
    LAKSA_VECTOR_OP u32 laksa_##shape##_all_true(laksa_vec a)                                      \
    {                                                                                              \
        return !LAKSA_ANY_SET(laksa_##shape##_eq(a, laksa_no_lanes()));                            \
    }
/* Tests whether any lane of a comparison's result is set. */
#ifndef LAKSA_ANY_SET
#define LAKSA_ANY_SET laksa_v128_any_true
#endif
LAKSA_INTEGER_OPS(i8x16, 8)
LAKSA_INTEGER_OPS(i16x8, 16)
LAKSA_INTEGER_OPS(i32x4, 32)
LAKSA_INTEGER_OPS(i64x2, 64)

#ifndef LAKSA_EXTREMES
#define LAKSA_EXTREMES(sign, shape, n)                                                             \
    LAKSA_LANEWISE(2, shape##_min_##sign, sign##n, sign##n, LAKSA_PICK(x > y, y, x))               \
    LAKSA_LANEWISE(2, shape##_max_##sign, sign##n, sign##n, LAKSA_PICK(x > y, x, y))
#endif
#define LAKSA_OPS_TO_32(shape, n) LAKSA_ORDER(shape, u##n, u##n, _u) LAKSA_SIGNS(LAKSA_EXTREMES, shape, n)
LAKSA_OPS_TO_32(i8x16, 8)
LAKSA_OPS_TO_32(i16x8, 16)
LAKSA_OPS_TO_32(i32x4, 32)
LAKSA_SIGNS(LAKSA_SATURATING, i8x16, 8, i16x8, 16)
LAKSA_SIGNS(LAKSA_SATURATING, i16x8, 16, i32x4, 32)

/* From `n` bits a lane in the shape `narrow`, to `twice` that. */
#define LAKSA_WIDEN_HALF(half, sign, shape, twice, narrow, n)                                      \
    LAKSA_EXTEND(shape##_extend_##half##_##narrow##_##sign, half, sign, n, twice)                  \
    LAKSA_COMPOSED(2, shape##_extmul_##half##_##narrow##_##sign,                                   \
                   laksa_##shape##_mul(laksa_##shape##_extend_##half##_##narrow##_##sign(a),       \
                                       laksa_##shape##_extend_##half##_##narrow##_##sign(b)))
#define LAKSA_WIDENING(...) LAKSA_WIDEN_HALF(low, __VA_ARGS__) LAKSA_WIDEN_HALF(high, __VA_ARGS__)
LAKSA_SIGNS(LAKSA_WIDENING, i16x8, 16, i8x16, 8)
LAKSA_SIGNS(LAKSA_WIDENING, i32x4, 32, i16x8, 16)
LAKSA_SIGNS(LAKSA_WIDENING, i64x2, 64, i32x4, 32)

/* The even and the odd narrow lanes of a vector, widened where they lie. */
#define LAKSA_ODD(sign, shape, n, v) laksa_##shape##_shr_##sign(v, n)
#define LAKSA_EVEN(sign, shape, n, v) LAKSA_ODD(sign, shape, n, laksa_##shape##_shl(v, n))
#define LAKSA_PAIRS(sign, shape, narrow, n)                                                        \
    LAKSA_COMPOSED(1, shape##_extadd_pairwise_##narrow##_##sign,                                   \
                   laksa_##shape##_add(LAKSA_EVEN(sign, shape, n, a), LAKSA_ODD(sign, shape, n, a)))
#define LAKSA_DOT(name, shape, n, add)                                                             \
    LAKSA_COMPOSED(2, shape##_##name, laksa_##shape##_##add(                                       \
        laksa_##shape##_mul(LAKSA_EVEN(s, shape, n, a), LAKSA_EVEN(s, shape, n, b)),               \
        laksa_##shape##_mul(LAKSA_ODD(s, shape, n, a), LAKSA_ODD(s, shape, n, b))))
LAKSA_SIGNS(LAKSA_PAIRS, i16x8, i8x16, 8)
LAKSA_SIGNS(LAKSA_PAIRS, i32x4, i16x8, 16)
LAKSA_DOT(dot_i16x8_s, i32x4, 16, add)
LAKSA_DOT(relaxed_dot_i8x16_i7x16_s, i16x8, 8, add_sat_s)
LAKSA_COMPOSED(3, i32x4_relaxed_dot_i8x16_i7x16_add_s,
               laksa_i32x4_add(laksa_i32x4_extadd_pairwise_i16x8_s(laksa_i16x8_relaxed_dot_i8x16_i7x16_s(a, b)), c))
/* clang-format on */
