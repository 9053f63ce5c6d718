/* Wasm's numeric ops in arith, math and vector, with every trap spelled out and nothing undefined.
 */
#include "lowering/raise/raise.h"

#include "ir/fold.h"
#include "ir/simd.h"

typedef struct Rule Rule;
struct Rule {
    IrRef (*raise)(IrFunc *fn, const IrOp *op, const Rule *rule);
    /* An IrCode, or for a comparison an IrPredicate or an IrRelation. A second is for floats. */
    uint32_t codes[2];
};

/* One rule for equality serves integers and floats. */
G_STATIC_ASSERT((int)IR_EQ == IR_C_EQ && (int)IR_NE == IR_C_NE);

static IrRef plain(IrFunc *fn, const IrOp *op, const Rule *rule)
{
    IrCode code = rule->codes[rule->codes[1] && ir_is_float(op->type)];
    return ir_append(fn, code, op->type, op->lhs, op->rhs, 0);
}

static IrRef compare(IrFunc *fn, const IrOp *op, const Rule *rule)
{
    IrType type = ir_type_of(fn, op->lhs);
    IrRef holds = op->code == IR_W_EQZ ? ir_compare_number(fn, IR_EQ, op->lhs, 0)
                                       : ir_append(fn, ir_is_float(type) ? IR_CMPF : IR_CMPI, IR_I1,
                                                   op->lhs, op->rhs, rule->codes[0]);
    return ir_cast(fn, IR_EXTUI, IR_I32, holds);
}

static IrRef shift(IrFunc *fn, const IrOp *op, const Rule *rule)
{
    return ir_masked_shift(fn, rule->codes[0], op->lhs, op->rhs);
}

static IrRef rotate(IrFunc *fn, const IrOp *op, const Rule *rule)
{
    IrRef shifted = shift(fn, op, rule);
    IrRef rest = ir_binary(fn, IR_SUBI, ir_zero(fn->module, op->type), op->rhs);
    IrRef wrapped =
        ir_masked_shift(fn, rule->codes[0] == IR_SHLI ? IR_SHRUI : IR_SHLI, op->lhs, rest);
    return ir_append(fn, IR_ORI, op->type, shifted, wrapped, 0);
}

static IrRef divide(IrFunc *fn, const IrOp *op, const Rule *rule)
{
    return ir_checked_division(fn, rule->codes[0], op->lhs, op->rhs);
}

static IrRef extend(IrFunc *fn, const IrOp *op, const Rule *rule)
{
    uint32_t bits = op->slot[1];
    IrType narrow = bits == 8 ? IR_I8 : bits == 16 ? IR_I16 : IR_I32;
    return ir_append(fn, rule->codes[0], op->type,
                     ir_append(fn, IR_TRUNCI, narrow, op->operand, 0, 0), 0, 0);
}

static IrRef compare_float(IrFunc *fn, IrRelation relation, IrRef value, double bound)
{
    IrRef number = ir_float(fn->module, ir_type_of(fn, value), bound);
    return ir_append(fn, IR_CMPF, IR_I1, value, number, relation);
}

static IrRef to_integer(IrFunc *fn, const IrOp *op, const Rule *rule)
{
    bool is_signed = rule->codes[0] == IR_FPTOSI;
    double half_range = (double)ir_sign_bit(op->type);
    double least = is_signed ? -half_range : 0;
    /* A value above least - 1 truncates into range. If the float type cannot hold least - 1, it has
     * no value between that and `least` either. */
    bool holds_one_less =
        !is_signed || (ir_type_of(fn, op->operand) == IR_F64 && op->type == IR_I32);

    ir_trap_if(fn, ir_append(fn, IR_CMPF, IR_I1, op->operand, op->operand, IR_C_NE),
               IR_TRAP_INVALID_CONVERSION);
    IrRef too_low = holds_one_less ? compare_float(fn, IR_C_LE, op->operand, least - 1)
                                   : compare_float(fn, IR_C_LT, op->operand, least);
    IrRef too_high = compare_float(fn, IR_C_GE, op->operand, least + 2 * half_range);
    ir_trap_if(fn, ir_binary(fn, IR_ORI, too_low, too_high), IR_TRAP_OVERFLOW);
    return plain(fn, op, rule);
}

static const Rule rules[IR_OP_COUNT] = {
#define RULE(raise, ...) \
    {                    \
        raise,           \
        {                \
            __VA_ARGS__  \
        }                \
    }
#define X(id, text, syntax, types, effects, rule) [IR_##id] = rule,
    IR_NUMERIC_OPS(X)
#undef X
};

static IrRef cast_to(IrFunc *fn, IrType type, IrRef value)
{
    if (ir_type_of(fn, value) == type)
        return value;
    return ir_fold(fn,
                   (IrOp){ir_has_lanes(type) ? IR_V_BITCAST : IR_TRUNCI, type, .slot = {value}});
}

/* A v128 has no shape, so between ops it is a vector<2xi64>, and each op casts for itself. */
static IrRef raise_vector(IrFunc *fn, const IrOp *op)
{
    int row =
        op->code == IR_W_SIMD ? (int)op->simd.instruction : ir_simd_with(IR_V_SHUFFLE, IR_I8X16);
    const IrSimdInstruction *instruction = &ir_simd_instructions[row];
    const IrOpInfo *info = &ir_ops[instruction->code];
    uint32_t slots[4] = {0};
    slots[info->arity] = op->simd.lane; /* or a shuffle's lanes */
    IR_EACH_OPERAND (i, fn, op)
        slots[i] = cast_to(fn, ir_simd_type(instruction, info->types[i], fn->stage),
                           *ir_operand(fn, op, i));

    IrRef value = ir_append(fn, instruction->code, ir_simd_result(instruction, fn->stage), slots[0],
                            slots[1], slots[2]);
    return instruction->widening ? ir_cast(fn, instruction->widening, op->type, value)
                                 : cast_to(fn, op->type, value);
}

IrRef raise_numeric(IrFunc *fn, const IrOp *op)
{
    if (ir_effects(op) & FX_VECTOR)
        return raise_vector(fn, op);
    const Rule *rule = &rules[op->code];
    return rule->raise ? rule->raise(fn, op, rule) : ir_append_op(fn, *op);
}
