#include "tools/diff/subject.h"

#include "frontend/wasm/frontend.h"
#include "frontend/wasm/wabt/bridge.h"

enum {
    SPARE_ELEMENTS = 16,
    /* A mutable i32 is most often a stack pointer. */
    LIKELY_STACK_TOP = 0x8000
};

static Bytes bytes_in(GBytes *owner)
{
    Bytes bytes;
    bytes.data = g_bytes_get_data(owner, &bytes.size);
    return bytes;
}

static bool read_binary(Subject *subject, Diag *diag)
{
    Input input;
    if (!input_read(&input, diag))
        return false;
    if (input.format == FORMAT_MLIR)
        diag_error(diag, "the interpreter needs WebAssembly, and this is MLIR");
    else if (input.format == FORMAT_WAT)
        subject->owner = wabt_assemble(bytes_in(input.contents), subject->features, diag);
    else
        subject->owner = g_bytes_ref(input.contents);
    input_free(&input);
    if (subject->owner)
        subject->binary = bytes_in(subject->owner);
    return subject->owner;
}

static void list_symbols(Subject *subject)
{
    const IrModule *module = &subject->module;
    const Interface *interface = &subject->translation.interface;
    subject->index_of = g_new0(uint32_t, module->symbols.count);
    IR_EACH_SYMBOL (id, module, IR_ANY_SYMBOL) {
        IrSymbolKind kind = ir_symbol(module, id)->kind;
        subject->index_of[id] = subject->spaces[kind].count;
        vec_push(&subject->spaces[kind], id);
        if (kind == IR_GLOBAL && interface->symbols[id].object &&
            subject_letter(subject, id) != 'v')
            vec_push(&subject->globals, id);
        if (kind == IR_TABLE && interface->symbols[id].object)
            vec_push(&subject->tables, id);
    }
    if (module->start)
        vec_push(&subject->starts, module->start);
    for (uint32_t i = 0; i < interface->export_count; i++) {
        const InterfaceItem *item = &interface->exports[i];
        if (item->kind != INTERFACE_FUNCTION || strchr(item->type, 'v'))
            continue;
        vec_push(&subject->callables, i);
        if (ir_is_reactor_initializer(module, item->name, item->symbol))
            vec_push(&subject->starts, item->symbol);
    }
}

static uint64_t global_value(const InterfaceItem *global, uint32_t place)
{
    uint64_t number = 16 * ((uint64_t)place + 1);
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

static void supply_import(Subject *subject, uint32_t id)
{
    const IrSymbol *symbol = ir_symbol(&subject->module, id);
    uint32_t place = subject->translation.interface.symbols[id].import;
    const InterfaceItem *item = subject_import(subject, place);
    Supply *supply = &subject->supplies[place];
    if (item->symbol == id)
        *supply = (Supply){.max = LAKSA_NO_MAX, .bits = global_value(item, place)};
    if (symbol->flags & IR_HAS_MAX)
        supply->max = MIN(supply->max, symbol->max);
    uint64_t roomy =
        symbol->kind == IR_TABLE ? (uint64_t)symbol->min + SPARE_ELEMENTS : MAX(symbol->min, 1);
    supply->size = (uint32_t)MIN(MAX(supply->size, roomy), MIN(supply->max, UINT32_MAX));
    subject->import_of[id] = place;
    vec_push(&subject->declared_imports, place);
}

/* A global that places a segment is lowered until the segment fits. */
static void fit_segment(Subject *subject, const IrSymbol *segment)
{
    const IrSymbol *target = ir_symbol(&subject->module, segment->target);
    uint64_t room = target->flags & IR_IMPORTED
                        ? subject->supplies[subject->import_of[segment->target]].size
                        : target->min;
    room *= target->kind == IR_MEMORY ? IR_PAGE_SIZE : 1;
    room -= MIN(room, segment->contents.size + segment->items.count);
    for (uint32_t i = 0; i < segment->body.use_count; i++) {
        uint32_t global = segment->body.uses[i].symbol;
        if (!(ir_symbol(&subject->module, global)->flags & IR_IMPORTED))
            continue;
        Supply *supply = &subject->supplies[subject->import_of[global]];
        supply->bits = MIN(supply->bits, room);
    }
}

static void supply_imports(Subject *subject)
{
    const IrModule *module = &subject->module;
    subject->import_of = g_new0(uint32_t, module->symbols.count);
    subject->supplies = g_new0(Supply, subject->translation.interface.import_count);
    IR_EACH_SYMBOL (id, module, IR_ANY_SYMBOL)
        if (ir_symbol(module, id)->flags & IR_IMPORTED)
            supply_import(subject, id);
    IR_EACH_SYMBOL (id, module, IR_ANY_SYMBOL)
        if (ir_symbol(module, id)->kind >= IR_ELEMENTS && ir_symbol(module, id)->target)
            fit_segment(subject, ir_symbol(module, id));
}

/* The translator has accepted it, so a refusal by the reader is of a feature. */
static bool read_module(Subject *subject, Diag *diag)
{
    subject->features &= FEATURE_BIT(FEATURE_SIMD) | FEATURE_BIT(FEATURE_TAIL_CALL) |
                         FEATURE_BIT(FEATURE_EXTENDED_CONST);
    const Interface *interface = &subject->translation.interface;
    for (uint32_t i = 0; i < interface->import_count; i++)
        if (strchr(interface->imports[i].type, 'v'))
            return diag_error(diag, "diff cannot supply an import that has a v128 in its type");
    Diag refusal = {.file = diag->file};
    bool read = frontend_read(&subject->module, subject->binary, subject->features, &refusal);
    diag_clear(&refusal);
    return read || diag_error(diag, "the module uses a proposal that diff cannot compare");
}

bool subject_open(Subject *subject, Program *program, const TranslateOptions *options, Diag *diag)
{
    *subject = (Subject){.file = diag->file, .features = options->features};
    ir_module_init(&subject->module);
    if (!read_binary(subject, diag))
        return false;
    Input input = {FORMAT_WASM, subject->owner};
    TranslateOptions as_app = *options;
    as_app.prefix = "app";
    if (!program_translate(program, &input, &as_app, &subject->translation, diag) ||
        !read_module(subject, diag))
        return false;
    program_add_module(program, &subject->translation);
    list_symbols(subject);
    supply_imports(subject);
    return true;
}

void subject_close(Subject *subject)
{
    for (size_t kind = 0; kind < G_N_ELEMENTS(subject->spaces); kind++)
        vec_free(&subject->spaces[kind]);
    vec_free(&subject->globals);
    vec_free(&subject->tables);
    vec_free(&subject->callables);
    vec_free(&subject->starts);
    vec_free(&subject->declared_imports);
    g_free(subject->index_of);
    g_free(subject->import_of);
    g_free(subject->supplies);
    translation_free(&subject->translation);
    ir_module_free(&subject->module);
    g_clear_pointer(&subject->owner, g_bytes_unref);
}

char subject_letter(const Subject *subject, uint32_t symbol)
{
    return ir_scalars[ir_symbol(&subject->module, symbol)->type].letter;
}

uint32_t subject_function_count(const Subject *subject)
{
    uint32_t count = 0;
    IR_EACH_SYMBOL (id, &subject->module, IR_FUNCTION)
        count += !(ir_symbol(&subject->module, id)->flags & IR_IMPORTED);
    return count;
}
