/* Loads and stores that are known to be in bounds, in the form that suits the processor.
 *
 *     peek32(p, 8)        the word at p + 8                  poke32(p, 8, value)
 *     peek32a             known to be aligned (to 4 bytes, for 64 bits)
 *     peek32s             small: a call, on a processor that needs code for misalignment
 *
 * A memory on the heap has its base and size in a laksa_view, which each of these then takes first.
 * In a pool, `p` is where the bytes are. For a static array the module defines `membytes` above.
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
    LAKSA_SHARED void laksa_poke##n(u8 *at, type x) { laksa_put##n(at, x); }

/* Where a misaligned word faults, the aligned case is inline and the routine does the rest. Testing
 * the pointer, not the address, lets the accesses through one pointer share the test. */
#define LAKSA_STRICT_ACCESS(n, type)                                                               \
    LAKSA_INLINE type laksa_strict_peek##n(u8 *bytes, u32 p, u32 offset)                           \
    {                                                                                              \
        if (LAKSA_LIKELY(isaligned(LAKSA_LOW_BITS(bytes, p) + offset % (n / 8), n / 8)))           \
            return LAKSA_GET(aligned, n, LAKSA_SUM(bytes, p, offset));                             \
        return laksa_peek##n(LAKSA_SUM(bytes, p, offset));                                         \
    }                                                                                              \
    LAKSA_INLINE void laksa_strict_poke##n(u8 *bytes, u32 p, u32 offset, type x)                   \
    {                                                                                              \
        if (LAKSA_LIKELY(isaligned(LAKSA_LOW_BITS(bytes, p) + offset % (n / 8), n / 8)))           \
            LAKSA_PUT(aligned, n, LAKSA_SUM(bytes, p, offset), x);                                 \
        else                                                                                       \
            laksa_poke##n(LAKSA_SUM(bytes, p, offset), x);                                         \
    }
/* clang-format on */

LAKSA_ROUTINES(8, u32)
LAKSA_ROUTINES(16, u32)
LAKSA_ROUTINES(32, u32)
LAKSA_ROUTINES(64, u64)

#ifdef LAKSA_WITH_POOL
#define LAKSA_PARTS(view, p) p, 0
#define LAKSA_LOW_BITS(bytes, p) (uintptr_t)(bytes)
#ifdef LAKSA_WITH_POOL_WATCH
#define LAKSA_AT(view, p, offset) (laksa_counted(p) + (offset))
#else
#define LAKSA_AT(view, p, offset) LAKSA_SUM(p, 0, offset)
#endif
#else
#define LAKSA_PARTS(view, p) LAKSA_BASE(view), p
#define LAKSA_LOW_BITS(bytes, p) (p)
#define LAKSA_AT(view, p, offset) LAKSA_SUM(LAKSA_BASE(view), p, offset)
#endif
#define LAKSA_PEEK_ALIGNED(n, view, p, offset) LAKSA_GET(aligned, n, LAKSA_AT(view, p, offset))
#define LAKSA_POKE_ALIGNED(n, view, p, offset, x) \
    LAKSA_PUT(aligned, n, LAKSA_AT(view, p, offset), x)
#if LAKSA_STRICT
LAKSA_STRICT_ACCESS(16, u32)
LAKSA_STRICT_ACCESS(32, u32)
LAKSA_STRICT_ACCESS(64, u64)
#define LAKSA_PEEK(n, view, p, offset) laksa_strict_peek##n(LAKSA_PARTS(view, p), offset)
#define LAKSA_POKE(n, view, p, offset, x) laksa_strict_poke##n(LAKSA_PARTS(view, p), offset, x)
#define LAKSA_PEEK_SMALL(n, view, p, offset) laksa_peek##n(LAKSA_AT(view, p, offset))
#define LAKSA_POKE_SMALL(n, view, p, offset, x) laksa_poke##n(LAKSA_AT(view, p, offset), x)
#else
#define LAKSA_PEEK(n, view, p, offset) LAKSA_GET(loose, n, LAKSA_AT(view, p, offset))
#define LAKSA_POKE(n, view, p, offset, x) LAKSA_PUT(loose, n, LAKSA_AT(view, p, offset), x)
#define LAKSA_PEEK_SMALL LAKSA_PEEK
#define LAKSA_POKE_SMALL LAKSA_POKE
#endif

#define peek8(view, p, offset) ((u32)LAKSA_PEEK_ALIGNED(8, view, p, offset))
#define poke8(view, p, offset, x) LAKSA_POKE_ALIGNED(8, view, p, offset, x)

#define peek16(view, p, offset) ((u32)LAKSA_PEEK(16, view, p, offset))
#define poke16(view, p, offset, x) LAKSA_POKE(16, view, p, offset, x)
#define peek16a(view, p, offset) ((u32)LAKSA_PEEK_ALIGNED(16, view, p, offset))
#define poke16a(view, p, offset, x) LAKSA_POKE_ALIGNED(16, view, p, offset, x)
#define peek16s(view, p, offset) ((u32)LAKSA_PEEK_SMALL(16, view, p, offset))
#define poke16s(view, p, offset, x) LAKSA_POKE_SMALL(16, view, p, offset, x)

#define peek32(view, p, offset) LAKSA_PEEK(32, view, p, offset)
#define poke32(view, p, offset, x) LAKSA_POKE(32, view, p, offset, x)
#define peek32a(view, p, offset) LAKSA_PEEK_ALIGNED(32, view, p, offset)
#define poke32a(view, p, offset, x) LAKSA_POKE_ALIGNED(32, view, p, offset, x)
#define peek32s(view, p, offset) LAKSA_PEEK_SMALL(32, view, p, offset)
#define poke32s(view, p, offset, x) LAKSA_POKE_SMALL(32, view, p, offset, x)

#define peek64(view, p, offset) LAKSA_PEEK(64, view, p, offset)
#define poke64(view, p, offset, x) LAKSA_POKE(64, view, p, offset, x)
#define peek64a(view, p, offset) LAKSA_PEEK_ALIGNED(64, view, p, offset)
#define poke64a(view, p, offset, x) LAKSA_POKE_ALIGNED(64, view, p, offset, x)
#define peek64s(view, p, offset) LAKSA_PEEK_SMALL(64, view, p, offset)
#define poke64s(view, p, offset, x) LAKSA_POKE_SMALL(64, view, p, offset, x)
