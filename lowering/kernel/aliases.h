/* Which buffers each memref may be, or may be a view of. It lives in the function's scratch. */
#pragma once

#include "ir/analysis/liveness.h"
#include "ir/kernel/kernel.h"

typedef struct {
    const IrLink **sources; /* by op: the memrefs that flow straight into it, globals included */
    /* By op: ~start of the outermost loop that passes the memref to its next trip; 0 if none. */
    uint32_t *carrying_loop;
} Aliases;

Aliases find_aliases(IrFunc *fn, const IrRegions *regions);

/* Raises the mark of each op to the highest mark of any memref that it may flow into. */
void spread_to_sources(IrFunc *fn, const Aliases *aliases, uint32_t *marks);

/* A buffer has one address, so it must not be alive when its loop allocates it again. */
void refuse_carried_buffers(IrFunc *fn, const Aliases *aliases);
