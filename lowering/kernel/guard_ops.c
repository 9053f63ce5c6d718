/* Gives a meaning to all that MLIR leaves undefined, so that the C has no undefined behaviour.
 *
 * An access out of bounds, a division by zero or one that overflows, and a step that is not
 * positive trap, unless ranges show that they cannot happen. A poison value may go unused, so it
 * must not trap: a shift count is masked, and a float that no integer can hold saturates.
 */
#include "ir/analysis/signed_ranges.h"
#include "lowering/kernel/building.h"
#include "lowering/kernel/kernel_passes.h"
#include "lowering/raise/numeric.h"

typedef struct {
    IrFunc *fn;
    const IrFunc *old;
    IrRewrite rewrite;
    const RangeWalk *ranges;
} Guarder;

static SignedRange range_of_old(const Guarder *self, IrRef old)
{
    return ir_signed_range(self->ranges, self->old, old);
}

static void require_below(const Guarder *self, IrRef old, int64_t limit)
{
    if (self->fn->module->settings.unchecked || is_within(range_of_old(self, old), 0, limit - 1))
        return;
    ir_trap_if(self->fn,
               ir_compare_number(self->fn, IR_UGE, ir_mapped(&self->rewrite, old),
                                 (uint64_t)MAX(limit, 0)),
               IR_TRAP_OUT_OF_BOUNDS);
}

/* The runtime and C's operators start at 32 bits. */
static IrRef widened(IrFunc *fn, IrRef value, bool is_signed)
{
    return ir_bits(ir_type_of(fn, value)) < 32
               ? ir_cast(fn, is_signed ? IR_EXTSI : IR_EXTUI, IR_I32, value)
               : value;
}

static IrRef narrowed(IrFunc *fn, IrRef value, IrType type)
{
    return ir_bits(type) < 32 ? ir_cast(fn, IR_TRUNCI, type, value) : value;
}

static IrRef guard_binary(const Guarder *self, const IrOp *old, IrOp op)
{
    static const uint16_t as_in_wasm[IR_OP_COUNT] = {
        [IR_DIVSI] = IR_W_DIV_SI, [IR_DIVUI] = IR_W_DIV_UI, [IR_REMSI] = IR_W_REM_SI,
        [IR_REMUI] = IR_W_REM_UI, [IR_SHLI] = IR_W_SHL,     [IR_SHRSI] = IR_W_SHR_S,
        [IR_SHRUI] = IR_W_SHR_U};
    IrFunc *fn = self->fn;
    bool is_signed =
        op.code == IR_DIVSI || op.code == IR_REMSI || op.code == IR_SHRSI || op.code == IR_IPOWI;
    SignedRange right = range_of_old(self, old->b);
    bool is_safe = op.code == IR_IPOWI ||
                   (ir_effects(&op) & FX_SHIFT ? is_within(right, 0, ir_bits(op.type) - 1)
                                               : right.low > 0 && op.type != IR_I1);
    IrType type = op.type;
    op.a = widened(fn, op.a, is_signed);
    op.b = widened(fn, op.b, is_signed);
    op.type = ir_type_of(fn, op.a);
    if (is_safe)
        return narrowed(fn, ir_fold(fn, op), type);
    op.code = as_in_wasm[op.code];
    return narrowed(fn, raise_numeric(fn, op), type);
}

static IrRef guard_count(IrFunc *fn, IrOp op)
{
    unsigned bits = ir_bits(op.type);
    IrRef value = widened(fn, op.a, false);
    if (op.code == IR_CTTZ && bits < 32)
        value = ir_binary_number(fn, IR_ORI, value, 1u << bits);
    value = ir_fold(fn, (IrOp){op.code, ir_type_of(fn, value), .a = value});
    if (op.code == IR_CTLZ && bits < 32)
        value = ir_binary_number(fn, IR_SUBI, value, 32 - bits);
    return narrowed(fn, value, op.type);
}

/* 0 if the op is to be copied, after any checks. */
static IrRef guard_op(const Guarder *self, IrRef ref, const IrOp *old)
{
    IrFunc *fn = self->fn;
    const IrRewrite *rewrite = &self->rewrite;
    const IrRef *operands = ir_effects(old) & FX_KERNEL ? ir_operands(self->old, old).at : NULL;
    bool stores = old->code == IR_M_STORE;

    switch (old->code) {
    case IR_M_LOAD:
    case IR_M_STORE:
        for (uint32_t i = 0; i < ir_shape_of(self->old, operands[stores])->rank; i++)
            require_below(self, operands[1 + stores + i],
                          ir_shape_of(self->old, operands[stores])->sizes[i]);
        return 0;
    case IR_C_ARRAY_AT:
        require_below(self, old->b,
                      ir_element_count(ir_shape_of(self->old, old->a)) -
                          ir_element_count(ir_shape_of(self->old, ref)) + 1);
        return 0;
    case IR_FOR:
        if (range_of_old(self, operands[2]).low <= 0)
            ir_trap_if(fn, ir_compare_number(fn, IR_SLE, ir_mapped(rewrite, operands[2]), 0),
                       IR_TRAP_ASSERTION);
        return 0;
    case IR_ASSERT:
        ir_trap_if(fn, ir_binary_number(fn, IR_XORI, ir_mapped(rewrite, operands[0]), 1),
                   IR_TRAP_ASSERTION);
        return ir_index(fn, 0);
    case IR_CMPI:
        return ir_decided_comparison(self->ranges, self->old, old);
    case IR_SELECT:
        return ir_fold(fn, ir_mapped_op(rewrite, ref));
    case IR_DIVSI:
    case IR_DIVUI:
    case IR_REMSI:
    case IR_REMUI:
    case IR_SHLI:
    case IR_SHRSI:
    case IR_SHRUI:
    case IR_IPOWI:
        return guard_binary(self, old, ir_mapped_op(rewrite, ref));
    case IR_CTLZ:
    case IR_CTTZ:
    case IR_CTPOP:
        return guard_count(fn, ir_mapped_op(rewrite, ref));
    case IR_FPOWI: {
        IrRef power = ir_mapped(rewrite, old->b);
        power = ir_bits(ir_type_of(fn, power)) < 64 ? ir_cast(fn, IR_EXTSI, IR_I64, power) : power;
        return ir_append(fn, IR_FPOWI, old->type, ir_mapped(rewrite, old->a), power, 0);
    }
    case IR_FPTOSI:
    case IR_FPTOUI:
        return narrowed(fn,
                        ir_append(fn, old->code == IR_FPTOSI ? IR_SATURATE_S : IR_SATURATE_U,
                                  ir_bits(old->type) < 32 ? IR_I32 : old->type,
                                  ir_mapped(rewrite, old->a), 0, 0),
                        old->type);
    default:
        return 0;
    }
}

void guard_ops(IrFunc *fn)
{
    Guarder self = {fn, .ranges = ir_ranges_of_all_widths(fn)};
    self.rewrite = ir_rewrite(fn, fn->stage);
    self.old = self.rewrite.from;
    IR_EACH_OP (ref, self.old) {
        IrRef value = guard_op(&self, ref, ir_op(self.old, ref));
        if (value)
            self.rewrite.map[ref] = value;
        else
            ir_copy(&self.rewrite, ref);
    }
    finish_rewrite(fn);
}
