/* An index has 64 bits on every target, so a kernel gives the same results on all. One whose
 * range fits is worked out in 32, and widened only for a user that needs that. */
#include "ir/analysis/signed_ranges.h"
#include "lowering/kernel/building.h"
#include "lowering/kernel/kernel_passes.h"

typedef struct {
    IrFunc *fn;
    const IrFunc *old;
    IrRewrite rewrite;
    const RangeWalk *ranges;
} Narrower;

static SignedRange range_of_old(const Narrower *self, IrRef old)
{
    return ir_signed_range(self->ranges, self->old, old);
}

static bool fits(const Narrower *self, IrRef old, int64_t least)
{
    return is_within(range_of_old(self, old), least, INT32_MAX);
}

static IrRef low_half(const Narrower *self, IrRef old)
{
    return ir_cast(self->fn, IR_TRUNCI, IR_I32, ir_mapped(&self->rewrite, old));
}

static IrRef widen(const Narrower *self, IrRef value)
{
    return ir_cast(self->fn, IR_EXTSI, IR_INDEX, value);
}

static bool operands_allow(const Narrower *self, const IrOp *op)
{
    bool is_shift = ir_effects(op) & FX_SHIFT;
    bool is_unsigned = op->code == IR_DIVUI || op->code == IR_REMUI || op->code == IR_SHRUI;
    bool divides = ir_effects(op) & FX_GUARDED;
    SignedRange right = range_of_old(self, op->b);
    if (is_shift ? !is_within(right, 0, 31) : divides && !is_within(right, 1, INT32_MAX))
        return false;
    /* The low bits of any other depend on the low bits alone. */
    return !(divides || (is_shift && op->code != IR_SHLI)) ||
           fits(self, op->a, is_unsigned ? 0 : INT32_MIN);
}

static IrRef narrow_cast(const Narrower *self, const IrOp *op)
{
    IrRef value = ir_mapped(&self->rewrite, op->a);
    unsigned from = ir_bits(ir_type_of(self->fn, value));
    if (from == ir_bits(op->type))
        return 0;
    IrCode widens = op->code == IR_INDEX_CAST ? IR_EXTSI : IR_EXTUI;
    return ir_cast(self->fn, from > ir_bits(op->type) ? IR_TRUNCI : widens, op->type, value);
}

/* 0 if the op stays as it is. */
static IrRef narrow_value(const Narrower *self, IrRef ref, const IrOp *op)
{
    IrFunc *fn = self->fn;
    if (op->code == IR_INDEX_CAST || op->code == IR_INDEX_CASTUI)
        return narrow_cast(self, op);
    if (op->code == IR_C_ARRAY_AT)
        return ir_append(fn, op->code, op->type, ir_mapped(&self->rewrite, op->a),
                         low_half(self, op->b), 0);
    bool compares = op->code == IR_CMPI && ir_type_of(self->old, op->a) == IR_INDEX &&
                    fits(self, op->a, INT32_MIN) && fits(self, op->b, INT32_MIN);
    bool selects = op->code == IR_SELECT;
    bool computes = op->type == IR_INDEX && fits(self, ref, INT32_MIN) &&
                    (selects || (ir_effects(op) & FX_BINARY && operands_allow(self, op)));
    if (!compares && !computes)
        return 0;
    IrOp narrow = ir_mapped_op(&self->rewrite, ref);
    for (uint32_t i = selects; i < ir_ops[op->code].arity; i++)
        narrow.slot[i] = low_half(self, op->slot[i]);
    narrow.type = compares ? IR_I1 : IR_I32;
    return compares ? ir_fold(fn, narrow) : widen(self, ir_fold(fn, narrow));
}

/* An index that is in bounds fits. */
static void narrow_access(const Narrower *self, IrRef ref, const IrOp *op)
{
    IrRef *operands = ir_mapped_operands(&self->rewrite, ref);
    IrList old = ir_operands(self->old, op);
    for (uint32_t i = op->code == IR_M_STORE ? 2 : 1; i < old.count; i++)
        operands[i] = low_half(self, old.at[i]);
    self->rewrite.map[ref] = ir_append(self->fn, op->code, op->type,
                                       ir_add_list(self->fn, operands, old.count), op->b, 0);
}

/* Gives the last op that it has dealt with. */
static IrRef narrow_loop(const Narrower *self, IrRef ref, const IrOp *op)
{
    IrList old = ir_operands(self->old, op);
    SignedRange counter = range_of_old(self, ref + 2);
    int64_t step = MAX(range_of_old(self, old.at[2]).high, 0);
    if (ir_type_of(self->old, ref + 2) != IR_INDEX || !fits(self, old.at[0], INT32_MIN) ||
        !fits(self, old.at[1], INT32_MIN) || !fits(self, old.at[2], INT32_MIN) ||
        !is_within(counter, INT32_MIN, INT32_MAX - step)) {
        ir_copy(&self->rewrite, ref);
        return ref;
    }
    IrRef *operands = ir_mapped_operands(&self->rewrite, ref);
    IrBounds bounds = {low_half(self, old.at[0]), 0, 0};
    bounds.to = low_half(self, old.at[1]);
    bounds.step = low_half(self, old.at[2]);
    IrRef first = ir_open_for(self->fn, bounds, operands + 3, old.count - 3);
    /* Without a sign where there is none, since the C then needs no casts. */
    vec_last(&self->fn->module->details)->number =
        ir_detail(self->old, op)->number || (fits(self, old.at[0], 0) && fits(self, old.at[1], 0));
    for (uint32_t i = 1; i < old.count - 2; i++)
        self->rewrite.map[ref + 2 + i] = first + i;
    self->rewrite.map[ref + 2] = widen(self, first);
    return ref + old.count - 1;
}

void narrow_indices(IrFunc *fn)
{
    Narrower self = {fn, .ranges = ir_ranges_of_all_widths(fn)};
    self.rewrite = ir_rewrite(fn, fn->stage);
    self.old = self.rewrite.from;
    IR_EACH_OP (ref, self.old) {
        const IrOp *op = ir_op(self.old, ref);
        IrRef value = narrow_value(&self, ref, op);
        if (value)
            self.rewrite.map[ref] = value;
        else if (op->code == IR_M_LOAD || op->code == IR_M_STORE)
            narrow_access(&self, ref, op);
        else if (op->code == IR_FOR)
            ref = narrow_loop(&self, ref, op);
        else
            ir_copy(&self.rewrite, ref);
    }
    finish_rewrite(fn);
}
