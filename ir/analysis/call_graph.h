/* Who may call whom. Node 0 is the outside: imports and changeable tables may call it, and it may
 * call every export and every function that has a reference.
 *
 * Dispatchers of one signature may call the same functions, as those of all changeable tables do.
 * Only the first has edges to these functions. It is the representative of the others, which have
 * an edge to it instead. That keeps every path, and the graph stays linear in the size of the
 * module. */
#pragma once

#include "ir/module.h"

typedef struct {
    uint32_t *first; /* by symbol, into `symbols` */
    uint32_t *symbols;
} IrAdjacency;

#define IR_EACH_ADJACENT(other, adjacency, id)                   \
    for (uint32_t other##_at = (adjacency).first[id], other = 0; \
         other##_at < (adjacency).first[(id) + 1] &&             \
         (other = (adjacency).symbols[other##_at], true);        \
         other##_at++)

static inline uint32_t ir_degree(IrAdjacency adjacency, uint32_t id)
{
    return adjacency.first[id + 1] - adjacency.first[id];
}

typedef struct {
    uint32_t count;
    IrAdjacency callees, callers;
} IrCallGraph;

typedef struct {
    uint32_t ends[2]; /* the caller, the callee */
} IrCall;

typedef VEC(IrCall) IrCalls;

IrCallGraph ir_call_graph(IrModule *module, Arena *arena);

/* The table of a dispatcher if that is fixed, and else 0. */
uint32_t ir_fixed_table(const IrModule *module, uint32_t dispatcher);

/* The representative of a dispatcher that has one, and else `function` itself. */
uint32_t ir_representative(const IrModule *module, const IrCallGraph *graph, uint32_t function);

/* By dispatcher that has a fixed table and no representative: the indices at which a call succeeds.
 */
IrAdjacency ir_dispatched_slots(IrModule *module, Arena *arena);

/* For a graph of only some calls, which it frees. */
void ir_add_call(IrCalls *calls, uint32_t caller, uint32_t callee);
IrCallGraph ir_graph_of(IrCalls *calls, uint32_t count, Arena *arena);

/* Spreads `marked` from each function to all that may call it. */
void ir_mark_callers(const IrCallGraph *graph, bool *marked, Arena *arena);

/* The module's functions, each after those that it calls but for cycles, then 0. Calls through the
 * outside do not count. If `on_cycle` is given, it marks a function with a body on every cycle. */
uint32_t *ir_callees_first(const IrModule *module, const IrCallGraph *graph, bool *on_cycle,
                           Arena *arena);
/* By symbol: whether it is on a cycle of calls, or on a path between two. */
const bool *ir_may_recurse(const IrModule *module, const IrCallGraph *graph, Arena *arena);
