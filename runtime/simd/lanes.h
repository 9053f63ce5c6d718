/* The module's own type for a v128, and the ways to define an op on it.
 *
 * It is a GNU vector on x86 with SSE2 and on AArch64, and elsewhere its bytes, as it also is under
 * -DLAKSA_PLAIN_LANES. The NEON of 32-bit ARM will not do: it flushes subnormals to zero.
 *
 *     LAKSA_BY_LANE(2, name, R, value)       lane `i` of the result is `value`, as an R
 *     LAKSA_LANEWISE(2, name, T, R, value)   `value` reads the same for lanes `x`, `y`, `z` of
 *                                            type T as for whole vectors of them
 *
 * The first argument gives the parameters: 1 to 3 vectors `a`, `b`, `c`, or S for `a` and `count`.
 * Names are defined in parentheses, so that a processor's header can put a macro in an op's place.
 */
#pragma once

#include "../core/bit_counts.h"
#include "../core/float_bits.h"
#include "../memory/words.h"

#if LAKSA_WORDS && !defined(LAKSA_PLAIN_LANES) && \
    (defined(__SSE2__) || (defined(__aarch64__) && defined(__ARM_NEON)))
#define LAKSA_VECTORS 1
#else
#define LAKSA_VECTORS 0
#endif

/* clang-format off */
#if LAKSA_GNU
#define LAKSA_LITERAL(type, ...) (__extension__ (type){__VA_ARGS__}) /* an extension in C++ */
#else
#define LAKSA_LITERAL(type, ...) ((type){__VA_ARGS__})
#endif

#define LAKSA_COUNT(T) ((int)(16 / sizeof(T)))
#define LAKSA_PARAMETERS1 laksa_vec a
#define LAKSA_PARAMETERS2 laksa_vec a, laksa_vec b
#define LAKSA_PARAMETERS3 laksa_vec a, laksa_vec b, laksa_vec c
#define LAKSA_PARAMETERSS laksa_vec a, u32 count
#define LAKSA_OPERANDS1(T) LAKSA_OPERAND(T, x, a)
#define LAKSA_OPERANDS2(T) LAKSA_OPERANDS1(T); LAKSA_OPERAND(T, y, b)
#define LAKSA_OPERANDS3(T) LAKSA_OPERANDS2(T); LAKSA_OPERAND(T, z, c)
#define LAKSA_OPERANDSS(T) LAKSA_OPERANDS1(T); u32 by = count % (8 * sizeof(T))

#if LAKSA_VECTORS
/* A pointer to one may be a pointer to the host's laksa_v128. */
typedef u64 laksa_vec __attribute__((vector_size(16), may_alias, aligned(4)));
typedef u64 laksa_loose128 __attribute__((vector_size(16), may_alias, aligned(1)));
#define LAKSA_VECTOR_OP LAKSA_INLINE
#define LAKSA_LANE_TYPE(T, n, decode, encode)                                                      \
    typedef T laksa_##T##s __attribute__((vector_size(16)));
#define LAKSA_LANE(T, v, i) (((laksa_##T##s)(v))[i])
#define LAKSA_START(T, v, first) laksa_##T##s v = (laksa_##T##s)(first)
#define LAKSA_SET_LANE(T, v, i, x) ((v)[i] = (T)(x))
#define LAKSA_FINISH(v) ((laksa_vec)(v))
#define LAKSA_UNROLLED _Pragma("GCC unroll 16")
#define LAKSA_OPERAND(T, x, v) LAKSA_START(T, x, v)
#define LAKSA_MASK(condition) (condition)
#define LAKSA_PICK(condition, p, q)                                                                \
    (((laksa_u64s)(condition) & (laksa_u64s)(p)) | (~(laksa_u64s)(condition) & (laksa_u64s)(q)))
#define LAKSA_LANEWISE(n, name, T, R, value)                                                       \
    LAKSA_INLINE laksa_vec (laksa_##name)(LAKSA_PARAMETERS##n)                                     \
    {                                                                                              \
        LAKSA_OPERANDS##n(T);                                                                      \
        return (laksa_vec)(value);                                                                 \
    }
LAKSA_INLINE laksa_vec laksa_get128(const u8 *at) { return *(const laksa_loose128 *)(const void *)at; }
LAKSA_INLINE void laksa_put128(u8 *at, laksa_vec a) { *(laksa_loose128 *)(void *)at = a; }

#else
typedef laksa_v128 laksa_vec;
#define LAKSA_VECTOR_OP static inline
/* Without the barrier, GCC's vectoriser would join the lanes' ops, and narrow them wrongly. */
#define LAKSA_LANE_TYPE(T, n, decode, encode)                                                      \
    LAKSA_INLINE T laksa_lane_##T(const u8 *at) { return LAKSA_BARRIER(T, decode(LAKSA_GET(aligned, n, at))); } \
    LAKSA_INLINE void laksa_set_lane_##T(u8 *at, T x) { LAKSA_PUT(aligned, n, at, encode(x)); }
#define LAKSA_LANE(T, v, i) laksa_lane_##T((v).bytes + (i) * sizeof(T))
#define LAKSA_START(T, v, first) laksa_vec v = (first)
#define LAKSA_SET_LANE(T, v, i, x) laksa_set_lane_##T((v).bytes + (i) * sizeof(T), (T)(x))
#define LAKSA_FINISH(v) (v)
#define LAKSA_UNROLLED
#define LAKSA_OPERAND(T, x, v) T x = LAKSA_LANE(T, v, i)
#define LAKSA_MASK(condition) (-(condition))
#define LAKSA_PICK(condition, p, q) ((condition) ? (p) : (q))
#define LAKSA_LANEWISE(n, name, T, R, value)                                                       \
    LAKSA_LANE_LOOP(name, (LAKSA_PARAMETERS##n), a, R, LAKSA_OPERANDS##n(T), value)
static inline laksa_vec laksa_get128(const u8 *at) { laksa_vec a; memcpy(&a, at, 16); return a; }
static inline void laksa_put128(u8 *at, laksa_vec a) { memcpy(at, &a, 16); }
#endif

#define LAKSA_LANE_LOOP(name, parameters, first, R, declarations, value)                           \
    LAKSA_VECTOR_OP laksa_vec (laksa_##name) parameters                                            \
    {                                                                                              \
        LAKSA_START(R, result, first);                                                             \
        LAKSA_UNROLLED for (int i = 0; i < LAKSA_COUNT(R); i++) {                                  \
            declarations;                                                                          \
            LAKSA_SET_LANE(R, result, i, value);                                                   \
        }                                                                                          \
        return LAKSA_FINISH(result);                                                               \
    }
#define LAKSA_BY_LANE(n, name, R, value) LAKSA_LANE_LOOP(name, (LAKSA_PARAMETERS##n), a, R, , value)
/* An op that is made of others. */
#define LAKSA_COMPOSED(n, name, value)                                                             \
    LAKSA_VECTOR_OP laksa_vec (laksa_##name)(LAKSA_PARAMETERS##n) { return value; }
/* Defines a family of ops twice, with its `sign` as s and as u. */
#define LAKSA_SIGNS(define, ...) define(s, __VA_ARGS__) define(u, __VA_ARGS__)

#define LAKSA_INTEGER_LANES(n) LAKSA_LANE_TYPE(u##n, n, (u##n), ) LAKSA_LANE_TYPE(s##n, n, (s##n), )
LAKSA_INTEGER_LANES(8)
LAKSA_INTEGER_LANES(16)
LAKSA_INTEGER_LANES(32)
LAKSA_INTEGER_LANES(64)
LAKSA_LANE_TYPE(float, 32, asf32, bits32)
LAKSA_LANE_TYPE(double, 64, asf64, bits64)

LAKSA_INLINE laksa_vec laksa_no_lanes(void) { static const u8 zeros[16] = {0}; return laksa_get128(zeros); }
LAKSA_INLINE laksa_vec laksa_from_host(laksa_v128 value) { return laksa_get128(value.bytes); }
LAKSA_INLINE laksa_v128 laksa_to_host(laksa_vec a) { laksa_v128 value; laksa_put128(value.bytes, a); return value; }
/* clang-format on */
