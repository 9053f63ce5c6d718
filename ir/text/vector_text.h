/* What only vectors need of the text: a shuffle's lanes, and a global's initial value. */
#ifndef IR_TEXT_VECTOR_TEXT_H
#define IR_TEXT_VECTOR_TEXT_H

#include "ir/func.h"
#include "ir/text/scan.h"

void ir_put_lanes(GString *out, const IrModule *module, uint32_t lanes);
uint32_t scan_lanes(Scanner *scanner);

/* Prints the region of a global in wasmssa, if `value` is a v128.const. */
bool ir_put_initial_vector(GString *out, const IrFunc *fn, const IrOp *value);
/* Appends the v128.const, if such a region follows. Otherwise gives 0. */
IrRef scan_initial_vector(Scanner *scanner, IrFunc *fn);

#endif
