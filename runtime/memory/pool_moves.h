/* How extents move in the pool, and how their table changes.
 *
 * An extent grows into a gap beside it. Where there is too little, the extents above are moved up
 * into the nearest gaps, and further than they must be, so that the next blocks nearby move
 * nothing. Gaps thus come to lie where the module writes.
 */
#pragma once

#include "pool.h"

#define LAKSA_TOP_OF(extent) ((u32)(extent)->place + (extent)->blocks)
#define LAKSA_GAP_ABOVE(extent) ((extent)[1].place - LAKSA_TOP_OF(extent))

/* The search for gaps goes on until it has one free block for each this many that must move. */
#define LAKSA_MOVES_PER_GAP 32

/* Copies whole blocks, since the C libraries of small boards copy by bytes. Each pointer moves by
 * its step: up, down, or not at all. */
LAKSA_SHARED void laksa_move(u8 *to, const u8 *from, u32 blocks, int to_step, int from_step)
{
    for (;; to += to_step, from += from_step) {
        LAKSA_PUT(aligned, 64, to, LAKSA_GET(aligned, 64, from));
        LAKSA_PUT(aligned, 64, to + 8, LAKSA_GET(aligned, 64, from + 8));
        LAKSA_PUT(aligned, 64, to + 16, LAKSA_GET(aligned, 64, from + 16));
        LAKSA_PUT(aligned, 64, to + 24, LAKSA_GET(aligned, 64, from + 24));
        keepframe();
        if (!--blocks)
            break;
    }
}

LAKSA_SHARED void laksa_shift(app_instance *self, laksa_extent *extent, u32 place)
{
    u32 from = extent->place, skip = place > from ? extent->blocks - 1u : 0;
    int step = place > from ? -LAKSA_BLOCK : LAKSA_BLOCK;
    extent->place = (laksa_blocks)place;
    if (place != from && extent->blocks)
        laksa_move(LAKSA_AT_PLACE(place + skip), LAKSA_AT_PLACE(from + skip), extent->blocks, step,
                   step);
}

/* Makes the gap above `below` hold `blocks`, which the pool has free, and counts them as taken. */
LAKSA_SHARED void laksa_open_gap(app_instance *self, laksa_extent *below, u32 blocks)
{
    laksa_extent *end = LAKSA_TABLE_END, *extent;
    u32 found, moved;
    self->paging.free_blocks -= blocks;
    for (;;) {
        moved = 0;
        for (extent = below, found = LAKSA_GAP_ABOVE(extent);
             found < blocks + moved / LAKSA_MOVES_PER_GAP && extent + 1 != end;
             found += LAKSA_GAP_ABOVE(extent))
            moved += (++extent)->blocks;
        if (found >= blocks)
            break;
        /* The gaps are all below, so gather them at the top. */
        for (extent = self->pool; ++extent != end;)
            laksa_shift(self, extent, LAKSA_TOP_OF(extent - 1));
    }
    /* Half of the surplus comes down too, but no more than half a block for each that moves. */
    found -= blocks;
    found -= laksa_least(found, moved) / 2;
    for (u32 top = extent[1].place - laksa_least(found, LAKSA_GAP_ABOVE(extent)); extent != below;
         extent--)
        laksa_shift(self, extent, top -= extent->blocks);
}

/* The blocks that the table needs for its entries and one more. */
#define LAKSA_TABLE_BLOCKS \
    (((self->paging.count + 2) * (u32)sizeof(laksa_extent) + (LAKSA_BLOCK - 1)) / LAKSA_BLOCK)

/* Puts `with` in place of the entries from `first` up to `rest`. The table
 * grows or shrinks by one entry at most. A block must
 * be free, in case the table has to grow. */
LAKSA_SHARED void laksa_replace(app_instance *self, laksa_extent *first, laksa_extent *rest,
                                const laksa_extent *with)
{
    laksa_extent *end = LAKSA_TABLE_END;
    ptrdiff_t added = first + 1 - rest;
    if (added) {
        laksa_extent *entry = added > 0 ? end : rest;
        size_t count = (size_t)(end - rest) + 1;
        do {
            entry[added] = *entry;
            entry -= added;
            keepframe();
        } while (--count);
    }
    *first = *with;
    self->paging.count += (u32)added;
    if (self->pool[0].place < LAKSA_TABLE_BLOCKS) {
        laksa_open_gap(self, self->pool, 1);
        self->pool[0].place++;
    }
    laksa_index(self);
}

/* Drops the empty extents, and frees the table's unused blocks, into which hints may point. */
LAKSA_SHARED void laksa_tidy_table(app_instance *self)
{
    laksa_extent *kept = self->pool + 1;
    for (const laksa_extent *entry = kept; *kept = *entry, entry != LAKSA_TABLE_END; entry++)
        kept += entry->blocks != 0;
    self->paging.count = (u32)(kept - self->pool);
    self->paging.free_blocks += self->pool[0].place - LAKSA_TABLE_BLOCKS;
    self->pool[0].place = (laksa_blocks)LAKSA_TABLE_BLOCKS;
    memset(self->hints, 0, sizeof self->hints);
    laksa_index(self);
}
