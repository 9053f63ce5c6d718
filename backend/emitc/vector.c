/* A vector op is a call of the runtime, which names it after its instruction. C has one type for
 * every shape, so casts between them vanish. */
#include "backend/emitc/converter.h"
#include "ir/simd.h"

static IrRef call_instruction(const Converter *self, int row, IrType type, const IrRef *args,
                              uint32_t count)
{
    g_autofree char *name = g_strdelimit(g_strconcat("laksa_", ir_simd_names[row], NULL), ".", '_');
    return emitc_call(self, name, ir_type_at(IR_STAGE_EMITC, type), FX_NONE, args, count);
}

IrRef convert_vector_constant(const Converter *self, const IrOp *constant)
{
    IrType lane = ir_type_at(IR_STAGE_EMITC, ir_lane_type(constant->type));
    IrRef value = ir_number(self->fn->module, lane, ir_bits_of(constant));
    return call_instruction(self, ir_simd_with(IR_V_SPLAT, constant->type), constant->type, &value,
                            1);
}

IrRef convert_vector(const Converter *self, const IrOp *op)
{
    if (op->code == IR_V_BITCAST)
        return emitc_value(self, op->operand);
    IrRef args[2 + IR_SHUFFLE_LANES];
    uint32_t count = 0;
    IR_EACH_OPERAND (i, self->old, op)
        args[count++] = emitc_value(self, op->slot[i]);
    if (op->code == IR_V_EXTRACT || op->code == IR_V_INSERT)
        args[count++] = emitc_u32(self, op->slot[ir_ops[op->code].arity]);
    for (uint32_t i = 0; op->code == IR_V_SHUFFLE && i < IR_SHUFFLE_LANES; i++)
        args[count++] = emitc_u32(self, ir_lane_at(self->fn->module, op->slot[2], i));
    return call_instruction(self, ir_simd_of(self->old, op), op->type, args, count);
}
