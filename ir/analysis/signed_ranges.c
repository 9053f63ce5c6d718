/* The part of the range walk that follows integers of any width, by their signed values. Arithmetic
 * is worked out as for an i32, and kept where that gives the true result. */
#include "ir/analysis/ranges.h"
#include "ir/kernel/kernel.h"

static const SignedRange unknown = {INT64_MIN, INT64_MAX};

static SignedRange whole(IrType type)
{
    int64_t most = (int64_t)(ir_ones(type) / 2);
    return (SignedRange){-most - 1, most};
}

SignedRange ir_signed_range(const RangeWalk *walk, const IrFunc *walked, IrRef value)
{
    const IrOp *op = ir_op(walked, value);
    if (ir_is_constant(value)) {
        int64_t number = ir_signed(op->type, ir_bits_of(op));
        return (SignedRange){number, number};
    }
    if (op->type == IR_I32)
        return range_signed(walk->ranges[value]);
    return op->type == IR_I1 || op->code == IR_ARG ? whole(op->type) : walk->other_widths[value];
}

static SignedRange range_at(const RangeWalk *walk, IrRef value)
{
    return ir_signed_range(walk, walk->fn, value);
}

IrRef ir_decided_comparison(const RangeWalk *walk, const IrFunc *walked, const IrOp *comparison)
{
    IrPredicateInfo predicate = ir_predicates[comparison->predicate];
    bool is_reversed = predicate.relation == IR_C_GT || predicate.relation == IR_C_LE;
    SignedRange left = ir_signed_range(walk, walked, comparison->slot[is_reversed]);
    SignedRange right = ir_signed_range(walk, walked, comparison->slot[!is_reversed]);
    if (predicate.relation == IR_C_EQ || predicate.relation == IR_C_NE ||
        (!predicate.is_signed && (left.low < 0 || right.low < 0)) ||
        (left.high >= right.low && left.low < right.high))
        return 0;
    bool is_strict = predicate.relation == IR_C_LT || predicate.relation == IR_C_GT;
    return ir_number(walked->module, IR_I1, (left.high < right.low) == is_strict);
}

static SignedRange apply(const IrOp *op, SignedRange lhs, SignedRange rhs)
{
    if (op->type != IR_I32 && !range_applies_at(ir_bits(op->type), op->code, lhs, rhs))
        return unknown;
    return range_signed(range_apply(op->code, range_of_signed(lhs), range_of_signed(rhs)));
}

/* An arm of a select, given what the condition says of it or of the left term of its sum. That
 * makes min, max and a floored remainder exact. */
static SignedRange range_of_arm(const RangeWalk *walk, const IrOp *test, bool holds, IrRef arm)
{
    const IrOp *op = ir_op(walk->fn, arm);
    bool is_sum = op->code == IR_ADDI && op->lhs == test->lhs;
    if (test->code != IR_CMPI || !ir_predicates[test->predicate].is_signed ||
        (arm != test->lhs && arm != test->rhs && !is_sum))
        return range_at(walk, arm);
    bool is_left = is_sum || arm == test->lhs;
    IrPredicate predicate = holds ? test->predicate : ir_predicates[test->predicate].negated;
    IrRelation relation =
        ir_predicates[is_left ? predicate : ir_predicates[predicate].swapped].relation;
    SignedRange own = range_at(walk, test->slot[!is_left]),
                other = range_at(walk, test->slot[is_left]);
    if (relation == IR_C_LT || relation == IR_C_LE)
        own.high =
            CLAMP(other.high - (relation == IR_C_LT && other.high > INT64_MIN), own.low, own.high);
    else
        own.low =
            CLAMP(other.low + (relation == IR_C_GT && other.low < INT64_MAX), own.low, own.high);
    return is_sum ? apply(op, own, range_at(walk, op->rhs)) : own;
}

static SignedRange range_of_select(const RangeWalk *walk, const IrOp *op)
{
    const IrOp *test = ir_op(walk->fn, op->select.condition);
    IrRef known = test->code == IR_CMPI ? ir_decided_comparison(walk, walk->fn, test) : 0;
    if (known)
        return range_at(walk,
                        ir_number_of(walk->fn, known) ? op->select.if_true : op->select.if_false);
    SignedRange first = range_of_arm(walk, test, true, op->select.if_true);
    SignedRange second = range_of_arm(walk, test, false, op->select.if_false);
    return (SignedRange){MIN(first.low, second.low), MAX(first.high, second.high)};
}

static SignedRange range_of_cast(const RangeWalk *walk, const IrOp *op)
{
    IrType from = ir_type_of(walk->fn, op->operand);
    SignedRange source = range_at(walk, op->operand);
    bool adds_zeros =
        (op->code == IR_EXTUI || op->code == IR_INDEX_CASTUI) && ir_bits(from) < ir_bits(op->type);
    return adds_zeros && source.low < 0 ? (SignedRange){0, (int64_t)ir_ones(from)} : source;
}

/* Of an scf.for, whose step is taken to be positive: guard-ops traps otherwise. */
static SignedRange range_of_counter(const RangeWalk *walk, const IrOp *loop, IrType type)
{
    const IrFunc *fn = walk->fn;
    SignedRange from = range_at(walk, *ir_operand(fn, loop, 0));
    SignedRange to = range_at(walk, *ir_operand(fn, loop, 1));
    SignedRange step = range_at(walk, *ir_operand(fn, loop, 2));
    bool is_unsigned = ir_properties(fn, loop)->is_unsigned;
    if (step.high < 1 || (is_unsigned && (from.low < 0 || to.low < 0)))
        return unknown;
    if (to.high <= from.low)
        return (SignedRange){from.low, from.low};
    int64_t last = to.high - 1;
    if (from.low == from.high && step.low == step.high)
        last -= (int64_t)(((uint64_t)last - (uint64_t)from.low) % (uint64_t)step.low);
    /* A counter that wraps goes on from anywhere. */
    return last > whole(type).high - step.high ? unknown : (SignedRange){from.low, last};
}

void find_signed_range(RangeWalk *walk)
{
    const IrOp *op = ir_op(walk->fn, walk->ref);
    SignedRange range = unknown, all = whole(op->type);
    if (ir_effects(op) & FX_BINARY)
        range = apply(op, range_at(walk, op->lhs), range_at(walk, op->rhs));
    else if (ir_effects(op) & FX_RESIZES)
        range = range_of_cast(walk, op);
    else if (op->code == IR_SELECT)
        range = range_of_select(walk, op);
    else if (op->code == IR_REGION_ARG && ir_op(walk->fn, walk->ref - 2)->code == IR_FOR)
        range = range_of_counter(walk, ir_op(walk->fn, walk->ref - 2), op->type);
    walk->other_widths[walk->ref] = is_within(range, all.low, all.high) ? range : all;
    walk->ranges[walk->ref] = range_of_signed(walk->other_widths[walk->ref]);
}
