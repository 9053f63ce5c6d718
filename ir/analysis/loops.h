/* The loop forest: how the loops of a function nest, be they made of branches or of regions.
 *
 * A loop is a range of ops. For one of branches that is the range of IrCfg's `loop_end`, which may
 * also hold blocks that never branch back to the header. */
#pragma once

#include "ir/analysis/cfg.h"

typedef struct IrLoop IrLoop;
struct IrLoop {
    IrRef start;     /* the header's label, or the op that has the region */
    IrRef end;       /* the next label after the loop, or the op's IR_REGIONS_END */
    uint32_t header; /* a block; 0 for a region, and for the root */
    uint32_t depth;
    const IrLoop *parent;
    const IrLoop *jump; /* an ancestor, chosen so that any is found in logarithmic time */
};

typedef struct IrLoopForest {
    IrLoop root;           /* stands for the whole function */
    const IrLoop **around; /* by op: the innermost loop. A loop's start is outside it. */
} IrLoopForest;

const IrLoopForest *ir_loops(IrFunc *fn);

/* The outermost loop around `ref` that starts after `after`, or NULL. */
const IrLoop *ir_outermost_loop(const IrLoopForest *loops, IrRef ref, IrRef after);

/* How long a use keeps a value alive: until the use, or until the end of the outermost loop that
 * comes back to the use but not to the definition. */
static inline IrRef ir_needed_until(const IrLoopForest *loops, IrRef definition, IrRef use)
{
    const IrLoop *loop = ir_outermost_loop(loops, use, definition);
    return loop ? loop->end : use;
}
