/* narrow-indices: an index has 64 bits on every target, so that a kernel gives the same results on
 * all. One whose range fits is computed in 32 bits, and widened only for a user that needs that.
 *
 * Subscripts become i32, and index casts become the extensions and truncations that the folder
 * knows. Upstream allows neither, so text spells both with arith.index_cast.
 *
 * Needs: guards, since only a subscript that is in bounds is sure to fit.
 */
#include "ir/access.h"
#include "ir/analysis/ranges.h"
#include "ir/kernel/builder.h"
#include "ir/rewrite.h"
#include "lowering/kernel/kernel_passes.h"

typedef struct {
    IrRewrite rewrite;
    const RangeWalk *ranges;
} Narrower;

static SignedRange range_of_old(const Narrower *self, IrRef old)
{
    return ir_signed_range(self->ranges, self->rewrite.from, old);
}

static bool fits(const Narrower *self, IrRef old, int64_t least)
{
    return is_within(range_of_old(self, old), least, INT32_MAX);
}

static IrRef low_half(IrFunc *fn, IrRef value)
{
    return ir_type_of(fn, value) == IR_I32 ? value : ir_cast(fn, IR_TRUNCI, IR_I32, value);
}

/* Whether the low halves of a binary op's operands decide the low half of its result. */
static bool needs_only_low_halves(const Narrower *self, const IrOp *op)
{
    bool shifts = ir_effects(op) & FX_SHIFT, divides = ir_effects(op) & FX_GUARDED;
    bool is_unsigned = op->code == IR_DIVUI || op->code == IR_REMUI || op->code == IR_SHRUI;
    if (shifts ? !is_within(range_of_old(self, op->rhs), 0, 31)
               : divides && !fits(self, op->rhs, 1))
        return false;
    return !(divides || (shifts && op->code != IR_SHLI)) ||
           fits(self, op->lhs, is_unsigned ? 0 : INT32_MIN);
}

/* Returns what stands for an op on numbers, or 0 if it stays as it is. */
static IrRef narrow_value(const Narrower *self, IrOp op)
{
    IrFunc *fn = self->rewrite.to;
    const IrOp *old = self->rewrite.op;
    if (op.code == IR_INDEX_CAST || op.code == IR_INDEX_CASTUI) {
        unsigned from = ir_bits(ir_type_of(fn, op.operand)), to = ir_bits(op.type);
        IrCode code = from > to ? IR_TRUNCI : op.code == IR_INDEX_CAST ? IR_EXTSI : IR_EXTUI;
        return from == to ? 0 : ir_cast(fn, code, op.type, op.operand);
    }
    if (op.code == IR_C_ARRAY_AT)
        return ir_append(fn, op.code, op.type, op.lhs, low_half(fn, op.rhs), 0);
    bool compares = op.code == IR_CMPI && ir_type_of(fn, op.lhs) == IR_INDEX &&
                    fits(self, old->lhs, INT32_MIN) && fits(self, old->rhs, INT32_MIN);
    bool selects = op.code == IR_SELECT;
    bool computes = op.type == IR_INDEX && fits(self, self->rewrite.ref, INT32_MIN) &&
                    (selects || (ir_effects(old) & FX_BINARY && needs_only_low_halves(self, old)));
    if (!compares && !computes)
        return 0;
    for (uint32_t i = selects; i < ir_ops[op.code].arity; i++)
        op.slot[i] = low_half(fn, op.slot[i]);
    op.type = compares ? IR_I1 : IR_I32;
    return compares ? ir_fold(fn, op) : ir_cast(fn, IR_EXTSI, IR_INDEX, ir_fold(fn, op));
}

static IrRef narrow_access(const IrRewrite *rewrite)
{
    IrFunc *fn = rewrite->to;
    IrElementAccess access =
        ir_element_access(rewrite->op->code, ir_mapped_operands(rewrite, rewrite->ref));
    for (uint32_t i = 0; i < ir_shape_of(fn, access.shaped)->rank; i++)
        access.indices[i] = low_half(fn, access.indices[i]);
    return ir_access_element(fn, access.stored, access.shaped, access.indices);
}

/* The counter must also fit after its last step. */
static bool can_narrow_loop(const Narrower *self, IrBounds bounds, IrRef counter)
{
    int64_t step = MAX(range_of_old(self, bounds.step).high, 0);
    return ir_type_of(self->rewrite.from, counter) == IR_INDEX &&
           fits(self, bounds.from, INT32_MIN) && fits(self, bounds.to, INT32_MIN) &&
           fits(self, bounds.step, INT32_MIN) &&
           is_within(range_of_old(self, counter), INT32_MIN, INT32_MAX - step);
}

static void narrow_loop(Narrower *self, IrBounds bounds)
{
    IrRewrite *rewrite = &self->rewrite;
    IrFunc *fn = rewrite->to;
    uint32_t count = ir_iter_args(rewrite->from, rewrite->ref).initial.count;
    IrRef *operands = ir_mapped_operands(rewrite, rewrite->ref);
    IrRef *carried = operands + IR_BOUND_COUNT;
    for (uint32_t i = 0; i < IR_BOUND_COUNT; i++)
        operands[i] = low_half(fn, operands[i]);
    /* The C needs no casts to compare without a sign, so do that wherever it means the same. */
    bool is_unsigned = ir_properties(fn, rewrite->op)->is_unsigned ||
                       (fits(self, bounds.from, 0) && fits(self, bounds.to, 0));
    ir_append_with(fn, IR_FOR, IR_NONE, operands, IR_BOUND_COUNT + count,
                   (IrProperties){.is_unsigned = is_unsigned});
    IrRef counter = ir_open_loop_body(fn, IR_I32, carried, count);
    rewrite->next = ir_body_arg(rewrite->ref, 0);
    rewrite->map[rewrite->next++] = ir_cast(fn, IR_EXTSI, IR_INDEX, counter);
    for (uint32_t i = 0; i < count; i++)
        rewrite->map[rewrite->next++] = carried[i];
}

void narrow_indices(IrFunc *fn)
{
    Narrower self = {.ranges = ir_ranges_of_all_widths(fn)};
    IrRewrite *rewrite = &self.rewrite;
    for (*rewrite = ir_rewrite(fn, fn->stage); ir_rewrite_next(rewrite);) {
        const IrOp *op = rewrite->op;
        IrRef ref = rewrite->ref;
        if (ir_storage_of(rewrite->from, op) == IR_IN_ARRAY)
            rewrite->map[ref] = narrow_access(rewrite);
        else if (op->code == IR_FOR &&
                 can_narrow_loop(&self, ir_bounds_of(rewrite->from, op), ir_body_arg(ref, 0)))
            narrow_loop(&self, ir_bounds_of(rewrite->from, op));
        else if (!ir_is_scalar_op(op) ||
                 !(rewrite->map[ref] = narrow_value(&self, ir_mapped_op(rewrite, ref))))
            ir_copy(rewrite, ref);
    }
    ir_erase_unused(fn);
}
