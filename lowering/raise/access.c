/* A load or a store becomes a check and an access. One of a secondary memory goes through the
 * runtime, which checks it. */
#include "lowering/raise/access.h"

#include "ir/access.h"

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

static IrRef access_secondary(IrFunc *fn, IrRef memory, IrRef pointer, uint32_t offset, IrType type,
                              IrRef stored)
{
    IrType carrier = ir_is_vector(type) ? type : IR_I64;
    const IrRef operands[] = {memory, pointer, ir_number(fn->module, IR_I32, offset),
                              ir_number(fn->module, IR_I32, ir_bits(type) / 8),
                              stored ? recast(fn, stored, carrier) : 0};
    if (stored)
        return ir_append_operands(fn, IR_SECONDARY_STORE, IR_NONE, operands,
                                  G_N_ELEMENTS(operands));
    return recast(
        fn,
        ir_append_operands(fn, IR_SECONDARY_LOAD, carrier, operands, G_N_ELEMENTS(operands) - 1),
        type);
}

static IrRef access_primary(IrFunc *fn, IrRef memory, IrRef pointer, const IrOp *op, IrType type,
                            IrRef stored)
{
    IrRef guard = ir_build_check(fn, memory, pointer, op->address.offset + ir_bits(type) / 8);
    return ir_build_access(fn, (IrAccess){type, memory, pointer, guard, stored, op->address.offset,
                                          .alignment = 1, ir_capped_alignment(op->address.hint)});
}

bool is_secondary_memory(const IrFunc *fn, IrRef memory)
{
    return ir_op(fn, memory)->symbol != fn->module->memory;
}

IrRef raise_access(IrFunc *fn, const IrOp *op, IrRef memory, IrRef pointer, IrRef stored)
{
    const AccessRule *rule = &access_rules[op->code];
    IrType whole = stored ? ir_type_of(fn, stored) : ir_type_at(fn->stage, op->type);
    IrType type = rule->stored ? rule->stored : whole;
    uint64_t reach = (uint64_t)op->address.offset + ir_bits(type) / 8;

    if (reach > ir_memory_most(ir_symbol_at(fn, memory))) {
        ir_append(fn, IR_TRAP_IF, IR_NONE, ir_number(fn->module, IR_I1, 1), IR_TRAP_OUT_OF_BOUNDS,
                  0);
        return op->type ? ir_zero(fn->module, whole) : 0;
    }
    if (stored && rule->cast)
        stored = ir_append(fn, rule->cast, type, stored, 0, 0);
    IrRef access = is_secondary_memory(fn, memory)
                       ? access_secondary(fn, memory, pointer, op->address.offset, type, stored)
                       : access_primary(fn, memory, pointer, op, type, stored);
    return op->type && rule->cast ? ir_append(fn, rule->cast, op->type, access, 0, 0) : access;
}
