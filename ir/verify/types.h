/* The verifier's reading of the `types` column of the op table. */
#ifndef IR_VERIFY_TYPES_H
#define IR_VERIFY_TYPES_H

#include "ir/func.h"

/* Whether a variable, a parameter or a block's argument can have the type. */
bool ir_is_value_type(const IrFunc *fn, IrType type);
bool ir_types_fit(const IrFunc *fn, const IrOp *op);

#endif
