/* arith-expand: the ops of arith and math that neither C nor wasm has, in terms of those they have.
 * reconcile-unrealized-casts: drops a cast that undoes another. */
#include "lowering/kernel/building.h"
#include "lowering/kernel/kernel_passes.h"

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
    if (op.c <= IR_C_GE)
        return 0;
    if (op.c <= IR_F_TRUE)
        return ir_number(fn->module, IR_I1, op.c == IR_F_TRUE);
    if (op.c >= IR_F_UGE)
        return negated(fn, compare(fn, op.c - IR_F_UGE + IR_C_LT, op.a, op.b));
    bool tests_order = op.c >= IR_F_ORD;
    IrRef left = tests_order ? is_nan(fn, op.a) : compare(fn, IR_C_LT, op.a, op.b);
    IrRef either = ir_binary(fn, IR_ORI, left,
                             tests_order ? is_nan(fn, op.b) : compare(fn, IR_C_GT, op.a, op.b));
    return op.c == IR_F_ONE || op.c == IR_F_UNO ? either : negated(fn, either);
}

/* The quotient moves by one if it was rounded the other way. */
static IrRef expand_division(IrFunc *fn, IrOp op)
{
    bool is_signed = op.code != IR_CEILDIVUI;
    bool floors = op.code == IR_FLOORDIVSI;
    IrRef quotient = ir_binary(fn, is_signed ? IR_DIVSI : IR_DIVUI, op.a, op.b);
    IrRef moves = ir_compare(fn, IR_NE, ir_binary(fn, IR_MULI, quotient, op.b), op.a);
    if (is_signed)
        moves = ir_binary(
            fn, IR_ANDI, moves,
            ir_compare_number(fn, floors ? IR_SLT : IR_SGE, ir_binary(fn, IR_XORI, op.a, op.b), 0));
    return ir_select(fn, moves, ir_binary_number(fn, IR_ADDI, quotient, floors ? UINT64_MAX : 1),
                     quotient);
}

static IrRef expand_number_extreme(IrFunc *fn, IrOp op)
{
    IrRef extreme = plain(fn, op.code == IR_MINNUMF ? IR_MINIMUMF : IR_MAXIMUMF, op.a, op.b);
    IrRef unless_right = ir_select(fn, is_nan(fn, op.b), op.a, extreme);
    return ir_select(fn, is_nan(fn, op.a), op.b, unless_right);
}

static IrRef pick(IrFunc *fn, IrPredicate takes_left, IrOp op)
{
    return ir_select(fn, ir_compare(fn, takes_left, op.a, op.b), op.a, op.b);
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
    case IR_ISNAN: return is_nan(fn, op.a);
    case IR_CEILDIVSI: case IR_CEILDIVUI: case IR_FLOORDIVSI: return expand_division(fn, op);
    case IR_MINNUMF: case IR_MAXNUMF: return expand_number_extreme(fn, op);
    case IR_CLAMPF: return plain(fn, IR_MAXIMUMF, plain(fn, IR_MINIMUMF, op.a, op.c), op.b);
    case IR_RSQRT: return plain(fn, IR_DIVF, ir_float(module, op.type, 1), plain(fn, IR_SQRT, op.a, 0));
    case IR_ABSI:
        other = ir_binary(fn, IR_SUBI, ir_zero(module, op.type), op.a);
        return ir_select(fn, ir_compare_number(fn, IR_SLT, op.a, 0), other, op.a);
    case IR_ISINF: case IR_ISFINITE:
        other = ir_float(module, ir_type_of(fn, op.a), INFINITY);
        return compare(fn, op.code == IR_ISINF ? IR_C_EQ : IR_C_LT, plain(fn, IR_ABSF, op.a, 0), other);
    default: return 0;
    }
    /* clang-format on */
}

/* From the four products of their halves. */
static IrRef high_product_64(IrFunc *fn, IrRef a, IrRef b, bool is_signed)
{
    IrRef halves[2][2];
    for (int i = 0; i < 2; i++) {
        halves[i][0] = ir_binary_number(fn, IR_ANDI, i ? b : a, UINT32_MAX);
        halves[i][1] = ir_binary_number(fn, IR_SHRUI, i ? b : a, 32);
    }
    IrRef lowest =
        ir_binary_number(fn, IR_SHRUI, ir_binary(fn, IR_MULI, halves[0][0], halves[1][0]), 32);
    IrRef first = add_scaled(fn, lowest, halves[0][1], halves[1][0]);
    IrRef second = add_scaled(fn, ir_binary_number(fn, IR_ANDI, first, UINT32_MAX), halves[0][0],
                              halves[1][1]);
    IrRef high =
        add_scaled(fn, ir_binary_number(fn, IR_SHRUI, first, 32), halves[0][1], halves[1][1]);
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

static bool expand_op(const IrRewrite *rewrite, IrRef ref)
{
    IrFunc *fn = rewrite->to;
    const IrOp *op = ir_op(rewrite->from, ref);
    if (op->code >= IR_ADD_CARRY && op->code <= IR_MULUI_WIDE) {
        const IrRef *factors = ir_mapped_operands(rewrite, ref);
        bool adds = op->code == IR_ADD_CARRY;
        IrRef low = rewrite->map[ref + 1] =
            ir_binary(fn, adds ? IR_ADDI : IR_MULI, factors[0], factors[1]);
        rewrite->map[ref + 2] =
            adds ? ir_compare(fn, IR_ULT, low, factors[0])
                 : high_product(fn, factors[0], factors[1], op->code == IR_MULSI_WIDE);
        return true;
    }
    if (op->code != IR_CMPF && op->code < IR_CEILDIVSI)
        return false;
    return (rewrite->map[ref] = expand_scalar(fn, ir_mapped_op(rewrite, ref)));
}

void expand_arith(IrFunc *fn)
{
    rewrite_ops(fn, expand_op);
}

static bool reconcile_cast(const IrRewrite *rewrite, IrRef ref)
{
    enum {
        LONGEST_CHAIN = 32
    };
    const IrFunc *fn = rewrite->to;
    const IrOp *op = ir_op(rewrite->from, ref);
    IrRef value = op->code == IR_UNREALIZED_CAST ? ir_mapped_operands(rewrite, ref)[0] : 0;
    for (int i = 0; value && i < LONGEST_CHAIN; i++) {
        const IrOp *source = ir_op(fn, value);
        if (source->type == op->type)
            return (rewrite->map[ref] = value);
        value = source->code == IR_UNREALIZED_CAST ? ir_operands(fn, source).at[0] : 0;
    }
    return false;
}

void reconcile_casts(IrFunc *fn)
{
    if (fn->module->is_kernel && fn->stage != IR_STAGE_EMITC)
        rewrite_ops(fn, reconcile_cast);
}
