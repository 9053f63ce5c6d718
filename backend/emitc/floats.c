/* Keeps the C compiler from folding x * 1, x / 1, x - 0 and their like, which must quiet a
 * signalling NaN. It may find such a constant by inlining or unrolling, so an operand is hidden
 * from it wherever it could be one and the other could signal. A value is hidden once, where it
 * is defined, so that no copy of it is needed. */
#include "backend/emitc/converter.h"

/* The constant's bits without the sign. */
static uint64_t magnitude(const IrOp *number)
{
    return ir_bits_of(number) & ~ir_sign_bit(number->type);
}

static bool is_nan(const IrOp *number)
{
    return magnitude(number) > (number->type == IR_F32 ? 0x7f800000 : UINT64_C(0x7ff) << 52);
}

static bool may_signal(const IrOp *value)
{
    return value->code == IR_CONST ? is_nan(value) : !(ir_effects(value) & FX_NO_SNAN);
}

static bool must_hide(const IrFunc *fn, const IrOp *op, uint32_t index)
{
    const IrOp *value = ir_op(fn, op->slot[index]);
    /* MLIR promises nothing of signalling NaNs. */
    if (fn->module->is_kernel)
        return false;
    if (value->code == IR_CONST && is_nan(value))
        return true;
    if (!may_signal(ir_op(fn, op->slot[!index])) || (op->code == IR_DIVF && index == 0))
        return false;
    if (value->code != IR_CONST)
        return value->code != IR_MULF && value->code != IR_EXTF; /* the runtime hides these */
    uint64_t one = value->type == IR_F32 ? 0x3f800000 : UINT64_C(0x3ff) << 52;
    return magnitude(value) == (op->code == IR_MULF || op->code == IR_DIVF ? one : 0);
}

static IrRef hide(const Converter *self, IrRef value)
{
    IrType type = ir_type_of(self->fn, value);
    return emitc_call(self, type == IR_F32 ? "opaque32" : "opaque64", type, FX_NONE, &value, 1);
}

void find_floats_to_hide(Converter *self)
{
    IR_EACH_OP (ref, self->old) {
        const IrOp *op = ir_op(self->old, ref);
        bool folds = op->code == IR_ADDF || op->code == IR_SUBF || op->code == IR_MULF ||
                     op->code == IR_DIVF;
        for (uint32_t i = 0; folds && i < 2; i++)
            if (!ir_is_constant(op->slot[i]) && must_hide(self->old, op, i))
                self->hidden[op->slot[i]] = ref;
    }
}

void hide_float(Converter *self, IrRef old)
{
    self->hidden[old] = hide(self, emitc_value(self, old));
}

IrRef float_operand(const Converter *self, const IrOp *op, uint32_t index)
{
    IrRef old = op->slot[index];
    if (!ir_is_constant(old))
        return self->hidden[old] ? self->hidden[old] : emitc_value(self, old);
    return must_hide(self->old, op, index) ? hide(self, old) : old;
}
