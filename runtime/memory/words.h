/* Bounds checks, and little-endian words at any address. */
#pragma once

#include "../core/entry.h"

/* A piece of the initial data. It is short, because C99 promises strings of only 4095 bytes. */
typedef struct laksa_piece {
    u32 address, size;
    const char *bytes;
} laksa_piece;

LAKSA_INLINE u32 laksa_memory_pages(const laksa_memory *memory)
{
    return (u32)(memory->size / LAKSA_PAGE_SIZE);
}

LAKSA_COLD LAKSA_NORETURN void laksa_out_of_bounds(app_instance *self)
{
    trap(LAKSA_MEMORY_OUT_OF_BOUNDS);
}

#ifdef LAKSA_WITH_TRAP_NAMES
/* Traps for an access at `p + offset`, which does not end within `size`. */
LAKSA_COLD LAKSA_NORETURN void laksa_fault(app_instance *self, u32 p, u32 offset, u32 size)
{
    u64 address = (u64)p + offset;
    self->laksa.entry->fault = (address > size ? address : size) + 1;
    trap(LAKSA_MEMORY_OUT_OF_BOUNDS);
}

/* Gives `p`. The access is of the bytes from `offset` up to `reach`. */
LAKSA_INLINE u32 laksa_check_at(app_instance *self, u32 p, u32 reach, u32 offset, u32 size)
{
    if (!laksa_within(p, reach, size))
        laksa_fault(self, p, offset, size);
    return p;
}
#else
#define laksa_fault(self, p, offset, size) trap(LAKSA_MEMORY_OUT_OF_BOUNDS)
#endif

/* Marks a path that the compiler should make small, and keep out of the way. */
#if LAKSA_GNU && !defined(__clang__)
#define rarely()                       \
    __extension__({                    \
        __label__ here;                \
    here:                              \
        __attribute__((cold, unused)); \
    })
#else
#define rarely() (void)0
#endif

#ifdef LAKSA_WITH_HEAP_MEMORY
/* Where the memory is, until it next grows. */
typedef struct laksa_view {
    u8 *base;
    u32 size;
} laksa_view;

LAKSA_INLINE laksa_view viewof(const laksa_memory *memory)
{
    laksa_view current;
    current.base = memory->bytes;
    current.size = memory->size;
    return current;
}
#ifdef LAKSA_WITH_IMPORTED_MEMORY
#define LAKSA_OPEN_VIEW laksa_view view = viewof((laksa_memory *)self->importmem);
#else
#define LAKSA_OPEN_VIEW laksa_view view = viewof(&self->mem);
#endif
#define LAKSA_BASE(view) (view).base
#define LAKSA_SIZE(view) (view).size
#else
#ifdef LAKSA_WITH_POOL
typedef u8 *laksa_view; /* a span or a run */

/* The initial data from `address` lie in the image from `offset`, up to the next piece's. */
typedef struct laksa_image_piece {
    u32 address, offset;
} laksa_image_piece;
#endif
#define LAKSA_OPEN_VIEW
#define LAKSA_BASE(view) self->membytes
#define LAKSA_SIZE(view) memsize
#endif

/* `reach` is at least 1 and at most the memory's declared size, so nothing wraps. */
#define fits(view, p, reach) ((u32)(p) < LAKSA_SIZE(view) - ((reach)-1))
/* For any `reach`. */
#define fitsfar(view, p, reach) laksa_within(p, reach, LAKSA_SIZE(view))

#ifdef LAKSA_WITH_TRAP_NAMES
#define checkat(view, p, reach, offset) \
    (void)laksa_check_at(self, p, reach, offset, LAKSA_SIZE(view))
#define check(view, p, reach) checkat(view, p, reach, 0)
#define checkfar(view, p, reach) checkat(view, p, reach, 0)
#else
#define check(view, p, reach) (fits(view, p, reach) ? (void)0 : laksa_out_of_bounds(self))
#define checkfar(view, p, reach) (fitsfar(view, p, reach) ? (void)0 : laksa_out_of_bounds(self))
#endif

/* Whether words can be accessed as words, whether that works at any address, and whether knowing
 * the alignment gives better code even so. */
#if LAKSA_GNU && defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
#define LAKSA_WORDS 1
#else
#define LAKSA_WORDS 0
#endif
#if defined(__x86_64__) || defined(__i386__) || defined(__aarch64__) || defined(__powerpc64__) || \
    defined(__AVR__) || !LAKSA_WORDS
#define LAKSA_STRICT 0
#define LAKSA_ALIGNMENT(bytes) 1
#elif defined(__ARM_FEATURE_UNALIGNED)
#define LAKSA_STRICT 0
#define LAKSA_ALIGNMENT(bytes) ((bytes) < 4 ? (bytes) : 4)
#else
#define LAKSA_STRICT 1
#define LAKSA_ALIGNMENT(bytes) ((bytes) < 4 ? (bytes) : 4)
#endif
#define isaligned(p, bytes) ((p) % LAKSA_ALIGNMENT(bytes) == 0)

/* clang-format off */
LAKSA_INLINE u8 laksa_gather8(const u8 *at) { return *at; }
LAKSA_INLINE u16 laksa_gather16(const u8 *at) { return (u16)(at[0] | (u16)at[1] << 8); }
LAKSA_INLINE u32 laksa_gather32(const u8 *at) { return laksa_gather16(at) | (u32)laksa_gather16(at + 2) << 16; }
LAKSA_INLINE u64 laksa_gather64(const u8 *at) { return laksa_gather32(at) | (u64)laksa_gather32(at + 4) << 32; }
LAKSA_INLINE void laksa_scatter8(u8 *at, u8 x) { *at = x; }
LAKSA_INLINE void laksa_scatter16(u8 *at, u16 x) { at[0] = (u8)x; at[1] = (u8)(x >> 8); }
LAKSA_INLINE void laksa_scatter32(u8 *at, u32 x) { laksa_scatter16(at, (u16)x); laksa_scatter16(at + 2, (u16)(x >> 16)); }
LAKSA_INLINE void laksa_scatter64(u8 *at, u64 x) { laksa_scatter32(at, (u32)x); laksa_scatter32(at + 4, (u32)(x >> 32)); }

/* Told that an address is aligned, GCC merges words into ldrd and ldm, which fault if it is not. */
#if LAKSA_WORDS
#define LAKSA_WORD_TYPES(n)                                                                        \
    typedef u##n __attribute__((may_alias, aligned(LAKSA_ALIGNMENT(n / 8)))) laksa_aligned##n;     \
    typedef u##n __attribute__((may_alias, aligned(1))) laksa_loose##n;
#define LAKSA_GET(kind, n, at) (*(const laksa_##kind##n *)(const void *)(at))
#define LAKSA_PUT(kind, n, at, x) (void)(*(laksa_##kind##n *)(void *)(at) = (u##n)(x))
#else
#define LAKSA_WORD_TYPES(n)
#define LAKSA_GET(kind, n, at) laksa_gather##n(at)
#define LAKSA_PUT(kind, n, at, x) laksa_scatter##n(at, (u##n)(x))
#endif

/* clang-format on */
LAKSA_WORD_TYPES(8)
LAKSA_WORD_TYPES(16)
LAKSA_WORD_TYPES(32)
LAKSA_WORD_TYPES(64)
