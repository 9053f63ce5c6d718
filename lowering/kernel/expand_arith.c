/* arith-expand: rewrites the ops of arith and math that C and wasm lack with those they have. */
#include "lowering/kernel/replace_ops.h"

#include <math.h>

static IrRef plain(IrFunc *fn, IrCode code, IrRef left, IrRef right)
{
    return ir_append(fn, code, ir_type_of(fn, left), left, right, 0);
}

static IrRef compare(IrFunc *fn, uint32_t relation, IrRef left, IrRef right)
{
    return ir_append(fn, IR_CMPF, IR_I1, left, right, relation);
}

static IrRef is_nan(IrFunc *fn, IrRef value)
{
    return compare(fn, IR_C_NE, value, value);
}

static IrRef negated(IrFunc *fn, IrRef condition)
{
    return ir_binary_number(fn, IR_XORI, condition, 1);
}

static IrRef expand_comparison(IrFunc *fn, IrOp op)
{
    if (op.predicate <= IR_C_GE)
        return 0;
    if (op.predicate <= IR_F_TRUE)
        return ir_number(fn->module, IR_I1, op.predicate == IR_F_TRUE);
    if (op.predicate >= IR_F_UGE)
        return negated(fn, compare(fn, op.predicate - IR_F_UGE + IR_C_LT, op.lhs, op.rhs));
    bool tests_order = op.predicate >= IR_F_ORD;
    IrRef left = tests_order ? is_nan(fn, op.lhs) : compare(fn, IR_C_LT, op.lhs, op.rhs);
    IrRef either = ir_binary(
        fn, IR_ORI, left, tests_order ? is_nan(fn, op.rhs) : compare(fn, IR_C_GT, op.lhs, op.rhs));
    return op.predicate == IR_F_ONE || op.predicate == IR_F_UNO ? either : negated(fn, either);
}

/* The quotient moves by one if it was rounded the other way. */
static IrRef expand_division(IrFunc *fn, IrOp op)
{
    bool is_signed = op.code != IR_CEILDIVUI;
    bool floors = op.code == IR_FLOORDIVSI;
    IrRef quotient = ir_binary(fn, is_signed ? IR_DIVSI : IR_DIVUI, op.lhs, op.rhs);
    IrRef moves = ir_compare(fn, IR_NE, ir_binary(fn, IR_MULI, quotient, op.rhs), op.lhs);
    if (is_signed)
        moves = ir_binary(fn, IR_ANDI, moves,
                          ir_compare_number(fn, floors ? IR_SLT : IR_SGE,
                                            ir_binary(fn, IR_XORI, op.lhs, op.rhs), 0));
    return ir_select(fn, moves, ir_binary_number(fn, IR_ADDI, quotient, floors ? UINT64_MAX : 1),
                     quotient);
}

static IrRef expand_number_extreme(IrFunc *fn, IrOp op)
{
    IrRef extreme = plain(fn, op.code == IR_MINNUMF ? IR_MINIMUMF : IR_MAXIMUMF, op.lhs, op.rhs);
    IrRef unless_right = ir_select(fn, is_nan(fn, op.rhs), op.lhs, extreme);
    return ir_select(fn, is_nan(fn, op.lhs), op.rhs, unless_right);
}

static IrRef pick(IrFunc *fn, IrPredicate takes_left, IrOp op)
{
    return ir_select(fn, ir_compare(fn, takes_left, op.lhs, op.rhs), op.lhs, op.rhs);
}

static IrRef expand_scalar(IrFunc *fn, IrOp op)
{
    IrModule *module = fn->module;
    IrRef other = 0;
    /* clang-format off */
    switch (op.code) {
    case IR_CMPF:  return expand_comparison(fn, op);
    case IR_MINSI: return pick(fn, IR_SLT, op);
    case IR_MINUI: return pick(fn, IR_ULT, op);
    case IR_MAXSI: return pick(fn, IR_SGT, op);
    case IR_MAXUI: return pick(fn, IR_UGT, op);
    case IR_ISNAN: return is_nan(fn, op.operand);
    case IR_CEILDIVSI: case IR_CEILDIVUI: case IR_FLOORDIVSI: return expand_division(fn, op);
    case IR_MINNUMF: case IR_MAXNUMF: return expand_number_extreme(fn, op);
    case IR_CLAMPF: return plain(fn, IR_MAXIMUMF, plain(fn, IR_MINIMUMF, op.operand, op.slot[2]), op.slot[1]);
    case IR_RSQRT: return plain(fn, IR_DIVF, ir_float(module, op.type, 1), plain(fn, IR_SQRT, op.operand, 0));
    case IR_ABSI:
        other = ir_binary(fn, IR_SUBI, ir_zero(module, op.type), op.operand);
        return ir_select(fn, ir_compare_number(fn, IR_SLT, op.operand, 0), other, op.operand);
    case IR_ISINF: case IR_ISFINITE:
        other = ir_float(module, ir_type_of(fn, op.operand), INFINITY);
        return compare(fn, op.code == IR_ISINF ? IR_C_EQ : IR_C_LT, plain(fn, IR_ABSF, op.operand, 0), other);
    default: return 0;
    }
    /* clang-format on */
}

/* Computes the high half of the product from the four products of the halves. */
static IrRef high_product_64(IrFunc *fn, IrRef a, IrRef b, bool is_signed)
{
    IrRef halves[2][2];
    for (int i = 0; i < 2; i++) {
        halves[i][0] = ir_binary_number(fn, IR_ANDI, i ? b : a, UINT32_MAX);
        halves[i][1] = ir_binary_number(fn, IR_SHRUI, i ? b : a, 32);
    }
    IrRef lowest =
        ir_binary_number(fn, IR_SHRUI, ir_binary(fn, IR_MULI, halves[0][0], halves[1][0]), 32);
    IrRef first = ir_add_scaled(fn, lowest, halves[0][1], halves[1][0]);
    IrRef second = ir_add_scaled(fn, ir_binary_number(fn, IR_ANDI, first, UINT32_MAX), halves[0][0],
                                 halves[1][1]);
    IrRef high =
        ir_add_scaled(fn, ir_binary_number(fn, IR_SHRUI, first, 32), halves[0][1], halves[1][1]);
    high = ir_binary(fn, IR_ADDI, high, ir_binary_number(fn, IR_SHRUI, second, 32));
    for (int i = 0; is_signed && i < 2; i++)
        high = ir_binary(
            fn, IR_SUBI, high,
            ir_binary(fn, IR_ANDI, ir_binary_number(fn, IR_SHRSI, i ? b : a, 63), i ? a : b));
    return high;
}

static IrRef high_product(IrFunc *fn, IrRef a, IrRef b, bool is_signed)
{
    IrType type = ir_type_of(fn, a);
    if (ir_bits(type) == 64)
        return high_product_64(fn, a, b, is_signed);
    IrType wide = type == IR_I32 ? IR_I64 : IR_I32;
    IrRef left = ir_cast(fn, is_signed ? IR_EXTSI : IR_EXTUI, wide, a);
    IrRef product =
        ir_binary(fn, IR_MULI, left, ir_cast(fn, is_signed ? IR_EXTSI : IR_EXTUI, wide, b));
    return ir_cast(fn, IR_TRUNCI, type, ir_binary_number(fn, IR_SHRUI, product, ir_bits(type)));
}

IrRef expand_arith(IrRewrite *rewrite)
{
    IrFunc *fn = rewrite->to;
    IrCode code = rewrite->op->code;
    if (ir_is_scalar_op(rewrite->op))
        return expand_scalar(fn, ir_mapped_op(rewrite, rewrite->ref));
    if (code != IR_ADD_CARRY && code != IR_MULSI_WIDE && code != IR_MULUI_WIDE)
        return 0;
    /* These give a low and a high result. */
    const IrRef *operands = ir_mapped_operands(rewrite, rewrite->ref);
    bool adds = code == IR_ADD_CARRY;
    IrRef low = ir_binary(fn, adds ? IR_ADDI : IR_MULI, operands[0], operands[1]);
    rewrite->map[rewrite->next++] = low;
    rewrite->map[rewrite->next++] =
        adds ? ir_compare(fn, IR_ULT, low, operands[0])
             : high_product(fn, operands[0], operands[1], code == IR_MULSI_WIDE);
    return low;
}
