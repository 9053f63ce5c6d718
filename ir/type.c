#include "ir/type.h"

#include "support/put.h"

const IrScalarInfo ir_scalars[IR_SCALAR_COUNT] = {
#define X(id, text, bits, letter, c) {text, bits, letter, c},
    IR_SCALARS(X)
#undef X
};

const IrWrapperInfo ir_wrappers[4] = {
    {IR_LOCAL, "!wasmssa<local ref to "},
    {IR_MEMREF, "memref<"},
    {IR_LVALUE, "!emitc.lvalue<"},
    {IR_POINTER, "!emitc.ptr<"},
};

IrType ir_lane_type(IrType type)
{
    static const IrType lanes[] = {IR_I8, IR_I16, IR_I32, IR_I64, IR_F32, IR_F64};
    return ir_has_lanes(type) ? lanes[type - IR_I8X16] : type;
}

char ir_letter_of(IrType type)
{
    char letter = ir_scalars[type == IR_INDEX ? IR_I64 : ir_scalar(type)].letter;
    return letter && !ir_wrapper(type) ? letter : '?';
}

IrType ir_type_at(IrStage stage, IrType type)
{
    if (stage == IR_STAGE_WASMSSA)
        return type;
    if (ir_is_vector(type))
        return stage >= IR_STAGE_EMITC ? IR_C_VECTOR : type == IR_I128 ? IR_I64X2 : type;
    if (stage < IR_STAGE_EMITC)
        return ir_is_reference(type) ? IR_PTR : type;
    if (ir_is_reference(type))
        return IR_C_REF;
    if (type == IR_BYTES || type == IR_HANDLE)
        return type == IR_BYTES ? IR_C_VIEW : IR_C_HANDLE;
    /* Unsigned, because C's signed arithmetic must not overflow. */
    if (type >= IR_I8 && type <= IR_INDEX)
        return type >= IR_I64 ? IR_U64 : IR_U32;
    return type;
}

void ir_put_type(GString *out, IrType type)
{
    for (size_t i = 0; i < G_N_ELEMENTS(ir_wrappers); i++)
        if (ir_wrappers[i].wrapper == ir_wrapper(type))
            put(out, ir_wrappers[i].opening);
    put(out, ir_scalars[ir_scalar(type)].text);
    if (ir_wrapper(type))
        put_char(out, '>');
}
