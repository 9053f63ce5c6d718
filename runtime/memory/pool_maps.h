/* Ranges of a pooled memory whose home is a buffer of the host's.
 *
 * While there is a map, every miss comes here, and no window reaches across a map's edge. The
 * pool's own blocks under a map hold their initial bytes, so a sweep takes them back.
 *
 * A span needs its bytes side by side. If one lies across an edge, the map lends the pool its bytes
 * at that end, until the module next hands over to the host. A twin of those bytes tells which the
 * module has changed. Only those go back, so nothing is lost that hardware wrote meanwhile.
 *
 *     | table of extents | extents and gaps | twins | table of maps |
 */
#pragma once

#include "pool_ranges.h"

#ifndef LAKSA_MOST_MAPS
#define LAKSA_MOST_MAPS 8
#endif

typedef struct LAKSA_ATTRIBUTE(may_alias) laksa_map {
    u8 *buffer;
    u32 address, end;
    u32 low, high; /* the part that is not lent */
} laksa_map;

typedef struct LAKSA_ATTRIBUTE(may_alias) laksa_maps {
    laksa_mapper mapper;
    size_t count;
    laksa_map at[LAKSA_MOST_MAPS];
} laksa_maps;

#define LAKSA_MAPS ((laksa_maps *)(void *)self->paging.mapper)
#define LAKSA_EACH_MAP(map) \
    for (laksa_map *map = LAKSA_MAPS->at; map != LAKSA_MAPS->at + LAKSA_MAPS->count; map++)
#define LAKSA_IN_BUFFER(map, at) ((map)->buffer + ((at) - (map)->address))
#define LAKSA_ABOVE_EXTENTS LAKSA_HOME_OF(LAKSA_TABLE_END)

/* Sets the `size` bytes below `top` aside from the extents. Gives whether the pool had room. */
LAKSA_SHARED int laksa_set_aside(app_instance *self, const u8 *top, size_t size)
{
    laksa_begin_change(self);
    while ((size_t)(top - LAKSA_ABOVE_EXTENTS) < size && laksa_make_room(self)) {
        laksa_open_gap(self, LAKSA_TABLE_END - 1, 1);
        LAKSA_TABLE_END->place--;
    }
    laksa_index(self);
    laksa_end_change(self);
    return (size_t)(top - LAKSA_ABOVE_EXTENTS) >= size;
}

/* Puts the initial bytes back into whatever part of a range has RAM. */
LAKSA_SHARED void laksa_discard(app_instance *self, u32 address, u32 end)
{
    for (const laksa_extent *extent = laksa_find_extent(self, address); extent->address < end;
         extent++) {
        u32 stop = laksa_least(LAKSA_END_OF(extent), end);
        for (u32 at = address > extent->address ? address : extent->address, step; at < stop;
             at += step) {
            step = laksa_least(LAKSA_BLOCK - at % LAKSA_BLOCK, stop - at);
            memcpy(LAKSA_HOME_OF(extent) + (at - extent->address), laksa_initial(at), step);
        }
    }
}

/* Opens the window on the bytes around `p`, which is in bounds. Gives where they end. */
static inline u32 laksa_open_between_edges(app_instance *self, u32 p, laksa_window *window)
{
    const laksa_extent *extent = laksa_extent_at(self, p, self->paging.shift);
    if (p < LAKSA_END_OF(extent))
        laksa_open_extent(self, window, extent);
    else
        laksa_open_hole(self, p, window, 0, extent);
    u8 *home = LAKSA_THROUGH(window, p);
    u32 start = window->start, end = start + window->read_limit + (LAKSA_SHORT_SPAN - 1);
    int is_writable = window->write_limit != 0;
    LAKSA_EACH_MAP (map) {
        if (map->low == map->high)
            continue;
        if (p < map->low) {
            end = laksa_least(end, map->low);
        } else if (p >= map->high) {
            start = start > map->high ? start : map->high;
        } else {
            home = LAKSA_IN_BUFFER(map, p);
            start = map->low;
            end = map->high;
            is_writable = 1;
            break;
        }
    }
    /* A window too narrow for a short span stays closed, and only tells laksa_look its end. */
    if (end - start < LAKSA_SHORT_SPAN)
        start = end - (LAKSA_SHORT_SPAN - 1);
    window->start = start;
    window->home = (u8 *)((uintptr_t)home - (uintptr_t)(u32)(p - start));
    window->read_limit = end - start - (LAKSA_SHORT_SPAN - 1);
    window->write_limit = is_writable ? window->read_limit : 0;
    return end;
}

/* Writes what has changed of a lent range back to its buffer. Gives the next range's twin. */
LAKSA_SHARED const u8 *laksa_repay_range(app_instance *self, const laksa_map *map, u32 address,
                                         u32 end, const u8 *twin)
{
    for (u32 at = address; at != end;) {
        u32 stop = at + laksa_least(laksa_look(self, at, LAKSA_SOURCE), end - at);
        for (const u8 *byte = LAKSA_THROUGH(LAKSA_SOURCE, at); at != stop; at++, byte++)
            if (*byte != *twin++)
                *LAKSA_IN_BUFFER(map, at) = *byte;
    }
    laksa_discard(self, address, end);
    return twin;
}

static inline void laksa_end_loans(app_instance *self)
{
    LAKSA_EACH_MAP (map) {
        map->low = map->address;
        map->high = map->end;
    }
    self->paging.hooks = NULL;
    laksa_index(self);
}

LAKSA_SHARED void laksa_repay(app_instance *self)
{
    const u8 *twin = LAKSA_ABOVE_EXTENTS;
    laksa_begin_change(self);
    LAKSA_EACH_MAP (map) {
        twin = laksa_repay_range(self, map, map->address, map->low, twin);
        twin = laksa_repay_range(self, map, map->high, map->end, twin);
    }
    laksa_end_loans(self);
    laksa_end_change(self);
}

static inline void laksa_leave_maps(app_instance *self)
{
    laksa_repay(self);
    laksa_drop_holds(self);
}

/* Narrows a map until each held span, and the one of `size` that is being made, lies wholly within
 * it or wholly outside. Gives the bytes that it must lend. */
static inline u32 laksa_plan_loan(app_instance *self, laksa_map *map, u32 size)
{
    for (size_t i = 0; i <= LAKSA_HOLDS && map->low != map->high; i++) {
        u32 start = self->holds[i].address;
        u32 end = start + (i == LAKSA_HOLDS ? size : LAKSA_LONG_SPAN);
        start = end < start ? 0 : start;
        end = laksa_least(end, memsize);
        if (start >= map->high || end <= map->low || (start >= map->low && end <= map->high))
            continue;
        if (start < map->low)
            map->low = laksa_least(end, map->high);
        else
            map->high = start;
        i = (size_t)-1;
    }
    return (map->low - map->address) + (map->end - map->high);
}

/* Copies a range of a buffer to its twin, and from there to the pool. Gives the next range's twin,
 * or NULL if the pool had no room for this range or an earlier one. */
LAKSA_SHARED u8 *laksa_lend_range(app_instance *self, const laksa_map *map, u32 address, u32 end,
                                  u8 *twin)
{
    if (!twin)
        return NULL;
    memcpy(twin, LAKSA_IN_BUFFER(map, address), end - address);
    return laksa_write_bytes(self, address, twin, end - address) ? NULL : twin + (end - address);
}

/* Lends what the spans need, and no more. Gives whether the pool had room. */
static inline int laksa_lend(app_instance *self, u32 size)
{
    static const laksa_pool_hooks hooks = {laksa_leave_maps, NULL};
    u32 lent = 0;
    if (self->paging.hooks == &hooks)
        laksa_repay(self);
    laksa_begin_change(self);
    LAKSA_EACH_MAP (map)
        lent += laksa_plan_loan(self, map, size);
    int has_room = 1;
    if (lent) {
        u8 *twin = laksa_set_aside(self, (u8 *)LAKSA_MAPS, lent) ? LAKSA_ABOVE_EXTENTS : NULL;
        LAKSA_EACH_MAP (map) {
            twin = laksa_lend_range(self, map, map->address, map->low, twin);
            twin = laksa_lend_range(self, map, map->high, map->end, twin);
        }
        self->paging.hooks = &hooks;
        has_room = twin != NULL;
    }
    if (!has_room) {
        LAKSA_EACH_MAP (map)
            laksa_discard(self, map->address, map->end);
        laksa_end_loans(self);
    }
    laksa_end_change(self);
    return has_room;
}

/* As laksa_copy_words, but an edge may lie within a word. */
static inline u8 *laksa_copy_across_edges(app_instance *self, u32 end, u32 count,
                                          laksa_window *window, u8 *copy)
{
    u32 first = (end - count) & ~(u32)3, shown = 0;
    for (u32 at = 0; at < end - first; at++) {
        if (first + at >= memsize)
            continue;
        shown = (shown ? shown : laksa_look(self, first + at, window)) - 1;
        copy[at] = *LAKSA_THROUGH(window, first + at);
    }
    return copy + (end - first);
}

/* Stands for laksa_miss and laksa_make_span. */
static inline u8 *laksa_miss_among_maps(app_instance *self, u32 p, laksa_window *window, u32 how)
{
    u32 size = (u8)how;
    if (p < memsize && laksa_open_between_edges(self, p, window) - p >= size &&
        (!(how & LAKSA_WRITES) || laksa_is_in_ram(LAKSA_THROUGH(window, p))))
        return LAKSA_THROUGH(window, p);
    laksa_check_span(self, p, how);
    if (how & (LAKSA_LOADS | LAKSA_SNAPS))
        return (u8 *)((uintptr_t)laksa_copy_across_edges(self, p + size, LAKSA_COPIED(how), window,
                                                         LAKSA_COPY_FOR(how)) -
                      (uintptr_t)size);
    self->holds[LAKSA_HOLDS].address = p;
    if (!laksa_lend(self, size)) {
        laksa_run_out(self, p);
        trap(LAKSA_OUT_OF_RAM);
    }
    laksa_settle(self, window, how);
    return held(LAKSA_HOLDS);
}
