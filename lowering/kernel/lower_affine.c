/* lower-affine: affine ops become scf, memref and arith. ir/kernel/affine.c has the arithmetic. */
#include "lowering/kernel/replace_ops.h"

/* The least or the greatest of the map's results. */
static IrRef extreme(IrFunc *fn, IrCode code, const IrMap *map, const IrRef *operands)
{
    const IrRef *results = ir_apply_map(fn, map, operands);
    IrRef best = results[0];
    for (uint32_t i = 1; i < map->result_count; i++)
        best = ir_fold(fn, (IrOp){(uint16_t)code, IR_INDEX, .slot = {best, results[i]}});
    return best;
}

static IrRef lower_for(IrFunc *fn, const IrProperties *loop, const IrRef *operands, uint32_t count)
{
    const IrMap *lower = &loop->maps[0], *upper = &loop->maps[1];
    uint32_t bound_operands = ir_map_operand_count(lower) + ir_map_operand_count(upper);
    IrBounds bounds = {extreme(fn, IR_MAXSI, lower, operands), .step = ir_index(fn, loop->step)};
    bounds.to = extreme(fn, IR_MINSI, upper, operands + ir_map_operand_count(lower));
    return ir_append_for(fn, bounds, operands + bound_operands, count - bound_operands);
}

static IrRef lower_if(IrFunc *fn, const IrMap *set, const IrRef *operands)
{
    const IrRef *next = ir_apply_map(fn, set, operands);
    IrRef holds = ir_number(fn->module, IR_I1, 1);
    for (const IrTerm *term = set->terms; term < set->terms + set->term_count; term++)
        if (term->kind >= IR_TERM_RESULT)
            holds = ir_binary(
                fn, IR_ANDI, holds,
                ir_compare_number(fn, term->kind == IR_TERM_RESULT ? IR_SGE : IR_EQ, *next++, 0));
    return ir_append_operands(fn, IR_IF, IR_NONE, &holds, 1);
}

/* The regions of a `for` or an `if` are then copied as they are. */
IrRef lower_affine(IrRewrite *rewrite)
{
    IrFunc *fn = rewrite->to;
    const IrOp *op = rewrite->op;
    if (ir_family(op) != IR_AFFINE_OP)
        return 0;
    const IrMap *map = ir_properties(fn, op)->maps;
    IrRef *operands = ir_mapped_operands(rewrite, rewrite->ref);
    if (op->code == IR_AFFINE_FOR)
        return lower_for(fn, ir_properties(fn, op), operands, ir_operand_count(rewrite->from, op));
    if (op->code == IR_AFFINE_IF)
        return lower_if(fn, map, operands);
    if (op->code != IR_AFFINE_LOAD && op->code != IR_AFFINE_STORE)
        return extreme(fn, op->code == IR_AFFINE_MIN ? IR_MINSI : IR_MAXSI, map, operands);
    ElementAccess access = mapped_access(rewrite, IR_INDEX);
    return ir_access_element(fn, access.stored, access.memref, access.indices);
}
