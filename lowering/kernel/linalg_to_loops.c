/* convert-linalg-to-loops: each linalg.generic on memrefs becomes nested scf.for, in the order of
 * its loops, around loads, its body and stores. One on tensors is left. */
#include "lowering/kernel/building.h"
#include "lowering/kernel/kernel_passes.h"

typedef struct {
    int64_t extents[IR_MOST_LOOPS];
    IrRef counters[IR_MOST_LOOPS];
} Nest;

static IrRef load_or_store(const IrRewrite *rewrite, const IrOp *generic, const Nest *nest,
                           uint32_t index, IrRef stored)
{
    const IrDetail *detail = ir_detail(rewrite->from, generic);
    IrRef operand = ir_mapped(rewrite, ir_operands(rewrite->from, generic).at[index]);
    if (!ir_is_shaped(ir_type_of(rewrite->to, operand)))
        return operand;
    IrRef indices[IR_MOST_DIMENSIONS];
    ir_apply_map(rewrite->to, &detail->maps[index], nest->counters, indices, detail->place);
    return ir_append_access(rewrite->to, stored ? IR_M_STORE : IR_M_LOAD, stored, operand, indices,
                            detail->place);
}

static Nest *open_loops(const IrRewrite *rewrite, IrRef ref)
{
    const IrOp *generic = ir_op(rewrite->from, ref);
    Nest *nest = arena_array(&rewrite->to->scratch, Nest, 1);
    ir_loop_extents(rewrite->from, generic, nest->extents);
    open_nest(rewrite->to, nest->extents, ir_detail(rewrite->from, generic)->lists[0].count,
              nest->counters);
    IR_EACH_OPERAND (i, rewrite->from, generic)
        rewrite->map[ref + 2 + i] = load_or_store(rewrite, generic, nest, i, 0);
    return nest;
}

static void close_loops(const IrRewrite *rewrite, const IrOp *generic, const Nest *nest,
                        IrRef yield)
{
    const IrDetail *detail = ir_detail(rewrite->from, generic);
    const IrRef *values = ir_mapped_operands(rewrite, yield);
    IR_EACH_OPERAND (i, rewrite->from, ir_op(rewrite->from, yield))
        load_or_store(rewrite, generic, nest, (uint32_t)detail->number + i, values[i]);
    close_nest(rewrite->to, nest->extents, detail->lists[0].count);
}

void linalg_to_loops(IrFunc *fn)
{
    IrRegions regions = ir_find_regions(fn);
    Nest **nests = ir_per_op(fn, Nest *);
    IrRewrite rewrite = ir_rewrite(fn, fn->stage);
    const IrFunc *old = rewrite.from;
    IR_EACH_OP (ref, old) {
        const IrOp *op = ir_op(old, ref);
        IrRef owner = regions.parent[regions.parent[ref]];
        if (op->code == IR_GENERIC && !ir_result_count(old, regions.end[ref])) {
            nests[ref] = open_loops(&rewrite, ref);
            ref += 1 + ir_operands(old, op).count;
        } else if (op->code == IR_LOOP_INDEX && nests[owner]) {
            rewrite.map[ref] = nests[owner]->counters[ir_detail(old, op)->number];
        } else if (op->code == IR_YIELD && nests[owner]) {
            close_loops(&rewrite, ir_op(old, owner), nests[owner], ref++);
        } else {
            ir_copy(&rewrite, ref);
        }
    }
    finish_rewrite(fn);
}
