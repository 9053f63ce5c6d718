/* convert-linalg-to-loops: each linalg.generic on memrefs becomes nested scf.for, in the order of
 * its loops, around loads, its body and stores. One on tensors is left. */
#include "ir/kernel/builder.h"
#include "ir/rewrite.h"
#include "lowering/passes.h"

/* Accesses the element of an operand that the counters pick. A scalar is its own element. */
static IrRef access_operand(const IrRewrite *rewrite, const IrOp *generic, uint32_t index,
                            const IrRef *counters, IrRef stored)
{
    IrFunc *fn = rewrite->to;
    IrRef operand = ir_mapped(rewrite, *ir_operand(rewrite->from, generic, index));
    if (!ir_is_shaped(ir_type_of(fn, operand)))
        return operand;
    const IrMap *map = &ir_properties(fn, generic)->maps[index];
    return ir_access_element(fn, stored, operand, ir_apply_map(fn, map, counters));
}

static const IrRef *open_loops(IrRewrite *rewrite)
{
    IrFunc *fn = rewrite->to;
    const IrOp *generic = rewrite->op;
    int64_t extents[IR_MAX_LOOPS];
    ir_loop_extents(rewrite->from, generic, extents);
    const IrRef *counters = ir_open_nest(fn, extents, ir_properties(fn, generic)->loop_count);
    rewrite->next = ir_body_arg(rewrite->ref, 0);
    IR_EACH_OPERAND (i, rewrite->from, generic)
        rewrite->map[rewrite->next++] = access_operand(rewrite, generic, i, counters, 0);
    return counters;
}

/* The rewrite is at the yield. */
static void close_loops(IrRewrite *rewrite, IrRef owner, const IrRef *counters)
{
    const IrOp *generic = ir_op(rewrite->from, owner);
    uint32_t inputs = (uint32_t)ir_properties(rewrite->from, generic)->input_count;
    const IrRef *values = ir_mapped_operands(rewrite, rewrite->ref);
    ir_set_location(rewrite->to, ir_location(rewrite->from, owner));
    IR_EACH_OPERAND (i, rewrite->from, rewrite->op)
        access_operand(rewrite, generic, inputs + i, counters, values[i]);
    ir_close_nest(rewrite->to, counters);
    rewrite->next++; /* past the IR_REGIONS_END */
}

void linalg_to_loops(IrFunc *fn)
{
    IrRegions regions = ir_find_regions(fn);
    const IrRef **counters = ir_per_op(fn, const IrRef *); /* by generic that is converted */
    IrRewrite rewrite = ir_rewrite(fn, fn->stage);
    while (ir_rewrite_next(&rewrite)) {
        const IrOp *op = rewrite.op;
        IrRef owner = ir_owner(&regions, rewrite.ref);
        if (op->code == IR_GENERIC && !ir_result_count(rewrite.from, regions.end[rewrite.ref]))
            counters[rewrite.ref] = open_loops(&rewrite);
        else if (op->code == IR_LOOP_INDEX && counters[owner])
            rewrite.map[rewrite.ref] = counters[owner][ir_properties(fn, op)->loop];
        else if (op->code == IR_YIELD && counters[owner])
            close_loops(&rewrite, owner, counters[owner]);
        else
            ir_copy(&rewrite, rewrite.ref);
    }
    ir_erase_unused(fn);
}
