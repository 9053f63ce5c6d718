/* The regions of scf become blocks, as the C printer wants them. A `for` tests at its bottom. */
#include "lowering/kernel/building.h"
#include "lowering/kernel/kernel_passes.h"

typedef struct {
    uint32_t regions[2], exit;
} Blocks;

typedef struct {
    IrFunc *fn;
    const IrFunc *old;
    IrRewrite rewrite;
    IrRegions regions;
    Blocks *blocks; /* by op with regions */
} Lowerer;

static IrEdge edge_to(const Lowerer *self, uint32_t block, const IrRef *values, uint32_t count)
{
    return (IrEdge){block, ir_add_list(self->fn, values, count)};
}

/* `values` are the counter, then what the loop carries. */
static void test_counter(const Lowerer *self, IrRef loop, const IrRef *values)
{
    const IrOp *op = ir_op(self->old, loop);
    IrList operands = ir_operands(self->old, op);
    IrRef goes_on = ir_compare(self->fn, ir_detail(self->old, op)->number ? IR_ULT : IR_SLT,
                               values[0], ir_mapped(&self->rewrite, operands.at[1]));
    IrEdge body = edge_to(self, self->blocks[loop].regions[0], values, operands.count - 2);
    ir_cond_br(self->fn, goes_on, body,
               edge_to(self, self->blocks[loop].exit, values + 1, operands.count - 3));
}

static void enter(const Lowerer *self, IrRef ref, const IrOp *op)
{
    Blocks *blocks = &self->blocks[ref];
    IrRef *operands = ir_mapped_operands(&self->rewrite, ref);
    blocks->regions[0] = ir_new_block(self->fn);
    blocks->regions[1] = ir_new_block(self->fn);
    blocks->exit = ir_new_block(self->fn);
    if (op->code == IR_IF) {
        ir_cond_br(self->fn, operands[0], (IrEdge){blocks->regions[0], 0},
                   (IrEdge){blocks->regions[1], 0});
    } else if (op->code == IR_WHILE) {
        ir_br(self->fn,
              edge_to(self, blocks->regions[0], operands, ir_operands(self->old, op).count));
    } else {
        operands[2] = operands[0];
        test_counter(self, ref, operands + 2);
    }
}

static void leave(const Lowerer *self, IrRef ref, const IrOp *op)
{
    IrFunc *fn = self->fn;
    IrRef owner = self->regions.parent[self->regions.parent[ref]];
    const IrOp *loop = ir_op(self->old, owner);
    const Blocks *blocks = &self->blocks[owner];
    uint32_t count = ir_operand_count(self->old, op);
    IrRef *values = ir_mapped_operands(&self->rewrite, ref);
    if (op->code == IR_CONDITION) {
        IrEdge body = edge_to(self, blocks->regions[1], values + 1, count - 1);
        ir_cond_br(fn, values[0], body, edge_to(self, blocks->exit, values + 1, count - 1));
    } else if (loop->code == IR_FOR) {
        memmove(values + 1, values, count * sizeof *values);
        values[0] = ir_binary(fn, IR_ADDI, self->rewrite.map[owner + 2],
                              ir_mapped(&self->rewrite, ir_operands(self->old, loop).at[2]));
        test_counter(self, owner, values);
    } else {
        ir_br(fn, edge_to(self, loop->code == IR_IF ? blocks->exit : blocks->regions[0], values,
                          count));
    }
}

/* Gives the last of the arguments or results, which become the block's arguments. */
static IrRef begin(const Lowerer *self, IrRef ref, const IrOp *mark)
{
    IrRef owner = self->regions.parent[ref];
    bool ends = mark->code == IR_REGIONS_END;
    uint32_t block =
        ends ? self->blocks[owner].exit : self->blocks[owner].regions[ref != owner + 1];
    IrRef last = ref + (ends ? ir_result_count(self->old, ref) : mark->a);
    ir_begin_block(self->fn, block);
    while (ref++ < last)
        self->rewrite.map[ref] = ir_add_arg(self->fn, block, ir_type_of(self->old, ref));
    return last;
}

void lower_scf(IrFunc *fn)
{
    Lowerer self = {fn, .regions = ir_find_regions(fn), ir_per_op(fn, Blocks)};
    self.rewrite = ir_rewrite(fn, fn->stage);
    self.old = self.rewrite.from;
    IR_EACH_OP (ref, self.old) {
        const IrOp *op = ir_op(self.old, ref);
        if (ir_effects(op) & FX_REGIONS)
            enter(&self, ref, op);
        else if (op->code == IR_YIELD || op->code == IR_CONDITION)
            leave(&self, ref, op);
        else if (op->code == IR_REGION || op->code == IR_REGIONS_END)
            ref = begin(&self, ref, op);
        else
            ir_copy(&self.rewrite, ref);
    }
    ir_func_finish(fn);
}
