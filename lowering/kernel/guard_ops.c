/* guard-ops: gives a meaning to all that MLIR leaves undefined, so that the C is always defined.
 *
 * An access out of bounds, a division by zero or one that overflows, and a step that is not
 * positive trap, unless ranges show that they cannot happen. A poison value may go unused, so it
 * must not trap: a shift count is masked, and a float that no integer can hold saturates.
 */
#include "ir/access.h"
#include "lowering/kernel/replace_ops.h"

static void require_below(const IrRewrite *rewrite, IrRef old, int64_t limit)
{
    IrFunc *fn = rewrite->to;
    if (fn->module->settings.unchecked || is_within(range_of_old(rewrite, old), 0, limit - 1))
        return;
    IrRef index = ir_mapped(rewrite, old);
    ir_trap_if(fn, ir_compare_number(fn, IR_UGE, index, (uint64_t)MAX(limit, 0)),
               IR_TRAP_OUT_OF_BOUNDS);
}

/* Appends the traps that must come before an op that otherwise stays as it is. */
static void check_operands(const IrRewrite *rewrite, const IrOp *op)
{
    IrFunc *fn = rewrite->to;
    const IrFunc *old = rewrite->from;
    if (ir_storage_of(old, op) == IR_IN_ARRAY) {
        IrList indices = ir_listed_operands(old, op);
        for (uint32_t i = 0; i < indices.count; i++)
            require_below(rewrite, indices.at[i], ir_shape_of(old, ir_memref_of(op))->sizes[i]);
    } else if (op->code == IR_C_ARRAY_AT) {
        int64_t spare = ir_element_count(ir_shape_of(old, op->lhs)) -
                        ir_element_count(ir_shape(fn->module, op->type));
        require_below(rewrite, op->rhs, spare + 1);
    } else if (op->code == IR_FOR && range_of_old(rewrite, ir_bounds_of(old, op).step).low <= 0) {
        IrRef step = ir_mapped(rewrite, ir_bounds_of(old, op).step);
        ir_trap_if(fn, ir_compare_number(fn, IR_SLE, step, 0), IR_TRAP_ASSERTION);
    }
}

/* The runtime and C's operators start at 32 bits. */
static IrRef widened(IrFunc *fn, IrRef value, bool is_signed)
{
    return ir_bits(ir_type_of(fn, value)) < 32 ? ir_resize(fn, value, IR_I32, is_signed) : value;
}

/* For a division, a remainder, a shift or an integer power. */
static IrRef guard_binary(const IrRewrite *rewrite, IrOp op)
{
    IrFunc *fn = rewrite->to;
    bool is_signed =
        op.code == IR_DIVSI || op.code == IR_REMSI || op.code == IR_SHRSI || op.code == IR_IPOWI;
    bool shifts = ir_effects(&op) & FX_SHIFT;
    SignedRange right = range_of_old(rewrite, rewrite->op->rhs);
    bool is_safe = op.code == IR_IPOWI || (shifts ? is_within(right, 0, ir_bits(op.type) - 1)
                                                  : right.low > 0 && op.type != IR_I1);
    IrRef lhs = widened(fn, op.lhs, is_signed);
    IrRef rhs = widened(fn, op.rhs, is_signed);
    IrRef result = is_safe  ? ir_fold(fn, (IrOp){op.code, ir_type_of(fn, lhs), .slot = {lhs, rhs}})
                   : shifts ? ir_masked_shift(fn, op.code, lhs, rhs)
                            : ir_checked_division(fn, op.code, lhs, rhs);
    return ir_resize(fn, result, op.type, false);
}

static IrRef count_bits(IrFunc *fn, IrOp op)
{
    unsigned bits = ir_bits(op.type);
    IrRef value = widened(fn, op.operand, false);
    if (op.code == IR_CTTZ && bits < 32)
        value = ir_binary_number(fn, IR_ORI, value, 1u << bits);
    value = ir_fold(fn, (IrOp){op.code, ir_type_of(fn, value), .slot = {value}});
    if (op.code == IR_CTLZ && bits < 32)
        value = ir_binary_number(fn, IR_SUBI, value, 32 - bits);
    return ir_resize(fn, value, op.type, false);
}

/* Returns what stands for an op on numbers, or 0 if it stays as it is. */
static IrRef guard_arithmetic(const IrRewrite *rewrite, IrOp op)
{
    IrFunc *fn = rewrite->to;
    if (ir_effects(&op) & FX_SHIFT || (ir_effects(&op) & FX_DIVIDES) == FX_DIVIDES ||
        op.code == IR_IPOWI)
        return guard_binary(rewrite, op);
    if (ir_effects(&op) & FX_COUNTS_BITS)
        return count_bits(fn, op);
    switch (op.code) {
    case IR_CMPI:
        return ir_decided_comparison(rewrite->pass, rewrite->from, rewrite->op);
    case IR_SELECT:
        return ir_fold(fn, op);
    case IR_FPOWI:
        op.rhs = ir_resize(fn, op.rhs, IR_I64, true);
        return ir_append_op(fn, op);
    case IR_FPTOSI:
    case IR_FPTOUI:
        op.code = op.code == IR_FPTOSI ? IR_SATURATE_S : IR_SATURATE_U;
        op.type = ir_bits(op.type) < 32 ? IR_I32 : op.type;
        return ir_resize(fn, ir_append_op(fn, op), rewrite->op->type, false);
    default:
        return 0;
    }
}

static IrRef guard_op(IrRewrite *rewrite)
{
    check_operands(rewrite, rewrite->op);
    if (ir_is_scalar_op(rewrite->op))
        return guard_arithmetic(rewrite, ir_mapped_op(rewrite, rewrite->ref));
    if (rewrite->op->code != IR_ASSERT)
        return 0;
    IrRef holds = ir_mapped_operands(rewrite, rewrite->ref)[0];
    ir_trap_if(rewrite->to, ir_binary_number(rewrite->to, IR_XORI, holds, 1), IR_TRAP_ASSERTION);
    return holds;
}

void guard_ops(IrFunc *fn)
{
    ir_replace_ops(fn, guard_op, ir_ranges_of_all_widths(fn));
}
