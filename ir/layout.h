/* How --ram is spent. runtime/memory/pool.h and spans.h explain the pool and its windows. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    IR_BLOCK = 32,
    IR_SHORT_SPAN = 16, /* one compare tests a span of up to this many bytes */
    IR_LONG_SPAN = 128,
    IR_SNAPSHOT_SIZE = 64, /* what the runtime's `snapped` holds at any alignment */
    IR_HOLDS = 6,
    IR_ZEROS_SIZE = IR_LONG_SPAN + IR_SHORT_SPAN, /* so that any span of zeros fits a window */
    IR_WINDOW_SIZE = 24,                          /* where pointers have 64 bits */
    IR_ENTRY_SIZE = 8,

    /* The runtime's bulk ops have the first two windows. */
    IR_FRAME_WINDOW = 2,
    IR_FIRST_WINDOW,
    /* A profile gives the first few to the busiest homes. */
    IR_HOME_WINDOWS = 8
};

/* All zero unless the memory is in a pool. The rest follows from the first two. */
typedef struct {
    uint32_t budget; /* the bytes of --ram that are used */
    uint32_t state;  /* of those, the bytes for globals, tables and the instance */
    uint32_t pool_size, window_count, hint_count;
} IrLayout;

static inline uint32_t ir_pool_and_windows(const IrLayout *layout)
{
    return layout->pool_size + layout->window_count * IR_WINDOW_SIZE;
}

/* Whether its count of blocks may need more than 16 bits. */
static inline bool ir_is_large_pool(const IrLayout *layout)
{
    return ir_pool_and_windows(layout) / IR_BLOCK > UINT16_MAX;
}

/* `budget` must be at least that for an empty pool. */
IrLayout ir_pool_layout(uint32_t state, uint32_t budget);
/* The inverse: a budget that gives a pool of at least that size. */
uint64_t ir_budget_for_pool(uint64_t state, uint64_t pool);

/* Imports from it bring state of the runtime's into the bookkeeping. */
#define IR_WASI_MODULE "wasi_snapshot_preview1"
