/* memory.copy, memory.fill and memory.init. Each checks its whole range before it writes.
 * Without --fuel the whole range is one piece. */
#pragma once

#include "move_bytes.h"
#include "range.h"

LAKSA_SHARED void laksa_copy(app_instance *self, laksa_memory *to, laksa_memory *from, u32 target,
                             u32 source, u32 count)
{
    u8 *destination = laksa_range(self, to, target, count);
    const u8 *bytes = laksa_range(self, from, source, count);
    LAKSA_PAY_FOR_ITEMS(self, count);
    for (int goes_down = (uintptr_t)destination > (uintptr_t)bytes;;) {
        u32 step = LAKSA_NEXT_PIECE(self, count), skip = goes_down ? count - step : 0;
        laksa_move_bytes(destination + skip, bytes + skip, step);
        if (!(count -= step))
            return;
        if (!goes_down)
            destination += step, bytes += step;
    }
}

LAKSA_SHARED void laksa_fill(app_instance *self, laksa_memory *memory, u32 target, u32 value,
                             u32 count)
{
    u8 *destination = laksa_range(self, memory, target, count);
    LAKSA_PAY_FOR_ITEMS(self, count);
    for (;;) {
        u32 step = LAKSA_NEXT_PIECE(self, count);
        laksa_fill_bytes(destination, (u8)value, step);
        if (!(count -= step))
            return;
        destination += step;
    }
}

LAKSA_SHARED void laksa_init(app_instance *self, laksa_memory *memory, const laksa_segment *data,
                             u32 target, u32 source, u32 count)
{
    u8 *bytes = laksa_range(self, memory, target, count);
    if (!laksa_within(source, count, data->size))
        trap(LAKSA_MEMORY_OUT_OF_BOUNDS);
    LAKSA_PAY_FOR_ITEMS(self, count);
    for (u32 step; count; bytes += step, source += step, count -= step) {
        step = LAKSA_NEXT_PIECE(self, count);
        memcpy(bytes, (const u8 *)data->items + source, step);
    }
}
