/* Which values are live at the end of each block, for a function without regions. The result lives
 * in the function's scratch. */
#pragma once

#include "ir/analysis/cfg.h"

/* A linked list of values or of blocks. NULL is the empty list. */
typedef struct IrLink {
    uint32_t item;
    const struct IrLink *next;
} IrLink;

static inline void ir_prepend(IrFunc *fn, const IrLink **list, uint32_t item)
{
    *list = arena_dup(&fn->scratch, (&(IrLink){item, *list}), 1);
}

typedef struct {
    const IrLink **live_out; /* by block */
    /* By op. Such a value is in no list of `live_out`: it either names storage, as a variable or an
     * array does, or it was not traced because the analysis ran out of its budget. */
    bool *is_always_live;
} IrLiveness;

IrLiveness ir_liveness(IrFunc *fn);
