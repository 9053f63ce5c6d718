/* Verifies what goes into and comes out of the regions of scf, affine and linalg ops. Whoever
 * builds a region gives it the arguments that its op calls for. */
#include "ir/kernel/kernel.h"
#include "ir/verify/kernel.h"

/* Whether the values have the types of the `count` ops from `first` on. */
static bool match(const IrFunc *fn, IrList values, IrRef first, uint32_t count)
{
    bool fits = values.count == count;
    for (uint32_t i = 0; fits && i < count; i++)
        fits = ir_type_of(fn, values.at[i]) == ir_type_of(fn, first + i);
    return fits;
}

static IrList rest_of(IrList list, uint32_t skipped)
{
    return (IrList){list.at + skipped, list.count - skipped};
}

static bool begins_with(const IrFunc *fn, IrList values, uint32_t count, IrType type)
{
    bool fits = values.count >= count;
    for (uint32_t i = 0; fits && i < count; i++)
        fits = ir_type_of(fn, values.at[i]) == type;
    return fits;
}

static const char *check_generic(const IrFunc *fn, const IrOp *op, IrRef end)
{
    const IrProperties *generic = ir_properties(fn, op);
    IrList operands = ir_operands(fn, op);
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
    return match(fn, outs, end + 1, ir_result_count(fn, end)) ? NULL
                                                              : "must give the types of its outs";
}

static const char *check_owner(const IrFunc *fn, IrRef ref, IrRef end)
{
    const IrOp *op = ir_op(fn, ref);
    const IrMap *maps = ir_properties(fn, op)->maps;
    IrList operands = ir_operands(fn, op);
    uint32_t count = ir_result_count(fn, end);
    bool fits = true;
    if (op->code == IR_GENERIC)
        return check_generic(fn, op, end);
    if (op->code == IR_IF) {
        fits = operands.count == 1 && begins_with(fn, operands, 1, IR_I1);
    } else if (op->code == IR_AFFINE_IF) {
        fits = operands.count == ir_map_operand_count(maps) &&
               begins_with(fn, operands, operands.count, IR_INDEX);
    } else if (op->code == IR_FOR) {
        IrType counter = ir_type_of(fn, ir_body_arg(ref, 0));
        fits = ir_is_signless(counter) && begins_with(fn, operands, IR_BOUND_COUNT, counter) &&
               match(fn, rest_of(operands, IR_BOUND_COUNT), end + 1, count);
    } else if (op->code == IR_AFFINE_FOR) {
        uint32_t bounds = ir_map_operand_count(&maps[0]) + ir_map_operand_count(&maps[1]);
        if (ir_properties(fn, op)->step <= 0 || !maps[0].result_count || !maps[1].result_count)
            return "needs two bounds and a positive step";
        fits = begins_with(fn, operands, bounds, IR_INDEX) &&
               match(fn, rest_of(operands, bounds), end + 1, count);
    }
    return fits ? NULL : "has operands or results of the wrong type";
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
    IrList values = ir_yielded(fn, op);
    uint32_t arg_count = ir_region_arg_count(fn, ir_first_region(owner_ref));
    if (owner->code == IR_WHILE && !tests)
        return match(fn, values, ir_body_arg(owner_ref, 0), arg_count);
    if (owner->code != IR_GENERIC)
        return match(fn, values, end + 1, ir_result_count(fn, end));
    uint32_t inputs = (uint32_t)ir_properties(fn, owner)->input_count;
    return match(fn, values, ir_body_arg(owner_ref, inputs), arg_count - inputs);
}

static const char *check_op(const IrFunc *fn, const IrRegions *regions, IrRef ref)
{
    const IrOp *op = ir_op(fn, ref);
    IR_EACH_USE (value, fn, op)
        if (!ir_is_visible(regions, value, ref))
            return "uses a value outside the region that defines it";
    if (ir_effects(op) & FX_ENDS && regions->parent[ref])
        return "cannot end a region";
    if (ir_effects(op) & FX_REGIONS)
        return check_owner(fn, ref, regions->end[ref]);
    if ((op->code == IR_YIELD || op->code == IR_CONDITION) && !yield_fits(fn, regions, ref))
        return "must end its region, with the values that the region's op calls for";
    if (op->code != IR_LOOP_INDEX)
        return NULL;
    const IrOp *owner = ir_op(fn, ir_owner(regions, ref));
    return owner->code == IR_GENERIC &&
                   ir_properties(fn, op)->loop < ir_properties(fn, owner)->loop_count
               ? NULL
               : "must name a loop of the linalg op that it is in";
}

IrFault ir_verify_regions(IrFunc *fn)
{
    IrRegions regions = ir_find_regions(fn);
    IR_EACH_OP (ref, fn) {
        const char *problem = check_op(fn, &regions, ref);
        if (problem)
            return (IrFault){problem, ref};
    }
    return (IrFault){0};
}
