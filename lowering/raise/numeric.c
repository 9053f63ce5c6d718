/* Wasm's numeric ops in arith and math, with every trap spelled out and nothing left undefined. */
#include "lowering/raise/numeric.h"

#include "ir/fold.h"

typedef struct Rule Rule;
struct Rule {
    IrRef (*raise)(IrFunc *fn, IrOp op, const Rule *rule);
    IrCode integer, floating; /* by the type of the first operand */
    uint32_t predicate;       /* IrPredicate or IrRelation; eq and ne are the same in both */
};

G_STATIC_ASSERT((int)IR_EQ == IR_C_EQ && (int)IR_NE == IR_C_NE);

static IrRef plain(IrFunc *fn, IrOp op, const Rule *rule)
{
    IrCode code = ir_is_float(ir_type_of(fn, op.lhs)) ? rule->floating : rule->integer;
    return ir_append(fn, code, op.type, op.lhs, op.rhs, 0);
}

static IrRef compare(IrFunc *fn, IrOp op, const Rule *rule)
{
    IrType type = ir_type_of(fn, op.lhs);
    IrRef holds = op.code == IR_W_EQZ ? ir_compare_number(fn, IR_EQ, op.lhs, 0)
                                      : ir_append(fn, ir_is_float(type) ? IR_CMPF : IR_CMPI, IR_I1,
                                                  op.lhs, op.rhs, rule->predicate);
    return ir_cast(fn, IR_EXTUI, IR_I32, holds);
}

static IrRef shift(IrFunc *fn, IrOp op, const Rule *rule)
{
    return ir_masked_shift(fn, rule->integer, op.lhs, op.rhs);
}

static IrRef rotate(IrFunc *fn, IrOp op, const Rule *rule)
{
    IrRef shifted = shift(fn, op, rule);
    IrRef rest = ir_binary(fn, IR_SUBI, ir_zero(fn->module, op.type), op.rhs);
    IrRef wrapped =
        ir_masked_shift(fn, rule->integer == IR_SHLI ? IR_SHRUI : IR_SHLI, op.lhs, rest);
    return ir_append(fn, IR_ORI, op.type, shifted, wrapped, 0);
}

static IrRef divide(IrFunc *fn, IrOp op, const Rule *rule)
{
    return ir_checked_division(fn, rule->integer, op.lhs, op.rhs);
}

static IrRef extend(IrFunc *fn, IrOp op, const Rule *rule)
{
    uint32_t bits = op.slot[1];
    IrType narrow = bits == 8 ? IR_I8 : bits == 16 ? IR_I16 : IR_I32;
    return ir_append(fn, rule->integer, op.type, ir_append(fn, IR_TRUNCI, narrow, op.operand, 0, 0),
                     0, 0);
}

static IrRef compare_float(IrFunc *fn, IrRelation relation, IrRef value, double bound)
{
    IrRef number = ir_float(fn->module, ir_type_of(fn, value), bound);
    return ir_append(fn, IR_CMPF, IR_I1, value, number, relation);
}

static IrRef to_integer(IrFunc *fn, IrOp op, const Rule *rule)
{
    bool is_signed = rule->floating == IR_FPTOSI;
    double half_range = (double)ir_sign_bit(op.type);
    double least = is_signed ? -half_range : 0;
    /* A value above least - 1 truncates into range. If the float type cannot hold least - 1, it has
     * no value between that and `least` either. */
    bool holds_one_less = !is_signed || (ir_type_of(fn, op.operand) == IR_F64 && op.type == IR_I32);

    ir_trap_if(fn, ir_append(fn, IR_CMPF, IR_I1, op.operand, op.operand, IR_C_NE),
               IR_TRAP_INVALID_CONVERSION);
    IrRef too_low = holds_one_less ? compare_float(fn, IR_C_LE, op.operand, least - 1)
                                   : compare_float(fn, IR_C_LT, op.operand, least);
    IrRef too_high = compare_float(fn, IR_C_GE, op.operand, least + 2 * half_range);
    ir_trap_if(fn, ir_binary(fn, IR_ORI, too_low, too_high), IR_TRAP_OVERFLOW);
    return plain(fn, op, rule);
}

static const Rule rules[IR_OP_COUNT] = {
    [IR_W_ADD] = {plain, IR_ADDI, IR_ADDF},
    [IR_W_SUB] = {plain, IR_SUBI, IR_SUBF},
    [IR_W_MUL] = {plain, IR_MULI, IR_MULF},
    [IR_W_DIV] = {plain, .floating = IR_DIVF},
    [IR_W_DIV_SI] = {divide, IR_DIVSI},
    [IR_W_DIV_UI] = {divide, IR_DIVUI},
    [IR_W_REM_SI] = {divide, IR_REMSI},
    [IR_W_REM_UI] = {divide, IR_REMUI},
    [IR_W_AND] = {plain, IR_ANDI},
    [IR_W_OR] = {plain, IR_ORI},
    [IR_W_XOR] = {plain, IR_XORI},
    [IR_W_SHL] = {shift, IR_SHLI},
    [IR_W_SHR_S] = {shift, IR_SHRSI},
    [IR_W_SHR_U] = {shift, IR_SHRUI},
    [IR_W_ROTL] = {rotate, IR_SHLI},
    [IR_W_ROTR] = {rotate, IR_SHRUI},
    [IR_W_MIN] = {plain, .floating = IR_MINIMUMF},
    [IR_W_MAX] = {plain, .floating = IR_MAXIMUMF},
    [IR_W_COPYSIGN] = {plain, .floating = IR_COPYSIGN},
    [IR_W_EQZ] = {compare, .predicate = IR_EQ},
    [IR_W_EQ] = {compare, .predicate = IR_EQ},
    [IR_W_NE] = {compare, .predicate = IR_NE},
    [IR_W_LT_SI] = {compare, .predicate = IR_SLT},
    [IR_W_LT_UI] = {compare, .predicate = IR_ULT},
    [IR_W_LE_SI] = {compare, .predicate = IR_SLE},
    [IR_W_LE_UI] = {compare, .predicate = IR_ULE},
    [IR_W_GT_SI] = {compare, .predicate = IR_SGT},
    [IR_W_GT_UI] = {compare, .predicate = IR_UGT},
    [IR_W_GE_SI] = {compare, .predicate = IR_SGE},
    [IR_W_GE_UI] = {compare, .predicate = IR_UGE},
    [IR_W_LT] = {compare, .predicate = IR_C_LT},
    [IR_W_LE] = {compare, .predicate = IR_C_LE},
    [IR_W_GT] = {compare, .predicate = IR_C_GT},
    [IR_W_GE] = {compare, .predicate = IR_C_GE},
    [IR_W_CLZ] = {plain, IR_CTLZ},
    [IR_W_CTZ] = {plain, IR_CTTZ},
    [IR_W_POPCNT] = {plain, IR_CTPOP},
    [IR_W_ABS] = {plain, .floating = IR_ABSF},
    [IR_W_NEG] = {plain, .floating = IR_NEGF},
    [IR_W_CEIL] = {plain, .floating = IR_CEIL},
    [IR_W_FLOOR] = {plain, .floating = IR_FLOOR},
    [IR_W_TRUNC] = {plain, .floating = IR_TRUNC},
    [IR_W_NEAREST] = {plain, .floating = IR_ROUNDEVEN},
    [IR_W_SQRT] = {plain, .floating = IR_SQRT},
    [IR_W_WRAP] = {plain, IR_TRUNCI},
    [IR_W_EXTEND_I32_S] = {plain, IR_EXTSI},
    [IR_W_EXTEND_I32_U] = {plain, IR_EXTUI},
    [IR_W_EXTEND] = {extend, IR_EXTSI},
    [IR_W_CONVERT_S] = {plain, IR_SITOFP},
    [IR_W_CONVERT_U] = {plain, IR_UITOFP},
    [IR_W_TRUNC_S] = {to_integer, .floating = IR_FPTOSI},
    [IR_W_TRUNC_U] = {to_integer, .floating = IR_FPTOUI},
    [IR_W_PROMOTE] = {plain, .floating = IR_EXTF},
    [IR_W_DEMOTE] = {plain, .floating = IR_TRUNCF},
    [IR_W_REINTERPRET] = {plain, IR_BITCAST, IR_BITCAST},
};

IrRef raise_numeric(IrFunc *fn, IrOp op)
{
    const Rule *rule = &rules[op.code];
    return rule->raise ? rule->raise(fn, op, rule) : 0;
}
