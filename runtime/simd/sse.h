/* SSE in the place of the SIMD ops whose generic form compiles badly on x86.
 * It needs only SSE2, and takes what the compiler's options add. */
#pragma once

#include "lanes.h"

#if defined(__SSE4_1__)
#include <smmintrin.h>
#elif defined(__SSSE3__)
#include <tmmintrin.h>
#else
#include <emmintrin.h>
#endif

/* clang-format off */
/* `kind` is the end of the operands' type: i, d or nothing. */
#define LAKSA_SSE1(kind, name, a) ((laksa_vec)_mm_##name((__m128##kind)(a)))
#define LAKSA_SSE2(kind, name, a, b) ((laksa_vec)_mm_##name((__m128##kind)(a), (__m128##kind)(b)))

LAKSA_INLINE laksa_vec laksa_hide(laksa_vec a) { __asm__ volatile("" : "+x"(a)); return a; }
/* An op on floats, which the compiler must see alone. */
#define LAKSA_SSE_FLOAT1(kind, name, a) laksa_hide(LAKSA_SSE1(kind, name, laksa_hide(a)))
#define LAKSA_SSE_FLOAT2(kind, name, a, b) laksa_hide(LAKSA_SSE2(kind, name, laksa_hide((laksa_vec)(a)), laksa_hide((laksa_vec)(b))))
#define LAKSA_SSE_WITH(name, a, constant) LAKSA_SSE_FLOAT2(, name##_ps, a, _mm_set1_ps(constant))

#define LAKSA_SSE_s(name, n) LAKSA_SSE2(i, name##_epi##n, a, b)
#define LAKSA_SSE_u(name, n) LAKSA_SSE2(i, name##_epu##n, a, b)
#define LAKSA_SATURATING(sign, shape, n, wider, twice)                                             \
    LAKSA_COMPOSED(2, shape##_add_sat_##sign, LAKSA_SSE_##sign(adds, n))                           \
    LAKSA_COMPOSED(2, shape##_sub_sat_##sign, LAKSA_SSE_##sign(subs, n))
#define laksa_i8x16_avgr_u(a, b) LAKSA_SSE2(i, avg_epu8, a, b)
#define laksa_i16x8_avgr_u(a, b) LAKSA_SSE2(i, avg_epu16, a, b)
#define laksa_i8x16_min_u(a, b) LAKSA_SSE2(i, min_epu8, a, b)
#define laksa_i8x16_max_u(a, b) LAKSA_SSE2(i, max_epu8, a, b)
#define laksa_i16x8_min_s(a, b) LAKSA_SSE2(i, min_epi16, a, b)
#define laksa_i16x8_max_s(a, b) LAKSA_SSE2(i, max_epi16, a, b)
#define laksa_i8x16_narrow_i16x8_s(a, b) LAKSA_SSE2(i, packs_epi16, a, b)
#define laksa_i8x16_narrow_i16x8_u(a, b) LAKSA_SSE2(i, packus_epi16, a, b)
#define laksa_i16x8_narrow_i32x4_s(a, b) LAKSA_SSE2(i, packs_epi32, a, b)
#define laksa_i32x4_dot_i16x8_s(a, b) LAKSA_SSE2(i, madd_epi16, a, b)
#define laksa_i8x16_bitmask(a) ((u32)_mm_movemask_epi8((__m128i)(a)))
#define laksa_i16x8_bitmask(a) laksa_i8x16_bitmask(laksa_i8x16_narrow_i16x8_s(a, laksa_no_lanes()))
#define laksa_i32x4_bitmask(a) ((u32)_mm_movemask_ps((__m128)(a)))
#define laksa_i64x2_bitmask(a) ((u32)_mm_movemask_pd((__m128d)(a)))
#define laksa_v128_any_true(a) ((u32)(laksa_i8x16_bitmask((laksa_u8s)(a) == 0) != 0xffff))
#define LAKSA_ANY_SET laksa_i8x16_bitmask

/* Bytes shift as words, and lose what came over from their neighbour. */
#define laksa_i8x16_shl(a, count) laksa_sse_shl8(a, (count) % 8)
#define laksa_i8x16_shr_u(a, count) laksa_sse_shr8(a, (count) % 8, 0)
#define laksa_i8x16_shr_s(a, count) laksa_sse_shr8(a, (count) % 8, 0x80)
LAKSA_INLINE laksa_vec laksa_sse_shl8(laksa_vec a, u32 by)
{
    return (laksa_vec)((laksa_u8s)((laksa_u16s)a << by) & (u8)(0xff << by));
}
LAKSA_INLINE laksa_vec laksa_sse_shr8(laksa_vec a, u32 by, u8 sign)
{
    laksa_u8s x = (laksa_u8s)((laksa_u16s)a >> by) & (u8)(0xff >> by);
    return (laksa_vec)((x ^ (u8)(sign >> by)) - (u8)(sign >> by));
}

LAKSA_INLINE laksa_vec laksa_i8x16_popcnt(laksa_vec a)
{
    laksa_u16s x = (laksa_u16s)a;
    x -= x >> 1 & 0x5555;
    x = (x & 0x3333) + (x >> 2 & 0x3333);
    return (laksa_vec)((x + (x >> 4)) & 0x0f0f);
}

/* Only -1 times -1 wraps, and nothing else gives -1. */
LAKSA_INLINE laksa_vec laksa_i16x8_q15mulr_sat_s(laksa_vec a, laksa_vec b)
{
    laksa_u16s high = (laksa_u16s)LAKSA_SSE2(i, mulhi_epi16, a, b);
    laksa_u16s x = high + high + (((((laksa_u16s)a * (laksa_u16s)b) >> 14) + 1) >> 1);
    return (laksa_vec)(x ^ (laksa_u16s)(x == 0x8000));
}

/* A lane is widened by interleaving it with its upper part. */
#define LAKSA_SSE_ZIP_low(n, a, b) LAKSA_SSE2(i, unpacklo_epi##n, a, b)
#define LAKSA_SSE_ZIP_high(n, a, b) LAKSA_SSE2(i, unpackhi_epi##n, a, b)
#define LAKSA_SSE_UPPER_s(n) ((laksa_s##n##s)a < 0)
#define LAKSA_SSE_UPPER_u(n) laksa_no_lanes()
#define LAKSA_EXTEND(name, half, sign, n, twice) LAKSA_COMPOSED(1, name, LAKSA_SSE_ZIP_##half(n, a, LAKSA_SSE_UPPER_##sign(n)))
#define LAKSA_SSE_EXTMUL(sign, half)                                                               \
    LAKSA_COMPOSED(2, sse_extmul_##half##_##sign, LAKSA_SSE_ZIP_##half(16, LAKSA_SSE_s(mullo, 16), LAKSA_SSE_##sign(mulhi, 16)))
LAKSA_SIGNS(LAKSA_SSE_EXTMUL, low)
LAKSA_SIGNS(LAKSA_SSE_EXTMUL, high)
#define laksa_i32x4_extmul_low_i16x8_s(a, b) laksa_sse_extmul_low_s(a, b)
#define laksa_i32x4_extmul_low_i16x8_u(a, b) laksa_sse_extmul_low_u(a, b)
#define laksa_i32x4_extmul_high_i16x8_s(a, b) laksa_sse_extmul_high_s(a, b)
#define laksa_i32x4_extmul_high_i16x8_u(a, b) laksa_sse_extmul_high_u(a, b)
#define laksa_i64x2_extmul_low_i32x4_u(a, b) LAKSA_SSE2(i, mul_epu32, laksa_i64x2_extend_low_i32x4_u(a), laksa_i64x2_extend_low_i32x4_u(b))
#define laksa_i64x2_extmul_high_i32x4_u(a, b) LAKSA_SSE2(i, mul_epu32, laksa_i64x2_extend_high_i32x4_u(a), laksa_i64x2_extend_high_i32x4_u(b))
#define laksa_i32x4_extadd_pairwise_i16x8_s(a) laksa_i32x4_dot_i16x8_s(a, _mm_set1_epi16(1))

/* The bytes of `a` at the low four bits of each of `b`, or 0 where that has its top bit set. */
#define laksa_i8x16_swizzle(a, b) laksa_sse_pick(a, LAKSA_SSE2(i, adds_epu8, b, _mm_set1_epi8(0x70)))
#ifdef __SSSE3__
#define laksa_sse_pick(a, b) LAKSA_SSE2(i, shuffle_epi8, a, b)
#else
LAKSA_SHARED __attribute__((const)) laksa_vec laksa_sse_pick_slowly(laksa_vec a, laksa_vec b)
{
    laksa_u8s result = (laksa_u8s)a;
    for (int i = 0; i < 16; i++)
        result[i] = LAKSA_LANE(u8, a, LAKSA_LANE(u8, b, i) % 16);
    return (laksa_vec)result & (laksa_vec)((laksa_s8s)b >= 0);
}

#ifndef __linux__
#define laksa_sse_pick laksa_sse_pick_slowly
#else
/* Few processors lack pshufb, and asking costs far less than doing without. */
LAKSA_INLINE laksa_vec laksa_sse_pick(laksa_vec a, laksa_vec b)
{
    if (!LAKSA_LIKELY(__builtin_cpu_supports("ssse3")))
        return laksa_sse_pick_slowly(a, b);
    __asm__ volatile("pshufb {%1, %0|%0, %1}" : "+x"(a) : "x"(b));
    return a;
}

/* With SSE2, GCC moves byte by byte, unless the lanes move as words or are interleaved. */
#ifndef __clang__
#define laksa_i8x16_shuffle(a, b, ...) laksa_sse_shuffle(a, b, LAKSA_LITERAL(laksa_u8s, __VA_ARGS__))
LAKSA_INLINE laksa_vec laksa_sse_shuffle(laksa_vec a, laksa_vec b, laksa_u8s lanes)
{
    u64 low = LAKSA_LANE(u64, lanes, 0), high = LAKSA_LANE(u64, lanes, 1), each = UINT64_MAX / 0xff;
    u64 firsts = UINT64_C(0x0000001c0000001c), in_order = UINT64_C(0x0302010003020100);
    u64 zipped = low - (low & 8) * each;
    if ((low == (low & firsts) * 0x01010101 + in_order && high == (high & firsts) * 0x01010101 + in_order) ||
        (high == low + 4 * each && (zipped == UINT64_C(0x1303120211011000) || zipped == UINT64_C(0x1312030211100100))))
        return (laksa_vec)__builtin_shuffle((laksa_u8s)a, (laksa_u8s)b, lanes);
    if (!((low | high) & 16 * each))
        return laksa_sse_pick(a, (laksa_vec)lanes);
    return laksa_sse_pick(a, (laksa_vec)lanes | (laksa_vec)(lanes >= 16)) |
           laksa_sse_pick(b, (laksa_vec)lanes | (laksa_vec)(lanes < 16));
}
#endif
#endif
#endif

#ifdef __SSE4_1__
#define laksa_i16x8_narrow_i32x4_u(a, b) LAKSA_SSE2(i, packus_epi32, a, b)
#else
#define laksa_i16x8_narrow_i32x4_u(a, b) \
    ((laksa_vec)((laksa_u16s)laksa_i16x8_narrow_i32x4_s(laksa_sse_centre(a), laksa_sse_centre(b)) ^ 0x8000))
LAKSA_LANEWISE(1, sse_centre, s32, s32, (x & ~(x >> 31)) - 0x8000)

#define laksa_i8x16_replace_lane(a, x, lane) laksa_sse_replace8(a, x, lane)
LAKSA_INLINE laksa_vec laksa_sse_replace8(laksa_vec a, u32 x, int lane)
{
    laksa_u16s pairs = (laksa_u16s)a;
    int shift = lane % 2 * 8;
    pairs[lane / 2] = (u16)((pairs[lane / 2] & 0xff00 >> shift) | (x & 0xff) << shift);
    return (laksa_vec)pairs;
}

#define laksa_i64x2_eq(a, b) laksa_sse_both_halves((laksa_vec)((laksa_u32s)(a) == (laksa_u32s)(b)))
LAKSA_COMPOSED(1, sse_both_halves, a & (laksa_vec)_mm_shuffle_epi32((__m128i)a, 0xb1))
#endif

/* The processor gives its second operand for zeros and NaNs, so both orders are joined. */
#define LAKSA_SSE_EXTREME(shape, name, join, kind, p, T, nan)                                      \
    LAKSA_INLINE laksa_vec laksa_##shape##_##name(laksa_vec a, laksa_vec b)                        \
    {                                                                                              \
        laksa_vec joined = LAKSA_SSE_FLOAT2(kind, name##_##p, a, b) join LAKSA_SSE_FLOAT2(kind, name##_##p, b, a); \
        laksa_vec unordered = LAKSA_SSE_FLOAT2(kind, cmpunord_##p, a, b);                          \
        return (joined & ~unordered) | (laksa_vec)((laksa_##T##s)unordered & (nan));               \
    }

#ifdef __SSE4_1__
#define LAKSA_ROUND(kind, p, a, to) laksa_hide((laksa_vec)_mm_round_##p((__m128##kind)laksa_hide(a), _MM_FROUND_TO_##to | _MM_FROUND_NO_EXC))
#else
enum { LAKSA_TO_NEAREST_INT, LAKSA_TO_ZERO, LAKSA_TO_NEG_INF, LAKSA_TO_POS_INF };
#define LAKSA_ROUND(kind, p, a, to) laksa_sse_round_##p(a, LAKSA_TO_##to)
/* From `whole` up a float has no fraction, so adding it rounds. The others get 0, which quiets. */
#define LAKSA_SSE_ROUND(kind, p, T, whole)                                                         \
    LAKSA_INLINE laksa_vec laksa_sse_round_##p(laksa_vec a, int to)                                \
    {                                                                                              \
        laksa_vec sign = a & (laksa_vec)_mm_set1_##p(-(T)0), one = (laksa_vec)_mm_set1_##p(1);     \
        laksa_vec size = a ^ sign, limit = (laksa_vec)_mm_set1_##p(whole);                         \
        laksa_vec bias = LAKSA_SSE_FLOAT2(kind, cmplt_##p, size, limit) & limit;                   \
        laksa_vec x = LAKSA_SSE_FLOAT2(kind, sub_##p, LAKSA_SSE_FLOAT2(kind, add_##p, size, bias), bias); \
        if (to == LAKSA_TO_ZERO)                                                                   \
            x = LAKSA_SSE_FLOAT2(kind, sub_##p, x, LAKSA_SSE_FLOAT2(kind, cmpgt_##p, x, size) & one); \
        x |= sign;                                                                                 \
        if (to == LAKSA_TO_NEG_INF)                                                                \
            x = LAKSA_SSE_FLOAT2(kind, sub_##p, x, LAKSA_SSE_FLOAT2(kind, cmpgt_##p, x, a) & one); \
        if (to == LAKSA_TO_POS_INF)                                                                \
            x = LAKSA_SSE_FLOAT2(kind, add_##p, x, LAKSA_SSE_FLOAT2(kind, cmplt_##p, x, a) & one); \
        return x | sign;                                                                           \
    }
LAKSA_SSE_ROUND(, ps, float, 8388608.0f)
LAKSA_SSE_ROUND(d, pd, double, 4503599627370496.0)
#endif

#define LAKSA_SSE_FLOATS(shape, kind, p, T, nan)                                                   \
    LAKSA_SSE_EXTREME(shape, min, |, kind, p, T, nan)                                              \
    LAKSA_SSE_EXTREME(shape, max, &, kind, p, T, nan)                                              \
    LAKSA_COMPOSED(1, shape##_sqrt, LAKSA_SSE_FLOAT1(kind, sqrt_##p, a))                           \
    LAKSA_COMPOSED(1, shape##_ceil, LAKSA_ROUND(kind, p, a, POS_INF))                              \
    LAKSA_COMPOSED(1, shape##_floor, LAKSA_ROUND(kind, p, a, NEG_INF))                             \
    LAKSA_COMPOSED(1, shape##_trunc, LAKSA_ROUND(kind, p, a, ZERO))                                \
    LAKSA_COMPOSED(1, shape##_nearest, LAKSA_ROUND(kind, p, a, NEAREST_INT))
LAKSA_SSE_FLOATS(f32x4, , ps, u32, 0x7fc00000u)
LAKSA_SSE_FLOATS(f64x2, d, pd, u64, UINT64_C(0x7ff8) << 48)
#define laksa_f32x4_pmin(a, b) LAKSA_SSE_FLOAT2(, min_ps, b, a)
#define laksa_f32x4_pmax(a, b) LAKSA_SSE_FLOAT2(, max_ps, b, a)
#define laksa_f64x2_pmin(a, b) LAKSA_SSE_FLOAT2(d, min_pd, b, a)
#define laksa_f64x2_pmax(a, b) LAKSA_SSE_FLOAT2(d, max_pd, b, a)

#define laksa_f64x2_promote_low_f32x4(a) LAKSA_SSE_FLOAT1(, cvtps_pd, a)
#define laksa_f32x4_demote_f64x2_zero(a) LAKSA_SSE_FLOAT1(d, cvtpd_ps, a)
#define laksa_f32x4_convert_i32x4_s(a) LAKSA_SSE_FLOAT1(i, cvtepi32_ps, a)
#define laksa_f64x2_convert_low_i32x4_s(a) LAKSA_SSE_FLOAT1(i, cvtepi32_pd, a)
#define laksa_f32x4_convert_i32x4_u(a) laksa_sse_from_unsigned(a)
LAKSA_INLINE laksa_vec laksa_sse_from_unsigned(laksa_vec a)
{
    laksa_vec high = laksa_f32x4_convert_i32x4_s((laksa_vec)((laksa_u32s)a >> 16));
    laksa_vec low = laksa_f32x4_convert_i32x4_s((laksa_vec)((laksa_u32s)a & 0xffff));
    return LAKSA_SSE_FLOAT2(, add_ps, LAKSA_SSE_WITH(mul, high, 65536.0f), low);
}
#define laksa_f64x2_convert_low_i32x4_u(a) \
    LAKSA_SSE_FLOAT2(d, add_pd, laksa_f64x2_convert_low_i32x4_s((laksa_vec)((laksa_u32s)(a) ^ 0x80000000u)), _mm_set1_pd(2147483648.0))

/* Out of range the processor gives 0x80000000. GCC folds a constant otherwise, so it sees none. */
#define LAKSA_SSE_TRUNCATE(kind, p, x) LAKSA_SSE_FLOAT1(kind, cvtt##p##_epi32, x)
#define laksa_i32x4_trunc_sat_f32x4_s(a) laksa_sse_saturate_s(a)
LAKSA_COMPOSED(1, sse_saturate_s,
               (LAKSA_SSE_TRUNCATE(, ps, a) ^ LAKSA_SSE_WITH(cmpge, a, 2147483648.0f)) & LAKSA_SSE_FLOAT2(, cmpord_ps, a, a))
#define laksa_i32x4_trunc_sat_f32x4_u(a) laksa_sse_saturate_u(a)
LAKSA_INLINE laksa_vec laksa_sse_saturate_u(laksa_vec a)
{
    laksa_vec x = LAKSA_SSE_WITH(max, a, 0), low = LAKSA_SSE_TRUNCATE(, ps, x);
    laksa_vec high = LAKSA_SSE_TRUNCATE(, ps, LAKSA_SSE_WITH(sub, x, 2147483648.0f));
    return low | (high & (laksa_vec)((laksa_s32s)low >> 31)) | LAKSA_SSE_WITH(cmpge, x, 4294967296.0f);
}
#define laksa_i32x4_trunc_sat_f64x2_s_zero(a) laksa_sse_saturate_wide(a)
LAKSA_COMPOSED(1, sse_saturate_wide,
               LAKSA_SSE_TRUNCATE(d, pd, LAKSA_SSE_FLOAT2(d, min_pd, a & LAKSA_SSE_FLOAT2(d, cmpord_pd, a, a), _mm_set1_pd(INT32_MAX))))
/* clang-format on */
