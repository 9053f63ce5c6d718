/* AArch64's instructions for the SIMD ops that C has no operator for. */
#pragma once

#include "lanes.h"

#include <arm_neon.h>

/* clang-format off */
#define LAKSA_NEON_AS(T, a) vreinterpretq_##T##_p8((poly8x16_t)(a))
#define LAKSA_NEON1(name, T, a) ((laksa_vec)name##_##T(LAKSA_NEON_AS(T, a)))
#define LAKSA_NEON2(name, T, a, b) ((laksa_vec)name##_##T(LAKSA_NEON_AS(T, a), LAKSA_NEON_AS(T, b)))
#define LAKSA_NEON_WIDEN(name, half, T, a) ((laksa_vec)name##_##T(vget_##half##_##T(LAKSA_NEON_AS(T, a))))
#define LAKSA_NEON_NARROW(name, T, a, b) \
    ((laksa_vec)name##_high_##T(name##_##T(LAKSA_NEON_AS(T, a)), LAKSA_NEON_AS(T, b)))

LAKSA_INLINE laksa_vec laksa_hide(laksa_vec a) { __asm__ volatile("" : "+w"(a)); return a; }
/* An op on floats, which the compiler must see alone. */
#define LAKSA_NEON_FLOAT1(name, T, a) laksa_hide(LAKSA_NEON1(name, T, laksa_hide(a)))
#define LAKSA_NEON_FLOAT2(name, T, a, b) laksa_hide(LAKSA_NEON2(name, T, laksa_hide(a), laksa_hide(b)))

#define laksa_i8x16_add_sat_s(a, b) LAKSA_NEON2(vqaddq, s8, a, b)
#define laksa_i8x16_add_sat_u(a, b) LAKSA_NEON2(vqaddq, u8, a, b)
#define laksa_i8x16_sub_sat_s(a, b) LAKSA_NEON2(vqsubq, s8, a, b)
#define laksa_i8x16_sub_sat_u(a, b) LAKSA_NEON2(vqsubq, u8, a, b)
#define laksa_i8x16_avgr_u(a, b) LAKSA_NEON2(vrhaddq, u8, a, b)
#define laksa_i16x8_add_sat_s(a, b) LAKSA_NEON2(vqaddq, s16, a, b)
#define laksa_i16x8_add_sat_u(a, b) LAKSA_NEON2(vqaddq, u16, a, b)
#define laksa_i16x8_sub_sat_s(a, b) LAKSA_NEON2(vqsubq, s16, a, b)
#define laksa_i16x8_sub_sat_u(a, b) LAKSA_NEON2(vqsubq, u16, a, b)
#define laksa_i16x8_avgr_u(a, b) LAKSA_NEON2(vrhaddq, u16, a, b)
#define laksa_i8x16_min_s(a, b) LAKSA_NEON2(vminq, s8, a, b)
#define laksa_i8x16_min_u(a, b) LAKSA_NEON2(vminq, u8, a, b)
#define laksa_i8x16_max_s(a, b) LAKSA_NEON2(vmaxq, s8, a, b)
#define laksa_i8x16_max_u(a, b) LAKSA_NEON2(vmaxq, u8, a, b)
#define laksa_i16x8_min_s(a, b) LAKSA_NEON2(vminq, s16, a, b)
#define laksa_i16x8_min_u(a, b) LAKSA_NEON2(vminq, u16, a, b)
#define laksa_i16x8_max_s(a, b) LAKSA_NEON2(vmaxq, s16, a, b)
#define laksa_i16x8_max_u(a, b) LAKSA_NEON2(vmaxq, u16, a, b)
#define laksa_i32x4_min_s(a, b) LAKSA_NEON2(vminq, s32, a, b)
#define laksa_i32x4_min_u(a, b) LAKSA_NEON2(vminq, u32, a, b)
#define laksa_i32x4_max_s(a, b) LAKSA_NEON2(vmaxq, s32, a, b)
#define laksa_i32x4_max_u(a, b) LAKSA_NEON2(vmaxq, u32, a, b)
#define laksa_i16x8_q15mulr_sat_s(a, b) LAKSA_NEON2(vqrdmulhq, s16, a, b)
#define laksa_i8x16_swizzle(a, b) LAKSA_NEON2(vqtbl1q, u8, a, b)
#define laksa_i8x16_popcnt(a) LAKSA_NEON1(vcntq, u8, a)
#define laksa_i8x16_narrow_i16x8_s(a, b) LAKSA_NEON_NARROW(vqmovn, s16, a, b)
#define laksa_i8x16_narrow_i16x8_u(a, b) LAKSA_NEON_NARROW(vqmovun, s16, a, b)
#define laksa_i16x8_extadd_pairwise_i8x16_s(a) LAKSA_NEON1(vpaddlq, s8, a)
#define laksa_i16x8_extadd_pairwise_i8x16_u(a) LAKSA_NEON1(vpaddlq, u8, a)
#define laksa_i16x8_narrow_i32x4_s(a, b) LAKSA_NEON_NARROW(vqmovn, s32, a, b)
#define laksa_i16x8_narrow_i32x4_u(a, b) LAKSA_NEON_NARROW(vqmovun, s32, a, b)
#define laksa_i32x4_extadd_pairwise_i16x8_s(a) LAKSA_NEON1(vpaddlq, s16, a)
#define laksa_i32x4_extadd_pairwise_i16x8_u(a) LAKSA_NEON1(vpaddlq, u16, a)
#define laksa_i16x8_extend_low_i8x16_s(a) LAKSA_NEON_WIDEN(vmovl, low, s8, a)
#define laksa_i16x8_extend_low_i8x16_u(a) LAKSA_NEON_WIDEN(vmovl, low, u8, a)
#define laksa_i16x8_extend_high_i8x16_s(a) LAKSA_NEON_WIDEN(vmovl, high, s8, a)
#define laksa_i16x8_extend_high_i8x16_u(a) LAKSA_NEON_WIDEN(vmovl, high, u8, a)
#define laksa_i32x4_extend_low_i16x8_s(a) LAKSA_NEON_WIDEN(vmovl, low, s16, a)
#define laksa_i32x4_extend_low_i16x8_u(a) LAKSA_NEON_WIDEN(vmovl, low, u16, a)
#define laksa_i32x4_extend_high_i16x8_s(a) LAKSA_NEON_WIDEN(vmovl, high, s16, a)
#define laksa_i32x4_extend_high_i16x8_u(a) LAKSA_NEON_WIDEN(vmovl, high, u16, a)
#define laksa_i64x2_extend_low_i32x4_s(a) LAKSA_NEON_WIDEN(vmovl, low, s32, a)
#define laksa_i64x2_extend_low_i32x4_u(a) LAKSA_NEON_WIDEN(vmovl, low, u32, a)
#define laksa_i64x2_extend_high_i32x4_s(a) LAKSA_NEON_WIDEN(vmovl, high, s32, a)
#define laksa_i64x2_extend_high_i32x4_u(a) LAKSA_NEON_WIDEN(vmovl, high, u32, a)
#define laksa_f32x4_min(a, b) LAKSA_NEON_FLOAT2(vminq, f32, a, b)
#define laksa_f32x4_max(a, b) LAKSA_NEON_FLOAT2(vmaxq, f32, a, b)
#define laksa_f32x4_sqrt(a) LAKSA_NEON_FLOAT1(vsqrtq, f32, a)
#define laksa_f32x4_ceil(a) LAKSA_NEON_FLOAT1(vrndpq, f32, a)
#define laksa_f32x4_floor(a) LAKSA_NEON_FLOAT1(vrndmq, f32, a)
#define laksa_f32x4_trunc(a) LAKSA_NEON_FLOAT1(vrndq, f32, a)
#define laksa_f32x4_nearest(a) LAKSA_NEON_FLOAT1(vrndnq, f32, a)
#define laksa_f64x2_min(a, b) LAKSA_NEON_FLOAT2(vminq, f64, a, b)
#define laksa_f64x2_max(a, b) LAKSA_NEON_FLOAT2(vmaxq, f64, a, b)
#define laksa_f64x2_sqrt(a) LAKSA_NEON_FLOAT1(vsqrtq, f64, a)
#define laksa_f64x2_ceil(a) LAKSA_NEON_FLOAT1(vrndpq, f64, a)
#define laksa_f64x2_floor(a) LAKSA_NEON_FLOAT1(vrndmq, f64, a)
#define laksa_f64x2_trunc(a) LAKSA_NEON_FLOAT1(vrndq, f64, a)
#define laksa_f64x2_nearest(a) LAKSA_NEON_FLOAT1(vrndnq, f64, a)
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
