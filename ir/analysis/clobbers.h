/* How far back a fact reaches that certain ops spoil. */
#pragma once

#include "ir/analysis/cfg.h"

/* Takes and gives an array by op: the latest clobber that may run before it, or 0. A loop's label
 * stands for those of its earlier trips. So a fact from an op that dominates another still holds
 * there if it is not older than that. */
const IrRef *ir_latest_clobbers(IrFunc *fn, const bool *clobbers);
