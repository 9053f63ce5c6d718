/* Loads, stores and their checks, in the form that suits the processor.
 *
 *     load32(p, 8)        the word at p + 8, or a trap       store32(p, 8, value)
 *     peek32(p, 8)        the same, known to be in bounds    poke32(p, 8, value)
 *     load32a, peek32a    known to be aligned (to 4 bytes, for 64 bits)
 *     load32s, peek32s    small: a call, on a processor that needs code for misalignment
 *     load32c, store32c   rarely run: as little code as can be
 *     check(p, 12)        traps unless 12 bytes from p are in bounds
 *
 * A memory on the heap has its base and size in a laksa_view, which each of these then takes first.
 * The module defines `mem` above, and for a static array `membytes` and `memsize`.
 */
#pragma once

#include "words.h"

/* GCC would add `offset` to `p` first, or to a static array's address. As an index it stays last,
 * so the accesses through one pointer share one sum, and each has its offset in the instruction.
 * An instruction of x86-64 adds all three, so there only an array gains. */
#if LAKSA_GNU && (defined(memsize) || !defined(__x86_64__))
#define LAKSA_SUM(bytes, p, offset) (&(*(u8(*)[])((bytes) + (u32)(p)))[offset])
#else
#define LAKSA_SUM(bytes, p, offset) ((bytes) + (u32)(p) + (offset))
#endif

/* clang-format off */
/* Else GCC finds the two paths equal, and keeps only the slow one. */
#if LAKSA_STRICT
#define LAKSA_FORGET(at) __asm__("" : "+r"(at))
#else
#define LAKSA_FORGET(at) (void)0
#endif

/* A memory ends on a page, so an aligned word that starts in it also ends in it. */
#define LAKSA_FITS_ALIGNED(n, view, p, offset)                                                     \
    (LAKSA_STRICT && n > 8 &&                                                                      \
     LAKSA_LIKELY(p + offset >= p && isaligned(p + offset, n / 8) &&                               \
                  fits(view, p + offset, n / 8 - LAKSA_ALIGNMENT(n / 8) + 1)))

/* `n` bits in memory, as a value of `type`: the routines that the small and cold forms share. */
#define LAKSA_ROUTINES(n, type)                                                                    \
    LAKSA_INLINE type laksa_get##n(const u8 *at)                                                   \
    {                                                                                              \
        if (LAKSA_STRICT && LAKSA_LIKELY(isaligned((uintptr_t)at, n / 8)))                         \
            return LAKSA_GET(aligned, n, at);                                                      \
        LAKSA_FORGET(at);                                                                          \
        return LAKSA_GET(loose, n, at);                                                            \
    }                                                                                              \
    LAKSA_INLINE void laksa_put##n(u8 *at, type x)                                                 \
    {                                                                                              \
        if (LAKSA_STRICT && LAKSA_LIKELY(isaligned((uintptr_t)at, n / 8)))                         \
            LAKSA_PUT(aligned, n, at, x);                                                          \
        else                                                                                       \
            LAKSA_PUT(loose, n, at, x);                                                            \
    }                                                                                              \
    LAKSA_SHARED type laksa_peek##n(const u8 *at) { return laksa_get##n(at); }                     \
    LAKSA_SHARED void laksa_poke##n(u8 *at, type x) { laksa_put##n(at, x); }                       \
    LAKSA_SHARED type laksa_load##n##c(app_instance *self, u32 p, u32 offset)                      \
    {                                                                                              \
        LAKSA_OPEN_VIEW                                                                            \
        if (LAKSA_FITS_ALIGNED(n, view, p, offset))                                                \
            return LAKSA_GET(aligned, n, LAKSA_BASE(view) + (p + offset));                         \
        return LAKSA_GET(loose, n, LAKSA_BASE(view) + LAKSA_CHECKED(n, view, p, offset) + offset); \
    }                                                                                              \
    LAKSA_SHARED void laksa_store##n##c(app_instance *self, u32 p, u32 offset, type x)             \
    {                                                                                              \
        LAKSA_OPEN_VIEW                                                                            \
        if (LAKSA_FITS_ALIGNED(n, view, p, offset))                                                \
            LAKSA_PUT(aligned, n, LAKSA_BASE(view) + (p + offset), x);                             \
        else                                                                                       \
            LAKSA_PUT(loose, n, LAKSA_BASE(view) + LAKSA_CHECKED(n, view, p, offset) + offset, x); \
    }

/* Where a misaligned word faults, the aligned case is inline and the routine does the rest. Testing
 * the pointer, not the address, lets the accesses through one pointer share the test. */
#define LAKSA_STRICT_ACCESS(n, type)                                                               \
    LAKSA_INLINE type laksa_strict_peek##n(u8 *bytes, u32 p, u32 offset)                           \
    {                                                                                              \
        if (LAKSA_LIKELY(isaligned(p + offset % (n / 8), n / 8)))                                  \
            return LAKSA_GET(aligned, n, LAKSA_SUM(bytes, p, offset));                             \
        return laksa_peek##n(LAKSA_SUM(bytes, p, offset));                                         \
    }                                                                                              \
    LAKSA_INLINE void laksa_strict_poke##n(u8 *bytes, u32 p, u32 offset, type x)                   \
    {                                                                                              \
        if (LAKSA_LIKELY(isaligned(p + offset % (n / 8), n / 8)))                                  \
            LAKSA_PUT(aligned, n, LAKSA_SUM(bytes, p, offset), x);                                 \
        else                                                                                       \
            laksa_poke##n(LAKSA_SUM(bytes, p, offset), x);                                         \
    }
/* clang-format on */

/* Gives `p`, so that the pointer of an access is computed once. A statement compiles faster than
 * a function that is inlined, but unoptimised each would take stack. */
#if LAKSA_GNU && defined(__OPTIMIZE__)
#define LAKSA_CHECKED(n, view, p, offset)       \
    __extension__({                             \
        u32 pointer = (p);                      \
        check(view, pointer, (offset) + n / 8); \
        pointer;                                \
    })
#else
static inline u32 laksa_checked(app_instance *self, u32 p, u32 end)
{
    if (p >= end)
        laksa_out_of_bounds(self);
    return p;
}
#define LAKSA_CHECKED(n, view, p, offset) \
    laksa_checked(self, p, LAKSA_SIZE(view) - (u32)((offset) + (n / 8 - 1)))
#endif

LAKSA_ROUTINES(8, u32)
LAKSA_ROUTINES(16, u32)
LAKSA_ROUTINES(32, u32)
LAKSA_ROUTINES(64, u64)

#define LAKSA_AT(view, p, offset) LAKSA_SUM(LAKSA_BASE(view), p, offset)
#define LAKSA_PEEK_ALIGNED(n, view, p, offset) LAKSA_GET(aligned, n, LAKSA_AT(view, p, offset))
#define LAKSA_POKE_ALIGNED(n, view, p, offset, x) \
    LAKSA_PUT(aligned, n, LAKSA_AT(view, p, offset), x)
#if LAKSA_STRICT
LAKSA_STRICT_ACCESS(16, u32)
LAKSA_STRICT_ACCESS(32, u32)
LAKSA_STRICT_ACCESS(64, u64)
#define LAKSA_PEEK(n, view, p, offset) laksa_strict_peek##n(LAKSA_BASE(view), p, offset)
#define LAKSA_POKE(n, view, p, offset, x) laksa_strict_poke##n(LAKSA_BASE(view), p, offset, x)
#define LAKSA_PEEK_SMALL(n, view, p, offset) laksa_peek##n(LAKSA_AT(view, p, offset))
#define LAKSA_POKE_SMALL(n, view, p, offset, x) laksa_poke##n(LAKSA_AT(view, p, offset), x)
#define LAKSA_SMALL_CHECKED(name, ...) name##c(__VA_ARGS__)
#else
#define LAKSA_PEEK(n, view, p, offset) LAKSA_GET(loose, n, LAKSA_AT(view, p, offset))
#define LAKSA_POKE(n, view, p, offset, x) LAKSA_PUT(loose, n, LAKSA_AT(view, p, offset), x)
#define LAKSA_PEEK_SMALL LAKSA_PEEK
#define LAKSA_POKE_SMALL LAKSA_POKE
#define LAKSA_SMALL_CHECKED(name, ...) name(__VA_ARGS__)
#endif

#define peek8(view, p, offset) ((u32)LAKSA_PEEK_ALIGNED(8, view, p, offset))
#define poke8(view, p, offset, x) LAKSA_POKE_ALIGNED(8, view, p, offset, x)
#define load8(view, p, offset) peek8(view, LAKSA_CHECKED(8, view, p, offset), offset)
#define store8(view, p, offset, x) poke8(view, LAKSA_CHECKED(8, view, p, offset), offset, x)
#define load8c(view, ...) ((void)LAKSA_SIZE(view), laksa_load8c(self, __VA_ARGS__))
#define store8c(view, ...) ((void)LAKSA_SIZE(view), laksa_store8c(self, __VA_ARGS__))

#define peek16(view, p, offset) ((u32)LAKSA_PEEK(16, view, p, offset))
#define poke16(view, p, offset, x) LAKSA_POKE(16, view, p, offset, x)
#define load16(view, p, offset) peek16(view, LAKSA_CHECKED(16, view, p, offset), offset)
#define store16(view, p, offset, x) poke16(view, LAKSA_CHECKED(16, view, p, offset), offset, x)
#define load16c(view, ...) ((void)LAKSA_SIZE(view), laksa_load16c(self, __VA_ARGS__))
#define store16c(view, ...) ((void)LAKSA_SIZE(view), laksa_store16c(self, __VA_ARGS__))
#define peek16a(view, p, offset) ((u32)LAKSA_PEEK_ALIGNED(16, view, p, offset))
#define poke16a(view, p, offset, x) LAKSA_POKE_ALIGNED(16, view, p, offset, x)
#define load16a(view, p, offset) peek16a(view, LAKSA_CHECKED(16, view, p, offset), offset)
#define store16a(view, p, offset, x) poke16a(view, LAKSA_CHECKED(16, view, p, offset), offset, x)
#define peek16s(view, p, offset) ((u32)LAKSA_PEEK_SMALL(16, view, p, offset))
#define poke16s(view, p, offset, x) LAKSA_POKE_SMALL(16, view, p, offset, x)
#define load16s(view, p, offset) LAKSA_SMALL_CHECKED(load16, view, p, offset)
#define store16s(view, p, offset, x) LAKSA_SMALL_CHECKED(store16, view, p, offset, x)

#define peek32(view, p, offset) LAKSA_PEEK(32, view, p, offset)
#define poke32(view, p, offset, x) LAKSA_POKE(32, view, p, offset, x)
#define load32(view, p, offset) peek32(view, LAKSA_CHECKED(32, view, p, offset), offset)
#define store32(view, p, offset, x) poke32(view, LAKSA_CHECKED(32, view, p, offset), offset, x)
#define load32c(view, ...) ((void)LAKSA_SIZE(view), laksa_load32c(self, __VA_ARGS__))
#define store32c(view, ...) ((void)LAKSA_SIZE(view), laksa_store32c(self, __VA_ARGS__))
#define peek32a(view, p, offset) LAKSA_PEEK_ALIGNED(32, view, p, offset)
#define poke32a(view, p, offset, x) LAKSA_POKE_ALIGNED(32, view, p, offset, x)
#define load32a(view, p, offset) peek32a(view, LAKSA_CHECKED(32, view, p, offset), offset)
#define store32a(view, p, offset, x) poke32a(view, LAKSA_CHECKED(32, view, p, offset), offset, x)
#define peek32s(view, p, offset) LAKSA_PEEK_SMALL(32, view, p, offset)
#define poke32s(view, p, offset, x) LAKSA_POKE_SMALL(32, view, p, offset, x)
#define load32s(view, p, offset) LAKSA_SMALL_CHECKED(load32, view, p, offset)
#define store32s(view, p, offset, x) LAKSA_SMALL_CHECKED(store32, view, p, offset, x)

#define peek64(view, p, offset) LAKSA_PEEK(64, view, p, offset)
#define poke64(view, p, offset, x) LAKSA_POKE(64, view, p, offset, x)
#define load64(view, p, offset) peek64(view, LAKSA_CHECKED(64, view, p, offset), offset)
#define store64(view, p, offset, x) poke64(view, LAKSA_CHECKED(64, view, p, offset), offset, x)
#define load64c(view, ...) ((void)LAKSA_SIZE(view), laksa_load64c(self, __VA_ARGS__))
#define store64c(view, ...) ((void)LAKSA_SIZE(view), laksa_store64c(self, __VA_ARGS__))
#define peek64a(view, p, offset) LAKSA_PEEK_ALIGNED(64, view, p, offset)
#define poke64a(view, p, offset, x) LAKSA_POKE_ALIGNED(64, view, p, offset, x)
#define load64a(view, p, offset) peek64a(view, LAKSA_CHECKED(64, view, p, offset), offset)
#define store64a(view, p, offset, x) poke64a(view, LAKSA_CHECKED(64, view, p, offset), offset, x)
#define peek64s(view, p, offset) LAKSA_PEEK_SMALL(64, view, p, offset)
#define poke64s(view, p, offset, x) LAKSA_POKE_SMALL(64, view, p, offset, x)
#define load64s(view, p, offset) LAKSA_SMALL_CHECKED(load64, view, p, offset)
#define store64s(view, p, offset, x) LAKSA_SMALL_CHECKED(store64, view, p, offset, x)
