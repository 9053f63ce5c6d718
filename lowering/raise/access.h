#ifndef LOWERING_RAISE_ACCESS_H
#define LOWERING_RAISE_ACCESS_H

#include "ir/func.h"

/* Whether only the runtime reaches it. */
bool is_secondary_memory(const IrFunc *fn, IrRef memory);

/* Appends what `op` of wasmssa means, on operands that are already raised. A load stores 0. */
IrRef raise_access(IrFunc *fn, const IrOp *op, IrRef memory, IrRef pointer, IrRef stored);

#endif
