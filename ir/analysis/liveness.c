/* Traces each value back from the blocks that use it to the block that defines it.
 *
 * That takes a step for each value and each edge that it is live on, which can be quadratic. So the
 * steps have a budget in proportion to the function, and the values left over count as always live.
 */
#include "ir/analysis/liveness.h"

enum {
    STEPS_PER_OP = 16,
    FREE_STEPS = 20000
};

typedef struct {
    IrFunc *fn;
    const IrCfg *cfg;
    IrLiveness result;
    const IrLink **using_blocks; /* by op: the blocks that use it, other than its own */
    IrRef *live_in, *live_out;   /* by block: the latest value that was found to be live there */
    uint32_t *worklist;
    int64_t steps_left;
} Tracer;

static void find_uses(Tracer *self, uint32_t block)
{
    IrFunc *fn = self->fn;
    const IrLink **blocks = self->using_blocks;
    IrRef label = ir_label(fn, block), terminator = ir_terminator(fn, block);
    for (IrRef ref = label + 1; ref <= terminator; ref++) {
        const IrOp *op = &fn->code.ops.at[ref];
        self->steps_left += op->code == IR_NOP ? 0 : STEPS_PER_OP;
        /* A value comes before its uses, and a constant's reference is larger than any label. */
        IR_EACH_USE (value, fn, op)
            if (value < label && (!blocks[value] || blocks[value]->item != block))
                ir_prepend(fn, &blocks[value], block);
    }
}

static void trace(Tracer *self, IrRef value, uint32_t defining_block)
{
    uint32_t count = 0;
    for (const IrLink *use = self->using_blocks[value]; use; use = use->next) {
        self->worklist[count++] = use->item;
        self->live_in[use->item] = value;
    }
    while (count) {
        uint32_t block = self->worklist[--count];
        IR_EACH_PREDECESSOR (edge, self->cfg, block) {
            uint32_t source = self->cfg->source[edge];
            self->steps_left--;
            if (self->live_out[source] != value)
                ir_prepend(self->fn, &self->result.live_out[source], value);
            if (source != defining_block && self->live_in[source] != value)
                self->worklist[count++] = source;
            self->live_in[source] = self->live_out[source] = value;
        }
    }
}

IrLiveness ir_liveness(IrFunc *fn)
{
    Tracer self = {fn,
                   ir_cfg(fn),
                   {ir_per_block(fn, const IrLink *), ir_per_op(fn, bool)},
                   .using_blocks = ir_per_op(fn, const IrLink *),
                   .live_in = ir_per_block(fn, IrRef),
                   .live_out = ir_per_block(fn, IrRef),
                   .worklist = ir_per_block(fn, uint32_t),
                   .steps_left = FREE_STEPS};
    for (uint32_t block = 0; block < ir_block_count(fn); block++)
        find_uses(&self, block);
    for (uint32_t block = 0; block < ir_block_count(fn); block++) {
        for (IrRef ref = ir_label(fn, block), end = ir_terminator(fn, block); ref < end; ref++) {
            if (ir_wrapper(fn->code.ops.at[ref].type) ||
                (self.using_blocks[ref] && self.steps_left < 0))
                self.result.is_always_live[ref] = true;
            else if (self.using_blocks[ref])
                trace(&self, ref, block);
        }
    }
    return self.result;
}
