/* AArch64's instructions for the SIMD ops that C has no operator for. */
#pragma once

#include "lanes.h"

#include <arm_neon.h>

/* clang-format off */
#define LAKSA_NEON_AS(T, a) vreinterpretq_##T##_p8((poly8x16_t)(a))
#define LAKSA_NEON1(name, T, a) ((laksa_vec)name##_##T(LAKSA_NEON_AS(T, a)))
#define LAKSA_NEON2(name, T, a, b) ((laksa_vec)name##_##T(LAKSA_NEON_AS(T, a), LAKSA_NEON_AS(T, b)))
#define LAKSA_NEON_NARROW(name, T) ((laksa_vec)name##_high_##T(name##_##T(LAKSA_NEON_AS(T, a)), LAKSA_NEON_AS(T, b)))
#define LAKSA_NEON_NARROW_s(T) LAKSA_NEON_NARROW(vqmovn, T)
#define LAKSA_NEON_NARROW_u(T) LAKSA_NEON_NARROW(vqmovun, T)

LAKSA_INLINE laksa_vec laksa_hide(laksa_vec a) { __asm__ volatile("" : "+w"(a)); return a; }
/* An op on floats, which the compiler must see alone. */
#define LAKSA_NEON_FLOAT1(name, T, a) laksa_hide(LAKSA_NEON1(name, T, laksa_hide(a)))
#define LAKSA_NEON_FLOAT2(name, T, a, b) laksa_hide(LAKSA_NEON2(name, T, laksa_hide(a), laksa_hide(b)))

#define LAKSA_SATURATING(sign, shape, n, wider, twice)                                             \
    LAKSA_COMPOSED(2, shape##_add_sat_##sign, LAKSA_NEON2(vqaddq, sign##n, a, b))                  \
    LAKSA_COMPOSED(2, shape##_sub_sat_##sign, LAKSA_NEON2(vqsubq, sign##n, a, b))                  \
    LAKSA_COMPOSED(2, shape##_narrow_##wider##_##sign, LAKSA_NEON_NARROW_##sign(s##twice))
#define LAKSA_EXTREMES(sign, shape, n)                                                             \
    LAKSA_COMPOSED(2, shape##_min_##sign, LAKSA_NEON2(vminq, sign##n, a, b))                       \
    LAKSA_COMPOSED(2, shape##_max_##sign, LAKSA_NEON2(vmaxq, sign##n, a, b))
#define LAKSA_EXTEND(name, half, sign, n, twice)                                                   \
    LAKSA_COMPOSED(1, name, (laksa_vec)vmovl_##sign##n(vget_##half##_##sign##n(LAKSA_NEON_AS(sign##n, a))))

#define laksa_i8x16_avgr_u(a, b) LAKSA_NEON2(vrhaddq, u8, a, b)
#define laksa_i16x8_avgr_u(a, b) LAKSA_NEON2(vrhaddq, u16, a, b)
#define laksa_i16x8_q15mulr_sat_s(a, b) LAKSA_NEON2(vqrdmulhq, s16, a, b)
#define laksa_i8x16_swizzle(a, b) LAKSA_NEON2(vqtbl1q, u8, a, b)
#define laksa_i8x16_popcnt(a) LAKSA_NEON1(vcntq, u8, a)
#define laksa_i16x8_extadd_pairwise_i8x16_s(a) LAKSA_NEON1(vpaddlq, s8, a)
#define laksa_i16x8_extadd_pairwise_i8x16_u(a) LAKSA_NEON1(vpaddlq, u8, a)
#define laksa_i32x4_extadd_pairwise_i16x8_s(a) LAKSA_NEON1(vpaddlq, s16, a)
#define laksa_i32x4_extadd_pairwise_i16x8_u(a) LAKSA_NEON1(vpaddlq, u16, a)

#define LAKSA_NEON_FLOATS(shape, T)                                                                \
    LAKSA_COMPOSED(2, shape##_min, LAKSA_NEON_FLOAT2(vminq, T, a, b))                              \
    LAKSA_COMPOSED(2, shape##_max, LAKSA_NEON_FLOAT2(vmaxq, T, a, b))                              \
    LAKSA_COMPOSED(1, shape##_sqrt, LAKSA_NEON_FLOAT1(vsqrtq, T, a))                               \
    LAKSA_COMPOSED(1, shape##_ceil, LAKSA_NEON_FLOAT1(vrndpq, T, a))                               \
    LAKSA_COMPOSED(1, shape##_floor, LAKSA_NEON_FLOAT1(vrndmq, T, a))                              \
    LAKSA_COMPOSED(1, shape##_trunc, LAKSA_NEON_FLOAT1(vrndq, T, a))                               \
    LAKSA_COMPOSED(1, shape##_nearest, LAKSA_NEON_FLOAT1(vrndnq, T, a))
LAKSA_NEON_FLOATS(f32x4, f32)
LAKSA_NEON_FLOATS(f64x2, f64)
#define laksa_f32x4_convert_i32x4_s(a) LAKSA_NEON_FLOAT1(vcvtq_f32, s32, a)
#define laksa_i32x4_trunc_sat_f32x4_s(a) LAKSA_NEON1(vcvtq_s32, f32, laksa_hide(a))
#define laksa_f32x4_convert_i32x4_u(a) LAKSA_NEON_FLOAT1(vcvtq_f32, u32, a)
#define laksa_i32x4_trunc_sat_f32x4_u(a) LAKSA_NEON1(vcvtq_u32, f32, laksa_hide(a))

/* Each lane's sign keeps that lane's bit of the mask, and the halves are summed. */
#define laksa_i8x16_bitmask(a) laksa_neon_bitmask8(a)
LAKSA_INLINE u32 laksa_neon_bitmask8(laksa_vec a)
{
    uint8x16_t bits = (uint8x16_t)((laksa_vec)((laksa_s8s)a < 0) & UINT64_C(0x8040201008040201));
    return vaddv_u8(vget_low_u8(bits)) | (u32)vaddv_u8(vget_high_u8(bits)) << 8;
}
/* clang-format on */
