/* How blocks enter and leave the pool.
 *
 * A claim gives RAM to the blocks that are asked for, and to some extra ones, so that claims are
 * rare and extents are few. No result rests on the extra: once the pool is full, a sweep takes back
 * the blocks that still hold their initial bytes.
 */
#pragma once

#include "pool_moves.h"

enum {
    /* An extent grows by the sum of these, in bytes: */
    LAKSA_SHARE_OF_SIZE = 4,    /* a share of its own size */
    LAKSA_DENSE_EXTRA = 256,    /* more, while there are few extents */
    LAKSA_SHARE_OF_PLENTY = 16, /* a share of what is left of the pool's first quarter */
    LAKSA_FEW_EXTENTS = 16,

    /* To take back blocks may split an extent, so a sweep prefers this many in a row. */
    LAKSA_LONG_ROW = 8,
    LAKSA_MOST_THRIFT = 24
};

#define LAKSA_MOST_PLENTY ((u32)1 << 20)

LAKSA_INLINE int laksa_has_changed(u32 address, const u8 *home)
{
    const u8 *initial = laksa_initial(address);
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

/* Takes back each long row of spare blocks, and short ones too until `wanted` blocks are free. To
 * keep the pause in proportion to the pool, it stops once splits have moved many entries, which
 * takes 20 splits at least. */
LAKSA_INLINE void laksa_sweep(app_instance *self, u32 wanted)
{
    u32 moved = 0;
    LAKSA_WATCH(laksa_swept_bytes += sizeof self->pool);
    for (laksa_extent *extent = self->pool + 1;
         extent != LAKSA_TABLE_END && moved < sizeof self->pool / 2; extent++) {
        laksa_extent rest = *extent;
        u32 row = 0, least = self->paging.free_blocks < wanted ? 1 : LAKSA_LONG_ROW;
        for (; rest.blocks; rest.address += LAKSA_BLOCK, rest.place++, rest.blocks--) {
            if (laksa_is_spare(self, rest.address, LAKSA_HOME_OF(&rest)))
                row++;
            else if (row < least)
                row = 0;
            else
                break;
        }
        if (row < least)
            continue;
        self->paging.free_blocks += row;
        extent->blocks = (laksa_blocks)(extent->blocks - row - rest.blocks);
        if (!rest.blocks)
            continue;
        if (extent->blocks) {
            moved += (u32)(LAKSA_TABLE_END - extent);
            laksa_replace(self, extent + 1, extent + 1, &rest);
        } else {
            *extent-- = rest;
        }
    }
    laksa_tidy_table(self);
}

/* The bytes that a claim can have, beside a block for the table. */
LAKSA_INLINE u32 laksa_room(app_instance *self)
{
    return (self->paging.free_blocks - (self->paging.free_blocks != 0)) * LAKSA_BLOCK;
}

LAKSA_INLINE u32 laksa_most_extra(app_instance *self)
{
    return laksa_room(self) / 4 >> self->paging.thrift;
}

/* Sweeps if it must. Gives whether there is room. */
LAKSA_INLINE int laksa_make_room(app_instance *self)
{
    /* Extents move far once there are fewer free blocks than extents, so the first sweep is then.
     */
    for (u8 thrift;
         self->paging.free_blocks <= ((thrift = self->paging.thrift) ? 1 : self->paging.count);) {
        laksa_sweep(self,
                    thrift ? sizeof self->pool / LAKSA_BLOCK / 16 + self->paging.count / 4 + 2 : 0);
        if (thrift && !laksa_room(self))
            return 0;
        self->paging.thrift = self->paging.free_blocks > sizeof self->pool / LAKSA_BLOCK / 2
                                  ? 0
                                  : (u8)laksa_least(thrift + 2u, LAKSA_MOST_THRIFT);
    }
    return 1;
}

/* Gives RAM to whole blocks in the hole above `below`. The pool has room. */
LAKSA_SMALL void laksa_fill_hole(app_instance *self, laksa_extent *below, u32 address, u32 end)
{
    laksa_extent *above = below + 1, made;
    u32 blocks = (end - address) / LAKSA_BLOCK, place;
    int joins_below = below->blocks && address == LAKSA_END_OF(below);
    int joins_above = end == above->address;
    laksa_open_gap(self, below, blocks);
    /* Between two extents that become one, the smaller closes the gap. */
    if (joins_below && joins_above && above->blocks < below->blocks)
        laksa_shift(self, above, LAKSA_TOP_OF(below) + blocks);
    place = joins_above ? above->place - blocks : LAKSA_TOP_OF(below);
    made.address = address;
    made.place = (laksa_blocks)place;
    if (joins_above)
        blocks += (above++)->blocks;
    if (joins_below) {
        laksa_shift(self, below, place - below->blocks);
        made = *below;
        blocks += (below--)->blocks;
    }
    made.blocks = (laksa_blocks)blocks;

    for (u32 step; address != end; place += step / LAKSA_BLOCK, address += step) {
        const laksa_image_piece *piece = laksa_piece_at(address);
        int is_zero = address >= LAKSA_END_OF_PIECE(piece);
        step = laksa_least(is_zero ? piece[1].address : LAKSA_END_OF_PIECE(piece), end) - address;
        laksa_move(LAKSA_AT_PLACE(place), is_zero ? LAKSA_ZEROS : LAKSA_IN_PIECE(piece, address),
                   step / LAKSA_BLOCK, LAKSA_BLOCK, is_zero ? 0 : LAKSA_BLOCK);
    }
    laksa_replace(self, below + 1, above, &made);
}

/* Keeps what the report needs, and gives 0. */
LAKSA_INLINE int laksa_run_out(app_instance *self, u32 address)
{
    self->paging.fault_address = address;
    self->paging.has_run_out = 1;
    return 0;
}

/* Gives RAM to the block of `address`, which has none, and if it can to those up to `end`. Gives
 * whether the pool had room. Anything else in it may move. */
LAKSA_SHARED int laksa_claim(app_instance *self, u32 address, u32 end)
{
    laksa_begin_change(self);
    if (!laksa_make_room(self)) {
        laksa_end_change(self);
        return laksa_run_out(self, address);
    }
    laksa_extent *below = laksa_find_extent(self, address);
    u32 floor = LAKSA_END_OF(below), ceiling = laksa_least(below[1].address, memsize);
    u32 room = laksa_room(self), most = laksa_most_extra(self);
    u32 scarce = sizeof self->pool - laksa_least(sizeof self->pool / 4, LAKSA_MOST_PLENTY);
    u32 plenty = room - laksa_least(room, scarce);
    u32 extra = plenty / LAKSA_SHARE_OF_PLENTY;
    if (self->paging.count < LAKSA_FEW_EXTENTS) {
        extra += LAKSA_DENSE_EXTRA;
        /* A short span misses its window within a few bytes of an extent's end. */
        end += laksa_least(most / 8, LAKSA_SHORT_SPAN);
    }
    u32 up = laksa_least(extra + LAKSA_SIZE_OF(below) / LAKSA_SHARE_OF_SIZE, most);
    u32 down = laksa_least(extra + LAKSA_SIZE_OF(below + 1) / LAKSA_SHARE_OF_SIZE, most);
    address = LAKSA_WHOLE_BLOCKS(address);
    end = laksa_least(LAKSA_WHOLE_BLOCKS(end + (LAKSA_BLOCK - 1)), ceiling);

    /* An extent that is near goes on growing this way. */
    if (address - floor <= up) {
        address = floor;
        end += laksa_least(LAKSA_WHOLE_BLOCKS(up), ceiling - end);
    } else if (ceiling - end <= down) {
        address -= laksa_least(LAKSA_WHOLE_BLOCKS(down), address - floor);
        end = ceiling;
    }
    laksa_fill_hole(self, below, address, address + laksa_least(end - address, room));
    laksa_end_change(self);
    return 1;
}

LAKSA_INLINE void laksa_drop_holds(app_instance *self)
{
    for (size_t i = 0; i <= LAKSA_HOLDS; i++)
        self->holds[i].address = 0xffff0000ul; /* beyond any memory */
}

/* The memory has its size by now. */
static inline void laksa_empty_pool(app_instance *self)
{
    memset(&self->paging, 0, sizeof self->paging);
    self->paging.plain_size = memsize;
    memset(self->pool, 0, 2 * sizeof *self->pool);
    self->pool[1].address = 0xfffffffful;
    self->pool[0].place = self->pool[1].place = sizeof self->pool / LAKSA_BLOCK;
    self->paging.count = 1;
    laksa_drop_holds(self);
    laksa_tidy_table(self);
}

/* Before any code has run: gives RAM to a range that a profile saw written, if it fits. The memory
 * may have yet to grow to it. The ranges are whole blocks, and come in order, unless the same
 * module was given two profiles. */
LAKSA_SHARED void laksa_reserve(app_instance *self, u32 start, u32 end)
{
    laksa_extent *last = LAKSA_TABLE_END - 1;
    if (start >= LAKSA_END_OF(last) && end - start <= laksa_room(self))
        laksa_fill_hole(self, last, start, end);
}
