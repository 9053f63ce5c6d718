/* Guesses for the accesses of a memory in a pool: which lead to the same stretch of memory, and so
 * should share a window, and which are hot. A wrong guess only costs time. */
#pragma once

#include "ir/func.h"

/* Gives each run and lone access a window, and a heat, unless a profile has. It also tells the
 * functions that `fn` calls how busy they are, so callers should go first. */
void choose_windows(IrFunc *fn);
