/* The part of the range walk that follows integers of any width, by their signed values. Arithmetic
 * is worked out as for an i32, and kept where that gives the true result. */
#ifndef IR_ANALYSIS_SIGNED_RANGES_H
#define IR_ANALYSIS_SIGNED_RANGES_H

#include "ir/analysis/ranges.h"

/* These two take the code that was walked, which a rewrite may have moved since. */
SignedRange ir_signed_range(const RangeWalk *walk, const IrFunc *walked, IrRef value);
/* The constant that an IR_CMPI always gives, or 0. */
IrRef ir_decided_comparison(const RangeWalk *walk, const IrFunc *walked, const IrOp *comparison);

/* For the walk: finds the range of the integer that it is at. */
void find_signed_range(RangeWalk *walk);

#endif
