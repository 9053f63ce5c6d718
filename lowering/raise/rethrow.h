#ifndef LOWERING_RAISE_RETHROW_H
#define LOWERING_RAISE_RETHROW_H

#include "ir/func.h"

/* On wasmssa, just before it is raised. */
void rethrow_in_place(IrFunc *fn);

#endif
