/* Checks the invariants that passes rely on: after each pass in tests, and on all MLIR input. */
#ifndef IR_VERIFY_VERIFY_H
#define IR_VERIFY_VERIFY_H

#include "ir/func.h"

typedef struct {
    const char *problem; /* NULL if there is none */
    IrRef op;
} IrFault;

IrFault ir_verify(IrFunc *fn);
/* What is wrong with the symbol itself, or NULL. */
const char *ir_verify_symbol(const IrModule *module, uint32_t id);

/* The result type that an op's operands imply, for syntaxes that leave it out. */
IrType ir_implied_type(const IrFunc *fn, const IrOp *op);

/* It goes into the C as it is. Only that of a value's type may hold '!'. */
bool ir_is_refinement(const IrModule *module, uint32_t string, bool of_value);

#endif
