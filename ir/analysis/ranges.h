/* A walk down the dominator tree that knows, at each op, the range of every i32 defined so far:
 * from its op, from the branches that led here, and from the trip counts of loops. On request it
 * follows integers of the other widths too: see signed_ranges.c. */
#pragma once

#include "ir/analysis/linear.h"

typedef struct {
    Range *place;
    Range before;
} RangeChange;

typedef struct RangeWalk {
    IrFunc *fn;
    const IrCfg *cfg;
    const LowBits *known;
    Loops loops;
    /* By op. After the walk: what holds wherever the value is computed. */
    Range *ranges;
    SignedRange *other_widths; /* by op; NULL unless requested */
    Range *travels;            /* by induction variable: how far it moves from its initial value */
    IrRef ref;                 /* the op that the walk is at */

    uint32_t rank;
    uint32_t region_depth;
    IrRef block_end;
    bool *has_inputs; /* by block */
    VEC(RangeChange) changes;
    uint32_t *changes_after; /* by block: how many of them hold at its end */
} RangeWalk;

/* The finished walk of a function that knows nothing of its parameters. */
const RangeWalk *ir_ranges(IrFunc *fn);
/* The same for integers of every width. */
const RangeWalk *ir_ranges_of_all_widths(IrFunc *fn);

/* For a pass that works along with the walk. The parameters' facts may be NULL. */
void range_walk_begin(RangeWalk *walk, IrFunc *fn, const LowBits *parameter_bits,
                      const Range *parameter_ranges);
/* False at the end, when the walk has freed what is not in the function's scratch. */
bool range_walk_next(RangeWalk *walk);

static inline Range range_walk_at(const RangeWalk *walk, IrRef value)
{
    return ir_is_constant(value) ? range_of(ir_low_word(walk->fn, value)) : walk->ranges[value];
}

/* Sets a range, and restores it once the walk leaves the blocks that the present one dominates. */
void range_walk_set(RangeWalk *walk, Range *place, Range range);
void range_walk_narrow(RangeWalk *walk, IrRef value, Range range);

/* After the walk: whether the counter could step over its bound, or wrap before it gets past it.
 * `old` holds the code that was walked. */
bool may_miss_bound(const RangeWalk *walk, const LoopTest *test, const IrFunc *old);

/* For a walk of all widths. Both take the code that was walked, which a rewrite may have moved. */
SignedRange ir_signed_range(const RangeWalk *walk, const IrFunc *walked, IrRef value);
/* The constant that an IR_CMPI always gives, or 0. */
IrRef ir_decided_comparison(const RangeWalk *walk, const IrFunc *walked, const IrOp *comparison);
/* A step of such a walk: finds the range of the integer that it is at. */
void find_signed_range(RangeWalk *walk);
