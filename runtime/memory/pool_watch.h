/* For `run --report`: counts the accesses and the misses, and finds the blocks that any pool would
 * have to keep.
 *
 * A block that has changed can only change back through a write. So to look at each block before it
 * is written, and at all of them in the end, finds every one that was changed at any time. */
#pragma once

#include "pool_claims.h"

enum {
    LAKSA_WAS_CHANGED = 1,
    LAKSA_WAS_HELD = 2,
    LAKSA_WAS_WRITTEN = 4
};

LAKSA_EXTERN u8 laksa_block_marks[];

static inline u8 *laksa_counted(u8 *place)
{
    laksa_accesses++;
    return place;
}

static inline void laksa_watch_changes(app_instance *self, u32 address, u32 end)
{
    for (const laksa_extent *extent = laksa_find_extent(self, address); extent->address < end;
         extent++) {
        u32 block = address > extent->address ? LAKSA_WHOLE_BLOCKS(address) : extent->address;
        for (; block < end && block < LAKSA_END_OF(extent); block += LAKSA_BLOCK) {
            u8 *mark = &laksa_block_marks[block / LAKSA_BLOCK];
            if (!(*mark & LAKSA_WAS_CHANGED) &&
                laksa_has_changed(block, LAKSA_HOME_OF(extent) + (block - extent->address)))
                *mark |= LAKSA_WAS_CHANGED;
        }
    }
}

/* The range may lie partly out of bounds, at either end. */
static inline void laksa_watch_write(app_instance *self, u32 address, u32 size)
{
    u32 end = laksa_least(address + size, memsize);
    if (address + size < address)
        address = 0;
    if (address >= end)
        return;
    laksa_watch_changes(self, address, end);
    for (u32 block = address / LAKSA_BLOCK; block <= (end - 1) / LAKSA_BLOCK; block++)
        laksa_block_marks[block] |= LAKSA_WAS_WRITTEN;
}

static inline void laksa_watch_hold(u32 address)
{
    for (u32 at = 0; at < LAKSA_LONG_SPAN + LAKSA_BLOCK; at += LAKSA_BLOCK)
        laksa_block_marks[(address + laksa_least(at, LAKSA_LONG_SPAN - 1)) / LAKSA_BLOCK] |=
            LAKSA_WAS_HELD;
}

/* The bytes of pool for the blocks that have one of the `marks`, and for their entries. */
static inline u32 laksa_cost_of(app_instance *self, u8 marks, u32 entry_size)
{
    u64 bytes = 0;
    for (u32 block = 0; block < self->mem.size / LAKSA_BLOCK; block++)
        if (laksa_block_marks[block] & marks)
            bytes += LAKSA_BLOCK + (block && laksa_block_marks[block - 1] & marks ? 0 : entry_size);
    return bytes >> 31 ? 0x7fffffff : (u32)bytes;
}
