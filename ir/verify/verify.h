/* Checks the invariants that passes rely on: after each pass in tests, and on all MLIR input. */
#pragma once

#include "ir/func.h"

typedef struct {
    const char *problem; /* NULL if there is none */
    IrRef op;
} IrFault;

IrFault ir_verify(IrFunc *fn);
/* What is wrong with the symbol itself, or NULL. */
const char *ir_verify_symbol(const IrModule *module, uint32_t id);
/* A refinement goes into the C as it is. Only that of a value's type may begin with '!'. */
bool ir_is_refinement(const IrModule *module, uint32_t string, bool of_value);

/* Whether a variable, a parameter or a block's argument can have the type. */
bool ir_is_value_type(const IrFunc *fn, IrType type);
/* Whether the operands and the result have the types that the op table asks for. */
bool ir_types_fit(const IrFunc *fn, const IrOp *op);
/* The result type that an op's first operand implies, for syntaxes that leave it out. */
IrType ir_implied_type(IrCode code, IrType first);

/* A signature as the function's stage spells it. In emitc, the results after the first are written
 * through pointers, which follow the parameters. */
uint32_t ir_returned_count(const IrFunc *fn, const IrSignature *signature);
uint32_t ir_parameter_count(const IrFunc *fn, const IrSignature *signature);
IrType ir_parameter_type(const IrFunc *fn, const IrSignature *signature, uint32_t index);
