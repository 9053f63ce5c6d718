/* The values that each integer of a kernel can have, from its ops and the bounds of its loops. */
#ifndef LOWERING_KERNEL_INTERVALS_H
#define LOWERING_KERNEL_INTERVALS_H

#include "ir/kernel/kernel.h"
#include "ir/rewrite.h"

/* Signed, but for an i1. */
typedef struct {
    int64_t low, high;
} Interval;

typedef struct {
    const IrFunc *fn;
    Interval *by_op;
} Intervals;

/* One walk. It takes each loop's step to be positive, and each division to be defined. */
Intervals find_intervals(IrFunc *fn);
Interval interval_of(const Intervals *intervals, IrRef value);

static inline bool is_within(Interval interval, int64_t low, int64_t high)
{
    return interval.low >= low && interval.high <= high;
}

/* A rewrite of `old` into `fn` that knows the intervals of the old values. */
typedef struct {
    IrFunc *fn;
    const IrFunc *old;
    IrRewrite rewrite;
    Intervals intervals;
} IntervalRewrite;

static inline IntervalRewrite rewrite_with_intervals(IrFunc *fn)
{
    IntervalRewrite self = {fn, .intervals = find_intervals(fn)};
    self.rewrite = ir_rewrite(fn, fn->stage);
    self.intervals.fn = self.old = self.rewrite.from;
    return self;
}

#endif
