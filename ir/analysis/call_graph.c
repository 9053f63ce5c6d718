#include "ir/analysis/call_graph.h"

void ir_add_call(IrCalls *calls, uint32_t caller, uint32_t callee)
{
    vec_push(calls, ((IrCall){{caller, callee}}));
}

static IrAdjacency group(const IrCalls *calls, uint32_t count, int by, Arena *arena)
{
    IrAdjacency grouped = {arena_array(arena, uint32_t, count + 2),
                           arena_array(arena, uint32_t, calls->count)};
    VEC_EACH (i, calls)
        grouped.first[calls->at[i].ends[by] + 2]++;
    for (uint32_t id = 0; id < count; id++)
        grouped.first[id + 2] += grouped.first[id + 1];
    VEC_EACH (i, calls)
        grouped.symbols[grouped.first[calls->at[i].ends[by] + 1]++] = calls->at[i].ends[!by];
    return grouped;
}

IrCallGraph ir_graph_of(IrCalls *calls, uint32_t count, Arena *arena)
{
    IrCallGraph graph = {count, group(calls, count, 0, arena), group(calls, count, 1, arena)};
    vec_free(calls);
    return graph;
}

uint32_t ir_fixed_table(const IrModule *module, uint32_t dispatcher)
{
    uint32_t table = ir_symbol(module, dispatcher)->dispatch_table;
    return ir_symbol(module, table)->flags & IR_FIXED ? table : 0;
}

/* Adds an edge from each dispatcher to each function that it may call, or to its representative. If
 * `slots` is given, it gets each such function's index in a fixed table. */
static void add_dispatches(IrModule *module, IrCalls *calls, IrCalls *slots, Arena *arena)
{
    IrCalls uses = {0};
    Numbers referenced = {0};
    IR_EACH_SYMBOL (id, module, IR_FUNCTION) {
        if (ir_symbol(module, id)->dispatch_table)
            ir_add_call(&uses, ir_fixed_table(module, id), id);
        if (ir_symbol(module, id)->flags & IR_REFERENCED)
            vec_push(&referenced, id);
    }
    /* Table 0 stands for all changeable ones, which may hold any function that has a reference. */
    IrAdjacency users = group(&uses, module->symbols.count, 0, arena);
    /* By signature, the first dispatcher that calls it through the table at hand. */
    uint32_t *first = arena_array(arena, uint32_t, module->signatures.count + uses.count);

    for (uint32_t table = 0; table < module->symbols.count; table++) {
        if (!ir_degree(users, table))
            continue;
        IR_EACH_ADJACENT (user, users, table) {
            uint32_t *representative = &first[ir_dispatched_signature(module, user)];
            if (!*representative || ir_fixed_table(module, *representative) != table)
                *representative = user;
            else
                ir_add_call(calls, user, *representative);
        }
        const Numbers *items = table ? &ir_symbol(module, table)->items : &referenced;
        VEC_EACH (i, items) {
            uint32_t caller = first[ir_symbol(module, items->at[i])->signature];
            if (!caller || ir_fixed_table(module, caller) != table)
                continue;
            ir_add_call(calls, caller, items->at[i]);
            if (slots && table)
                ir_add_call(slots, caller, i);
        }
    }
    vec_free(&uses);
    vec_free(&referenced);
}

IrAdjacency ir_dispatched_slots(IrModule *module, Arena *arena)
{
    IrCalls calls = {0};
    IrCalls slots = {0};
    add_dispatches(module, &calls, &slots, arena);
    IrAdjacency grouped = group(&slots, module->symbols.count, 0, arena);
    vec_free(&calls);
    vec_free(&slots);
    return grouped;
}

IrCallGraph ir_call_graph(IrModule *module, Arena *arena)
{
    IrCalls calls = {0};
    IR_EACH_SYMBOL (id, module, IR_FUNCTION) {
        const IrSymbol *function = ir_symbol(module, id);
        IR_EACH_SYMBOL_USE (use, function)
            if (use->calls)
                ir_add_call(&calls, id, use->symbol);
        /* The host's hooks for wait and notify may call the module. */
        bool has_hooks =
            (function->body.effects & (FX_ATOMIC | FX_THROWS)) == (FX_ATOMIC | FX_THROWS);
        if (function->flags & IR_IMPORTED || has_hooks ||
            (function->dispatch_table && !ir_fixed_table(module, id)))
            ir_add_call(&calls, id, 0);
        if (function->flags & (IR_EXPORTED | IR_REFERENCED))
            ir_add_call(&calls, 0, id);
    }
    add_dispatches(module, &calls, NULL, arena);
    return ir_graph_of(&calls, module->symbols.count, arena);
}

uint32_t ir_representative(const IrModule *module, const IrCallGraph *graph, uint32_t function)
{
    const IrSymbol *symbol = ir_symbol(module, function);
    uint32_t end = graph->callees.first[function + 1];
    if (!symbol->dispatch_table || end == graph->callees.first[function])
        return function;
    /* A function in the table has one parameter less than its dispatcher. */
    uint32_t last = graph->callees.symbols[end - 1];
    return ir_symbol(module, last)->signature == symbol->signature ? last : function;
}

void ir_mark_callers(const IrCallGraph *graph, bool *marked, Arena *arena)
{
    uint32_t *work = arena_array(arena, uint32_t, graph->count);
    uint32_t count = 0;
    for (uint32_t id = 0; id < graph->count; id++)
        if (marked[id])
            work[count++] = id;
    while (count) {
        uint32_t callee = work[--count];
        IR_EACH_ADJACENT (caller, graph->callers, callee) {
            if (!marked[caller])
                work[count++] = caller;
            marked[caller] = true;
        }
    }
}

/* Writes `function` at `next`, then the dispatchers that it represents. Returns the end. */
static uint32_t *append_to_order(const IrModule *module, const IrCallGraph *graph,
                                 uint32_t function, uint32_t *next)
{
    *next++ = function;
    if (!ir_symbol(module, function)->dispatch_table)
        return next;
    IR_EACH_ADJACENT (caller, graph->callers, function)
        if (ir_representative(module, graph, caller) == function)
            *next++ = caller;
    return next;
}

/* The search takes a call of a dispatcher as one of its representative. So no back edge joins two
 * dispatchers, and each has an end with a body to mark. */
uint32_t *ir_callees_first(const IrModule *module, const IrCallGraph *graph, bool *on_cycle,
                           Arena *arena)
{
    enum {
        UNSEEN,
        ON_PATH,
        DONE
    };
    uint8_t *states = arena_array(arena, uint8_t, graph->count);
    uint32_t *visited = arena_array(arena, uint32_t, graph->count); /* of each one's callees */
    uint32_t *path = arena_array(arena, uint32_t, graph->count);
    uint32_t *order = arena_array(arena, uint32_t, graph->count);
    uint32_t *next = order;
    states[0] = DONE;

    IR_EACH_SYMBOL (root, module, IR_FUNCTION) {
        path[0] = ir_representative(module, graph, root);
        for (uint32_t depth = states[path[0]] == UNSEEN; depth;) {
            uint32_t caller = path[depth - 1];
            uint32_t edge = graph->callees.first[caller] + visited[caller]++;
            states[caller] = ON_PATH;
            if (edge == graph->callees.first[caller + 1]) {
                states[caller] = DONE;
                next = append_to_order(module, graph, caller, next);
                depth--;
                continue;
            }
            uint32_t callee = ir_representative(module, graph, graph->callees.symbols[edge]);
            if (states[callee] == UNSEEN)
                path[depth++] = callee;
            else if (states[callee] == ON_PATH && on_cycle)
                on_cycle[ir_has_body(ir_symbol(module, callee)) ? callee : caller] = true;
        }
    }
    return order;
}

const bool *ir_may_recurse(const IrModule *module, const IrCallGraph *graph, Arena *arena)
{
    bool *above = arena_array(arena, bool, graph->count);
    ir_callees_first(module, graph, above, arena);
    bool *below = arena_dup(arena, above, graph->count);
    ir_mark_callers(graph, above, arena);
    ir_mark_callers(&(IrCallGraph){graph->count, graph->callers, graph->callees}, below, arena);
    for (uint32_t id = 0; id < graph->count; id++)
        above[id] &= below[id];
    return above;
}
