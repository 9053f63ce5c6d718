/* The verifier's part for the ops that only kernels have. */
#ifndef IR_VERIFY_KERNEL_H
#define IR_VERIFY_KERNEL_H

#include "ir/verify/verify.h"

/* For an op with a detail and no regions, or one of emitc on arrays: what is wrong, or NULL. */
const char *ir_verify_kernel_op(const IrFunc *fn, IrRef ref);
/* The ops with regions, and that no value is used outside its own. */
IrFault ir_verify_regions(IrFunc *fn);

#endif
