/* Constants go on the right, and every rule simplifies, so that folding again ends. */
#include "ir/fold.h"

#include "ir/access.h"
#include "ir/kernel/shape.h"

/* False where the op is undefined, which its guards make unreachable. */
static bool evaluate(const IrOp *op, uint64_t a, uint64_t b, uint64_t *result)
{
    int64_t signed_a = ir_signed(op->type, a);
    int64_t signed_b = ir_signed(op->type, b);
    if (ir_effects(op) & FX_SHIFT && b >= ir_bits(op->type))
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
        return ir_ones(ir_type_of(fn, op->operand));
    if (op->code == IR_ANDI && ir_is_number(fn, op->rhs))
        return ir_number_of(fn, op->rhs);
    if (op->code == IR_SHRUI && ir_is_number(fn, op->rhs))
        return ir_ones(op->type) >> (ir_number_of(fn, op->rhs) & 63);
    return ir_ones(op->type);
}

static IrRef widened_truth(const IrFunc *fn, IrRef value)
{
    const IrOp *op = ir_op(fn, value);
    return op->code == IR_EXTUI && ir_type_of(fn, op->operand) == IR_I1 ? op->operand : 0;
}

static IrRef negate(IrFunc *fn, IrRef condition)
{
    IrOp op = *ir_op(fn, condition);
    if (op.code == IR_CMPI)
        return ir_compare(fn, ir_predicates[op.predicate].negated, op.lhs, op.rhs);
    if (op.code == IR_XORI && op.rhs == ir_bool(fn, true))
        return op.lhs;
    if (ir_is_number(fn, condition))
        return ir_bool(fn, !op.number.low);
    return ir_append(fn, IR_XORI, IR_I1, condition, ir_bool(fn, true), 0);
}

static IrRef fold_with_number(IrFunc *fn, IrOp op, uint64_t number)
{
    uint64_t ones = ir_ones(op.type);
    IrOp inner = *ir_op(fn, op.lhs);

    if (op.code == IR_SUBI)
        return ir_binary_number(fn, IR_ADDI, op.lhs, 0 - number);
    if (!number && (op.code == IR_MULI || op.code == IR_ANDI))
        return op.rhs;
    if (!number && !(ir_effects(&op) & FX_GUARDED))
        return op.lhs;
    if (number == 1 && (op.code == IR_MULI || op.code == IR_DIVUI))
        return op.lhs;
    if (op.code == IR_ANDI && !(possible_bits(fn, op.lhs) & ~number))
        return op.lhs;
    if (op.code == IR_ORI && number == ones)
        return op.rhs;
    if (op.code == IR_XORI && op.type == IR_I1)
        return negate(fn, op.lhs);
    if (op.code == IR_XORI && number == 1 && widened_truth(fn, op.lhs))
        return ir_cast(fn, IR_EXTUI, op.type, negate(fn, inner.operand));
    /* Sums are left alone: moving a constant would keep both the old and the new value alive. */
    if (op.code == IR_ANDI && inner.code == IR_ANDI && ir_is_number(fn, inner.rhs))
        return ir_binary_number(fn, IR_ANDI, inner.lhs, ir_number_of(fn, inner.rhs) & number);
    return ir_append_op(fn, op);
}

static IrRef fold_binary(IrFunc *fn, IrOp op)
{
    if (ir_effects(&op) & FX_COMMUTES && ir_is_constant(op.lhs))
        op = (IrOp){op.code, op.type, .slot = {op.rhs, op.lhs}};

    uint64_t result = 0;
    if (ir_is_number(fn, op.rhs)) {
        if (!ir_is_number(fn, op.lhs))
            return fold_with_number(fn, op, ir_number_of(fn, op.rhs));
        if (evaluate(&op, ir_number_of(fn, op.lhs), ir_number_of(fn, op.rhs), &result))
            return ir_number(fn->module, op.type, result);
    }
    if ((op.code == IR_ANDI || op.code == IR_ORI) && widened_truth(fn, op.lhs) &&
        widened_truth(fn, op.rhs))
        return ir_cast(
            fn, IR_EXTUI, op.type,
            ir_binary(fn, op.code, widened_truth(fn, op.lhs), widened_truth(fn, op.rhs)));
    if (op.lhs == op.rhs && (op.code == IR_ANDI || op.code == IR_ORI))
        return op.lhs;
    if (op.lhs == op.rhs && (op.code == IR_SUBI || op.code == IR_XORI))
        return ir_zero(fn->module, op.type);
    return ir_append_op(fn, op);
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
    IrType type = ir_type_of(fn, op.lhs);
    if (op.lhs == op.rhs)
        return ir_bool(fn, holds(op.predicate, type, 0, 0));
    if (ir_is_constant(op.lhs) && !ir_is_constant(op.rhs))
        op = (IrOp){IR_CMPI, IR_I1, .slot = {op.rhs, op.lhs, ir_predicates[op.predicate].swapped}};
    if (!ir_is_number(fn, op.rhs))
        return ir_append_op(fn, op);

    uint64_t number = ir_number_of(fn, op.rhs);
    if (ir_is_number(fn, op.lhs))
        return ir_bool(fn, holds(op.predicate, type, ir_number_of(fn, op.lhs), number));

    IrRef condition = widened_truth(fn, op.lhs);
    if (condition) {
        bool if_true = holds(op.predicate, type, 1, number);
        if (if_true == holds(op.predicate, type, 0, number))
            return ir_bool(fn, if_true);
        return if_true ? condition : negate(fn, condition);
    }
    if (op.predicate != IR_EQ && op.predicate != IR_NE) {
        /* An order that both ends of the type's range agree on. */
        uint64_t least = ir_predicates[op.predicate].is_signed ? ir_sign_bit(type) : 0;
        bool at_least = holds(op.predicate, type, least, number);
        if (at_least == holds(op.predicate, type, (least - 1) & ir_ones(type), number))
            return ir_bool(fn, at_least);
    }
    return ir_append_op(fn, op);
}

static IrRef fold_cast(IrFunc *fn, IrOp op)
{
    IrOp inner = *ir_op(fn, op.operand);
    if (inner.code == IR_CONST) {
        uint64_t bits = ir_bits_of(&inner);
        bool is_signed = op.code == IR_EXTSI || op.code == IR_INDEX_CAST;
        return ir_number(fn->module, op.type,
                         is_signed ? (uint64_t)ir_signed(inner.type, bits) : bits);
    }
    if (op.code == IR_INDEX_CAST || op.code == IR_INDEX_CASTUI)
        return ir_append_op(fn, op);
    if (op.code == IR_BITCAST)
        return inner.code == IR_BITCAST && ir_type_of(fn, inner.operand) == op.type
                   ? inner.operand
                   : ir_append_op(fn, op);
    bool inner_extends = inner.code == IR_EXTUI || inner.code == IR_EXTSI;
    if (op.code == IR_TRUNCI && inner_extends) {
        IrType source = ir_type_of(fn, inner.operand);
        if (source == op.type)
            return inner.operand;
        return ir_cast(fn, ir_bits(source) > ir_bits(op.type) ? IR_TRUNCI : inner.code, op.type,
                       inner.operand);
    }
    if (inner.code == op.code || (op.code == IR_EXTSI && inner.code == IR_EXTUI))
        return ir_cast(fn, inner.code, op.type, inner.operand);
    return ir_append_op(fn, op);
}

static IrRef fold_extreme(IrFunc *fn, IrOp op, IrPredicate picks_left)
{
    if (op.lhs != op.rhs && !(ir_is_number(fn, op.lhs) && ir_is_number(fn, op.rhs)))
        return ir_append_op(fn, op);
    return ir_select(fn, ir_compare(fn, picks_left, op.lhs, op.rhs), op.lhs, op.rhs);
}

static IrRef fold_reshape(IrFunc *fn, IrOp op)
{
    if (ir_op(fn, op.operand)->code == IR_V_BITCAST)
        op.operand = ir_op(fn, op.operand)->operand;
    return ir_type_of(fn, op.operand) == op.type ? op.operand : ir_append_op(fn, op);
}

static IrRef fold_count(IrFunc *fn, IrOp op)
{
    if (!ir_is_number(fn, op.operand))
        return ir_append_op(fn, op);
    uint64_t bits = ir_number_of(fn, op.operand);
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
    IrRef splat = ir_storage_of(fn, &op) == IR_IN_ARRAY ? ir_splat_in(fn, op.load.memref) : 0;
    if (splat)
        return splat;
    const IrSymbol *global = ir_symbol(fn->module, ir_accessed_global(fn, &op, IR_LOAD));
    return global->flags & IR_FIXED && global->value ? global->value : ir_append_op(fn, op);
}

static IrRef fold_check(IrFunc *fn, IrOp op)
{
    uint32_t least = ir_memory_least(ir_symbol(fn->module, fn->module->memory));
    bool passes = ir_is_number(fn, op.check.pointer) &&
                  ir_number_of(fn, op.check.pointer) + op.check.reach <= least;
    return passes ? ir_bool(fn, true) : ir_append_op(fn, op);
}

static IrRef fold_select(IrFunc *fn, IrOp op)
{
    if (ir_is_number(fn, op.select.condition))
        return ir_number_of(fn, op.select.condition) ? op.select.if_true : op.select.if_false;
    return op.select.if_true == op.select.if_false ? op.select.if_true : ir_append_op(fn, op);
}

IrRef ir_splat_in(const IrFunc *fn, IrRef memref)
{
    if (ir_op(fn, memref)->code != IR_GET_GLOBAL)
        return 0;
    const IrSymbol *global = ir_symbol_at(fn, memref);
    IrType element = ir_element_of(fn->module, global->type);
    return global->flags & IR_FIXED && ir_is_splat(global->dense, element)
               ? ir_number(fn->module, element, ir_dense_element(global->dense, element, 0))
               : 0;
}

IrRef ir_fold(IrFunc *fn, IrOp op)
{
    if (ir_effects(&op) & FX_BINARY)
        return fold_binary(fn, op);
    if (ir_effects(&op) & FX_COUNTS_BITS)
        return fold_count(fn, op);
    if (ir_effects(&op) & FX_RESIZES || op.code == IR_BITCAST)
        return fold_cast(fn, op);
    switch (op.code) {
    case IR_CMPI:
        return fold_compare(fn, op);
    case IR_MINSI:
    case IR_MAXSI:
        return fold_extreme(fn, op, op.code == IR_MINSI ? IR_SLT : IR_SGT);
    case IR_MINUI:
    case IR_MAXUI:
        return fold_extreme(fn, op, op.code == IR_MINUI ? IR_ULT : IR_UGT);
    case IR_V_BITCAST:
        return fold_reshape(fn, op);
    case IR_LOAD:
        return fold_load(fn, op);
    case IR_SELECT:
        return fold_select(fn, op);
    case IR_TRAP_IF:
    case IR_SPEND_FUEL:
        return ir_is_number(fn, op.operand) && !ir_number_of(fn, op.operand) ? 0
                                                                             : ir_append_op(fn, op);
    case IR_RUN_FITS:
        if (ir_is_number(fn, op.check.reach) && ir_number_of(fn, op.check.reach))
            return ir_append(fn, IR_FITS, IR_I1, op.check.memory, op.check.pointer,
                             ir_low_word(fn, op.check.reach));
        return ir_append_op(fn, op);
    case IR_CHECK:
        return fold_check(fn, op);
    default:
        return ir_append_op(fn, op);
    }
}

IrRef ir_binary(IrFunc *fn, IrCode code, IrRef left, IrRef right)
{
    return fold_binary(fn, (IrOp){(uint16_t)code, ir_type_of(fn, left), .slot = {left, right}});
}

IrRef ir_binary_number(IrFunc *fn, IrCode code, IrRef left, uint64_t right)
{
    return ir_binary(fn, code, left, ir_number(fn->module, ir_type_of(fn, left), right));
}

IrRef ir_compare(IrFunc *fn, IrPredicate predicate, IrRef left, IrRef right)
{
    return fold_compare(fn, (IrOp){IR_CMPI, IR_I1, .slot = {left, right, predicate}});
}

IrRef ir_compare_number(IrFunc *fn, IrPredicate predicate, IrRef left, uint64_t right)
{
    return ir_compare(fn, predicate, left, ir_number(fn->module, ir_type_of(fn, left), right));
}

IrRef ir_cast(IrFunc *fn, IrCode code, IrType type, IrRef value)
{
    return fold_cast(fn, (IrOp){(uint16_t)code, type, .slot = {value}});
}

IrRef ir_select(IrFunc *fn, IrRef condition, IrRef if_true, IrRef if_false)
{
    return ir_fold(
        fn, (IrOp){IR_SELECT, ir_type_of(fn, if_true), .slot = {condition, if_true, if_false}});
}

void ir_trap_if(IrFunc *fn, IrRef condition, IrTrap kind)
{
    ir_fold(fn, (IrOp){IR_TRAP_IF, IR_NONE, .slot = {condition, kind}});
}

IrRef ir_masked_shift(IrFunc *fn, IrCode code, IrRef value, IrRef count)
{
    IrType type = ir_type_of(fn, value);
    return ir_append(fn, code, type, value, ir_binary_number(fn, IR_ANDI, count, ir_bits(type) - 1),
                     0);
}

IrRef ir_checked_division(IrFunc *fn, IrCode code, IrRef dividend, IrRef divisor)
{
    IrType type = ir_type_of(fn, dividend);
    ir_trap_if(fn, ir_compare_number(fn, IR_EQ, divisor, 0), IR_TRAP_DIVIDE_BY_ZERO);
    if (code == IR_DIVUI || code == IR_REMUI)
        return ir_append(fn, code, type, dividend, divisor, 0);

    IrRef by_minus_one = ir_compare_number(fn, IR_EQ, divisor, UINT64_MAX);
    if (code == IR_REMSI) {
        /* MIN % -1 is 0 in wasm, as is anything % 1. */
        divisor = ir_select(fn, by_minus_one, ir_number(fn->module, type, 1), divisor);
    } else if (by_minus_one != ir_zero(fn->module, IR_I1)) {
        IrRef is_least = ir_compare_number(fn, IR_EQ, dividend, ir_sign_bit(type));
        ir_trap_if(fn, ir_binary(fn, IR_ANDI, by_minus_one, is_least), IR_TRAP_OVERFLOW);
    }
    return ir_append(fn, code, type, dividend, divisor, 0);
}
