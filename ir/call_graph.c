#include "ir/call_graph.h"

void ir_add_call(IrCalls *calls, uint32_t caller, uint32_t callee)
{
    vec_push(calls, ((IrCall){{caller, callee}}));
}

static void add_dispatches(IrModule *module, IrCalls *calls, Arena *arena)
{
    /* Chains of the dispatchers that call each signature. */
    uint32_t *next = arena_array(arena, uint32_t, module->symbols.count);
    uint32_t *first =
        arena_array(arena, uint32_t, module->signatures.count + module->symbols.count);
    IR_EACH_SYMBOL (id, module, IR_FUNCTION) {
        if (!ir_symbol(module, id)->target)
            continue;
        uint32_t signature = ir_dispatched_signature(module, id);
        next[id] = first[signature];
        first[signature] = id;
    }
    IR_EACH_SYMBOL (id, module, IR_ANY_SYMBOL) {
        const IrSymbol *symbol = ir_symbol(module, id);
        if (symbol->kind == IR_FUNCTION && symbol->flags & IR_REFERENCED)
            for (uint32_t caller = first[symbol->signature]; caller; caller = next[caller])
                if (!(ir_symbol(module, ir_symbol(module, caller)->target)->flags & IR_FIXED))
                    ir_add_call(calls, caller, id);
        for (uint32_t i = 0; symbol->kind == IR_TABLE && i < symbol->items.count; i++) {
            uint32_t callee = symbol->items.at[i];
            for (uint32_t caller = first[ir_symbol(module, callee)->signature]; caller;
                 caller = next[caller])
                if (ir_symbol(module, caller)->target == id)
                    ir_add_call(calls, caller, callee);
        }
    }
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

IrCallGraph ir_call_graph(IrModule *module, Arena *arena)
{
    IrCalls calls = {0};
    IR_EACH_SYMBOL (id, module, IR_FUNCTION) {
        const IrSymbol *function = ir_symbol(module, id);
        for (uint32_t i = 0; i < function->body.mention_count; i++)
            if (function->body.mentions[i].calls)
                ir_add_call(&calls, id, function->body.mentions[i].symbol);
        if (function->flags & IR_IMPORTED ||
            (function->target && !(ir_symbol(module, function->target)->flags & IR_FIXED)))
            ir_add_call(&calls, id, 0);
        if (function->flags & (IR_EXPORTED | IR_REFERENCED))
            ir_add_call(&calls, 0, id);
    }
    add_dispatches(module, &calls, arena);
    return ir_graph_of(&calls, module->symbols.count, arena);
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
        for (uint32_t i = graph->callers.first[callee]; i < graph->callers.first[callee + 1]; i++) {
            uint32_t caller = graph->callers.symbols[i];
            if (!marked[caller])
                work[count++] = caller;
            marked[caller] = true;
        }
    }
}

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
        path[0] = root;
        for (uint32_t depth = states[root] == UNSEEN; depth;) {
            uint32_t caller = path[depth - 1];
            uint32_t edge = graph->callees.first[caller] + visited[caller]++;
            states[caller] = ON_PATH;
            if (edge == graph->callees.first[caller + 1]) {
                states[caller] = DONE;
                *next++ = caller;
                depth--;
                continue;
            }
            uint32_t callee = graph->callees.symbols[edge];
            if (states[callee] == UNSEEN)
                path[depth++] = callee;
            else if (states[callee] == ON_PATH && on_cycle)
                on_cycle[ir_has_body(ir_symbol(module, callee)) ? callee : caller] = true;
        }
    }
    return order;
}
