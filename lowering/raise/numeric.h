#ifndef LOWERING_RAISE_NUMERIC_H
#define LOWERING_RAISE_NUMERIC_H

#include "ir/func.h"

/* Appends what a numeric wasmssa op means; its operands are already raised. Gives 0 for any other.
 */
IrRef raise_numeric(IrFunc *fn, IrOp op);

#endif
