/* Functions wait in the module in a packed form, so that memory follows the size of the input
 * plus the largest function, and passes may take them in any order. */
#pragma once

#include "ir/func.h"

/* Makes the finished `fn` the body of its symbol. Ops keep their indices. */
void ir_pack(IrFunc *fn);
/* Finishes and packs a function that was built from nothing, and frees the scratch. */
void ir_end_function(IrFunc *fn);
void ir_unpack(IrFunc *fn, uint32_t symbol, IrStage stage);
/* For a loop over functions: frees the scratch, and unpacks the function unless it has no code or
 * the module is refused. Returns whether it did. */
bool ir_visit_function(IrFunc *fn, uint32_t symbol);
