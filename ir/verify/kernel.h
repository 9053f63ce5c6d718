/* The verifier's part for the ops that only kernels have. */
#pragma once

#include "ir/verify/verify.h"

/* For an op on arrays, or one with properties and no regions. Returns what is wrong, or NULL. */
const char *ir_verify_kernel_op(const IrFunc *fn, IrRef ref);
/* Verifies the ops with regions, and that no value is used outside its own. */
IrFault ir_verify_regions(IrFunc *fn);
