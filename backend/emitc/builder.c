/* The builders that every part of convert-to-emitc uses. */
#include "backend/emitc/converter.h"

IrRef emitc_cast(const Converter *self, IrType type, IrRef value)
{
    IrOp op = *ir_op(self->fn, value);
    if (op.type == type)
        return value;
    if (op.code == IR_CONST && ir_is_integer(op.type) && ir_is_integer(type)) {
        bool is_signed = op.type != IR_I1 && !ir_is_unsigned(op.type);
        return ir_number(self->fn->module, type,
                         is_signed ? (uint64_t)ir_signed(op.type, ir_bits_of(&op))
                                   : ir_bits_of(&op));
    }
    /* A cast that kept every bit is undone. */
    if (op.code == IR_C_CAST && ir_type_of(self->fn, op.operand) == type && ir_is_integer(type) &&
        ir_is_integer(op.type) && ir_bits(op.type) >= ir_bits(type) && type != IR_I1)
        return op.operand;
    return ir_append(self->fn, IR_C_CAST, type, value, 0, 0);
}

IrRef emitc_call(const Converter *self, const char *name, IrType type, unsigned effects,
                 const IrRef *args, uint32_t count)
{
    return ir_append(self->fn, IR_C_CALL_OPAQUE, type, ir_add_list(self->fn, args, count),
                     ir_intern_string(self->fn->module, name), effects);
}
