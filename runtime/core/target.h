/* What the runtime needs to know of the C compiler and the processor. */
#pragma once

#include <stdint.h>

#if defined(__INT_MAX__) && __INT_MAX__ > 0x7fffffff
#error "this target's int has more than 32 bits, so arithmetic on an i32 would not wrap"
#endif

typedef uint8_t u8;
typedef uint16_t u16;
typedef uint32_t u32;
typedef uint64_t u64;
typedef int8_t s8;
typedef int16_t s16;
typedef int32_t s32;
typedef int64_t s64;

#if defined(__GNUC__) && !defined(__TINYC__)
#define LAKSA_GNU 1
#define LAKSA_ATTRIBUTE(...) __attribute__((__VA_ARGS__))
#define LAKSA_LIKELY(condition) __builtin_expect(!!(condition), 1)
/* A module may well compare a value with itself, divide by zero or recurse for ever. */
#pragma GCC diagnostic ignored "-Wpragmas"
#ifdef __clang__
#pragma GCC diagnostic ignored "-Wunknown-warning-option"
#pragma GCC diagnostic ignored "-Wself-assign"
#pragma GCC diagnostic ignored "-Wconstant-conversion"
#pragma GCC diagnostic ignored "-Wconstant-logical-operand"
#pragma GCC diagnostic ignored "-Wxor-used-as-pow"
#endif
#pragma GCC diagnostic ignored "-Wtautological-compare"
#pragma GCC diagnostic ignored "-Wtype-limits"
#pragma GCC diagnostic ignored "-Wshadow"
#pragma GCC diagnostic ignored "-Wbool-compare"
#pragma GCC diagnostic ignored "-Wbool-operation"
#pragma GCC diagnostic ignored "-Wint-in-bool-context"
#pragma GCC diagnostic ignored "-Wsign-compare"
#pragma GCC diagnostic ignored "-Wdiv-by-zero"
#pragma GCC diagnostic ignored "-Woverflow"
#pragma GCC diagnostic ignored "-Winfinite-recursion"
#pragma GCC diagnostic ignored "-Warray-bounds"
#pragma GCC diagnostic ignored "-Wstringop-overflow"
/* A module need not call every helper of a part of the runtime. */
#pragma GCC diagnostic ignored "-Wunused-function"
#pragma GCC diagnostic ignored "-Wunused-const-variable"
/* Nothing that an entry keeps in a register is read after its longjmp. */
#pragma GCC diagnostic ignored "-Wclobbered"
#pragma GCC diagnostic ignored "-Wdangling-pointer"
#ifdef LAKSA_WITH_INSTANCES
#pragma GCC diagnostic ignored "-Wunused-parameter"
#endif
#else
#define LAKSA_GNU 0
#define LAKSA_ATTRIBUTE(...)
#define LAKSA_LIKELY(condition) (condition)
#endif

#if !LAKSA_GNU && defined(_MSC_VER)
#define LAKSA_NOINLINE __declspec(noinline)
#else
#define LAKSA_NOINLINE LAKSA_ATTRIBUTE(noinline)
#endif
#define LAKSA_ONCE static LAKSA_ATTRIBUTE(unused)
#define LAKSA_SHARED LAKSA_ONCE LAKSA_NOINLINE
#define LAKSA_COLD LAKSA_SHARED LAKSA_ATTRIBUTE(cold)
#define LAKSA_ALWAYS_INLINE static inline LAKSA_ATTRIBUTE(always_inline)
#define LAKSA_NORETURN LAKSA_ATTRIBUTE(noreturn)
#define LAKSA_ALIGNED LAKSA_ATTRIBUTE(aligned(8))

#if defined(__SSE2__) || defined(__ARM_NEON) || defined(__ARM_FEATURE_MVE) || defined(__VX__) || \
    defined(__ALTIVEC__) || defined(__riscv_vector) || defined(__mips_msa) ||                    \
    defined(__loongarch_sx)
#define LAKSA_VECTOR_UNIT 1
#else
#define LAKSA_VECTOR_UNIT 0
#endif

/* Without a vector unit, GCC treats a word as a vector of bytes. That gains nothing here, and can
 * take minutes. Up to 12.2.0 it also applies a bit count or an upper product to the whole word. */
#if LAKSA_GNU && !LAKSA_VECTOR_UNIT && __GNUC__ >= 12 && !defined(__clang__)
#pragma GCC optimize("no-tree-vectorize")
#endif

/* GCC 12 carries a stored word to a later trip's load, though the stores of the trips between may
 * overlap it. GCC 15 does not, and none does for size. */
#if LAKSA_GNU && __GNUC__ < 15 && !defined(__clang__) && defined(__OPTIMIZE__) && \
    !defined(__OPTIMIZE_SIZE__)
#pragma GCC optimize("no-predictive-commoning")
#endif

/* GCC may split a function in two, which would separate a large frame from its stack test. */
#if LAKSA_GNU && !defined(__clang__)
#define LAKSA_WHOLE __attribute__((noclone))
#else
#define LAKSA_WHOLE
#endif

#define LAKSA_SECTION(name) __attribute__((section(name)))

/* 32-bit x86 returns a float through the x87, which quiets a signalling NaN. These calling
 * conventions use SSE registers instead. */
#if LAKSA_GNU && defined(__i386__) && defined(__SSE2_MATH__) && defined(__clang__)
#define LAKSA_KEEPS_NAN __attribute__((regcall))
#elif LAKSA_GNU && defined(__i386__) && defined(__SSE2_MATH__)
#define LAKSA_KEEPS_NAN __attribute__((sseregparm))
#else
#define LAKSA_KEEPS_NAN
#endif

/* Unoptimised, each inlined copy would get stack slots of its own. */
#if LAKSA_GNU && defined(__OPTIMIZE__)
#define LAKSA_INLINE LAKSA_ALWAYS_INLINE
#else
#define LAKSA_INLINE static inline LAKSA_KEEPS_NAN
#endif

/* A function with this mark is always inlined, unless the compiler optimises for size. */
#ifdef __OPTIMIZE_SIZE__
#define LAKSA_SMALL static inline
#else
#define LAKSA_SMALL LAKSA_INLINE
#endif

/* Stands after the calls of a recursive function, so that they cannot be turned into a loop. */
LAKSA_INLINE void keepframe(void)
{
#if LAKSA_GNU
    __asm__ volatile("");
#else
    static volatile char effect;
    (void)effect;
#endif
}
