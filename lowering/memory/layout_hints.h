/* What a module's code shows of how its toolchain laid out the memory. Names are not needed. */
#pragma once

#include "ir/func.h"

typedef struct {
    uint32_t stack_pointer; /* the global, or 0 */
    uint32_t stack_depth;   /* the most that a call pushes, but for recursion and alloca */
    bool stack_is_bounded;  /* there is neither */
    /* Of the placed data. All 0 without any. */
    uint32_t data_start, data_end, last_segment;
    uint64_t data_bytes; /* without the gaps between segments */
    /* Of accesses at constant addresses, from the data up. */
    uint32_t lowest_store, accesses_end;
    /* In a stack-first layout: whether the allocator uses the memory that follows the data. */
    bool heap_follows_data;
} LayoutHints;

LayoutHints gather_layout_hints(IrModule *module, IrFunc *fn);
