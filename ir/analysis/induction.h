/* Loops that are entered by one edge: their induction variables, and a test that ends them. */
#pragma once

#include "ir/analysis/cfg.h"
#include "ir/analysis/low_bits.h"
#include "ir/analysis/range.h"

/* A test that every trip passes before it goes round again:
 *
 *     counter + offset  stays_while  bound
 *
 * The counter steps towards the bound, which the loop does not change. */
typedef struct {
    IrRef counter; /* an argument of the header; 0 if there is no such test */
    uint32_t offset;
    IrPredicate stays_while; /* never IR_EQ */
    IrRef bound;
    uint32_t exiting_block;
} LoopTest;

typedef struct {
    IrRef initial; /* 0 unless the value is an argument that each trip adds `step` to */
    uint32_t step;
} Induction;

typedef struct {
    Induction *inductions; /* by op */
    LoopTest *tests;       /* by header */
} Loops;

Loops find_loops(IrFunc *fn, const LowBits *known);

static inline bool step_is_down(uint32_t step)
{
    return step >> 31;
}

static inline uint32_t step_size(uint32_t step)
{
    return step_is_down(step) ? 0 - step : step;
}

/* For a test of order: how far past its bound the tested value can be when the test first fails. */
static inline uint32_t test_overshoot(const LoopTest *test, uint32_t step)
{
    IrRelation relation = ir_predicates[test->stays_while].relation;
    return step_size(step) - (relation == IR_C_LT || relation == IR_C_GT);
}

/* For a test of order: the bounds that the counter is sure to pass before it wraps. */
Range test_safe_bounds(const LoopTest *test, uint32_t step);

/* Builds the count of back edges that the loop takes. `first` is the value that is tested on the
 * first trip. It must not be more than a step past the bound, and the counter must not be able to
 * miss the bound. */
IrRef build_repeats(IrFunc *fn, const LoopTest *test, uint32_t step, IrRef first, IrRef bound);

/* The same for any `first`. If the counter can miss the bound, the loop may take more. */
IrRef count_repeats(IrFunc *fn, const LoopTest *test, uint32_t step, IrRef first, IrRef bound);

/* `value` less the constants that are added to it, whose sum goes to `*offset`. */
IrRef strip_offset(const IrFunc *fn, const LowBits *known, IrRef value, uint32_t *offset);
