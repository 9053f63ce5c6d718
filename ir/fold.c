/* Constants go on the right, and every rule simplifies, so that folding again ends. */
#include "ir/fold.h"

#include "ir/kernel/shape.h"

static IrRef append(IrFunc *fn, IrOp op)
{
    return ir_append(fn, op.code, op.type, op.a, op.b, op.c);
}

static IrRef truth(IrFunc *fn, bool value)
{
    return ir_number(fn->module, IR_I1, value);
}

/* False where the op is undefined, which its guards make unreachable. */
static bool evaluate(const IrOp *op, uint64_t a, uint64_t b, uint64_t *result)
{
    int64_t signed_a = ir_signed(op->type, a);
    int64_t signed_b = ir_signed(op->type, b);
    bool shifts = op->code == IR_SHLI || op->code == IR_SHRUI || op->code == IR_SHRSI;
    if (shifts && b >= ir_bits(op->type))
        return false;
    if (ir_effects(op) & FX_GUARDED && (!b || (a == ir_sign_bit(op->type) && signed_b == -1)))
        return false;

    /* clang-format off */
    switch (op->code) {
    case IR_ADDI:  *result = a + b; break;
    case IR_SUBI:  *result = a - b; break;
    case IR_MULI:  *result = a * b; break;
    case IR_DIVUI: *result = b ? a / b : 0; break;
    case IR_REMUI: *result = b ? a % b : 0; break;
    case IR_DIVSI: *result = (uint64_t)(signed_a / signed_b); break;
    case IR_REMSI: *result = (uint64_t)(signed_a % signed_b); break;
    case IR_ANDI:  *result = a & b; break;
    case IR_ORI:   *result = a | b; break;
    case IR_XORI:  *result = a ^ b; break;
    case IR_SHLI:  *result = a << b; break;
    case IR_SHRUI: *result = a >> b; break;
    default:       *result = (uint64_t)(signed_a >> b); break;
    }
    /* clang-format on */
    return true;
}

/* The bits that `value` may have set, from its own op alone. */
static uint64_t possible_bits(const IrFunc *fn, IrRef value)
{
    const IrOp *op = ir_op(fn, value);
    if (op->code == IR_EXTUI)
        return ir_ones(ir_type_of(fn, op->a));
    if (op->code == IR_ANDI && ir_is_number(fn, op->b))
        return ir_number_of(fn, op->b);
    if (op->code == IR_SHRUI && ir_is_number(fn, op->b))
        return ir_ones(op->type) >> (ir_number_of(fn, op->b) & 63);
    return ir_ones(op->type);
}

static IrRef widened_truth(const IrFunc *fn, IrRef value)
{
    const IrOp *op = ir_op(fn, value);
    return op->code == IR_EXTUI && ir_type_of(fn, op->a) == IR_I1 ? op->a : 0;
}

static IrRef negate(IrFunc *fn, IrRef condition)
{
    IrOp op = *ir_op(fn, condition);
    if (op.code == IR_CMPI)
        return ir_compare(fn, ir_predicates[op.c].negated, op.a, op.b);
    if (op.code == IR_XORI && ir_is_number(fn, op.b))
        return op.a;
    if (ir_is_number(fn, condition))
        return truth(fn, !op.a);
    return ir_append(fn, IR_XORI, IR_I1, condition, truth(fn, true), 0);
}

static IrRef fold_with_number(IrFunc *fn, IrOp op, uint64_t number)
{
    uint64_t ones = ir_ones(op.type);
    IrOp inner = *ir_op(fn, op.a);

    if (op.code == IR_SUBI)
        return ir_binary_number(fn, IR_ADDI, op.a, 0 - number);
    if (!number && (op.code == IR_MULI || op.code == IR_ANDI))
        return op.b;
    if (!number && !(ir_effects(&op) & FX_GUARDED))
        return op.a;
    if (number == 1 && (op.code == IR_MULI || op.code == IR_DIVUI))
        return op.a;
    if (op.code == IR_ANDI && !(possible_bits(fn, op.a) & ~number))
        return op.a;
    if (op.code == IR_ORI && number == ones)
        return op.b;
    if (op.code == IR_XORI && op.type == IR_I1)
        return negate(fn, op.a);
    if (op.code == IR_XORI && number == 1 && widened_truth(fn, op.a))
        return ir_cast(fn, IR_EXTUI, op.type, negate(fn, inner.a));
    /* Sums are left alone: moving a constant would keep both the old and the new value alive. */
    if (op.code == IR_ANDI && inner.code == IR_ANDI && ir_is_number(fn, inner.b))
        return ir_binary_number(fn, IR_ANDI, inner.a, ir_number_of(fn, inner.b) & number);
    return append(fn, op);
}

static IrRef fold_binary(IrFunc *fn, IrOp op)
{
    if (ir_effects(&op) & FX_COMMUTES && ir_is_constant(op.a))
        op = (IrOp){op.code, op.type, .a = op.b, .b = op.a};

    uint64_t result = 0;
    if (ir_is_number(fn, op.b)) {
        if (!ir_is_number(fn, op.a))
            return fold_with_number(fn, op, ir_number_of(fn, op.b));
        if (evaluate(&op, ir_number_of(fn, op.a), ir_number_of(fn, op.b), &result))
            return ir_number(fn->module, op.type, result);
    }
    if ((op.code == IR_ANDI || op.code == IR_ORI) && widened_truth(fn, op.a) &&
        widened_truth(fn, op.b))
        return ir_cast(fn, IR_EXTUI, op.type,
                       ir_binary(fn, op.code, widened_truth(fn, op.a), widened_truth(fn, op.b)));
    if (op.a == op.b && (op.code == IR_ANDI || op.code == IR_ORI))
        return op.a;
    if (op.a == op.b && (op.code == IR_SUBI || op.code == IR_XORI))
        return ir_zero(fn->module, op.type);
    return append(fn, op);
}

static bool holds(IrPredicate predicate, IrType type, uint64_t a, uint64_t b)
{
    if (ir_predicates[predicate].is_signed) {
        a ^= ir_sign_bit(type);
        b ^= ir_sign_bit(type);
    }
    const bool outcomes[] = {a == b, a != b, a<b, a <= b, a> b, a >= b};
    return outcomes[ir_predicates[predicate].relation];
}

static IrRef fold_compare(IrFunc *fn, IrOp op)
{
    IrType type = ir_type_of(fn, op.a);
    if (op.a == op.b)
        return truth(fn, holds(op.c, type, 0, 0));
    if (ir_is_constant(op.a) && !ir_is_constant(op.b))
        op = (IrOp){IR_CMPI, IR_I1, .a = op.b, .b = op.a, .c = ir_predicates[op.c].swapped};
    if (!ir_is_number(fn, op.b))
        return append(fn, op);

    uint64_t number = ir_number_of(fn, op.b);
    if (ir_is_number(fn, op.a))
        return truth(fn, holds(op.c, type, ir_number_of(fn, op.a), number));

    IrRef condition = widened_truth(fn, op.a);
    if (condition) {
        bool if_true = holds(op.c, type, 1, number);
        if (if_true == holds(op.c, type, 0, number))
            return truth(fn, if_true);
        return if_true ? condition : negate(fn, condition);
    }
    if (op.c != IR_EQ && op.c != IR_NE) {
        /* An order that both ends of the type's range agree on. */
        uint64_t least = ir_predicates[op.c].is_signed ? ir_sign_bit(type) : 0;
        bool at_least = holds(op.c, type, least, number);
        if (at_least == holds(op.c, type, (least - 1) & ir_ones(type), number))
            return truth(fn, at_least);
    }
    return append(fn, op);
}

static IrRef fold_cast(IrFunc *fn, IrOp op)
{
    IrOp inner = *ir_op(fn, op.a);
    if (inner.code == IR_CONST) {
        uint64_t bits = ir_bits_of(&inner);
        return ir_number(fn->module, op.type,
                         op.code == IR_EXTSI ? (uint64_t)ir_signed(inner.type, bits) : bits);
    }
    if (op.code == IR_BITCAST)
        return inner.code == IR_BITCAST && ir_type_of(fn, inner.a) == op.type ? inner.a
                                                                              : append(fn, op);
    bool inner_extends = inner.code == IR_EXTUI || inner.code == IR_EXTSI;
    if (op.code == IR_TRUNCI && inner_extends) {
        IrType source = ir_type_of(fn, inner.a);
        if (source == op.type)
            return inner.a;
        return ir_cast(fn, ir_bits(source) > ir_bits(op.type) ? IR_TRUNCI : inner.code, op.type,
                       inner.a);
    }
    if (inner.code == op.code || (op.code == IR_EXTSI && inner.code == IR_EXTUI))
        return ir_cast(fn, inner.code, op.type, inner.a);
    return append(fn, op);
}

static IrRef fold_index_cast(IrFunc *fn, IrOp op)
{
    if (!ir_is_number(fn, op.a))
        return append(fn, op);
    return ir_cast(fn, op.code == IR_INDEX_CAST ? IR_EXTSI : IR_EXTUI, op.type, op.a);
}

static IrRef fold_extreme(IrFunc *fn, IrOp op, IrPredicate picks_left)
{
    if (op.a != op.b && !(ir_is_number(fn, op.a) && ir_is_number(fn, op.b)))
        return append(fn, op);
    return ir_select(fn, ir_compare(fn, picks_left, op.a, op.b), op.a, op.b);
}

static IrRef fold_reshape(IrFunc *fn, IrOp op)
{
    if (ir_op(fn, op.a)->code == IR_V_BITCAST)
        op.a = ir_op(fn, op.a)->a;
    return ir_type_of(fn, op.a) == op.type ? op.a : append(fn, op);
}

static IrRef fold_count(IrFunc *fn, IrOp op)
{
    if (!ir_is_number(fn, op.a))
        return append(fn, op);
    uint64_t bits = ir_number_of(fn, op.a);
    int width = (int)ir_bits(op.type);
    int count = __builtin_popcountll(bits);
    if (op.code != IR_CTPOP && !bits)
        count = width;
    else if (op.code != IR_CTPOP)
        count = op.code == IR_CTTZ ? __builtin_ctzll(bits) : __builtin_clzll(bits) - (64 - width);
    return ir_number(fn->module, op.type, (uint64_t)count);
}

static IrRef fold_load(IrFunc *fn, IrOp op)
{
    if (ir_op(fn, op.a)->code == IR_GET_GLOBAL) {
        const IrSymbol *global = ir_symbol_at(fn, op.a);
        if (global->flags & IR_FIXED && global->value)
            return global->value;
    }
    return append(fn, op);
}

IrRef ir_splat_in(const IrFunc *fn, IrRef memref)
{
    if (ir_op(fn, memref)->code != IR_GET_GLOBAL)
        return 0;
    const IrSymbol *global = ir_symbol_at(fn, memref);
    IrType element = ir_element_of(fn->module, global->type);
    return global->flags & IR_FIXED && ir_is_splat(global->contents, element)
               ? ir_number(fn->module, element, ir_dense_element(global->contents, element, 0))
               : 0;
}

IrRef ir_fold(IrFunc *fn, IrOp op)
{
    switch (op.code) {
    case IR_ADDI:
    case IR_SUBI:
    case IR_MULI:
    case IR_DIVSI:
    case IR_DIVUI:
    case IR_REMSI:
    case IR_REMUI:
    case IR_ANDI:
    case IR_ORI:
    case IR_XORI:
    case IR_SHLI:
    case IR_SHRSI:
    case IR_SHRUI:
        return fold_binary(fn, op);
    case IR_CMPI:
        return fold_compare(fn, op);
    case IR_EXTSI:
    case IR_EXTUI:
    case IR_TRUNCI:
    case IR_BITCAST:
        return fold_cast(fn, op);
    case IR_INDEX_CAST:
    case IR_INDEX_CASTUI:
        return fold_index_cast(fn, op);
    case IR_MINSI:
    case IR_MAXSI:
        return fold_extreme(fn, op, op.code == IR_MINSI ? IR_SLT : IR_SGT);
    case IR_MINUI:
    case IR_MAXUI:
        return fold_extreme(fn, op, op.code == IR_MINUI ? IR_ULT : IR_UGT);
    case IR_V_BITCAST:
        return fold_reshape(fn, op);
    case IR_CTLZ:
    case IR_CTTZ:
    case IR_CTPOP:
        return fold_count(fn, op);
    case IR_LOAD:
        return fold_load(fn, op);
    case IR_M_LOAD: {
        IrRef splat = ir_splat_in(fn, ir_list(fn, op.a).at[0]);
        return splat ? splat : append(fn, op);
    }
    case IR_SELECT:
        if (ir_is_number(fn, op.a))
            return ir_number_of(fn, op.a) ? op.b : op.c;
        return op.b == op.c ? op.b : append(fn, op);
    case IR_TRAP_IF:
    case IR_SPEND_FUEL:
        return ir_is_number(fn, op.a) && !ir_number_of(fn, op.a) ? 0 : append(fn, op);
    case IR_RUN_FITS:
        if (ir_is_number(fn, op.c) && ir_number_of(fn, op.c))
            return ir_append(fn, IR_FITS, IR_I1, op.a, op.b, ir_op(fn, op.c)->a);
        return append(fn, op);
    case IR_CHECK:
        if (ir_is_number(fn, op.b) &&
            ir_number_of(fn, op.b) + op.c <= ir_memory_least(ir_symbol_at(fn, op.a)))
            return 0;
        return append(fn, op);
    default:
        return append(fn, op);
    }
}

IrRef ir_binary(IrFunc *fn, IrCode code, IrRef left, IrRef right)
{
    return fold_binary(fn, (IrOp){(uint16_t)code, ir_type_of(fn, left), .a = left, .b = right});
}

IrRef ir_binary_number(IrFunc *fn, IrCode code, IrRef left, uint64_t right)
{
    return ir_binary(fn, code, left, ir_number(fn->module, ir_type_of(fn, left), right));
}

IrRef ir_compare(IrFunc *fn, IrPredicate predicate, IrRef left, IrRef right)
{
    return fold_compare(fn, (IrOp){IR_CMPI, IR_I1, .a = left, .b = right, .c = predicate});
}

IrRef ir_compare_number(IrFunc *fn, IrPredicate predicate, IrRef left, uint64_t right)
{
    return ir_compare(fn, predicate, left, ir_number(fn->module, ir_type_of(fn, left), right));
}

IrRef ir_cast(IrFunc *fn, IrCode code, IrType type, IrRef value)
{
    return fold_cast(fn, (IrOp){(uint16_t)code, type, .a = value});
}

IrRef ir_select(IrFunc *fn, IrRef condition, IrRef if_true, IrRef if_false)
{
    return ir_fold(fn, (IrOp){IR_SELECT, ir_type_of(fn, if_true), .a = condition, .b = if_true,
                              .c = if_false});
}

void ir_trap_if(IrFunc *fn, IrRef condition, IrTrap kind)
{
    ir_fold(fn, (IrOp){IR_TRAP_IF, IR_NONE, .a = condition, .b = kind});
}
