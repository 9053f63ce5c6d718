/* lower-scf: the regions of scf become blocks. A `for` tests its counter on entry and at the
 * bottom.
 *
 * Needs: guards, since a step that is not positive can no longer be told afterwards.
 */
#include "ir/kernel/builder.h"
#include "ir/rewrite.h"
#include "lowering/passes.h"

typedef struct {
    IrRewrite rewrite;
    IrRegions regions;
    uint32_t *blocks; /* by IR_REGION or IR_REGIONS_END: the block that begins there */
} Lowerer;

static uint32_t block_at(const Lowerer *self, IrRef marker)
{
    if (!self->blocks[marker])
        self->blocks[marker] = ir_new_block(self->rewrite.to);
    return self->blocks[marker];
}

static IrEdge edge_to(const Lowerer *self, IrRef marker, const IrRef *values, uint32_t count)
{
    return (IrEdge){block_at(self, marker), ir_add_list(self->rewrite.to, values, count)};
}

/* Goes into the body with the counter and the `carried` values, or leaves with the latter. */
static void test_counter(const Lowerer *self, IrRef loop, IrRef counter, IrList carried)
{
    IrFunc *fn = self->rewrite.to;
    const IrOp *op = ir_op(self->rewrite.from, loop);
    IrRef *values = arena_array(&fn->scratch, IrRef, 1 + carried.count);
    values[0] = counter;
    for (uint32_t i = 0; i < carried.count; i++)
        values[1 + i] = ir_mapped(&self->rewrite, carried.at[i]);
    IrRef goes_on = ir_compare(fn, ir_properties(fn, op)->is_unsigned ? IR_ULT : IR_SLT, counter,
                               ir_mapped(&self->rewrite, ir_bounds_of(self->rewrite.from, op).to));
    IrEdge body = edge_to(self, ir_first_region(loop), values, 1 + carried.count);
    ir_cond_br(fn, goes_on, body,
               edge_to(self, self->regions.end[loop], values + 1, carried.count));
}

static void enter(const Lowerer *self, IrRef ref, const IrOp *op)
{
    const IrFunc *old = self->rewrite.from;
    const IrRef *operands = ir_mapped_operands(&self->rewrite, ref);
    IrRef first = ir_first_region(ref);
    if (op->code == IR_IF)
        ir_cond_br(self->rewrite.to, operands[0], edge_to(self, first, NULL, 0),
                   edge_to(self, self->regions.end[first], NULL, 0));
    else if (op->code == IR_WHILE)
        ir_br(self->rewrite.to, edge_to(self, first, operands, ir_operand_count(old, op)));
    else
        test_counter(self, ref, operands[0], ir_iter_args(old, ref).initial);
}

static void leave(const Lowerer *self, IrRef ref, const IrOp *op)
{
    const IrRewrite *rewrite = &self->rewrite;
    IrRef owner = ir_owner(&self->regions, ref);
    IrRef first = ir_first_region(owner), end = self->regions.end[owner];
    const IrOp *loop = ir_op(rewrite->from, owner);
    IrList yielded = ir_listed_operands(rewrite->from, op);
    const IrRef *values = ir_mapped_operands(rewrite, ref);
    if (op->code == IR_CONDITION) {
        IrEdge body = edge_to(self, self->regions.end[first], values + 1, yielded.count);
        ir_cond_br(rewrite->to, values[0], body, edge_to(self, end, values + 1, yielded.count));
    } else if (loop->code == IR_FOR) {
        IrRef step = ir_mapped(rewrite, ir_bounds_of(rewrite->from, loop).step);
        IrRef counter = rewrite->map[ir_body_arg(owner, 0)];
        test_counter(self, owner, ir_binary(rewrite->to, IR_ADDI, counter, step), yielded);
    } else {
        ir_br(rewrite->to, edge_to(self, loop->code == IR_IF ? end : first, values, yielded.count));
    }
}

/* The marker's arguments or results become the block's arguments. */
static void begin(Lowerer *self, IrRef marker)
{
    IrRewrite *rewrite = &self->rewrite;
    uint32_t count = rewrite->op->code == IR_REGION ? ir_region_arg_count(rewrite->from, marker)
                                                    : ir_result_count(rewrite->from, marker);
    ir_begin_block(rewrite->to, block_at(self, marker));
    for (; count--; rewrite->next++)
        rewrite->map[rewrite->next] =
            ir_add_arg(rewrite->to, self->blocks[marker], ir_type_of(rewrite->from, rewrite->next));
}

void lower_scf(IrFunc *fn)
{
    Lowerer self = {.regions = ir_find_regions(fn), ir_per_op(fn, uint32_t)};
    self.rewrite = ir_rewrite(fn, fn->stage);
    while (ir_rewrite_next(&self.rewrite)) {
        const IrOp *op = self.rewrite.op;
        if (ir_effects(op) & FX_REGIONS)
            enter(&self, self.rewrite.ref, op);
        else if (op->code == IR_YIELD || op->code == IR_CONDITION)
            leave(&self, self.rewrite.ref, op);
        else if (op->code == IR_REGION || op->code == IR_REGIONS_END)
            begin(&self, self.rewrite.ref);
        else
            ir_copy(&self.rewrite, self.rewrite.ref);
    }
}
