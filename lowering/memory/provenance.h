/* A guess at which window each value points into, so that it is tried first. */
#pragma once

#include "ir/func.h"

/* By op; IR_WINDOW_MAIN where nothing points elsewhere. It also tells the functions that `fn`
 * calls about their arguments, so callers should go first. */
uint8_t *guess_provenance(IrFunc *fn);

/* For a constant that may be the address of static data. */
IrWindowId provenance_of_number(const IrModule *module, uint32_t number);
