/* narrow-indices: an index has 64 bits on every target, so that a kernel gives the same results on
 * all. One whose range fits is computed in 32 bits, and widened only for a user that needs that.
 *
 * Subscripts become i32, and index casts become the extensions and truncations that the folder
 * knows. Upstream allows neither, so text spells both with arith.index_cast.
 *
 * Needs: guards, since only a subscript that is in bounds is sure to fit.
 */
#include "ir/access.h"
#include "lowering/kernel/replace_ops.h"

static bool fits(const IrRewrite *rewrite, IrRef old, int64_t least)
{
    return is_within(range_of_old(rewrite, old), least, INT32_MAX);
}

/* Whether the low halves of a binary op's operands decide the low half of its result. */
static bool needs_only_low_halves(const IrRewrite *rewrite, const IrOp *op)
{
    bool shifts = ir_effects(op) & FX_SHIFT, divides = ir_effects(op) & FX_GUARDED;
    bool is_unsigned = op->code == IR_DIVUI || op->code == IR_REMUI || op->code == IR_SHRUI;
    if (shifts ? !is_within(range_of_old(rewrite, op->rhs), 0, 31)
               : divides && !fits(rewrite, op->rhs, 1))
        return false;
    return !(divides || (shifts && op->code != IR_SHLI)) ||
           fits(rewrite, op->lhs, is_unsigned ? 0 : INT32_MIN);
}

/* Returns what stands for an op on numbers, or 0 if it stays as it is. */
static IrRef narrow_value(const IrRewrite *rewrite, IrOp op)
{
    IrFunc *fn = rewrite->to;
    const IrOp *old = rewrite->op;
    if ((op.code == IR_INDEX_CAST || op.code == IR_INDEX_CASTUI) &&
        ir_bits(ir_type_of(fn, op.operand)) != ir_bits(op.type))
        return ir_resize(fn, op.operand, op.type, op.code == IR_INDEX_CAST);
    if (op.code == IR_C_ARRAY_AT)
        return ir_append(fn, op.code, op.type, op.lhs, ir_resize(fn, op.rhs, IR_I32, true), 0);
    bool compares = op.code == IR_CMPI && ir_type_of(fn, op.lhs) == IR_INDEX &&
                    fits(rewrite, old->lhs, INT32_MIN) && fits(rewrite, old->rhs, INT32_MIN);
    bool selects = op.code == IR_SELECT;
    bool computes =
        op.type == IR_INDEX && fits(rewrite, rewrite->ref, INT32_MIN) &&
        (selects || (ir_effects(old) & FX_BINARY && needs_only_low_halves(rewrite, old)));
    if (!compares && !computes)
        return 0;
    for (uint32_t i = selects; i < ir_ops[op.code].arity; i++)
        op.slot[i] = ir_resize(fn, op.slot[i], IR_I32, true);
    op.type = compares ? IR_I1 : IR_I32;
    return compares ? ir_fold(fn, op) : ir_cast(fn, IR_EXTSI, IR_INDEX, ir_fold(fn, op));
}

static IrRef narrow_loop(IrRewrite *rewrite)
{
    IrFunc *fn = rewrite->to;
    IrBounds bounds = ir_bounds_of(rewrite->from, rewrite->op);
    IrRef old_counter = ir_body_arg(rewrite->ref, 0);
    /* The counter must also fit after its last step. */
    int64_t step = MAX(range_of_old(rewrite, bounds.step).high, 0);
    if (ir_type_of(rewrite->from, old_counter) != IR_INDEX ||
        !fits(rewrite, bounds.from, INT32_MIN) || !fits(rewrite, bounds.to, INT32_MIN) ||
        !fits(rewrite, bounds.step, INT32_MIN) ||
        !is_within(range_of_old(rewrite, old_counter), INT32_MIN, INT32_MAX - step))
        return 0;
    uint32_t count = ir_iter_args(rewrite->from, rewrite->ref).initial.count;
    IrRef *operands = ir_mapped_operands(rewrite, rewrite->ref);
    IrRef *carried = operands + IR_BOUND_COUNT;
    for (uint32_t i = 0; i < IR_BOUND_COUNT; i++)
        operands[i] = ir_resize(fn, operands[i], IR_I32, true);
    /* The C needs no casts to compare without a sign, so do that wherever it means the same. */
    bool is_unsigned = ir_properties(fn, rewrite->op)->is_unsigned ||
                       (fits(rewrite, bounds.from, 0) && fits(rewrite, bounds.to, 0));
    ir_append_with(fn, IR_FOR, IR_NONE, operands, IR_BOUND_COUNT + count,
                   (IrProperties){.is_unsigned = is_unsigned});
    IrRef counter = ir_open_loop_body(fn, IR_I32, carried, count);
    rewrite->next = old_counter;
    rewrite->map[rewrite->next++] = ir_cast(fn, IR_EXTSI, IR_INDEX, counter);
    for (uint32_t i = 0; i < count; i++)
        rewrite->map[rewrite->next++] = carried[i];
    return counter;
}

static IrRef narrow_op(IrRewrite *rewrite)
{
    if (ir_storage_of(rewrite->from, rewrite->op) == IR_IN_ARRAY) {
        ElementAccess access = mapped_access(rewrite, IR_I32);
        return ir_access_element(rewrite->to, access.stored, access.memref, access.indices);
    }
    if (rewrite->op->code == IR_FOR)
        return narrow_loop(rewrite);
    return ir_is_scalar_op(rewrite->op) ? narrow_value(rewrite, ir_mapped_op(rewrite, rewrite->ref))
                                        : 0;
}

void narrow_indices(IrFunc *fn)
{
    ir_replace_ops(fn, narrow_op, ir_ranges_of_all_widths(fn));
}
