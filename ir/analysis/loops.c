#include "ir/analysis/loops.h"

#include "ir/kernel/kernel.h"

static const IrLoop *add_loop(IrFunc *fn, IrLoop loop)
{
    /* Skew-binary skip pointers: two equal jumps in a row make one. */
    const IrLoop *parent = loop.parent, *target = parent->jump;
    loop.depth = parent->depth + 1;
    loop.jump = parent->depth - target->depth == target->depth - target->jump->depth ? target->jump
                                                                                     : parent;
    return arena_dup(&fn->scratch, &loop, 1);
}

const IrLoopForest *ir_loops(IrFunc *fn)
{
    if (fn->analyses.of_blocks.loops)
        return fn->analyses.of_blocks.loops;
    IrLoopForest *loops = arena_array(&fn->scratch, IrLoopForest, 1);
    const IrLoop *open = &loops->root;
    *loops = (IrLoopForest){{.end = ir_op_count(fn), .parent = open, .jump = open},
                            ir_per_op(fn, const IrLoop *)};
    const uint32_t *loop_end = ir_cfg(fn)->loop_end;
    IrRegions regions = {0};
    IR_EACH_OP (ref, fn) {
        const IrOp *op = ir_op(fn, ref);
        while (open->end < ref)
            open = open->parent;
        loops->around[ref] = open;
        if (op->code == IR_LABEL && loop_end[op->label.block]) {
            IrRef end = ir_label(fn, loop_end[op->label.block] + 1);
            while (open->end == ref)
                open = open->parent;
            open = add_loop(fn, (IrLoop){ref, end, op->label.block, .parent = open});
        } else if (ir_effects(op) & FX_REGIONS && !ir_is_if(op->code)) {
            regions = regions.end ? regions : ir_find_regions(fn);
            open = add_loop(fn, (IrLoop){ref, regions.end[ref], .parent = open});
        }
    }
    return fn->analyses.of_blocks.loops = loops;
}

const IrLoop *ir_outermost_loop(const IrLoopForest *loops, IrRef ref, IrRef after)
{
    const IrLoop *loop = loops->around[ref];
    if (loop->start <= after)
        return NULL;
    while (loop->parent->start > after)
        loop = loop->jump->start > after ? loop->jump : loop->parent;
    return loop;
}
