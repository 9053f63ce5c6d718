/* What the files of the verifier share. A check returns what is wrong, or NULL. */
#pragma once

#include "ir/kernel/kernel.h"
#include "ir/verify/verify.h"

#define WRONG_TYPES "has operands or a result of the wrong type"

static inline const char *unless(bool holds, const char *problem)
{
    return holds ? NULL : problem;
}

/* types.c. Whether a variable, a parameter or a block's argument can have the type. */
bool ir_is_value_type(const IrFunc *fn, IrType type);
/* Whether the operands and the result have the types that the op table asks for. */
bool ir_types_fit(const IrFunc *fn, const IrOp *op);
/* Whether the values have the types of the `count` ops from `first` on. */
bool ir_types_match(const IrFunc *fn, IrList values, IrRef first, uint32_t count);

/* symbols.c. A refinement goes into the C as it is. Only that of a value may begin with '!'. */
bool ir_is_refinement(const IrModule *module, uint32_t string, bool of_value);

/* kernel.c. For an op on arrays, or one with properties and no regions. */
const char *check_kernel_op(const IrFunc *fn, IrRef ref);
/* regions.c. How any op of a kernel stands to the regions around it, and to its own. */
const char *check_regions(const IrFunc *fn, const IrRegions *regions, IrRef ref);
