/* The folding builder: appends an op of the raised stage, or gives a simpler value for it. */
#pragma once

#include "ir/func.h"

/* Never folds away a trap that can happen, nor any float arithmetic. Gives 0 for an op without a
 * result that need not run. */
IrRef ir_fold(IrFunc *fn, IrOp op);

/* Of the type of `left`. */
IrRef ir_binary(IrFunc *fn, IrCode code, IrRef left, IrRef right);
IrRef ir_binary_number(IrFunc *fn, IrCode code, IrRef left, uint64_t right);
IrRef ir_compare(IrFunc *fn, IrPredicate predicate, IrRef left, IrRef right);
IrRef ir_compare_number(IrFunc *fn, IrPredicate predicate, IrRef left, uint64_t right);
IrRef ir_cast(IrFunc *fn, IrCode code, IrType type, IrRef value);
IrRef ir_select(IrFunc *fn, IrRef condition, IrRef if_true, IrRef if_false);
void ir_trap_if(IrFunc *fn, IrRef condition, IrTrap kind);
/* A shift, and a division or remainder, that are defined for all operands in the way of wasm. */
IrRef ir_masked_shift(IrFunc *fn, IrCode code, IrRef value, IrRef count);
IrRef ir_checked_division(IrFunc *fn, IrCode code, IrRef dividend, IrRef divisor);

/* The one value in all of a constant global, or 0 if the memref is none such. */
IrRef ir_splat_in(const IrFunc *fn, IrRef memref);
