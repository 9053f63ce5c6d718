/* Verifies what goes into and comes out of the regions of scf, affine and linalg ops. Whoever
 * builds a region gives it the arguments that its op calls for. */
#include "ir/verify/checks.h"

static IrList rest_of(IrList list, uint32_t skipped)
{
    return (IrList){list.at + skipped, list.count - skipped};
}

static const char *check_generic(const IrFunc *fn, const IrOp *op, IrRef end)
{
    const IrProperties *generic = ir_properties(fn, op);
    IrList operands = ir_listed_operands(fn, op);
    IrList outs = rest_of(operands, (uint32_t)generic->input_count);
    bool on_tensors = outs.count && ir_is_tensor(fn->module, ir_type_of(fn, outs.at[0]));
    for (uint32_t i = 0; i < operands.count; i++) {
        IrType type = ir_type_of(fn, operands.at[i]);
        if (ir_is_shaped(type) ? ir_is_tensor(fn->module, type) != on_tensors
                               : i >= generic->input_count)
            return "needs outs, and either tensors or memrefs throughout";
        if (generic->maps[i].dimension_count != generic->loop_count ||
            generic->maps[i].symbol_count ||
            generic->maps[i].result_count != ir_rank_of(fn->module, type))
            return "needs for each operand a map from all loops to all of its dimensions";
    }
    int64_t extents[IR_MAX_LOOPS];
    if (!ir_loop_extents(fn, op, extents))
        return "has operands whose sizes do not agree on how far each loop goes";
    outs.count *= on_tensors;
    return unless(ir_types_match(fn, outs, end + 1, ir_result_count(fn, end)),
                  "must give the types of its outs");
}

static const char *check_owner(const IrFunc *fn, IrRef ref, IrRef end)
{
    const IrOp *op = ir_op(fn, ref);
    const IrMap *maps = ir_properties(fn, op)->maps;
    IrList operands = ir_listed_operands(fn, op);
    if (op->code == IR_GENERIC)
        return check_generic(fn, op, end);
    if (op->code == IR_WHILE)
        return NULL;
    if (op->code == IR_AFFINE_FOR &&
        (ir_properties(fn, op)->step <= 0 || !maps[0].result_count || !maps[1].result_count))
        return "needs two bounds and a positive step";
    /* The operands that control the op have one type, and those that a loop carries follow. */
    IrType type = op->code == IR_IF    ? IR_I1
                  : op->code == IR_FOR ? ir_type_of(fn, ir_body_arg(ref, 0))
                                       : IR_INDEX;
    uint32_t controls = op->code == IR_IF    ? 1
                        : op->code == IR_FOR ? IR_BOUND_COUNT
                                             : ir_map_operand_count(maps);
    if (op->code == IR_AFFINE_FOR)
        controls += ir_map_operand_count(&maps[1]);
    bool fits = ir_is_signless(type) && operands.count >= controls;
    for (uint32_t i = 0; fits && i < controls; i++)
        fits = ir_type_of(fn, operands.at[i]) == type;
    uint32_t carried = ir_carries_values(op->code) ? ir_result_count(fn, end) : 0;
    return unless(fits && ir_types_match(fn, rest_of(operands, controls), end + 1, carried),
                  "has operands or results of the wrong type");
}

static bool yield_fits(const IrFunc *fn, const IrRegions *regions, IrRef ref)
{
    const IrOp *op = ir_op(fn, ref);
    IrRef region = regions->parent[ref];
    IrRef owner_ref = regions->parent[region];
    const IrOp *owner = ir_op(fn, owner_ref);
    IrRef end = regions->end[owner_ref];
    bool tests = owner->code == IR_WHILE && region == ir_first_region(owner_ref);
    if (!region || regions->end[region] != ref + 1 || tests != (op->code == IR_CONDITION))
        return false;
    IrList values = ir_listed_operands(fn, op);
    uint32_t arg_count = ir_region_arg_count(fn, ir_first_region(owner_ref));
    if (owner->code == IR_WHILE && !tests)
        return ir_types_match(fn, values, ir_body_arg(owner_ref, 0), arg_count);
    if (owner->code != IR_GENERIC)
        return ir_types_match(fn, values, end + 1, ir_result_count(fn, end));
    uint32_t inputs = (uint32_t)ir_properties(fn, owner)->input_count;
    return ir_types_match(fn, values, ir_body_arg(owner_ref, inputs), arg_count - inputs);
}

const char *check_regions(const IrFunc *fn, const IrRegions *regions, IrRef ref)
{
    const IrOp *op = ir_op(fn, ref);
    if (ir_effects(op) & FX_ENDS && regions->parent[ref])
        return "cannot end a region";
    if (ir_effects(op) & FX_REGIONS)
        return check_owner(fn, ref, regions->end[ref]);
    if ((op->code == IR_YIELD || op->code == IR_CONDITION) && !yield_fits(fn, regions, ref))
        return "must end its region, with the values that the region's op calls for";
    if (op->code != IR_LOOP_INDEX)
        return NULL;
    const IrOp *owner = ir_op(fn, ir_owner(regions, ref));
    return unless(owner->code == IR_GENERIC &&
                      ir_properties(fn, op)->loop < ir_properties(fn, owner)->loop_count,
                  "must name a loop of the linalg op that it is in");
}
