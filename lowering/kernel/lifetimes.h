/* How long values are needed, in terms of the order of a function's ops. All is in its scratch. */
#ifndef LOWERING_KERNEL_LIFETIMES_H
#define LOWERING_KERNEL_LIFETIMES_H

#include "ir/kernel/kernel.h"

typedef struct {
    IrRef start, end;
    uint32_t parent, depth;
    uint32_t jump; /* an ancestor, chosen so that any is found in logarithmic time */
} NestedLoop;

/* Those of regions and those of branches alike. Loop 0 is the function. */
typedef struct {
    IrRegions regions;
    NestedLoop *loops;
    uint32_t *loop_of; /* by op */
} LoopNest;

LoopNest find_loop_nest(IrFunc *fn);
/* The use itself, or the end of the outermost loop that comes back to it but not to `definition`.
 */
IrRef needed_until(const LoopNest *nest, IrRef definition, IrRef use);

/* Which memrefs each memref may be, or be a view of. Each global is a node after the ops. */
typedef struct {
    uint32_t count;
    uint32_t *first; /* by node, into `sources` */
    uint32_t *sources;
    Numbers globals; /* by node, from the first that is one: its constant */
    GHashTable *nodes;
} Aliases;

Aliases find_aliases(IrFunc *fn, const LoopNest *nest);
void free_aliases(Aliases *aliases);
uint32_t alias_node(const Aliases *aliases, IrRef memref);
/* Raises each node's mark to the highest of any memref that may be it. */
void spread_to_sources(IrFunc *fn, const Aliases *aliases, uint32_t *marks);

/* A buffer has one home, so it must not be alive when its loop makes it again. */
void refuse_carried_buffers(IrFunc *fn, const LoopNest *nest, const Aliases *aliases);

#endif
