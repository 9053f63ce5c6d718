/* What the three parts of tile-and-fuse share. */
#ifndef LOWERING_KERNEL_FUSER_H
#define LOWERING_KERNEL_FUSER_H

#include "lowering/kernel/building.h"

/* Six sums, two pointers and three loaded values are what GCC can keep in the registers of a
 * Cortex-M. With more, or with unrolling, it spills. */
enum {
    MOST_LANES = 6
};

/* An input as one row. Its index is a sum of the counters, so the lanes differ by constants, and
 * the C compiler steps one pointer for them all. */
typedef struct {
    int64_t start, steps[IR_MOST_LOOPS];
    IrRef tensor; /* the row, once it is made */
} Row;

typedef struct {
    bool reduces;
    uint32_t fused;                     /* a bit for each operand */
    uint32_t size;                      /* with what is fused into it */
    uint32_t picks[IR_MOST_DIMENSIONS]; /* by dimension of its result: the loop */
    int64_t extents[IR_MOST_LOOPS];
    Row **rows; /* by input, for one that a reduction reads so */
} Node;

/* The elements of a tile, each with its indices or counters. */
typedef struct {
    uint32_t count;
    IrRef at[MOST_LANES][IR_MOST_LOOPS];
} Lanes;

typedef struct {
    IrFunc *fn;
    const IrFunc *old;
    IrRewrite rewrite;
    IrRegions regions;
    const IrUsers *uses;
    Node **nodes;    /* by linalg.generic */
    bool *is_wanted; /* by op: something reads its value that it is not fused into */
    bool is_tiling;
} Fuser;

/* Fills `nodes` and `is_wanted`. It adds no op. */
void fuser_plan(Fuser *self);
/* Appends the code for some elements of the op's result, and gives a value for each. */
void fuser_evaluate(const Fuser *self, IrRef generic, const Lanes *elements, IrRef *values);

/* The fusible op that gives a value, or 0. */
static inline IrRef producer_of(const Fuser *self, IrRef value)
{
    if (ir_is_constant(value) || ir_op(self->old, value - 1)->code != IR_REGIONS_END)
        return 0;
    IrRef owner = self->regions.parent[value - 1];
    return self->nodes[owner] ? owner : 0;
}

static inline IrRef first_of_body(const Fuser *self, IrRef generic)
{
    return generic + 2 + ir_op(self->old, generic + 1)->a;
}

static inline bool is_read(const Fuser *self, IrRef generic, uint32_t operand)
{
    bool is_out = operand == ir_detail(self->old, ir_op(self->old, generic))->number;
    return self->uses[generic + 2 + operand].count || (is_out && self->nodes[generic]->reduces);
}

static inline uint32_t reduced_loops(const IrDetail *detail)
{
    return ~ir_map_dimensions(&detail->maps[detail->number]) & ((1u << detail->lists[0].count) - 1);
}

#endif
