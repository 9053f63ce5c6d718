/* Pointers into the pool that the host holds.
 *
 * The ranges of the latest two are pinned: their extents stay where they are until the module next
 * runs. Extents keep their order, so a claim can then use only the gaps on its own side of a pin.
 * The first pin is therefore put where it has free blocks on both sides.
 */
#pragma once

#include "pool_ranges.h"

/* The start and the end of each, the latest first. No snapshot is in use while the host runs. */
#define LAKSA_PINS self->paging.snapped

static inline int laksa_is_pinned(app_instance *self, u32 address, u32 end)
{
    return (address < LAKSA_PINS[1] && LAKSA_PINS[0] < end) ||
           (address < LAKSA_PINS[3] && LAKSA_PINS[2] < end);
}

LAKSA_SHARED int laksa_may_move(app_instance *self, const laksa_extent *extent)
{
    return extent != self->pool && extent != LAKSA_TABLE_END &&
           !laksa_is_pinned(self, extent->address, LAKSA_END_OF(extent));
}

/* These two widen the gap above `below` towards `blocks`, as far as the pins allow. */
LAKSA_SHARED void laksa_push_up(app_instance *self, laksa_extent *below, u32 blocks)
{
    laksa_extent *extent = below;
    u32 found = LAKSA_GAP_ABOVE(extent);
    for (; found < blocks && laksa_may_move(self, extent + 1); found += LAKSA_GAP_ABOVE(extent))
        extent++;
    for (u32 top = extent[1].place - (found - laksa_least(found, blocks)); extent != below;
         extent--)
        laksa_shift(self, extent, top -= extent->blocks);
}

LAKSA_SHARED void laksa_push_down(app_instance *self, laksa_extent *below, u32 blocks)
{
    laksa_extent *extent = below;
    u32 found = LAKSA_GAP_ABOVE(extent);
    for (; found < blocks && laksa_may_move(self, extent); found += LAKSA_GAP_ABOVE(extent))
        extent--;
    for (u32 place = LAKSA_TOP_OF(extent) + (found - laksa_least(found, blocks)); extent != below;
         place += extent->blocks)
        laksa_shift(self, ++extent, place);
}

/* Gives whether the table can now take one more entry, without moving any extent. */
LAKSA_SHARED int laksa_widen_table(app_instance *self)
{
    if ((self->paging.count + 3) * sizeof(laksa_extent) <= (u32)self->pool->place * LAKSA_BLOCK)
        return 1;
    laksa_push_up(self, self->pool, 1);
    if (!LAKSA_GAP_ABOVE(self->pool))
        return 0;
    self->pool->place++;
    self->paging.free_blocks--;
    return 1;
}

/* Gives RAM to the blocks from `address` up to `end` or the next extent, if the gaps allow. */
static inline int laksa_fill_around_pins(app_instance *self, u32 address, u32 end)
{
    laksa_extent *below = laksa_find_extent(self, address), *above = below + 1;
    address = LAKSA_WHOLE_BLOCKS(address);
    end = laksa_least(LAKSA_WHOLE_BLOCKS(end + (LAKSA_BLOCK - 1)), above->address);
    u32 blocks = (end - address) / LAKSA_BLOCK;
    int joins_below = below->blocks && address == LAKSA_END_OF(below);
    int joins_above = end == above->address;
    if (!joins_below && !joins_above && !laksa_widen_table(self))
        return 0;
    laksa_push_up(self, below, blocks);
    laksa_push_down(self, below, blocks);
    if ((u32)LAKSA_GAP_ABOVE(below) < blocks)
        return 0;
    /* Extents that become one must meet. */
    if (joins_below && joins_above && (u32)LAKSA_GAP_ABOVE(below) != blocks) {
        if (laksa_may_move(self, above))
            laksa_shift(self, above, LAKSA_TOP_OF(below) + blocks);
        else if (laksa_may_move(self, below))
            laksa_shift(self, below, above->place - blocks - below->blocks);
        else
            return 0;
    }
    laksa_fill_hole(self, below, address, end);
    return 1;
}

/* Takes the blocks from index `low` up to `high` out of an extent, if the table allows. */
static inline void laksa_cut(app_instance *self, laksa_extent *extent, u32 low, u32 high)
{
    if (low && high != extent->blocks && !laksa_widen_table(self))
        return;
    laksa_extent rest = {extent->address + high * LAKSA_BLOCK, (laksa_blocks)(extent->place + high),
                         (laksa_blocks)(extent->blocks - high)};
    self->paging.free_blocks += high - low;
    extent->blocks = (laksa_blocks)low;
    if (rest.blocks)
        laksa_replace(self, extent + (low != 0), extent + 1, &rest);
}

/* Takes back the unchanged blocks that are neither pinned nor between `start` and `end`. */
static inline void laksa_sweep_around_pins(app_instance *self, u32 start, u32 end)
{
    for (laksa_extent *extent = LAKSA_TABLE_END - 1; extent != self->pool; extent--) {
        u32 high = extent->blocks;
        for (u32 low = high; low--;) {
            u32 address = extent->address + low * LAKSA_BLOCK;
            if ((address >= end || address + LAKSA_BLOCK <= start) &&
                !laksa_is_pinned(self, address, address + LAKSA_BLOCK) &&
                !laksa_has_changed(address, LAKSA_AT_PLACE(extent->place + low)))
                continue;
            if (low + 1 != high)
                laksa_cut(self, extent, low + 1, high);
            high = low;
        }
        if (high)
            laksa_cut(self, extent, 0, high);
    }
    laksa_tidy_table(self);
}

/* Gives RAM to a whole range, and moves no pinned extent. Gives whether there was room. */
LAKSA_SHARED int laksa_claim_around_pins(app_instance *self, u32 start, u32 end)
{
    int has_swept = 0;
    for (u32 at = start, lack; at != end; at = lack) {
        lack = laksa_lack(self, at, end, LAKSA_TARGET, 1);
        if (lack != at)
            continue;
        laksa_begin_change(self);
        int is_filled = laksa_fill_around_pins(self, at, end);
        if (!is_filled && !has_swept)
            laksa_sweep_around_pins(self, start, end);
        laksa_index(self);
        laksa_end_change(self);
        if (!is_filled && has_swept++)
            return laksa_run_out(self, at);
    }
    return 1;
}

/* Moves an extent that is about to be the first pin, if either side has few of the free blocks. */
static inline void laksa_centre(app_instance *self, laksa_extent *extent)
{
    u32 spare = self->paging.free_blocks, lower = 0, holes = 0;
    for (const laksa_extent *below = self->pool; below != extent; below++) {
        lower += LAKSA_GAP_ABOVE(below);
        holes += (below[1].address - LAKSA_END_OF(below)) / LAKSA_BLOCK;
    }
    /* The lower side needs no more than its holes, and a share for the table. */
    u32 fair = laksa_least(spare / 2, holes + spare / 16 + 1);
    if (lower < fair - fair / 4)
        laksa_push_up(self, extent - 1, LAKSA_GAP_ABOVE(extent - 1) + (fair - lower));
    else if (lower > fair + spare / 8)
        laksa_push_down(self, extent, LAKSA_GAP_ABOVE(extent) + (lower - fair));
}

/* Keeps some free blocks between the first pin and an extent that is about to be the second. */
static inline void laksa_keep_apart(app_instance *self, laksa_extent *extent)
{
    if (!laksa_may_move(self, extent))
        return;
    int is_higher = extent->address > LAKSA_PINS[0];
    laksa_extent *below = extent - is_higher;
    u32 blocks = laksa_least((below[1].address - LAKSA_END_OF(below)) / LAKSA_BLOCK,
                             self->paging.free_blocks / 8);
    if (is_higher)
        laksa_push_up(self, below, blocks);
    else
        laksa_push_down(self, below, blocks);
}

static inline void laksa_unpin(app_instance *self)
{
    self->paging.hooks = NULL;
}

/* The source may be a pinned range, even one that overlaps the target. */
static inline laksa_status laksa_write_around_pins(app_instance *self, u32 address, const u8 *from,
                                                   u32 count)
{
    if (!laksa_claim_around_pins(self, address, address + count))
        return LAKSA_OUT_OF_RAM;
    for (u32 step; count; address += step, from += step, count -= step) {
        step = laksa_least(laksa_look(self, address, LAKSA_TARGET), count);
        laksa_move_bytes(LAKSA_THROUGH(LAKSA_TARGET, address), from, step);
    }
    return LAKSA_OK;
}

/* Gives where a range is that has bytes and no map, or NULL. It takes the place of the older pin.
 */
static inline u8 *laksa_pin_range(app_instance *self, u32 address, u32 end)
{
    static const laksa_pool_hooks hooks = {laksa_unpin, laksa_write_around_pins};
    if (!self->paging.hooks)
        LAKSA_PINS[0] = LAKSA_PINS[1] = LAKSA_PINS[3] = 0;
    int is_first = !LAKSA_PINS[1], is_second = !is_first && !LAKSA_PINS[3];
    LAKSA_PINS[2] = LAKSA_PINS[3] = 0;
    if (!laksa_claim_around_pins(self, address, end))
        return NULL;

    laksa_extent *extent = laksa_find_extent(self, address);
    u32 place = extent->place;
    laksa_begin_change(self);
    if (is_first)
        laksa_centre(self, extent);
    else if (is_second)
        laksa_keep_apart(self, extent);
    if (extent->place != place)
        laksa_index(self);
    laksa_end_change(self);

    LAKSA_PINS[2] = LAKSA_PINS[0];
    LAKSA_PINS[3] = LAKSA_PINS[1];
    LAKSA_PINS[0] = address;
    LAKSA_PINS[1] = end;
    self->paging.hooks = &hooks;
    return LAKSA_HOME_OF(extent) + (address - extent->address);
}
