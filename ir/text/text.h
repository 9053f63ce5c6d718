/* The IR as MLIR text, out and in. */
#pragma once

#include "ir/func.h"
#include "support/diag.h"

/* A module prints in pieces, so that the caller can write each away: the opening, every symbol
 * that is not removed, the closing. `fn` is working space. */
void ir_print_opening(GString *out, const IrModule *module);
void ir_print_symbol(GString *out, IrFunc *fn, uint32_t id);
void ir_print_closing(GString *out, const IrModule *module);

/* Fills an empty module, and verifies it. */
bool ir_parse(IrModule *module, Bytes text, Diag *diag);
