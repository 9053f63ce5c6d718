/* How --ram is spent. runtime/memory/pool.h and spans.h explain the pool and its windows. */
#pragma once

#include <stdint.h>

enum {
    IR_BLOCK = 64,
    IR_SHORT_SPAN = 16, /* one compare tests a span of up to this many bytes */
    IR_LONG_SPAN = 128,
    IR_HOLDS = 6,
    IR_ZEROS_SIZE = IR_LONG_SPAN + IR_SHORT_SPAN, /* so that any span of zeros fits a window */
    IR_WINDOW_SIZE = 24,                          /* where pointers have 64 bits */
    /* The runtime's bulk ops have the first two windows. */
    IR_FRAME_WINDOW = 2,
    IR_FIRST_WINDOW,
    /* The most that the pool may have to keep beyond the blocks that have changed: those under the
     * held spans and the one being made, with their entries, and the two ends of the table. */
    IR_POOL_MARGIN = (IR_HOLDS + 1) * (IR_LONG_SPAN + IR_BLOCK + 8) + IR_BLOCK + 3 * 8
};

typedef struct {
    uint32_t bookkeeping; /* bytes of RAM that are not the memory's; 0 until plan-ram has run */
    uint32_t pool_size;   /* 0 unless the memory is in a pool */
    uint32_t window_count;
} IrLayout;

/* Imports from it bring state of the runtime's into the bookkeeping. */
#define IR_WASI_MODULE "wasi_snapshot_preview1"
