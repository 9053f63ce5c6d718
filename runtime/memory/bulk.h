/* memory.copy, memory.fill and memory.init. Each checks its whole range before it writes. */
#pragma once

#include "move_bytes.h"
#include "range.h"

LAKSA_SHARED void laksa_copy(app_instance *self, laksa_memory *to, laksa_memory *from, u32 target,
                             u32 source, u32 count)
{
    u8 *destination = laksa_range(self, to, target, count);
    const u8 *bytes = laksa_range(self, from, source, count);
    LAKSA_PAY_FOR_ITEMS(self, count);
    laksa_move_bytes(destination, bytes, count);
}

LAKSA_SHARED void laksa_fill(app_instance *self, laksa_memory *memory, u32 target, u32 value,
                             u32 count)
{
    u8 *destination = laksa_range(self, memory, target, count);
    LAKSA_PAY_FOR_ITEMS(self, count);
    laksa_fill_bytes(destination, (u8)value, count);
}

LAKSA_SHARED void laksa_init(app_instance *self, laksa_memory *memory, const laksa_segment *data,
                             u32 target, u32 source, u32 count)
{
    u8 *bytes = laksa_range(self, memory, target, count);
    if (!laksa_within(source, count, data->size))
        trap(LAKSA_MEMORY_OUT_OF_BOUNDS);
    LAKSA_PAY_FOR_ITEMS(self, count);
    if (count)
        memcpy(bytes, (const u8 *)data->items + source, count);
}
