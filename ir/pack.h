/* Functions wait in the module in a packed form, so that memory follows the size of the input
 * plus the largest function, and passes may take them in any order. */
#ifndef IR_PACK_H
#define IR_PACK_H

#include "ir/func.h"

/* Makes the finished `fn` the body of its symbol. Ops keep their indices. */
void ir_pack(IrFunc *fn);
/* Finishes and packs a function that was built from nothing, and frees the scratch. */
void ir_end_function(IrFunc *fn);
void ir_unpack(IrFunc *fn, uint32_t symbol, IrStage stage);

/* Does `change` to each function that has code, until the module is refused. */
void ir_change_functions(IrFunc *fn, void (*change)(IrFunc *fn));

#endif
