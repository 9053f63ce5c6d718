/* The module's half of raise-wasm-mlir: what instantiation does becomes functions.
 *
 * Initializers run in the specification's order: globals, tables and the memory, element
 * segments, data segments, the start function. What is known while translating needs none: a
 * global's number, a table that nothing changes, data at a constant offset within bounds.
 *
 * They are built as wasmssa, and raised with every other function.
 */
#include "ir/analysis/call_graph.h"
#include "ir/pack.h"
#include "lowering/passes.h"

enum {
    /* A fixed table is printed slot by slot, so it must not be nearly all null. Each element pays
     * for a few slots, and the slots beyond those are limited in each table and in the module. */
    SLOTS_PER_ELEMENT = 4,
    SPARE_SLOTS_IN_TABLE = 8192,
    SPARE_SLOTS_IN_MODULE = 16 * SPARE_SLOTS_IN_TABLE
};

static void rename_import(IrModule *module, uint32_t id)
{
    const IrSymbol *import = ir_symbol(module, id);
    g_autoptr(GString) name = g_string_new_len(import->module.data, (gssize)import->module.size);
    g_string_append(name, "::");
    g_string_append_len(name, import->field.data, (gssize)import->field.size);
    ir_name_symbol(module, id, (Bytes){name->str, name->len});
}

static void begin_initializer(IrFunc *fn)
{
    ir_func_begin(fn, 0, IR_STAGE_WASMSSA);
    ir_begin_block(fn, ir_new_block(fn));
}

/* Begins an initializer with the code of a symbol's value, and gives that value. */
static IrRef begin_with_value(IrFunc *fn, uint32_t id)
{
    IrSymbol *symbol = ir_symbol(fn->module, id);
    if (!ir_has_body(symbol)) {
        begin_initializer(fn);
        IrRef value = symbol->kind == IR_GLOBAL ? symbol->value : symbol->offset;
        symbol->value = symbol->offset = 0;
        return value;
    }
    ir_unpack(fn, id, IR_STAGE_WASMSSA);
    ir_drop_body(symbol);
    fn->code.labels.count--;
    VEC_EACH (block, &fn->code.labels)
        vec_push(&fn->begun, ir_label(fn, block));
    return ir_list(fn, vec_pop(&fn->code.ops).operands).at[0];
}

static void end_initializer(IrFunc *fn, const char *owner)
{
    uint32_t signature = ir_intern_signature(fn->module, NULL, 0, 0);
    fn->symbol = ir_add_function(fn->module, signature, "%s::initializer", owner);
    ir_symbol(fn->module, fn->symbol)->flags = IR_INITIALIZER;
    ir_append(fn, IR_W_RETURN, IR_NONE, 0, 0, 0);
    ir_end_function(fn);
}

static void raise_global(IrFunc *fn, uint32_t id, bool changed)
{
    IrSymbol *global = ir_symbol(fn->module, id);
    if (!(global->flags & IR_MUTABLE) || (!changed && !ir_is_open(fn->module, global)))
        global->flags |= IR_FIXED;
    if (global->flags & IR_IMPORTED)
        return;
    IrRef value = begin_with_value(fn, id);
    if (ir_is_number(fn, value)) {
        global->value = value;
    } else if (ir_op(fn, value)->code != IR_NULL_REF) {
        ir_append(fn, IR_W_GLOBAL_SET, IR_NONE, value, id, 0);
        end_initializer(fn, global->name);
    }
}

static uint64_t end_of(const IrModule *module, const IrSymbol *segment)
{
    return ir_constant(module, segment->offset)->number.low + (uint64_t)segment->items.count +
           segment->bytes.size;
}

/* Marks as changed each table that a segment fills by code. Once one segment may trap, the later
 * ones must wait for it. `filled` counts each table's elements. */
static void find_changed_tables(IrModule *module, bool *changed, uint64_t *filled)
{
    bool may_have_trapped = false;
    IR_EACH_SYMBOL (id, module, IR_ELEMENTS) {
        const IrSymbol *segment = ir_symbol(module, id);
        if (!segment->target)
            continue;
        may_have_trapped |=
            !segment->offset || end_of(module, segment) > ir_symbol(module, segment->target)->min;
        changed[segment->target] |= may_have_trapped || ir_holds_globals(module, segment);
        filled[segment->target] += segment->items.count;
    }
}

/* Whether the table is full enough to be fixed. If so, it takes what it needs of `spare_slots`. */
static bool claim_slots(const IrSymbol *table, uint64_t filled, uint64_t *spare_slots)
{
    uint64_t paid_for = MAX(SLOTS_PER_ELEMENT * filled, 1);
    uint64_t needed = table->min - MIN(table->min, paid_for);
    if (needed > (filled ? MIN(*spare_slots, SPARE_SLOTS_IN_TABLE) : 0))
        return false;
    *spare_slots -= needed;
    return true;
}

static void raise_table(IrFunc *fn, uint32_t id, bool changed, uint64_t filled,
                        uint64_t *spare_slots)
{
    IrSymbol *table = ir_symbol(fn->module, id);
    if (table->flags & IR_IMPORTED)
        return;
    if (!changed && !ir_has_body(table) && !ir_is_open(fn->module, table) &&
        claim_slots(table, filled, spare_slots)) {
        table->flags |= IR_FIXED;
        table->items = (Numbers){g_new0(uint32_t, table->min), table->min, table->min};
        return;
    }
    IrRef value = begin_with_value(fn, id);
    ir_append(fn, IR_TABLE_CREATE, IR_NONE, ir_handle(fn, id), ir_i32(fn, table->min), 0);
    const IrRef filling[] = {ir_handle(fn, id), ir_i32(fn, 0), value, ir_i32(fn, table->min)};
    if (value)
        ir_append_operands(fn, IR_TABLE_FILL, IR_NONE, filling, G_N_ELEMENTS(filling));
    end_initializer(fn, table->name);
}

static void capture_globals(IrFunc *fn, uint32_t id)
{
    const IrSymbol *segment = ir_symbol(fn->module, id);
    VEC_EACH (i, &segment->items) {
        if (ir_symbol(fn->module, segment->items.at[i])->kind != IR_GLOBAL)
            continue;
        IrRef value = ir_append(fn, IR_W_GLOBAL_GET, segment->type, segment->items.at[i], 0, 0);
        ir_append(fn, IR_ELEM_CAPTURE, IR_NONE, ir_handle(fn, id), ir_i32(fn, i), value);
    }
}

/* An active segment is a passive one that is copied in and dropped. */
static void initialize_segment(IrFunc *fn, uint32_t id)
{
    IrRef offset = begin_with_value(fn, id);
    IrSymbol *segment = ir_symbol(fn->module, id);
    bool is_data = segment->kind == IR_DATA;
    capture_globals(fn, id);
    if (segment->target) {
        const IrRef operands[] = {ir_handle(fn, segment->target), ir_handle(fn, id), offset,
                                  ir_i32(fn, 0),
                                  ir_i32(fn, segment->items.count + segment->bytes.size)};
        ir_append_operands(fn, is_data ? IR_MEMORY_INIT : IR_TABLE_INIT, IR_NONE, operands,
                           G_N_ELEMENTS(operands));
        ir_append(fn, is_data ? IR_DATA_DROP : IR_ELEM_DROP, IR_NONE, ir_handle(fn, id), 0, 0);
    }
    segment->target = 0;
    end_initializer(fn, segment->name);
}

static void raise_elements(IrFunc *fn, uint32_t id)
{
    IrSymbol *segment = ir_symbol(fn->module, id);
    IrSymbol *table = ir_symbol(fn->module, segment->target);
    if (table->flags & IR_FIXED) {
        VEC_EACH (i, &segment->items)
            table->items.at[ir_constant(fn->module, segment->offset)->number.low + i] =
                segment->items.at[i];
        segment->flags |= IR_DECLARED;
        segment->target = segment->offset = 0;
    }
    if (segment->flags & IR_DECLARED)
        segment->items.count = 0;
    else if (segment->target || ir_holds_globals(fn->module, segment))
        initialize_segment(fn, id);
}

static void run_on_memory(IrFunc *fn, IrCode code, uint32_t memory, const char *owner)
{
    begin_initializer(fn);
    ir_append(fn, code, IR_NONE, ir_handle(fn, memory), 0, 0);
    end_initializer(fn, owner);
}

static void raise_data(IrFunc *fn, uint32_t memory)
{
    IrModule *module = fn->module;
    bool placed_any = false;
    IR_EACH_SYMBOL (id, module, IR_DATA) {
        IrSymbol *segment = ir_symbol(module, id);
        if (!segment->target)
            continue;
        if (segment->target != memory || !segment->offset ||
            end_of(module, segment) > ir_memory_least(ir_symbol(module, memory)))
            break;
        segment->flags |= IR_PLACED;
        placed_any = true;
    }
    if (placed_any)
        run_on_memory(fn, IR_MEMORY_PLACE, memory, "data");
    IR_EACH_SYMBOL (id, module, IR_DATA)
        if (ir_symbol(module, id)->target && !(ir_symbol(module, id)->flags & IR_PLACED))
            initialize_segment(fn, id);
}

static void raise_start(IrFunc *fn)
{
    IrModule *module = fn->module;
    begin_initializer(fn);
    uint32_t empty = ir_op_count(fn);
    if (module->start)
        ir_append(fn, IR_W_CALL, IR_NONE, 0, module->start, 0);
    VEC_EACH (i, &module->exports) {
        IrExport export = module->exports.at[i];
        if (ir_is_reactor_initializer(module, export.name, export.symbol))
            ir_append(fn, IR_W_CALL, IR_NONE, 0, export.symbol, 0);
    }
    module->start = 0;
    if (ir_op_count(fn) > empty)
        end_initializer(fn, "start");
}

/* Finds the functions that never throw. A module that neither throws nor catches needs no tests: to
 * it, an exception from outside is a trap. */
static void find_throwers(IrModule *module, Arena *arena)
{
    module->unwinds = ir_next_symbol(module, 0, IR_TAG);
    IR_EACH_SYMBOL (id, module, IR_FUNCTION)
        module->unwinds |= (ir_symbol(module, id)->body.effects & FX_UNWINDS) != 0;
    if (!module->unwinds)
        return;
    IrCallGraph graph = ir_call_graph(module, arena);
    bool *throws = arena_array(arena, bool, graph.count);
    throws[0] = true;
    IR_EACH_SYMBOL (id, module, IR_FUNCTION) {
        throws[id] = ir_symbol(module, id)->body.effects & FX_THROWS;
        IR_EACH_SYMBOL_USE (use, ir_symbol(module, id))
            throws[id] |= ir_symbol(module, use->symbol)->kind == IR_TABLE;
    }
    ir_mark_callers(&graph, throws, arena);
    IR_EACH_SYMBOL (id, module, IR_FUNCTION)
        ir_symbol(module, id)->flags |= throws[id] ? 0 : IR_NEVER_THROWS;
}

void raise_symbols(IrModule *module, IrFunc *fn)
{
    /* Under --ram, no host has the array that an imported memory would be. */
    if (module->settings.ram && !module->settings.linkable)
        ir_symbol(module, module->memory)->flags &= ~(uint32_t)IR_IMPORTED;
    g_autofree bool *changed = g_new0(bool, module->symbols.count);
    g_autofree uint64_t *filled = g_new0(uint64_t, module->symbols.count);
    IR_EACH_SYMBOL (id, module, IR_ANY_SYMBOL) {
        IrSymbol *symbol = ir_symbol(module, id);
        IR_EACH_SYMBOL_USE (use, symbol)
            changed[use->symbol] |= use->changes;
        if (symbol->flags & IR_IMPORTED)
            rename_import(module, id);
        symbol->space = symbol->kind == IR_MEMORY ? IR_SPACE_MEMORY
                        : symbol->kind == IR_DATA ? IR_SPACE_DATA
                                                  : 0;
    }
    find_changed_tables(module, changed, filled);

    IR_EACH_SYMBOL (id, module, IR_GLOBAL)
        raise_global(fn, id, changed[id]);
    uint64_t spare_slots = SPARE_SLOTS_IN_MODULE;
    IR_EACH_SYMBOL (id, module, IR_TABLE)
        raise_table(fn, id, changed[id], filled[id], &spare_slots);
    uint32_t memory = module->memory;
    if (memory && !(ir_symbol(module, memory)->flags & IR_IMPORTED))
        run_on_memory(fn, IR_MEMORY_CREATE, memory, ir_symbol(module, memory)->name);
    IR_EACH_SYMBOL (id, module, IR_ELEMENTS)
        raise_elements(fn, id);
    raise_data(fn, memory);
    raise_start(fn);
    find_throwers(module, &fn->scratch);
}
