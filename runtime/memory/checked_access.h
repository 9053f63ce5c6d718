/* Loads and stores that check their own bounds, for a memory whose bytes lie side by side.
 *
 *     load32(p, 8)        the word at p + 8, or a trap       store32(p, 8, value)
 *     load32c, store32c   rarely run: as little code as can be
 *
 * The forms "a" and "s" are as in access.h.
 */
#pragma once

#include "access.h"

/* clang-format off */
/* A memory ends on a page, so an aligned word that starts in it also ends in it. */
#define LAKSA_FITS_ALIGNED(n, view, p, offset)                                                     \
    (LAKSA_STRICT && n > 8 &&                                                                      \
     LAKSA_LIKELY(p + offset >= p && isaligned(p + offset, n / 8) &&                               \
                  fits(view, p + offset, n / 8 - LAKSA_ALIGNMENT(n / 8) + 1)))

#define LAKSA_CHECKED_ROUTINES(n, type)                                                            \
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

/* clang-format on */

/* Gives `p`, so that the pointer of an access is computed once. A statement compiles faster than
 * a function that is inlined, but unoptimised each would take stack. */
#ifdef LAKSA_WITH_TRAP_NAMES
#define LAKSA_CHECKED(n, view, p, offset) \
    laksa_check_at(self, p, (offset) + n / 8, offset, LAKSA_SIZE(view))
#else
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
#endif

LAKSA_CHECKED_ROUTINES(8, u32)
LAKSA_CHECKED_ROUTINES(16, u32)
LAKSA_CHECKED_ROUTINES(32, u32)
LAKSA_CHECKED_ROUTINES(64, u64)

#if LAKSA_STRICT
#define LAKSA_SMALL_CHECKED(name, ...) name##c(__VA_ARGS__)
#else
#define LAKSA_SMALL_CHECKED(name, ...) name(__VA_ARGS__)
#endif

#define load8(view, p, offset) peek8(view, LAKSA_CHECKED(8, view, p, offset), offset)
#define store8(view, p, offset, x) poke8(view, LAKSA_CHECKED(8, view, p, offset), offset, x)
#define load8c(view, ...) ((void)LAKSA_SIZE(view), laksa_load8c(self, __VA_ARGS__))
#define store8c(view, ...) ((void)LAKSA_SIZE(view), laksa_store8c(self, __VA_ARGS__))

#define load16(view, p, offset) peek16(view, LAKSA_CHECKED(16, view, p, offset), offset)
#define store16(view, p, offset, x) poke16(view, LAKSA_CHECKED(16, view, p, offset), offset, x)
#define load16c(view, ...) ((void)LAKSA_SIZE(view), laksa_load16c(self, __VA_ARGS__))
#define store16c(view, ...) ((void)LAKSA_SIZE(view), laksa_store16c(self, __VA_ARGS__))
#define load16a(view, p, offset) peek16a(view, LAKSA_CHECKED(16, view, p, offset), offset)
#define store16a(view, p, offset, x) poke16a(view, LAKSA_CHECKED(16, view, p, offset), offset, x)
#define load16s(view, p, offset) LAKSA_SMALL_CHECKED(load16, view, p, offset)
#define store16s(view, p, offset, x) LAKSA_SMALL_CHECKED(store16, view, p, offset, x)

#define load32(view, p, offset) peek32(view, LAKSA_CHECKED(32, view, p, offset), offset)
#define store32(view, p, offset, x) poke32(view, LAKSA_CHECKED(32, view, p, offset), offset, x)
#define load32c(view, ...) ((void)LAKSA_SIZE(view), laksa_load32c(self, __VA_ARGS__))
#define store32c(view, ...) ((void)LAKSA_SIZE(view), laksa_store32c(self, __VA_ARGS__))
#define load32a(view, p, offset) peek32a(view, LAKSA_CHECKED(32, view, p, offset), offset)
#define store32a(view, p, offset, x) poke32a(view, LAKSA_CHECKED(32, view, p, offset), offset, x)
#define load32s(view, p, offset) LAKSA_SMALL_CHECKED(load32, view, p, offset)
#define store32s(view, p, offset, x) LAKSA_SMALL_CHECKED(store32, view, p, offset, x)

#define load64(view, p, offset) peek64(view, LAKSA_CHECKED(64, view, p, offset), offset)
#define store64(view, p, offset, x) poke64(view, LAKSA_CHECKED(64, view, p, offset), offset, x)
#define load64c(view, ...) ((void)LAKSA_SIZE(view), laksa_load64c(self, __VA_ARGS__))
#define store64c(view, ...) ((void)LAKSA_SIZE(view), laksa_store64c(self, __VA_ARGS__))
#define load64a(view, p, offset) peek64a(view, LAKSA_CHECKED(64, view, p, offset), offset)
#define store64a(view, p, offset, x) poke64a(view, LAKSA_CHECKED(64, view, p, offset), offset, x)
#define load64s(view, p, offset) LAKSA_SMALL_CHECKED(load64, view, p, offset)
#define store64s(view, p, offset, x) LAKSA_SMALL_CHECKED(store64, view, p, offset, x)
