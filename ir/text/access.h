/* Between IR_LOAD and IR_STORE, and the ops of upstream that spell them in text. */
#pragma once

#include "ir/func.h"

/* Before printing. */
void spell_out_accesses(IrFunc *fn);
/* After what was read has been verified. */
void join_accesses(IrFunc *fn);
