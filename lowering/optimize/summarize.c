/* Works out what later passes need to know of the whole module, and removes what it cannot reach.
 *
 * It reads only what each body uses. Every flag that it sets is worked out afresh, so those
 * that came with MLIR text are not trusted.
 */
#include "ir/analysis/call_graph.h"
#include "lowering/passes.h"

typedef struct {
    IrModule *module;
    bool *live;
    Numbers work;
} Reach;

static void reach(Reach *self, uint32_t id, uint32_t flags)
{
    if (!id)
        return;
    IrSymbol *symbol = ir_symbol(self->module, id);
    if (!self->live[id] || flags & ~symbol->flags & IR_REFERENCED)
        vec_push(&self->work, id);
    self->live[id] = true;
    symbol->flags |= symbol->kind == IR_GLOBAL ? 0 : flags;
}

static void reach_from(Reach *self, const IrCallGraph *graph, uint32_t id)
{
    const IrSymbol *symbol = ir_symbol(self->module, id);
    IR_EACH_SYMBOL_USE (use, symbol) {
        IrSymbolKind kind = ir_symbol(self->module, use->symbol)->kind;
        bool referenced = kind == IR_FUNCTION ? use->changes : kind != IR_MEMORY;
        reach(self, use->symbol, referenced ? IR_REFERENCED : 0);
    }
    reach(self, symbol->target, 0);
    reach(self, symbol->dispatch_table, 0);
    /* A function that a changeable table may hold is reached where its reference is taken. */
    if (symbol->kind == IR_FUNCTION && ir_fixed_table(self->module, id))
        IR_EACH_ADJACENT (callee, graph->callees, id)
            reach(self, callee, IR_INDIRECT);
    if (symbol->flags & IR_REFERENCED)
        VEC_EACH (i, &symbol->items)
            reach(self, symbol->items.at[i], IR_REFERENCED);
}

static bool *find_live(IrModule *module, Arena *arena)
{
    IR_EACH_SYMBOL (id, module, IR_ANY_SYMBOL)
        ir_symbol(module, id)->flags &= ~(uint32_t)(IR_REFERENCED | IR_INDIRECT | IR_NEVER_GROWS);
    IrCallGraph graph = ir_call_graph(module, arena);
    Reach self = {module, .live = arena_array(arena, bool, module->symbols.count)};

    IR_EACH_SYMBOL (id, module, IR_ANY_SYMBOL) {
        const IrSymbol *symbol = ir_symbol(module, id);
        /* Another module calls an export through its reference. */
        bool shared =
            symbol->kind == IR_TABLE || (symbol->kind == IR_FUNCTION && module->settings.linkable);
        if (symbol->flags & IR_EXPORTED)
            reach(&self, id, shared ? IR_REFERENCED : 0);
        else if (symbol->flags & (IR_INITIALIZER | IR_PLACED) || symbol->kind == IR_MEMORY)
            reach(&self, id, 0);
    }
    while (self.work.count)
        reach_from(&self, &graph, vec_pop(&self.work));
    vec_free(&self.work);
    return self.live;
}

static void remove_dead(IrModule *module, const bool *live, Arena *arena)
{
    /* A dead function in a live table stays as a symbol, so that a call of it traps for its type
     * and not as null. */
    bool *in_table = arena_array(arena, bool, module->symbols.count);
    IR_EACH_SYMBOL (id, module, IR_TABLE)
        for (uint32_t i = 0; live[id] && i < ir_symbol(module, id)->items.count; i++)
            in_table[ir_symbol(module, id)->items.at[i]] = true;

    IR_EACH_SYMBOL (id, module, IR_ANY_SYMBOL) {
        IrSymbol *symbol = ir_symbol(module, id);
        if (live[id])
            continue;
        ir_drop_body(symbol);
        if (!in_table[id] && !(symbol->flags & IR_IMPORTED))
            symbol->flags |= IR_REMOVED;
        else if (symbol->kind == IR_FUNCTION)
            symbol->flags |= IR_NEVER_CALLED;
    }
}

static bool may_be_the_memory(const IrModule *module, uint32_t id)
{
    const IrSymbol *symbol = ir_symbol(module, id);
    return id == module->memory || (symbol->kind == IR_MEMORY && symbol->flags & IR_IMPORTED &&
                                    ir_is_open(module, ir_symbol(module, module->memory)));
}

static void find_growth(IrModule *module, Arena *arena)
{
    uint32_t memory_id = module->memory;
    IrSymbol *memory = ir_symbol(module, memory_id);
    bool *grows = arena_array(arena, bool, module->symbols.count);
    bool has_room = memory_id && !(memory->flags & IR_HAS_MAX && memory->max == memory->min);
    bool anything_grows = grows[0] = has_room && ir_is_open(module, memory);

    IR_EACH_SYMBOL (id, module, IR_FUNCTION) {
        IR_EACH_SYMBOL_USE (use, ir_symbol(module, id))
            grows[id] |= has_room && use->changes && may_be_the_memory(module, use->symbol);
        anything_grows |= grows[id];
    }
    if (memory_id)
        memory->flags = (memory->flags & ~(uint32_t)IR_FIXED) | (anything_grows ? 0 : IR_FIXED);

    IrCallGraph graph = ir_call_graph(module, arena);
    ir_mark_callers(&graph, grows, arena);
    IR_EACH_SYMBOL (id, module, IR_FUNCTION)
        if (!grows[id] && anything_grows)
            ir_symbol(module, id)->flags |= IR_NEVER_GROWS;
}

void summarize(IrModule *module, IrFunc *fn)
{
    remove_dead(module, find_live(module, &fn->scratch), &fn->scratch);
    find_growth(module, &fn->scratch);
    module->vectors = ir_has_values_of(module, IR_I128);
    unsigned effects = 0;
    IR_EACH_SYMBOL (id, module, IR_FUNCTION) {
        IrSymbol *function = ir_symbol(module, id);
        effects |= function->body.effects;
        if (function->flags & (IR_EXPORTED | IR_REFERENCED))
            function->flags |= IR_INDIRECT;
    }
    module->float_math = effects & FX_FLOAT;
    module->atomics = effects & FX_ATOMIC;
    module->bulk_memory = effects & FX_BULK;
    module->bit_counts = effects & FX_COUNTS_BITS;
    module->holds_exceptions = effects & FX_HOLDS;
    module->unwinds |= effects & FX_UNWINDS || ir_next_symbol(module, 0, IR_TAG);
}
