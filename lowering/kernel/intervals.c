#include "lowering/kernel/intervals.h"

static Interval whole(IrType type)
{
    int64_t most = (int64_t)(ir_ones(type) / 2);
    return type == IR_I1 ? (Interval){0, 1} : (Interval){-most - 1, most};
}

Interval interval_of(const Intervals *intervals, IrRef value)
{
    const IrOp *op = ir_op(intervals->fn, value);
    if (!ir_is_constant(value))
        return intervals->by_op[value];
    int64_t number = op->type == IR_I1 ? op->a : ir_signed(op->type, ir_bits_of(op));
    return (Interval){number, number};
}

static const Interval unknown = {INT64_MIN, INT64_MAX};

static Interval sum(Interval a, Interval b)
{
    Interval result;
    return __builtin_add_overflow(a.low, b.low, &result.low) ||
                   __builtin_add_overflow(a.high, b.high, &result.high)
               ? unknown
               : result;
}

static Interval hull(Interval a, Interval b)
{
    return (Interval){MIN(a.low, b.low), MAX(a.high, b.high)};
}

static Interval product(Interval a, Interval b)
{
    Interval result = {INT64_MAX, INT64_MIN};
    for (int corner = 0; corner < 4; corner++) {
        int64_t value = 0;
        if (__builtin_mul_overflow(corner & 1 ? a.low : a.high, corner & 2 ? b.low : b.high,
                                   &value))
            return unknown;
        result = hull(result, (Interval){value, value});
    }
    return result;
}

static Interval quotient(Interval a, Interval b)
{
    return (Interval){a.low / (a.low < 0 ? b.low : b.high), a.high / (a.high < 0 ? b.high : b.low)};
}

static Interval shifted(const IrOp *op, Interval a, Interval b)
{
    if (b.low != b.high || b.low < 0 || b.low >= MIN(ir_bits(op->type), 63))
        return unknown;
    if (op->code == IR_SHLI)
        return product(a, (Interval){INT64_C(1) << b.low, INT64_C(1) << b.low});
    if (op->code == IR_SHRSI || a.low >= 0)
        return (Interval){a.low >> b.low, a.high >> b.low};
    return b.low ? (Interval){0, (int64_t)(ir_ones(op->type) >> b.low)} : a;
}

static Interval arithmetic(const IrOp *op, Interval a, Interval b)
{
    /* clang-format off */
    switch (op->code) {
    case IR_ADDI:  return sum(a, b);
    case IR_SUBI:  return sum(a, product(b, (Interval){-1, -1}));
    case IR_MULI:  return product(a, b);
    case IR_DIVSI: return b.low > 0 ? quotient(a, b) : unknown;
    case IR_DIVUI: return b.low > 0 && a.low >= 0 ? quotient(a, b) : unknown;
    case IR_REMUI: return b.low > 0 ? (Interval){0, b.high - 1} : unknown;
    case IR_REMSI: return b.low > 0 ? (Interval){a.low < 0 ? 1 - b.high : 0, b.high - 1} : unknown;
    case IR_ANDI:  return b.low >= 0 ? (Interval){0, b.high} : a.low >= 0 ? (Interval){0, a.high} : unknown;
    case IR_ORI: case IR_XORI:
        return a.low >= 0 && b.low >= 0 ? (Interval){0, sum(a, b).high} : unknown;
    default:       return shifted(op, a, b);
    }
    /* clang-format on */
}

/* 1 if a < b always holds, 0 if it never does, else both. */
static Interval is_less(Interval a, Interval b)
{
    return (Interval){a.high < b.low, a.low < b.high};
}

static Interval comparison(IrPredicate predicate, Interval a, Interval b)
{
    IrRelation relation = ir_predicates[predicate].relation;
    if (relation <= IR_C_NE || (!ir_predicates[predicate].is_signed && (a.low < 0 || b.low < 0)))
        return whole(IR_I1);
    Interval less = relation == IR_C_LT || relation == IR_C_GE ? is_less(a, b) : is_less(b, a);
    return relation == IR_C_LT || relation == IR_C_GT ? less : (Interval){!less.high, !less.low};
}

/* A branch of a select, given what its condition says of it. So min, max and mod come out exact. */
static Interval branch(const Intervals *self, const IrOp *test, bool holds, IrRef value)
{
    const IrOp *op = ir_op(self->fn, value);
    Interval plain = interval_of(self, value);
    bool is_moved = op->code == IR_ADDI && op->a == test->a;
    if (test->code != IR_CMPI || !ir_predicates[test->c].is_signed ||
        ir_type_of(self->fn, test->a) == IR_I1 ||
        (value != test->a && value != test->b && !is_moved))
        return plain;
    bool is_left = is_moved || value == test->a;
    IrPredicate predicate = holds ? test->c : ir_predicates[test->c].negated;
    IrRelation relation =
        ir_predicates[is_left ? predicate : ir_predicates[predicate].swapped].relation;
    Interval own = interval_of(self, is_left ? test->a : test->b);
    Interval other = interval_of(self, is_left ? test->b : test->a);
    if (relation <= IR_C_LE)
        own.high = MAX(own.low,
                       MIN(own.high, other.high - (relation == IR_C_LT && other.high > INT64_MIN)));
    else
        own.low =
            MIN(own.high, MAX(own.low, other.low + (relation == IR_C_GT && other.low < INT64_MAX)));
    return is_moved ? sum(own, interval_of(self, op->b)) : own;
}

static Interval selection(const Intervals *self, const IrOp *op)
{
    Interval condition = interval_of(self, op->a);
    if (condition.low == condition.high)
        return interval_of(self, condition.low ? op->b : op->c);
    const IrOp *test = ir_op(self->fn, op->a);
    return hull(branch(self, test, true, op->b), branch(self, test, false, op->c));
}

static Interval conversion(const Intervals *self, const IrOp *op)
{
    IrType from = ir_type_of(self->fn, op->a);
    Interval a = interval_of(self, op->a);
    bool is_signed = op->code == IR_EXTSI || op->code == IR_INDEX_CAST;
    if (from == IR_I1 && is_signed)
        return (Interval){-a.high, -a.low};
    if (is_signed || a.low >= 0 || ir_bits(op->type) <= ir_bits(from))
        return a;
    return (Interval){0, (int64_t)ir_ones(from)};
}

static Interval counter(const Intervals *self, const IrOp *loop, IrType type)
{
    const IrRef *operands = ir_operands(self->fn, loop).at;
    Interval from = interval_of(self, operands[0]);
    Interval to = interval_of(self, operands[1]);
    Interval step = interval_of(self, operands[2]);
    if (type == IR_I1 || step.high < 1 ||
        (ir_detail(self->fn, loop)->number && (from.low < 0 || to.low < 0)))
        return unknown;
    if (to.high <= from.low)
        return (Interval){from.low, from.low};
    int64_t last = to.high - 1;
    if (from.low == from.high && step.low == step.high)
        last -= (int64_t)(((uint64_t)last - (uint64_t)from.low) % (uint64_t)step.low);
    /* A counter that wraps goes on from anywhere. */
    return last > whole(type).high - step.high ? unknown : (Interval){from.low, last};
}

static Interval work_out(const Intervals *self, IrRef ref, const IrOp *op)
{
    if (op->code == IR_CMPI && ir_type_of(self->fn, op->a) != IR_I1)
        return comparison(op->c, interval_of(self, op->a), interval_of(self, op->b));
    if (op->type == IR_I1)
        return unknown;
    if (op->code >= IR_ADDI && op->code <= IR_SHRUI)
        return arithmetic(op, interval_of(self, op->a), interval_of(self, op->b));
    if (op->code == IR_SELECT)
        return selection(self, op);
    if ((op->code >= IR_EXTSI && op->code <= IR_TRUNCI) || op->code == IR_INDEX_CAST ||
        op->code == IR_INDEX_CASTUI)
        return conversion(self, op);
    if (op->code == IR_REGION_ARG && ir_op(self->fn, ref - 2)->code == IR_FOR)
        return counter(self, ir_op(self->fn, ref - 2), op->type);
    return unknown;
}

Intervals find_intervals(IrFunc *fn)
{
    Intervals self = {fn, ir_per_op(fn, Interval)};
    IR_EACH_OP (ref, fn) {
        const IrOp *op = ir_op(fn, ref);
        if (!ir_is_signless(op->type))
            continue;
        Interval found = work_out(&self, ref, op);
        Interval all = whole(op->type);
        self.by_op[ref] = is_within(found, all.low, all.high) ? found : all;
    }
    return self;
}
