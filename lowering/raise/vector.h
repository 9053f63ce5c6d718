#ifndef LOWERING_RAISE_VECTOR_H
#define LOWERING_RAISE_VECTOR_H

#include "ir/func.h"

/* Appends what a SIMD op of wasmssa means; its operands are already raised. */
IrRef raise_vector(IrFunc *fn, IrOp op);

#endif
