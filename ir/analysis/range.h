/* Sets of 32-bit numbers: `start` and the `extent` numbers after it, wrapping as i32.add does.
 * So one form serves signed and unsigned values, and a sum needs no proof that it does not wrap. */
#pragma once

#include "ir/op.h"

typedef struct {
    uint32_t start, extent;
} Range;

#define RANGE_FULL ((Range){0, UINT32_MAX})

static inline Range range_of(uint32_t number)
{
    return (Range){number, 0};
}

static inline bool range_wraps(Range range)
{
    return range.extent > UINT32_MAX - range.start;
}

static inline uint32_t range_least(Range range)
{
    return range_wraps(range) ? 0 : range.start;
}

static inline uint32_t range_most(Range range)
{
    return range_wraps(range) ? UINT32_MAX : range.start + range.extent;
}

static inline Range range_add(Range a, Range b)
{
    return a.extent > UINT32_MAX - b.extent ? RANGE_FULL
                                            : (Range){a.start + b.start, a.extent + b.extent};
}

static inline bool range_contains(Range outer, Range inner)
{
    return outer.extent == UINT32_MAX ||
           (uint64_t)(inner.start - outer.start) + inner.extent <= outer.extent;
}

/* The least and the most, read with a sign. */
typedef struct {
    int64_t low, high;
} SignedRange;

static inline bool is_within(SignedRange range, int64_t low, int64_t high)
{
    return range.low >= low && range.high <= high;
}

/* Full if it does not fit an i32. */
static inline Range range_of_signed(SignedRange range)
{
    return is_within(range, INT32_MIN, INT32_MAX)
               ? (Range){(uint32_t)range.low, (uint32_t)(range.high - range.low)}
               : RANGE_FULL;
}

SignedRange range_signed(Range range);
Range range_scale(Range range, uint32_t factor);
/* Each of these returns a range that holds the true set, and perhaps more. */
Range range_union(Range a, Range b);
Range range_intersection(Range a, Range b);
/* The numbers that stand in `predicate` to some number of `other`. */
Range range_satisfying(IrPredicate predicate, Range other);
/* The range of the result of a binary op on i32. */
Range range_apply(IrCode code, Range a, Range b);

/* Whether range_apply also gives the result for integers of `bits` bits with these signed values.
 */
bool range_applies_at(unsigned bits, IrCode code, SignedRange a, SignedRange b);

/* Given that the bytes `a` and `b`, at offsets from one base, are in bounds: whether all between
 * them are too. No memory reaches into the last page below 2^32, so across a gap of up to a page
 * an address cannot have wrapped. */
bool range_join_in_bounds(Range a, Range b, Range *hull);
