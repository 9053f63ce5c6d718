#ifndef LOWERING_RAISE_RETURNS_H
#define LOWERING_RAISE_RETURNS_H

#include "ir/func.h"

/* Returns `first`, if there is one, and then the call's last results, or zeros if it is 0. */
void raise_return(IrFunc *fn, IrRef first, IrRef call);

#endif
