/* What the three parts of tile-and-fuse share. */
#pragma once

#include "ir/analysis/users.h"
#include "ir/kernel/builder.h"
#include "ir/rewrite.h"

/* Each element of a tile is computed in a lane. Six sums, two pointers and three loaded values are
 * what GCC can keep in the registers of a Cortex-M. With more, or with unrolling, it spills. */
enum {
    MAX_LANES = 6
};

/* An input that is read as one flat row. Its index is linear in the loop counters, so the lanes
 * differ by constants, and the C compiler steps one pointer for them all. */
typedef struct {
    int64_t start, steps[IR_MAX_LOOPS];
    IrRef tensor; /* the flattened input, once it is made */
} FlatInput;

/* A linalg.generic that can be fused: it has one out, and its body has no effects. */
typedef struct Node {
    IrRef ref;
    const IrRef *operands;
    const IrProperties *properties;
    uint32_t out;             /* the index of its last operand */
    IrRef first_op, yield;    /* of its body */
    uint32_t reduction_loops; /* a bit for each */
    int64_t extents[IR_MAX_LOOPS];

    struct Node **fused; /* by operand: the producer that is fused into it, or NULL */
    FlatInput **flat;    /* by operand; NULL unless a reduction reads it so */
    uint32_t size;       /* in ops, with those that are fused into it */
    bool has_fused;
} Node;

/* The indices or the loop counters of each lane. */
typedef struct {
    uint32_t count;
    IrRef at[MAX_LANES][IR_MAX_LOOPS];
} Lanes;

typedef struct {
    IrFunc *fn;
    IrRewrite rewrite;
    IrRegions regions;
    const IrUsers *users;
    Node **nodes;          /* by linalg.generic, and by its result */
    bool *is_materialized; /* by op: it has a user that it is not fused into */
} Fuser;

/* Fills `nodes` and `is_materialized`, before the rewrite begins. */
void fuser_plan(const Fuser *self);
/* Appends the code for some elements of the node's result, and sets a value for each. */
void fuser_evaluate(const Fuser *self, const Node *node, const Lanes *elements, IrRef *values);

static inline bool is_read(const Fuser *self, const Node *node, uint32_t operand)
{
    return self->users[ir_body_arg(node->ref, operand)].count ||
           (operand == node->out && node->reduction_loops);
}
