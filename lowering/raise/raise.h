/* The parts of raise-wasm-mlir that function.c calls. */
#pragma once

#include "ir/func.h"

/* Works on wasmssa, just before it is raised. */
void rethrow_in_place(IrFunc *fn);

/* Each appends what an op of wasmssa means, given the op with its operands and type raised.
 * raise_numeric appends any op that it has no rule for as it is. */
IrRef raise_access(IrFunc *fn, IrOp op);
IrRef raise_numeric(IrFunc *fn, const IrOp *op);
