/* lower-affine: affine ops become scf, memref and arith. ir/kernel/affine.c has the arithmetic. */
#include "lowering/kernel/building.h"
#include "lowering/kernel/kernel_passes.h"

static IrRef *apply(IrFunc *fn, const IrMap *map, const IrRef *operands, const char *place)
{
    IrRef *results = arena_array(&fn->scratch, IrRef, map->result_count + 1);
    ir_apply_map(fn, map, operands, results, place);
    return results;
}

static IrRef extreme(IrFunc *fn, IrCode code, const IrMap *map, const IrRef *operands,
                     const char *place)
{
    const IrRef *results = apply(fn, map, operands, place);
    IrRef best = results[0];
    for (uint32_t i = 1; i < map->result_count; i++)
        best = ir_fold(fn, (IrOp){(uint16_t)code, IR_INDEX, .a = best, .b = results[i]});
    return best;
}

static void lower_for(IrFunc *fn, const IrDetail *detail, const IrRef *operands, uint32_t count)
{
    const IrMap *maps = detail->maps;
    uint32_t first_upper = ir_map_operand_count(&maps[0]);
    uint32_t first_carried = first_upper + ir_map_operand_count(&maps[1]);
    IrRef *lowered = arena_array(&fn->scratch, IrRef, 3 + count);
    lowered[0] = extreme(fn, IR_MAXSI, &maps[0], operands, detail->place);
    lowered[1] = extreme(fn, IR_MINSI, &maps[1], operands + first_upper, detail->place);
    lowered[2] = ir_index(fn, detail->number);
    memcpy(lowered + 3, operands + first_carried, (count - first_carried) * sizeof *lowered);
    ir_append_detailed(fn, IR_FOR, IR_NONE, lowered, 3 + count - first_carried,
                       (IrDetail){.place = detail->place});
}

static void lower_if(IrFunc *fn, const IrDetail *detail, const IrRef *operands)
{
    const IrMap *set = detail->maps;
    const IrRef *next = apply(fn, set, operands, detail->place);
    IrRef holds = ir_number(fn->module, IR_I1, 1);
    for (const IrTerm *term = set->terms; term < set->terms + set->term_count; term++)
        if (term->kind >= IR_TERM_RESULT)
            holds = ir_binary(
                fn, IR_ANDI, holds,
                ir_compare_number(fn, term->kind == IR_TERM_RESULT ? IR_SGE : IR_EQ, *next++, 0));
    ir_append_detailed(fn, IR_IF, IR_NONE, &holds, 1, (IrDetail){.place = detail->place});
}

static bool lower_op(const IrRewrite *rewrite, IrRef ref)
{
    IrFunc *fn = rewrite->to;
    const IrOp *op = ir_op(rewrite->from, ref);
    if (!(ir_effects(op) & FX_KERNEL) ||
        !g_str_has_prefix(ir_op_name(rewrite->from, op), "affine."))
        return false;
    const IrDetail *detail = ir_detail(rewrite->from, op);
    const IrRef *operands = ir_mapped_operands(rewrite, ref);
    bool stores = op->code == IR_AFFINE_STORE;
    if (op->code == IR_AFFINE_FOR)
        lower_for(fn, detail, operands, ir_operands(rewrite->from, op).count);
    else if (op->code == IR_AFFINE_IF)
        lower_if(fn, detail, operands);
    else if (stores || op->code == IR_AFFINE_LOAD)
        rewrite->map[ref] = ir_append_access(
            fn, stores ? IR_M_STORE : IR_M_LOAD, stores ? operands[0] : 0, operands[stores],
            apply(fn, detail->maps, operands + 1 + stores, detail->place), detail->place);
    else
        rewrite->map[ref] = extreme(fn, op->code == IR_AFFINE_MIN ? IR_MINSI : IR_MAXSI,
                                    detail->maps, operands, detail->place);
    return true;
}

void lower_affine(IrFunc *fn)
{
    rewrite_ops(fn, lower_op);
}
