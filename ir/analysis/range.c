#include "ir/analysis/range.h"

#include "ir/module.h"

#define SIGN_BIT 0x80000000u

static Range between(uint32_t least, uint32_t most)
{
    return (Range){least, most - least};
}

/* Turns signed order into unsigned order, and back. */
static Range flipped(Range range)
{
    return (Range){range.start ^ SIGN_BIT, range.extent};
}

SignedRange range_signed(Range range)
{
    return (SignedRange){(int64_t)range_least(flipped(range)) + INT32_MIN,
                         (int64_t)range_most(flipped(range)) + INT32_MIN};
}

Range range_scale(Range range, uint32_t factor)
{
    bool negative = factor & SIGN_BIT;
    uint64_t extent = (uint64_t)range.extent * (negative ? 0 - factor : factor);
    if (extent > UINT32_MAX)
        return RANGE_FULL;
    return (Range){(negative ? range.start + range.extent : range.start) * factor,
                   (uint32_t)extent};
}

/* The extent of a range that begins with `first` and runs on to hold `second`. */
static uint64_t extent_from(Range first, Range second)
{
    return MAX(first.extent, (uint64_t)(second.start - first.start) + second.extent);
}

Range range_union(Range a, Range b)
{
    uint64_t extent = MIN(extent_from(a, b), extent_from(b, a));
    if (extent >= UINT32_MAX)
        return RANGE_FULL;
    return (Range){extent == extent_from(a, b) ? a.start : b.start, (uint32_t)extent};
}

Range range_intersection(Range a, Range b)
{
    bool b_begins_in_a = b.start - a.start <= a.extent;
    bool a_begins_in_b = a.start - b.start <= b.extent;
    if (b_begins_in_a == a_begins_in_b)
        return a.extent <= b.extent ? a : b;
    if (b_begins_in_a)
        return (Range){b.start, MIN(b.extent, a.extent - (b.start - a.start))};
    return (Range){a.start, MIN(a.extent, b.extent - (a.start - b.start))};
}

Range range_satisfying(IrPredicate predicate, Range other)
{
    if (predicate == IR_EQ)
        return other;
    if (predicate == IR_NE)
        return other.extent ? RANGE_FULL : (Range){other.start + 1, UINT32_MAX - 1};
    bool is_signed = ir_predicates[predicate].is_signed;
    IrRelation relation = ir_predicates[predicate].relation;
    other = is_signed ? flipped(other) : other;
    /* If no number satisfies it, this wraps to the full range. The code is dead, so any range will
     * do. */
    Range result = relation <= IR_C_LE
                       ? between(0, range_most(other) - (relation == IR_C_LT))
                       : between(range_least(other) + (relation == IR_C_GT), UINT32_MAX);
    return is_signed ? flipped(result) : result;
}

static Range up_to_ones(uint32_t least, uint32_t most)
{
    return between(least, most ? UINT32_MAX >> __builtin_clz(most) : 0);
}

static Range product(Range a, Range b)
{
    if (!b.extent)
        return range_scale(a, b.start);
    uint64_t most = (uint64_t)range_most(a) * range_most(b);
    return most > UINT32_MAX ? RANGE_FULL
                             : between(range_least(a) * range_least(b), (uint32_t)most);
}

static Range shifted_right(Range a, Range count)
{
    if (range_most(count) > 31)
        return between(0, range_most(a));
    return between(range_least(a) >> range_most(count), range_most(a) >> range_least(count));
}

static Range quotient_or_rest(IrCode code, Range a, Range b)
{
    bool is_signed = code == IR_DIVSI || code == IR_REMSI;
    uint32_t divisor = MAX(range_most(b), 1);
    if (is_signed && divisor & SIGN_BIT)
        return RANGE_FULL;
    if (code == IR_REMSI && range_most(a) & SIGN_BIT)
        return (Range){1 - divisor, 2 * (divisor - 1)};
    if (is_signed && range_most(a) & SIGN_BIT) {
        SignedRange dividend = range_signed(a);
        int64_t least = MAX(range_least(b), 1);
        return between((uint32_t)(dividend.low / least),
                       (uint32_t)(dividend.high / (dividend.high < 0 ? divisor : least)));
    }
    if (code == IR_REMUI || code == IR_REMSI)
        return between(0, MIN(range_most(a), divisor - 1));
    return between(range_least(a) / divisor, range_most(a) / MAX(range_least(b), 1));
}

Range range_apply(IrCode code, Range a, Range b)
{
    switch (code) {
    case IR_ADDI:
        return range_add(a, b);
    case IR_SUBI:
        return range_add(a, range_scale(b, UINT32_MAX));
    case IR_MULI:
        return product(a, b);
    case IR_SHLI:
        return range_most(b) > 31 ? RANGE_FULL
                                  : product(a, between(1u << range_least(b), 1u << range_most(b)));
    case IR_SHRUI:
        return shifted_right(a, b);
    case IR_SHRSI:
        if (b.extent || b.start > 31)
            return range_most(a) & SIGN_BIT ? RANGE_FULL : shifted_right(a, b);
        return range_add(shifted_right(flipped(a), b), range_of(0 - (SIGN_BIT >> b.start)));
    case IR_ANDI:
        return between(0, MIN(range_most(a), range_most(b)));
    case IR_ORI:
        return up_to_ones(MAX(range_least(a), range_least(b)), range_most(a) | range_most(b));
    case IR_XORI:
        if (!b.extent && b.start == UINT32_MAX)
            return range_add(range_scale(a, UINT32_MAX), b);
        return up_to_ones(0, range_most(a) | range_most(b));
    default:
        return (ir_ops[code].effects & FX_DIVIDES) == FX_DIVIDES ? quotient_or_rest(code, a, b)
                                                                 : RANGE_FULL;
    }
}

bool range_applies_at(unsigned bits, IrCode code, SignedRange a, SignedRange b)
{
    if (!is_within(b, INT32_MIN, INT32_MAX))
        return false;
    /* These are bounded by their right operand, whatever the left one is. */
    if ((code == IR_ANDI || code == IR_REMUI || code == IR_REMSI) && b.low > 0)
        return true;
    if (!is_within(a, INT32_MIN, INT32_MAX) ||
        (ir_ops[code].effects & FX_SHIFT && !is_within(b, 0, MIN(bits, 32) - 1)))
        return false;
    int64_t left = MAX(-a.low, a.high), right = MAX(-b.low, b.high);
    /* clang-format off */
    switch (code) {
    case IR_ADDI: case IR_SUBI:                  return left + right <= INT32_MAX;
    case IR_MULI:                                return left * right <= INT32_MAX;
    case IR_SHLI:                                return left << right <= INT32_MAX;
    case IR_DIVUI: case IR_REMUI: case IR_SHRUI: return a.low >= 0 && b.low >= 0;
    case IR_DIVSI:                               return b.low >= 0;
    default:                                     return true;
    }
    /* clang-format on */
}

bool range_join_in_bounds(Range a, Range b, Range *hull)
{
    if (b.start - a.start > (uint64_t)a.extent + IR_PAGE_SIZE) {
        Range first = b;
        b = a;
        a = first;
    }
    if (b.start - a.start > (uint64_t)a.extent + IR_PAGE_SIZE || extent_from(a, b) >= INT32_MAX)
        return false;
    *hull = (Range){a.start, (uint32_t)extent_from(a, b)};
    return true;
}
