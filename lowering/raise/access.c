/* A load or a store becomes a check and an access. One of a secondary memory goes through the
 * runtime, which checks it. */
#include "lowering/raise/raise.h"

#include "ir/access.h"
#include "ir/fold.h"

typedef struct {
    IrType stored; /* IR_NONE: the type of the value */
    IrCode cast;
} AccessRule;

static const AccessRule access_rules[IR_OP_COUNT] = {
    [IR_W_LOAD8_S] = {IR_I8, IR_EXTSI},   [IR_W_LOAD8_U] = {IR_I8, IR_EXTUI},
    [IR_W_LOAD16_S] = {IR_I16, IR_EXTSI}, [IR_W_LOAD16_U] = {IR_I16, IR_EXTUI},
    [IR_W_LOAD32_S] = {IR_I32, IR_EXTSI}, [IR_W_LOAD32_U] = {IR_I32, IR_EXTUI},
    [IR_W_STORE8] = {IR_I8, IR_TRUNCI},   [IR_W_STORE16] = {IR_I16, IR_TRUNCI},
    [IR_W_STORE32] = {IR_I32, IR_TRUNCI},
};

/* Converts between a scalar and the i64 in which the runtime moves it. */
static IrRef recast(IrFunc *fn, IrRef value, IrType to)
{
    IrType from = ir_type_of(fn, value);
    if (from == to)
        return value;
    if (ir_bits(from) == ir_bits(to))
        return ir_append(fn, IR_BITCAST, to, value, 0, 0);
    if (from == IR_F32)
        value = ir_append(fn, IR_BITCAST, IR_I32, value, 0, 0);
    value =
        ir_append(fn, to == IR_I64 ? IR_EXTUI : IR_TRUNCI, to == IR_F32 ? IR_I32 : to, value, 0, 0);
    return to == IR_F32 ? ir_append(fn, IR_BITCAST, to, value, 0, 0) : value;
}

static IrRef access_secondary(IrFunc *fn, IrAccess access)
{
    IrType carrier = ir_is_vector(access.type) ? access.type : IR_I64;
    const IrRef operands[] = {access.memory, access.pointer, ir_i32(fn, access.offset),
                              ir_i32(fn, ir_width(access)),
                              access.stored ? recast(fn, access.stored, carrier) : 0};
    if (access.stored)
        return ir_append_operands(fn, IR_SECONDARY_STORE, IR_NONE, operands, 5);
    return recast(fn, ir_append_operands(fn, IR_SECONDARY_LOAD, carrier, operands, 4), access.type);
}

/* For an access that never fits: traps at its address, as far as 32 bits can hold that. */
static void trap_at_address(IrFunc *fn, IrAccess access)
{
    IrRef sum = ir_binary_number(fn, IR_ADDI, access.pointer, access.offset);
    IrRef wraps = ir_compare_number(fn, IR_ULT, sum, access.offset);
    access.pointer = ir_select(fn, wraps, ir_i32(fn, UINT32_MAX), sum);
    access.offset = 0;
    access.stored = 0;
    if (ir_op(fn, access.memory)->symbol == fn->module->memory)
        ir_build_check(fn, access.memory, access.pointer, ir_width(access));
    else
        access_secondary(fn, access);
}

IrRef raise_access(IrFunc *fn, IrOp op)
{
    const AccessRule *rule = &access_rules[op.code];
    const IrRef *operands = ir_list(fn, op.address.operands).at;
    IrRef stored = op.type ? 0 : operands[2];
    IrType whole = stored ? ir_type_of(fn, stored) : op.type;
    IrAccess access = {rule->stored ? rule->stored : whole,
                       operands[0],
                       operands[1],
                       .stored = stored,
                       op.address.offset,
                       .alignment = 1,
                       ir_capped_alignment(op.address.hint)};
    uint64_t reach = (uint64_t)access.offset + ir_width(access);

    if (reach > ir_memory_most(ir_symbol_at(fn, access.memory))) {
        if (fn->module->settings.trap_addresses)
            trap_at_address(fn, access);
        ir_append(fn, IR_TRAP_IF, IR_NONE, ir_bool(fn, true), IR_TRAP_OUT_OF_BOUNDS, 0);
        return op.type ? ir_zero(fn->module, whole) : 0;
    }
    if (stored && rule->cast)
        access.stored = ir_append(fn, rule->cast, access.type, stored, 0, 0);
    if (ir_op(fn, access.memory)->symbol == fn->module->memory)
        access.guard = ir_build_check(fn, access.memory, access.pointer, (uint32_t)reach);
    IrRef value = access.guard ? ir_build_access(fn, access) : access_secondary(fn, access);
    return op.type && rule->cast ? ir_append(fn, rule->cast, op.type, value, 0, 0) : value;
}
