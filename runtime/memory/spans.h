/* How code reaches a memory that is in a pool.
 *
 *     load32(p, 8, w)         the word at p + 8, or a trap           store32(p, 8, w, value)
 *     s = span(p, 12, w)      where the 12 bytes from p are          wspan(...), to write them
 *     s = snapshot(p, 12, w)  the same, but perhaps a copy of them
 *     peek32(s, 8)            the word 8 bytes into a span           poke32(s, 8, value)
 *     hold(1, p, s)           keeps a span good, as held(1), while others are made
 *     r = run(p, n, w, first) all the bytes of a loop, or NULL       wrun(...), to write them
 *
 * The home of an address is where its byte is, in the pool or in flash. `w` is a window: a cache
 * that shows the home of one stretch of addresses. The translator gives the accesses
 * that are likely to go to one stretch the same window. With hot(w), the test is inline.
 *
 * A load or a snapshot moves nothing, and takes no RAM. A store, a span or a run may move any
 * bytes, after which only the held spans are still good. No span outlives a call, and no snapshot
 * outlives a store, a run or another span.
 */
#pragma once

#include "access.h"
#include "pool_claims.h"

#ifdef LAKSA_WITH_POOL_WATCH
#include "pool_watch.h"
#endif

#define hot(window) (256 + (window))
/* The size of a span whose first `head` and last `tail` bytes need not be in bounds. */
#define partly(size, head, tail) ((size) + ((u32)(tail) << 8) + ((u32)(head) << 16))
/* What a miss is told beside the size. */
#define LAKSA_WRITES ((u32)1 << 24)
#define LAKSA_LOADS ((u32)1 << 25)
#define LAKSA_SNAPS ((u32)1 << 26)
#define LAKSA_IS_FIRST 1 /* of a loop's runs */

#define hold(index, p, span)                                                   \
    (void)(LAKSA_WATCH(laksa_watch_hold(p)), self->holds[index].home = (span), \
           self->holds[index].address = (p))
#define held(index) self->holds[index].home

/* Thumb-2 loads two neighbouring words at once, if neither is used before the other is loaded. */
#if LAKSA_GNU && defined(__thumb2__)
#define LAKSA_LOAD_BOTH(first, second) __asm__("" : "+r"(first), "+r"(second))
#else
#define LAKSA_LOAD_BOTH(first, second) (void)0
#endif

LAKSA_SHARED u8 *laksa_miss(app_instance *self, u32 at, laksa_window *window, u32 how);

/* Opens the window on the bytes around `address`, which is in bounds. Gives how many of them lie at
 * and after it. */
LAKSA_SHARED u32 laksa_look(app_instance *self, u32 address, laksa_window *window)
{
    laksa_miss(self, address - window->start, window, 0);
    return window->read_limit + (LAKSA_SHORT_SPAN - 1) - (address - window->start);
}

/* Traps unless the pool had room. */
LAKSA_SHARED void laksa_insist(app_instance *self, u32 address, u32 end)
{
    if (!laksa_claim(self, address, end))
        trap(LAKSA_OUT_OF_RAM);
}

/* The first address from `address` to `end` that must get RAM before one window can show them all,
 * or `end` if the window now does. */
LAKSA_SHARED u32 laksa_lack(app_instance *self, u32 address, u32 end, laksa_window *window,
                            u32 writes)
{
    u32 shown = laksa_least(laksa_look(self, address, window), end - address);
    if (laksa_is_in_ram(LAKSA_THROUGH(window, address)))
        return address + shown;
    return writes || address + shown != end ? address : end;
}

/* Finds each held span anew, and last the one that is being made. One that has come to lie only
 * partly in RAM gets RAM for the rest, which moves the others again. */
LAKSA_SHARED void laksa_settle(app_instance *self, laksa_window *window, u32 how)
{
    for (size_t i = 0; i <= LAKSA_HOLDS; i++) {
        u32 start = self->holds[i].address;
        u32 end = start + (i == LAKSA_HOLDS ? (u8)how : LAKSA_LONG_SPAN);
        /* The bytes that are out of bounds have checks of their own. */
        u32 address = end < start ? 0 : start;
        end = laksa_least(end, memsize);
        if (address >= end)
            continue;
        u32 lack = laksa_lack(self, address, end, window, i == LAKSA_HOLDS && how & LAKSA_WRITES);
        held(i) = (u8 *)((uintptr_t)LAKSA_THROUGH(window, address) - (uintptr_t)(address - start));
        if (lack != end) {
            laksa_insist(self, lack, end);
            i = (size_t)-1;
        }
    }
}

/* Copies the words that hold the `count` bytes below `end`, as far as they are in bounds. Gives
 * where `end` is in the copy. */
LAKSA_INLINE u8 *laksa_copy_words(app_instance *self, u32 end, u32 count, laksa_window *window,
                                  u8 *copy)
{
    u32 first = (end - count) & ~(u32)3, shown = 0;
    for (u32 at = 0; at < end - first; at += 4) {
        if (first + at >= memsize)
            continue;
        shown = (shown ? shown : laksa_look(self, first + at, window)) - 4;
        LAKSA_PUT(aligned, 32, copy + at,
                  LAKSA_GET(aligned, 32, LAKSA_THROUGH(window, first + at)));
    }
    return copy + (end - first);
}

LAKSA_INLINE void laksa_check_span(app_instance *self, u32 p, u32 how)
{
    u32 size = (u8)how, tail = (u8)(how >> 8), head = (u8)(how >> 16);
    if (head + tail != size)
        checkfar(view, p + head, size - head - tail);
}

/* A load reads only the last bytes of its span. It may come while a snapshot is in use. */
#define LAKSA_COPIED(how) ((how)&LAKSA_LOADS ? laksa_least((u8)(how), LAKSA_SHORT_SPAN) : (u8)(how))
#define LAKSA_COPY_FOR(how) (u8 *)((how)&LAKSA_LOADS ? self->paging.loaded : self->paging.snapped)

/* For a span that is out of bounds, lies in two homes, or is yet to be written. While there is a
 * map, every miss comes here. */
LAKSA_SHARED u8 *laksa_make_span(app_instance *self, u32 p, laksa_window *window, u32 how)
{
    u32 size = (u8)how;
    if (self->paging.mapper)
        return self->paging.mapper->miss(self, p, window, how);
    laksa_check_span(self, p, how);
    if (how & (LAKSA_LOADS | LAKSA_SNAPS))
        return (u8 *)((uintptr_t)laksa_copy_words(self, p + size, LAKSA_COPIED(how), window,
                                                  LAKSA_COPY_FOR(how)) -
                      (uintptr_t)size);
    self->holds[LAKSA_HOLDS].address = p;
    laksa_settle(self, window, how);
    return held(LAKSA_HOLDS);
}

/* Opens the window on flash, for an address in the hole above `below`. */
LAKSA_INLINE u8 *laksa_open_hole(app_instance *self, u32 p, laksa_window *window, u32 how,
                                 const laksa_extent *below)
{
    const laksa_image_piece *piece = laksa_piece_at(p);
    u32 start = p & ~(u32)(LAKSA_SHORT_SPAN - 1), end = LAKSA_END_OF_PIECE(piece);
    const u8 *home = LAKSA_ZEROS;
    if (p < end) {
        start = LAKSA_END_OF(below) > piece->address ? LAKSA_END_OF(below) : piece->address;
        home = LAKSA_IN_PIECE(piece, start);
    } else {
        end = laksa_least(laksa_least(start + LAKSA_ZEROS_SIZE, piece[1].address), memsize);
    }
    end = laksa_least(end, below[1].address);
    window->read_limit = end - start - (LAKSA_SHORT_SPAN - 1);
    window->start = start;
    window->write_limit = 0;
    window->home = (u8 *)(uintptr_t)home;
    if (how & LAKSA_WRITES || end - p < (u8)how)
        return laksa_make_span(self, p, window, how);
    return LAKSA_THROUGH(window, p);
}

/* Opens the window on an extent. Gives how many bytes it shows. */
LAKSA_INLINE u32 laksa_open_extent(app_instance *self, laksa_window *window,
                                   const laksa_extent *extent)
{
    u32 start = extent->address, size = LAKSA_SIZE_OF(extent);
#ifdef LAKSA_WITH_RESERVES
    size = laksa_least(size, memsize - start);
#endif
    window->read_limit = window->write_limit = size - (LAKSA_SHORT_SPAN - 1);
    window->start = start;
    window->home = LAKSA_HOME_OF(extent);
    return size;
}

/* What a test of a window does when it fails, `at` bytes from its start. */
LAKSA_SHARED u8 *laksa_miss(app_instance *self, u32 at, laksa_window *window, u32 how)
{
    u32 p = window->start + at, size = self->paging.plain_size, shift = self->paging.shift;
    LAKSA_LOAD_BOTH(size, shift);
    LAKSA_WATCH(laksa_misses += how != 0);
    if (p < size) {
        const laksa_extent *extent = laksa_extent_at(self, p, shift);
        at = p - extent->address;
        if (at >= LAKSA_SIZE_OF(extent))
            return laksa_open_hole(self, p, window, how, extent);
        if (LAKSA_LIKELY(at + (u8)how <= laksa_open_extent(self, window, extent)))
            return window->home + at;
    }
    return laksa_make_span(self, p, window, how);
}

LAKSA_INLINE int laksa_shows(u32 at, u32 count, u32 limit)
{
    return at < limit && count < limit - at + LAKSA_SHORT_SPAN;
}

#define LAKSA_SHOWS(window, address, count, limit) \
    laksa_shows((address)-window->start, count, window->limit)

/* A window's limits are for a short span, so that one compare tests both its ends. */
/* clang-format off */
#define LAKSA_TEST(limit, size)                                                                    \
    u32 most = window->limit, at = window->start;                                                  \
    LAKSA_LOAD_BOTH(most, at);                                                                     \
    at = p - at;                                                                                   \
    if (LAKSA_LIKELY(at < most &&                                                                  \
                     (size <= LAKSA_SHORT_SPAN || at + (size - LAKSA_SHORT_SPAN) < most)))         \
        return window->home + at

/* A common size has a routine of its own. With two arguments, it need not save a register. */
#define LAKSA_SIZED_SPAN(name, limit, flags, size)                                                 \
    LAKSA_SHARED u8 *laksa_##name##size(app_instance *self, u32 p, laksa_window *window)           \
    {                                                                                              \
        LAKSA_TEST(limit, size);                                                                   \
        return laksa_miss_##name(self, at, window, size);                                          \
    }

#define LAKSA_SPAN(name, limit, flags)                                                             \
    LAKSA_SHARED u8 *laksa_miss_##name(app_instance *self, u32 at, laksa_window *window, u32 how)  \
    {                                                                                              \
        return laksa_miss(self, at, window, how | (flags));                                        \
    }                                                                                              \
    LAKSA_SHARED u8 *laksa_##name(app_instance *self, u32 p, laksa_window *window, u32 how)        \
    {                                                                                              \
        u32 at = p - window->start;                                                                \
        if (LAKSA_LIKELY(laksa_shows(at, (u8)how, window->limit)))                                 \
            return window->home + at;                                                              \
        return laksa_miss_##name(self, at, window, how);                                           \
    }                                                                                              \
    LAKSA_SIZED_SPAN(name, limit, flags, 1)                                                        \
    LAKSA_SIZED_SPAN(name, limit, flags, 2)                                                        \
    LAKSA_SIZED_SPAN(name, limit, flags, 4)                                                        \
    LAKSA_SIZED_SPAN(name, limit, flags, 8)                                                        \
    LAKSA_SIZED_SPAN(name, limit, flags, 12)                                                       \
    LAKSA_SIZED_SPAN(name, limit, flags, 16)                                                       \
    LAKSA_INLINE u8 *name(app_instance *self, u32 p, u32 how, unsigned number)                     \
    {                                                                                              \
        laksa_window *window = &self->windows[number % hot(0)];                                    \
        if ((flags) == LAKSA_WRITES)                                                               \
            LAKSA_WATCH(laksa_watch_write(self, p, (u8)how));                                      \
        if (number >= hot(0)) {                                                                    \
            LAKSA_TEST(limit, (u8)how);                                                            \
            return laksa_miss_##name(self, at, window, how);                                       \
        }                                                                                          \
        return how == 1    ? laksa_##name##1(self, p, window)                                      \
               : how == 2  ? laksa_##name##2(self, p, window)                                      \
               : how == 4  ? laksa_##name##4(self, p, window)                                      \
               : how == 8  ? laksa_##name##8(self, p, window)                                      \
               : how == 12 ? laksa_##name##12(self, p, window)                                     \
               : how == 16 ? laksa_##name##16(self, p, window)                                     \
                           : laksa_##name(self, p, window, how);                                   \
    }
LAKSA_SPAN(span, read_limit, 0)
LAKSA_SPAN(wspan, write_limit, LAKSA_WRITES)
LAKSA_SPAN(glance, read_limit, LAKSA_LOADS) /* of a load on its own */
LAKSA_SPAN(snapshot, read_limit, LAKSA_SNAPS)

#define LAKSA_LONE_ACCESS(n, form, type)                                                           \
    LAKSA_INLINE type load##n##form(app_instance *self, u32 p, u32 offset, unsigned window)        \
    {                                                                                              \
        u8 *bytes = glance(self, p, offset + n / 8, window);                                       \
        return peek##n##form(view, bytes, offset);                                                 \
    }                                                                                              \
    LAKSA_INLINE void store##n##form(app_instance *self, u32 p, u32 offset, unsigned window, type x)\
    {                                                                                              \
        u8 *bytes = wspan(self, p, offset + n / 8, window);                                        \
        poke##n##form(view, bytes, offset, x);                                                     \
    }
#define LAKSA_LONE_ACCESSES(n, type)                                                               \
    LAKSA_LONE_ACCESS(n, , type) LAKSA_LONE_ACCESS(n, a, type) LAKSA_LONE_ACCESS(n, s, type)
LAKSA_LONE_ACCESS(8, , u32)
LAKSA_LONE_ACCESSES(16, u32)
LAKSA_LONE_ACCESSES(32, u32)
LAKSA_LONE_ACCESSES(64, u64)
/* clang-format on */

/* Where address 0 would be. If that happens to be NULL, the loop only takes the slow way. */
#define LAKSA_BIASED(window) (u8 *)((uintptr_t)window->home - (uintptr_t)window->start)

/* A run gets RAM only where there is plenty, as its loop may not go to the end. One that only reads
 * gets far less, but enough to join a small table that lies in two homes. */
LAKSA_INLINE u32 laksa_most_for_run(app_instance *self, u32 how)
{
    u32 most = laksa_most_extra(self);
    return how & LAKSA_WRITES ? most * 2
                              : most / 16 + laksa_least(laksa_room(self) / 16, LAKSA_LONG_SPAN);
}

/* To give it RAM moves the runs which were found before it. So then any but the first fails, and is
 * found at once next time. */
LAKSA_SHARED u8 *laksa_miss_run(app_instance *self, u32 p, u32 size, laksa_window *window, u32 how)
{
    u32 end = p + size, lack;
    LAKSA_WATCH(laksa_misses++);
    if (!fitsfar(view, p, size))
        return NULL;
    for (int has_grown = 0; (lack = laksa_lack(self, p, end, window, how & LAKSA_WRITES)) != end;
         has_grown = 1) {
        /* What it lacks may lie beyond the edge of a map. */
        if (has_grown || self->paging.mapper || end - lack >= laksa_most_for_run(self, how))
            return NULL;
        laksa_insist(self, lack, end);
        laksa_settle(self, window, 0);
        if (!(how & LAKSA_IS_FIRST))
            return NULL;
    }
    return LAKSA_BIASED(window);
}

LAKSA_SHARED u8 *laksa_read_run(app_instance *self, u32 p, u32 size, laksa_window *window,
                                u32 is_first)
{
    if (LAKSA_LIKELY(LAKSA_SHOWS(window, p, size, read_limit)))
        return LAKSA_BIASED(window);
    return laksa_miss_run(self, p, size, window, is_first);
}

LAKSA_SHARED u8 *laksa_write_run(app_instance *self, u32 p, u32 size, laksa_window *window,
                                 u32 is_first)
{
#ifdef LAKSA_WITH_POOL_WATCH
    /* The watch must see each store. */
    if (size)
        return NULL;
#endif
    if (LAKSA_LIKELY(LAKSA_SHOWS(window, p, size, write_limit)))
        return LAKSA_BIASED(window);
    return laksa_miss_run(self, p, size, window, is_first | LAKSA_WRITES);
}

#define run(self, p, size, window, is_first) \
    laksa_read_run(self, p, size, &self->windows[window], is_first)
#define wrun(self, p, size, window, is_first) \
    laksa_write_run(self, p, size, &self->windows[window], is_first)

#define ismapped(run) ((run) != NULL)
#define within(run, index) ((u8 *)((uintptr_t)(run) + (uintptr_t)(index)))
