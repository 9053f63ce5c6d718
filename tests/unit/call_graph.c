/* The call graph of random modules, against a matrix of every call that can happen. */
#include "ir/analysis/call_graph.h"
#include "tests/unit/unit.h"

enum {
    TABLES = 4,
    SLOTS = 4,
    FUNCTIONS = 8,
    DISPATCHERS = 8,
    FIRST_FUNCTION = 1 + TABLES,
    FIRST_DISPATCHER = FIRST_FUNCTION + FUNCTIONS,
    COUNT = FIRST_DISPATCHER + DISPATCHERS
};

static uint32_t pick(GRand *random, uint32_t first, uint32_t end)
{
    return (uint32_t)g_rand_int_range(random, (gint32)first, (gint32)end);
}

static IrSymbol *add_function(IrModule *module, uint32_t param_count)
{
    static const IrType types[] = {IR_I32, IR_I32};
    IrSymbol *function = ir_symbol(module, ir_add_symbol(module, IR_FUNCTION));
    function->signature = ir_intern_signature(module, types, param_count, 0);
    return function;
}

static void fill_module(IrModule *module, GRand *random)
{
    ir_module_init(module);
    for (uint32_t i = 0; i < TABLES; i++) {
        IrSymbol *table = ir_symbol(module, ir_add_symbol(module, IR_TABLE));
        table->flags = g_rand_boolean(random) ? IR_FIXED : 0;
        while (table->flags && table->items.count < SLOTS)
            vec_push(&table->items,
                     g_rand_boolean(random) ? pick(random, FIRST_FUNCTION, FIRST_DISPATCHER) : 0);
    }
    for (uint32_t i = 0; i < FUNCTIONS; i++) {
        IrSymbol *function = add_function(module, pick(random, 0, 2));
        function->flags = g_rand_boolean(random) ? IR_REFERENCED : 0;
        function->body = (IrBody){g_new(IrSymbolUse, 2), pick(random, 0, 3), .op_count = 1};
        for (uint32_t call = 0; call < 2; call++)
            function->body.uses[call] =
                (IrSymbolUse){pick(random, FIRST_FUNCTION, COUNT), .calls = true};
    }
    for (uint32_t i = 0; i < DISPATCHERS; i++)
        add_function(module, pick(random, 1, 3))->dispatch_table = pick(random, 1, FIRST_FUNCTION);
}

static bool may_call(IrModule *module, uint32_t caller, uint32_t callee)
{
    const IrSymbol *from = ir_symbol(module, caller);
    const IrSymbol *table = ir_symbol(module, from->dispatch_table);
    bool calls = false;
    for (uint32_t i = 0; i < from->body.use_count; i++)
        calls |= from->body.uses[i].symbol == callee;
    if (!from->dispatch_table)
        return calls;
    VEC_EACH (i, &table->items)
        calls |= table->items.at[i] == callee;
    return ir_symbol(module, callee)->signature == ir_dispatched_signature(module, caller) &&
           (table->flags & IR_FIXED ? calls : ir_symbol(module, callee)->flags & IR_REFERENCED);
}

/* By function, a bit for each that it reaches without passing through one in `avoided`. */
static void find_paths(IrModule *module, const bool *avoided, uint32_t *reached)
{
    for (uint32_t caller = FIRST_FUNCTION; caller < COUNT; caller++)
        for (uint32_t callee = FIRST_FUNCTION; callee < COUNT; callee++)
            reached[caller] |= (uint32_t)may_call(module, caller, callee) << callee;
    for (uint32_t via = FIRST_FUNCTION; via < COUNT; via++)
        for (uint32_t caller = FIRST_FUNCTION; caller < COUNT; caller++)
            if (!avoided[via] && reached[caller] >> via & 1)
                reached[caller] |= reached[via];
}

static void check_module(IrModule *module, Arena *arena)
{
    IrCallGraph graph = ir_call_graph(module, arena);
    bool on_cycle[COUNT] = {0};
    const uint32_t *order = ir_callees_first(module, &graph, on_cycle, arena);
    uint32_t reached[COUNT] = {0};
    uint32_t unguarded[COUNT] = {0};
    find_paths(module, (bool[COUNT]){0}, reached);
    find_paths(module, on_cycle, unguarded);

    /* As a pass would gather it: from the callees that came earlier in the order. */
    uint32_t gathered[COUNT] = {0};
    uint32_t listed = 0;
    for (const uint32_t *id = order; *id; id++) {
        for (uint32_t i = graph.callees.first[*id]; i < graph.callees.first[*id + 1]; i++)
            gathered[*id] |= gathered[graph.callees.symbols[i]] | 1u << graph.callees.symbols[i];
        assert_false(listed >> *id & 1);
        listed |= 1u << *id;
    }
    assert_int_equal(listed, (1u << COUNT) - (1u << FIRST_FUNCTION));

    uint32_t bodies = (1u << FIRST_DISPATCHER) - (1u << FIRST_FUNCTION);
    for (uint32_t id = FIRST_FUNCTION; id < COUNT; id++) {
        assert_int_equal(gathered[id] & bodies & ~reached[id], 0);
        if (on_cycle[id]) {
            assert_true((bodies & reached[id]) >> id & 1);
        } else {
            assert_false(bodies >> id & unguarded[id] >> id & 1);
            assert_int_equal(unguarded[id] & bodies & ~gathered[id], 0);
        }
    }
}

static void every_cycle_is_marked_and_callees_come_first(void **state)
{
    (void)state;
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 3000; round++) {
        IrModule module;
        fill_module(&module, random);
        check_module(&module, &module.arena);
        ir_module_free(&module);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_cycle_is_marked_and_callees_come_first),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
