/* A v128 has no shape, so between ops it is a vector<2xi64>, and each op casts for itself. */
#include "lowering/raise/raise.h"

#include "ir/fold.h"
#include "ir/simd.h"

static IrRef cast_to(IrFunc *fn, IrType type, IrRef value)
{
    if (ir_type_of(fn, value) == type)
        return value;
    return ir_fold(fn,
                   (IrOp){ir_has_lanes(type) ? IR_V_BITCAST : IR_TRUNCI, type, .slot = {value}});
}

IrRef raise_vector(IrFunc *fn, IrOp op)
{
    int row =
        op.code == IR_W_SIMD ? (int)op.simd.instruction : ir_simd_with(IR_V_SHUFFLE, IR_I8X16);
    const IrSimdInstruction *instruction = &ir_simd_instructions[row];
    const IrOpInfo *info = &ir_ops[instruction->code];
    uint32_t slots[4] = {0};
    slots[info->arity] = op.simd.lane; /* or a shuffle's lanes */
    IR_EACH_OPERAND (i, fn, &op)
        slots[i] = cast_to(fn, ir_simd_type(instruction, info->types[i], fn->stage),
                           *ir_operand(fn, &op, i));

    IrRef value = ir_append(fn, instruction->code, ir_simd_result(instruction, fn->stage), slots[0],
                            slots[1], slots[2]);
    return instruction->widening ? ir_cast(fn, instruction->widening, op.type, value)
                                 : cast_to(fn, op.type, value);
}
