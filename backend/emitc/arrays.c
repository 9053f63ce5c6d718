/* A kernel's arrays. Their elements, like its parameters and results, have the types that the host
 * sees, and are converted as they are read and written. */
#include "backend/emitc/converter.h"
#include "ir/access.h"
#include "ir/kernel/kernel.h"

IrRef emitc_held(const Converter *self, IrRef value)
{
    IrType type = ir_type_of(self->fn, value);
    if (type == IR_I1)
        return ir_append(self->fn, IR_C_CMP, IR_I1, value, ir_zero(self->fn->module, IR_I1),
                         IR_C_NE);
    return emitc_cast(self, ir_type_at(IR_STAGE_EMITC, type), value);
}

IrRef emitc_passed(const Converter *self, IrRef old, IrType declared)
{
    IrType type = ir_symbol_type_at(self->fn->module, IR_STAGE_EMITC, declared);
    return emitc_cast(self, type, emitc_value(self, old));
}

static IrRef subscript(const Converter *self, const IrOp *access)
{
    const IrShape *shape = ir_shape_of(self->old, ir_memref_of(access));
    IrRef operands[1 + IR_MAX_RANK] = {emitc_value(self, ir_memref_of(access))};
    for (uint32_t i = 0; i < shape->rank; i++)
        operands[1 + i] = emitc_value(self, ir_listed_operands(self->old, access).at[i]);
    return ir_append_operands(self->fn, IR_C_SUBSCRIPT, shape->element | IR_LVALUE, operands,
                              1 + shape->rank);
}

IrRef convert_array_op(const Converter *self, const IrOp *op)
{
    IrFunc *fn = self->fn;
    const IrRef *operands =
        ir_ops[op->code].arity ? op->slot : ir_listed_operands(self->old, op).at;
    switch (op->code) {
    case IR_M_ALLOCA:
        return ir_append(fn, IR_C_VARIABLE, op->type, 0, 0, 0);
    case IR_LOAD:
        return emitc_held(self, ir_append(fn, IR_C_LOAD, op->type, subscript(self, op), 0, 0));
    case IR_STORE: {
        IrType element = ir_shape_of(self->old, op->store.memref)->element;
        IrRef value = emitc_passed(self, op->store.value, element);
        return ir_append(fn, IR_C_ASSIGN, IR_NONE, value, subscript(self, op), 0);
    }
    case IR_M_COPY: {
        const IrRef args[] = {
            emitc_value(self, operands[1]), emitc_value(self, operands[0]),
            emitc_u32(self, (uint32_t)ir_byte_count(ir_shape_of(self->old, operands[0])))};
        return emitc_call(self, "memmove", IR_NONE, FX_READS | FX_WRITES, args, 3);
    }
    case IR_UNREALIZED_CAST:
        return emitc_cast(self, ir_type_at(IR_STAGE_EMITC, op->type),
                          emitc_value(self, operands[0]));
    default:
        if (op->code == IR_M_VIEW)
            emitc_call(self, "reuse", IR_NONE, FX_WRITES, NULL, 0);
        return ir_append(fn, IR_C_ARRAY_AT, op->type, emitc_value(self, operands[0]),
                         emitc_cast(self, IR_U32, emitc_value(self, operands[1])), 0);
    }
}
