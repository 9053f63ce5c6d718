/* How blocks enter and leave the pool.
 *
 * To make room for a block, the extents above it move up. So that this is rare, an extent grows by
 * more than it must. Nothing rests on that guess: once the pool is full, blocks that still hold
 * their initial bytes are taken back.
 */
#pragma once

#include "pool.h"

LAKSA_INLINE const u8 *laksa_initial_block(u32 address)
{
    const laksa_extent *piece = laksa_piece_at(address);
    u32 offset = piece->offset + (address - piece->address);
    return address < LAKSA_END_OF(piece) ? laksa_image + offset : LAKSA_ZEROS;
}

/* Copies whole blocks, 16 bytes at a time, since the C libraries of small boards copy by bytes.
 * Each pointer moves by its step: up, down, or not at all. */
LAKSA_SHARED void laksa_move(u8 *to, const u8 *from, u32 size, int to_step, int from_step)
{
    for (;; to += to_step, from += from_step) {
        LAKSA_PUT(aligned, 64, to, LAKSA_GET(aligned, 64, from));
        LAKSA_PUT(aligned, 64, to + 8, LAKSA_GET(aligned, 64, from + 8));
        keepframe();
        if (!(size -= 16))
            break;
    }
}

/* Moves the pool's bytes from `from` upwards to `to`, and starts an extent after `before`: that of
 * `address`, at the lower of the two. Then joins the extents that touch, and drops the empty. */
LAKSA_SHARED void laksa_splice(app_instance *self, laksa_extent *before, u32 address, u32 from,
                               u32 to)
{
    laksa_extent *last = LAKSA_LAST(self->pool), *first = self->paging.first - 1, *entry;
    u32 size = last->offset - from;
    u32 skip = to > from ? size - 16 : 0;
    int step = to > from ? -16 : 16;
    if (size)
        laksa_move(LAKSA_POOL + to + skip, LAKSA_POOL + from + skip, size, step, step);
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
    laksa_index(self, last);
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
    LAKSA_WATCH(laksa_swept_bytes += sizeof self->pool);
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

/* As laksa_extent_at, but slower and smaller. */
LAKSA_INLINE laksa_extent *laksa_extent_below(app_instance *self, u32 address)
{
    laksa_extent *extent = self->paging.first;
    while (extent[1].address <= address)
        extent++;
    return extent;
}

/* Puts blocks in the pool, which has room, after those of `below`. */
LAKSA_SMALL void laksa_fill_hole(app_instance *self, laksa_extent *below, u32 address, u32 size)
{
    u32 offset = below[1].offset;
    laksa_splice(self, below, address, offset, offset + size);
    for (u32 step; size; offset += step, address += step, size -= step) {
        const laksa_extent *piece = laksa_piece_at(address);
        int is_zero = address >= LAKSA_END_OF(piece);
        step = laksa_least((is_zero ? piece[1].address : LAKSA_END_OF(piece)) - address, size);
        laksa_move(LAKSA_POOL + offset,
                   is_zero ? LAKSA_ZEROS
                           : laksa_image + (piece->offset + (address - piece->address)),
                   step, 16, is_zero ? 0 : 16);
    }
}

/* How much an extent grows by, beyond what is asked. */
enum {
    LAKSA_LEAST_EXTRA = 256,
    LAKSA_SHARE_OF_SIZE = 4,
    LAKSA_SHARE_OF_MOVE = 16, /* so that the cost of moves stays in proportion to the growth */
    /* Times the square of the count of extents. Many show that writes are scattered, and so are
     * likely to fill the holes between them. */
    LAKSA_SCATTER_EXTRA = 16,
    LAKSA_MOST_SCATTER = 256
};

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
    below = laksa_extent_below(self, address);
    floor = LAKSA_END_OF(below);
    ceiling = below[1].address;
    offset = below[1].offset;
    address = LAKSA_WHOLE_BLOCKS(address);
    spare = (room >> (2 + self->paging.thrift)) + laksa_least(room / 4, LAKSA_LEAST_EXTRA);
    /* A short span misses its window within a few bytes of an extent's end. */
    end += laksa_least(spare / 8, LAKSA_SHORT_SPAN);
    end = laksa_least(LAKSA_WHOLE_BLOCKS(end + (LAKSA_BLOCK - 1)), ceiling);

    /* An extent that is near goes on growing this way. */
    extra = laksa_least((u32)(LAKSA_LAST(self->pool) - self->paging.first), LAKSA_MOST_SCATTER);
    extra = LAKSA_LEAST_EXTRA + extra * extra * LAKSA_SCATTER_EXTRA +
            (LAKSA_LAST(self->pool)->offset - offset) / LAKSA_SHARE_OF_MOVE;
    u32 up =
        LAKSA_WHOLE_BLOCKS(laksa_least(extra + LAKSA_SIZE_OF(below) / LAKSA_SHARE_OF_SIZE, spare));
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
    self->paging.first = self->pool;
    laksa_index(self, first);
}

/* Before any code has run: gives RAM to a range that a profile saw written, if it fits. The memory
 * may have yet to grow to it. The ranges are whole blocks, and come in order. */
LAKSA_SHARED void laksa_reserve(app_instance *self, u32 start, u32 end)
{
    if (end - start > laksa_room(self))
        return;
    laksa_fill_hole(self, laksa_extent_below(self, start), start, end - start);
}
