/* A memory under --ram. It keeps its addresses and its size, and RAM goes only to the blocks that
 * are written. Any other block is read from the image in flash, or from a block of zeros.
 *
 * An extent is a run of blocks that are in RAM. The extents lie at the bottom of the pool, in the
 * order of their addresses and with no gaps, and their table lies at its top:
 *
 *     | extent | extent | extent |      free      | entry entry entry end |
 *
 * To make room for a block, the extents above it move up. So that this is rare, an extent grows
 * by more than it must. Nothing rests on that guess: once the pool is full, blocks that still hold
 * their initial bytes are taken back.
 *
 * The module defines `mem`, `pool`, `paging`, `windows`, `holds`, `laksa_image` and `laksa_pieces`
 * above.
 */
#pragma once

#include "words.h"

#define LAKSA_LENGTH(array) (sizeof(array) / sizeof *(array))

    #define LAKSA_POOL ((u8 *)self->pool)
/* A table's first entry is for address 0, even if that is empty. Its last only marks the end. */
#define LAKSA_LAST(table) ((table) + LAKSA_LENGTH(table) - 1)
#define LAKSA_SIZE_OF(extent) ((extent)[1].offset - (extent)->offset)
#define LAKSA_END_OF(extent) ((extent)->address + LAKSA_SIZE_OF(extent))
#define LAKSA_ZEROS (laksa_image + LAKSA_LAST(laksa_pieces)->offset)
#define LAKSA_WHOLE_BLOCKS(size) ((u32)(size) & ~(u32)(LAKSA_BLOCK - 1))

    LAKSA_INLINE u32
    laksa_least(u32 left, u32 right)
{
    return left < right ? left : right;
}

/* The last entry before `high` that starts at or below `address`. */
LAKSA_SHARED laksa_extent *laksa_search(const laksa_extent *low, const laksa_extent *high,
                                        u32 address)
{
    while (low + 1 != high) {
        const laksa_extent *middle = low + (size_t)(high - low) / 2;
        if (middle->address <= address)
            low = middle;
        else
            high = middle;
    }
    return (laksa_extent *)(uintptr_t)low;
}

#define LAKSA_EXTENT_AT(address) laksa_search(self->paging.first, LAKSA_LAST(self->pool), address)
#define LAKSA_PIECE_AT(address) laksa_search(laksa_pieces, LAKSA_LAST(laksa_pieces), address)

/* Opens a window on the bytes around `address`, which is in bounds. Gives how many of them lie at
 * and after it. */
LAKSA_SHARED u32 laksa_look(app_instance *self, u32 address, laksa_window *window)
{
    const laksa_extent *extent = LAKSA_EXTENT_AT(address);
    u32 start = extent->address, end = laksa_least(LAKSA_END_OF(extent), memsize);
    u32 write_limit = end - start - (LAKSA_SHORT_SPAN - 1);
    const u8 *home = LAKSA_POOL + extent->offset;
    if (address >= end) {
        const laksa_extent *piece = LAKSA_PIECE_AT(address);
        start = end > piece->address ? end : piece->address;
        end = LAKSA_END_OF(piece);
        home = laksa_image + (piece->offset + (start - piece->address));
        if (address >= end) {
            start = address & ~(u32)(LAKSA_SHORT_SPAN - 1);
            end = laksa_least(laksa_least(start + LAKSA_ZEROS_SIZE, memsize), piece[1].address);
            home = LAKSA_ZEROS;
        }
        end = laksa_least(end, extent[1].address);
        write_limit = 0;
    }
    window->read_limit = end - start - (LAKSA_SHORT_SPAN - 1);
    window->start = start;
    window->home = (u8 *)(uintptr_t)home;
    window->write_limit = write_limit;
    return end - address;
}

/* Where an address is that the window shows. */
#define LAKSA_THROUGH(window, address) (window->home + (u32)((address)-window->start))

LAKSA_SHARED const u8 *laksa_initial_block(u32 address)
{
    const laksa_extent *piece = LAKSA_PIECE_AT(address);
    u32 offset = piece->offset + (address - piece->address);
    return address < LAKSA_END_OF(piece) ? laksa_image + offset : LAKSA_ZEROS;
}

/* The C libraries of small boards copy a byte at a time. */
LAKSA_SHARED void laksa_copy_block(u8 *to, const u8 *from)
{
    const u8 *end = from + LAKSA_BLOCK;
    do {
        LAKSA_PUT(aligned, 64, to, LAKSA_GET(aligned, 64, from));
        LAKSA_PUT(aligned, 64, to + 8, LAKSA_GET(aligned, 64, from + 8));
        keepframe();
    } while (to += 16, (from += 16) != end);
}

LAKSA_SHARED void laksa_close_windows(app_instance *self)
{
    for (size_t i = 0; i < LAKSA_LENGTH(self->windows); i++)
        self->windows[i].read_limit = self->windows[i].write_limit = 0;
}

/* Moves the pool's bytes from `from` upwards to `to`, and starts an extent after `before`: that of
 * `address`, at the lower of the two. Then joins the extents that touch, and drops the empty. */
LAKSA_SHARED void laksa_splice(app_instance *self, laksa_extent *before, u32 address, u32 from,
                               u32 to)
{
    laksa_extent *last = LAKSA_LAST(self->pool), *first = self->paging.first - 1, *entry;
    u32 size = last->offset - from;
    for (u32 done = 0; done != size; done += LAKSA_BLOCK) {
        u32 at = to > from ? size - LAKSA_BLOCK - done : done;
        laksa_copy_block(LAKSA_POOL + to + at, LAKSA_POOL + from + at);
    }
    for (entry = first; entry != before; entry++, keepframe())
        entry[0] = entry[1];
    entry->address = address;
    entry->offset = laksa_least(from, to);
    while (entry++ != last)
        entry->offset += to - from;

    for (entry = last; entry-- != first;) {
        u32 length = last->offset - entry->offset;
        if (entry->address + length == last->address)
            *last = *entry;
        else if (length || entry == first)
            *--last = *entry;
    }
    self->paging.first = last;
    laksa_close_windows(self);
}

LAKSA_INLINE int laksa_has_changed(u32 address, const u8 *home)
{
    const u8 *initial = laksa_initial_block(address);
    for (size_t i = 0; i < LAKSA_BLOCK; i += 4)
        if (LAKSA_GET(aligned, 32, home + i) != LAKSA_GET(aligned, 32, initial + i))
            return 1;
    return 0;
}

/* Whether the block can leave the pool: it is as it began, and no held span lies on it. */
LAKSA_INLINE int laksa_is_spare(app_instance *self, u32 address, const u8 *home)
{
    if (laksa_has_changed(address, home))
        return 0;
    for (size_t i = 0; i <= LAKSA_HOLDS; i++)
        if ((u32)(address + (LAKSA_BLOCK - 1) - self->holds[i].address) <
            LAKSA_BLOCK - 1 + LAKSA_LONG_SPAN)
            return 0;
    return 1;
}

/* Takes back the longest run of spare blocks. Gives whether there was any. */
LAKSA_INLINE int laksa_reclaim(app_instance *self)
{
    laksa_extent *extent = self->paging.first, *best = NULL;
    u32 run = 0, longest = 0, end = 0;
    for (u32 at = 0; at != LAKSA_LAST(self->pool)->offset; at += LAKSA_BLOCK) {
        if (at == extent[1].offset)
            extent++, run = 0;
        run += LAKSA_BLOCK;
        if (!laksa_is_spare(self, extent->address + (at - extent->offset), LAKSA_POOL + at))
            run = 0;
        if (run > longest)
            longest = run, end = at + LAKSA_BLOCK, best = extent;
    }
    if (!longest)
        return 0;
    laksa_splice(self, best, best->address + (end - best->offset), end, end - longest);
    self->paging.thrift += self->paging.thrift < 29;
    return 1;
}

/* The bytes that are free for blocks, beside one more entry of the table. */
LAKSA_SHARED u32 laksa_room(app_instance *self)
{
    u32 room = (u32)((u8 *)self->paging.first - LAKSA_POOL) - LAKSA_LAST(self->pool)->offset;
    return room ? LAKSA_WHOLE_BLOCKS(room - sizeof(laksa_extent)) : 0;
}

/* Puts blocks in the pool, which has room, after those of `below`. */
LAKSA_SMALL void laksa_fill_hole(app_instance *self, laksa_extent *below, u32 address, u32 size)
{
    u32 offset = below[1].offset;
    laksa_splice(self, below, address, offset, offset + size);
    for (u32 at = 0; at != size; at += LAKSA_BLOCK)
        laksa_copy_block(LAKSA_POOL + offset + at, laksa_initial_block(address + at));
}

/* Gives RAM to the block of `address`, which has none, and if it can to those up to `end`. Gives
 * whether the pool had room. Anything else in it may move. */
LAKSA_SHARED int laksa_claim(app_instance *self, u32 address, u32 end)
{
    u32 room, floor, ceiling, offset, extra, spare;
    laksa_extent *below;
    while (!(room = laksa_room(self))) {
        if (!laksa_reclaim(self)) {
            self->paging.fault_address = address;
            return self->paging.has_run_out = 1, 0;
        }
    }
    below = LAKSA_EXTENT_AT(address);
    floor = LAKSA_END_OF(below);
    ceiling = below[1].address;
    offset = below[1].offset;
    address = LAKSA_WHOLE_BLOCKS(address);
    end = laksa_least(LAKSA_WHOLE_BLOCKS(end + (LAKSA_BLOCK - 1)), ceiling);

    /* An extent that is near goes on growing this way, by a share of its size and of what moves. */
    spare = room >> (2 + self->paging.thrift);
    extra = 4 * LAKSA_BLOCK + (LAKSA_LAST(self->pool)->offset - offset) / 16;
    u32 up = LAKSA_WHOLE_BLOCKS(laksa_least(extra + LAKSA_SIZE_OF(below) / 4, spare));
    u32 down = LAKSA_WHOLE_BLOCKS(laksa_least(extra, spare));
    if (address - floor <= up) {
        address = floor;
        end += laksa_least(up, ceiling - end);
    } else if (ceiling - end <= down) {
        address -= down;
        end = ceiling;
    }
    room = laksa_least(laksa_least(end, memsize) - address, room);

    laksa_fill_hole(self, below, address, room);
    return 1;
}

static inline void laksa_empty_pool(app_instance *self)
{
    laksa_extent *first = LAKSA_LAST(self->pool) - 1;
    first[0].address = first[0].offset = first[1].offset = 0;
    first[1].address = 0xfffffffful;
    memset(&self->paging, 0, sizeof self->paging);
    for (size_t i = 0; i <= LAKSA_HOLDS; i++)
        self->holds[i].address = 0xffff0000ul; /* beyond any memory */
    laksa_close_windows(self);
    self->paging.first = first;
}

/* Before any code has run: gives RAM to a range that a profile saw written, if it fits. The memory
 * may have yet to grow to it. The ranges are whole blocks, and come in order. */
LAKSA_SHARED void laksa_reserve(app_instance *self, u32 start, u32 end)
{
    if (end - start > laksa_room(self))
        return;
    laksa_fill_hole(self, LAKSA_EXTENT_AT(start), start, end - start);
}

/* Growth costs no RAM. */
LAKSA_SHARED u32 laksa_grow(laksa_memory *memory, u32 added)
{
    u32 pages = laksa_memory_pages(memory);
    if (added > 65535 - pages || pages + added > memory->max)
        return 0xffffffff;
    memory->size = (u32)((pages + added) * LAKSA_PAGE_SIZE);
    return pages;
}
