#include "tools/diff/test_module.h"

#include "frontend/wasm/frontend.h"
#include "frontend/wasm/wabt/bridge.h"

enum {
    SPARE_ELEMENTS = 16,
    /* A mutable i32 is most often a stack pointer. */
    LIKELY_STACK_TOP = 0x8000
};

/* Text is checked as text, so that no error gives an offset in a binary that the user lacks. */
static bool read_binary(TestModule *module, const TranslateOptions *options, Diag *diag)
{
    Input input;
    if (!input_read(&input, diag))
        return false;
    if (input.format == FORMAT_MLIR)
        diag_error(diag, "the interpreter needs WebAssembly, and this is MLIR");
    else if (input.format == FORMAT_WASM)
        module->owner = g_bytes_ref(input.contents);
    else if (translate_check(&input, options, diag))
        module->owner =
            wabt_assemble(bytes_of_gbytes(input.contents), module->features, NULL, diag);
    input_free(&input);
    if (module->owner)
        module->binary = bytes_of_gbytes(module->owner);
    return module->owner;
}

static void list_symbols(TestModule *module)
{
    const IrModule *ir = &module->ir;
    const Interface *interface = &module->translation->interface;
    module->index_of = arena_array(&module->ir.arena, uint32_t, ir->symbols.count);
    IR_EACH_SYMBOL (id, ir, IR_ANY_SYMBOL) {
        IrSymbolKind kind = ir_symbol(ir, id)->kind;
        module->index_of[id] = module->spaces[kind].count;
        vec_push(&module->spaces[kind], id);
        module->defined_functions +=
            kind == IR_FUNCTION && !(ir_symbol(ir, id)->flags & IR_IMPORTED);
        if (kind == IR_GLOBAL && interface->symbols[id].object &&
            module_type_letter(module, id) != 'v')
            vec_push(&module->globals, id);
        if (kind == IR_TABLE && interface->symbols[id].object)
            vec_push(&module->tables, id);
    }
    if (ir->start)
        vec_push(&module->starts, ir->start);
    for (uint32_t i = 0; i < interface->export_count; i++) {
        const InterfaceItem *item = &interface->exports[i];
        if (item->kind != IR_FUNCTION || strchr(item->type, 'v'))
            continue;
        vec_push(&module->callables, i);
        if (ir_is_reactor_initializer(ir, item->name, item->symbol))
            vec_push(&module->starts, item->symbol);
    }
}

static uint64_t global_value(const InterfaceItem *global, uint32_t import)
{
    uint64_t number = 16 * ((uint64_t)import + 1);
    /* clang-format off */
    switch (global->type[0]) {
    case 'i': return number + (global->is_mutable ? LIKELY_STACK_TOP : 0);
    case 'I': return number << 32 | number;
    case 'f': return 0x3fc00000 + number;
    case 'F': return 0x3ff8000000000000 + number;
    default:  return 0;
    }
    /* clang-format on */
}

static void supply_import(TestModule *module, uint32_t id)
{
    const IrSymbol *symbol = ir_symbol(&module->ir, id);
    const InterfaceItem *item = module_import(module, id);
    ImportValue *value = &module->import_values[item->symbol];
    if (item->symbol == id)
        *value = (ImportValue){
            .max = LAKSA_NO_MAX,
            .bits = global_value(item, module->translation->interface.symbols[id].import)};
    if (symbol->flags & IR_HAS_MAX)
        value->max = MIN(value->max, symbol->max);
    uint64_t roomy =
        symbol->kind == IR_TABLE ? (uint64_t)symbol->min + SPARE_ELEMENTS : MAX(symbol->min, 1);
    value->size = (uint32_t)MIN(MAX(value->size, roomy), MIN(value->max, UINT32_MAX));
    vec_push(&module->declared_imports, item->symbol);
}

ImportValue module_limits(const TestModule *module, uint32_t id)
{
    const IrSymbol *symbol = ir_symbol(&module->ir, id);
    if (symbol->flags & IR_IMPORTED)
        return module->import_values[module_import(module, id)->symbol];
    return (ImportValue){symbol->min, symbol->flags & IR_HAS_MAX ? symbol->max : LAKSA_NO_MAX, 0};
}

/* An imported global that gives a segment's offset is lowered until the segment fits. */
static void fit_segment(TestModule *module, const IrSymbol *segment)
{
    uint64_t room = module_limits(module, segment->target).size;
    room *= segment->kind == IR_DATA ? IR_PAGE_SIZE : 1;
    room -= MIN(room, segment->bytes.size + segment->items.count);
    for (uint32_t i = 0; i < segment->body.use_count; i++) {
        uint32_t global = segment->body.uses[i].symbol;
        if (!(ir_symbol(&module->ir, global)->flags & IR_IMPORTED))
            continue;
        ImportValue *value = &module->import_values[module_import(module, global)->symbol];
        value->bits = MIN(value->bits, room);
    }
}

static void supply_imports(TestModule *module)
{
    const IrModule *ir = &module->ir;
    module->import_values = arena_array(&module->ir.arena, ImportValue, ir->symbols.count);
    IR_EACH_SYMBOL (id, ir, IR_ANY_SYMBOL)
        if (ir_symbol(ir, id)->flags & IR_IMPORTED)
            supply_import(module, id);
    IR_EACH_SYMBOL (id, ir, IR_ANY_SYMBOL)
        if (ir_is_segment(ir_symbol(ir, id)) && ir_symbol(ir, id)->target)
            fit_segment(module, ir_symbol(ir, id));
}

/* The translator accepted the module, so reading fails only for a feature taken away here. */
static bool read_module(TestModule *module, Diag *diag)
{
    module->features &= FEATURE_BIT(FEATURE_SIMD) | FEATURE_BIT(FEATURE_TAIL_CALL) |
                        FEATURE_BIT(FEATURE_EXTENDED_CONST);
    const Interface *interface = &module->translation->interface;
    for (uint32_t i = 0; i < interface->import_count; i++)
        if (strchr(interface->imports[i].type, 'v'))
            return diag_error(diag, "diff cannot supply an import that has a v128 in its type");
    Diag refusal = {.file = diag->file};
    bool read = frontend_load(&module->ir, module->binary, false, module->features, NULL, &refusal);
    diag_clear(&refusal);
    return read || diag_error(diag, "the module uses a proposal that diff cannot compare");
}

bool test_module_open(TestModule *module, Program *program, const TranslateOptions *options,
                      Diag *diag)
{
    *module = (TestModule){.file = diag->file, .features = options->features};
    ir_module_init(&module->ir);
    if (!read_binary(module, options, diag))
        return false;
    Input input = {FORMAT_WASM, module->owner};
    TranslateOptions as_app = *options;
    as_app.prefix = "app";
    module->translation = program_translate(program, &input, &as_app, diag);
    if (!module->translation || !read_module(module, diag))
        return false;
    list_symbols(module);
    supply_imports(module);
    return true;
}

void test_module_close(TestModule *module)
{
    for (size_t kind = 0; kind < G_N_ELEMENTS(module->spaces); kind++)
        vec_free(&module->spaces[kind]);
    vec_free(&module->globals);
    vec_free(&module->tables);
    vec_free(&module->callables);
    vec_free(&module->starts);
    vec_free(&module->declared_imports);
    ir_module_free(&module->ir);
    g_clear_pointer(&module->owner, g_bytes_unref);
}
