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

/* The result type that an op's first operand implies, for syntaxes that leave it out. */
IrType ir_implied_type(IrCode code, IrType first);

/* A signature as the function's stage spells it, in its scratch. In emitc, the results after the
 * first are written through pointers, which follow the parameters. */
IrSignature ir_spell_signature(IrFunc *fn, const IrSignature *signature);
