/* Keeps GCC's vectoriser from the shifts that it would turn into an upper product or a mean of
 * narrow lanes. It loses the sign of a lane that was loaded as unsigned and then extended, as each
 * of ours is. The barrier is no instruction, and is there only for GCC on a vector unit. */
#include "backend/emitc/converter.h"

/* What inlining, or keeping a local in a register, may show to be any op. */
static bool is_unknown(const IrFunc *fn, IrRef value)
{
    const IrOp *op = ir_op(fn, value);
    return op->code == IR_CALL || (op->code == IR_ARG && value < ir_label(fn, 1)) ||
           (op->code == IR_LOAD && ir_op(fn, op->a)->code != IR_VIEW);
}

static bool may_have_sign(const IrFunc *fn, IrRef value)
{
    return ir_op(fn, value)->code != IR_CONST && ir_op(fn, value)->code != IR_EXTUI;
}

/* x + y, or x + y + 1. */
static bool may_be_signed_sum(const IrFunc *fn, IrRef value)
{
    const IrOp *op = ir_op(fn, value);
    if (op->code == IR_ADDI && ir_is_constant(op->b) && ir_op(fn, op->a)->code == IR_ADDI)
        op = ir_op(fn, op->a);
    return is_unknown(fn, value) ||
           (op->code == IR_ADDI && (may_have_sign(fn, op->a) || may_have_sign(fn, op->b)));
}

static bool may_be_mistaken(const IrFunc *fn, const IrOp *shift)
{
    bool is_product = ir_op(fn, shift->a)->code == IR_MULI;
    bool may_be_product = is_product || is_unknown(fn, shift->a);
    if (!ir_is_constant(shift->b))
        return is_product || may_be_signed_sum(fn, shift->a);
    uint64_t count = ir_number_of(fn, shift->b);
    if (count == 1)
        return may_be_signed_sum(fn, shift->a);
    /* A byte swap shifts so, and must stay recognisable. */
    if (count == 8 && shift->code == IR_SHRUI)
        return is_product;
    /* A lane's width, or up to two bits less for the forms that scale and round. */
    for (uint64_t lane = 8; lane < ir_bits(shift->type); lane *= 2)
        if (count <= lane && count + 2 >= lane)
            return may_be_product;
    return false;
}

IrRef keep_scalar(const Converter *self, const IrOp *shift, IrRef result)
{
    if (ir_bits(shift->type) < 32 || !may_be_mistaken(self->old, shift))
        return result;
    return emitc_call(self, ir_bits(shift->type) == 64 ? "scalar64" : "scalar32",
                      ir_type_of(self->fn, result), FX_NONE, &result, 1);
}
