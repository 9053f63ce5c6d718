/* The SIMD ops that C has no operator for, as loops over the lanes. sse.h and neon.h define the
 * same ops, and the same macros for families of ops, with their processors' instructions. */
#pragma once

#include "lanes.h"

/* clang-format off */
LAKSA_BY_LANE(2, i8x16_swizzle, u8, LAKSA_LANE(u8, b, i) < 16 ? LAKSA_LANE(u8, a, LAKSA_LANE(u8, b, i)) : 0)
LAKSA_BY_LANE(3, shuffle, u8, (c.bytes[i] < 16 ? a.bytes : b.bytes)[c.bytes[i] % 16])
#define laksa_i8x16_shuffle(a, b, ...) laksa_shuffle(a, b, LAKSA_LITERAL(laksa_vec, {__VA_ARGS__}))

LAKSA_INLINE s32 laksa_clamp(s32 x, s32 least, s32 most) { return x < least ? least : x > most ? most : x; }
#define LAKSA_CLAMP_s(n, x) laksa_clamp(x, INT##n##_MIN, INT##n##_MAX)
#define LAKSA_CLAMP_u(n, x) laksa_clamp(x, 0, UINT##n##_MAX)
#define LAKSA_BOTH(T, operator, i) ((s32)LAKSA_LANE(T, a, i) operator (s32)LAKSA_LANE(T, b, i))

#define LAKSA_SATURATING(sign, shape, n, wider, twice)                                             \
    LAKSA_BY_LANE(2, shape##_add_sat_##sign, u##n, LAKSA_CLAMP_##sign(n, LAKSA_BOTH(sign##n, +, i))) \
    LAKSA_BY_LANE(2, shape##_sub_sat_##sign, u##n, LAKSA_CLAMP_##sign(n, LAKSA_BOTH(sign##n, -, i))) \
    LAKSA_BY_LANE(2, shape##_narrow_##wider##_##sign, u##n,                                        \
                  LAKSA_CLAMP_##sign(n, i < LAKSA_COUNT(s##twice) ? LAKSA_LANE(s##twice, a, i % LAKSA_COUNT(s##twice)) \
                                                                  : LAKSA_LANE(s##twice, b, i % LAKSA_COUNT(s##twice))))
#define LAKSA_EXTEND(name, half, sign, n, twice)                                                   \
    LAKSA_BY_LANE(1, name, sign##twice, LAKSA_LANE(sign##n, a, LAKSA_FIRST_##half(u##twice) + i))
#define LAKSA_FIRST_low(T) 0
#define LAKSA_FIRST_high LAKSA_COUNT

LAKSA_BY_LANE(2, i8x16_avgr_u, u8, (LAKSA_BOTH(u8, +, i) + 1) / 2)
LAKSA_BY_LANE(2, i16x8_avgr_u, u16, (LAKSA_BOTH(u16, +, i) + 1) / 2)
LAKSA_BY_LANE(2, i16x8_q15mulr_sat_s, u16, LAKSA_CLAMP_s(16, (LAKSA_BOTH(s16, *, i) + 0x4000) >> 15))
LAKSA_BY_LANE(1, i8x16_popcnt, u8, popcnt32(LAKSA_LANE(u8, a, i)))
/* clang-format on */
