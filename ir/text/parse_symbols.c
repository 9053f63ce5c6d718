/* Reads a symbol of any kind, and enters it in the module. */
#include "ir/kernel/shape.h"
#include "ir/text/symbol_parser.h"

Bytes keep_string(Parser *parser)
{
    Bytes text = scan_string(&parser->scanner);
    return parser->scanner.declaring ? ir_keep_bytes(parser->module, text) : text;
}

void name_symbol(Parser *parser, const char *name)
{
    if (!parser->scanner.declaring)
        return;
    const char *owner = ir_symbol(parser->module, parser->scanner.owner)->name;
    g_autofree char *full = owner ? g_strconcat(owner, "::", name, NULL) : g_strdup(name);
    if (ir_find_symbol(parser->module, full))
        scan_error(&parser->scanner, parser->draft.place, "@%s is defined twice", name);
    parser->draft.name = ir_keep_bytes(parser->module, bytes_of(full)).data;
}

void parse_symbol_name(Parser *parser)
{
    parser->exported |= scan_accept(&parser->scanner, "exported");
    name_symbol(parser, scan_symbol_name(&parser->scanner));
}

/* In a wasm module, the wasm type that a stage's type stands for, unless laksa.type says otherwise.
 */
IrType symbol_type_for(Parser *parser, IrType spelled)
{
    static const IrType candidates[] = {IR_I32,  IR_I64,       IR_F32,    IR_F64,
                                        IR_I128, IR_EXTERNREF, IR_FUNCREF};
    if (parser->module->is_kernel)
        return spelled;
    for (size_t i = 0; i < G_N_ELEMENTS(candidates); i++)
        if (ir_type_at(parser->module->stage, candidates[i]) == ir_scalar(spelled))
            return candidates[i];
    scan_error(&parser->scanner, parser->scanner.at,
               "a function or a global can only have the types of wasm: i32, i64, f32, f64, v128, "
               "references");
    return IR_I32;
}

void parse_body(Parser *parser)
{
    if (!scan_expect(&parser->scanner, "{"))
        return;
    if (parser->scanner.declaring)
        scan_skip_to_closing(&parser->scanner);
    else
        code_parse_body(&parser->code);
}

static void parse_generic_symbol(Parser *parser)
{
    Scanner *scanner = &parser->scanner;
    scan_expect(scanner, "()");
    if ((parser->draft.kind >= IR_ELEMENTS || parser->draft.kind == IR_TABLE) &&
        parser->module->stage == IR_STAGE_WASMSSA && scan_accept(scanner, "(")) {
        parse_body(parser);
        scan_expect(scanner, ")");
    }
    parse_symbol_attributes(parser);
    scan_expect(scanner, ": () -> ()");
}

/* Its members follow as symbols of their own. */
static void parse_class(Parser *parser)
{
    scan_accept(&parser->scanner, "final");
    parse_symbol_name(parser);
    scan_expect(&parser->scanner, "{");
}

typedef struct {
    const char *op;
    IrSymbolKind kind;
    IrStage stage; /* IR_STAGE_C: any */
    void (*parse)(Parser *parser);
} SymbolForm;

static const SymbolForm forms[] = {
    {"wasmssa.func", IR_FUNCTION, IR_STAGE_WASMSSA, parse_function},
    {"wasmssa.import_func", IR_FUNCTION, IR_STAGE_WASMSSA, parse_wasmssa_import},
    {"wasmssa.import_table", IR_TABLE, IR_STAGE_WASMSSA, parse_wasmssa_import},
    {"wasmssa.import_mem", IR_MEMORY, IR_STAGE_WASMSSA, parse_wasmssa_import},
    {"wasmssa.import_global", IR_GLOBAL, IR_STAGE_WASMSSA, parse_wasmssa_import},
    {"wasmssa.table", IR_TABLE, IR_STAGE_WASMSSA, parse_wasmssa_storage},
    {"wasmssa.memory", IR_MEMORY, IR_STAGE_WASMSSA, parse_wasmssa_storage},
    {"wasmssa.global", IR_GLOBAL, IR_STAGE_WASMSSA, parse_wasmssa_global},
    {"func.func", IR_FUNCTION, IR_STAGE_RAISED, parse_function},
    {"memref.global", IR_GLOBAL, IR_STAGE_RAISED, parse_global},
    {"\"func.func\"", IR_FUNCTION, IR_STAGE_RAISED, parse_generic_function},
    {"\"memref.global\"", IR_GLOBAL, IR_STAGE_RAISED, parse_generic_global},
    {"emitc.class", IR_CLASS, IR_STAGE_EMITC, parse_class},
    {"emitc.field", IR_GLOBAL, IR_STAGE_EMITC, parse_global},
    {"emitc.func", IR_FUNCTION, IR_STAGE_EMITC, parse_function},
    {"emitc.global", IR_GLOBAL, IR_STAGE_EMITC, parse_global},
    {"\"laksa.table\"", IR_TABLE, IR_STAGE_C, parse_generic_symbol},
    {"\"laksa.memory\"", IR_MEMORY, IR_STAGE_C, parse_generic_symbol},
    {"\"laksa.tag\"", IR_TAG, IR_STAGE_C, parse_generic_symbol},
    {"\"laksa.elements\"", IR_ELEMENTS, IR_STAGE_C, parse_generic_symbol},
    {"\"laksa.data\"", IR_DATA, IR_STAGE_C, parse_generic_symbol},
};

/* Text that does not name its stage shows it by its first op, and is a kernel unless that is
 * wasm's. */
static void meet_stage(Parser *parser, const SymbolForm *form, const char *place)
{
    IrModule *module = parser->module;
    if (!parser->stage_known && form->stage != IR_STAGE_C) {
        module->stage = form->stage;
        module->is_kernel = form->stage != IR_STAGE_WASMSSA && !parser->id;
        parser->stage_known = true;
    }
    IrStage stage = module->stage == IR_STAGE_OPTIMIZED ? IR_STAGE_RAISED : module->stage;
    bool fits = module->is_kernel
                    ? form->stage == stage && stage != IR_STAGE_WASMSSA
                    : (form->stage == stage || form->stage == IR_STAGE_C) && form->kind != IR_CLASS;
    if (!fits || (form->kind == IR_CLASS && parser->scanner.owner))
        scan_error(&parser->scanner, place, "%s does not belong to the stage %s", form->op,
                   ir_stage_names[module->stage]);
}

static void declare(Parser *parser)
{
    enum {
        OF_KERNELS = IR_IMPORTED | IR_MUTABLE | IR_FIXED | IR_NEVER_TRAPS | IR_CHECKS_STACK |
                     IR_LARGE_FRAME | IR_NEVER_INLINED | IR_IN_INSTANCE | IR_ARENA
    };
    IrModule *module = parser->module;
    const IrSymbol *draft = &parser->draft;
    IrSymbol *symbol = ir_symbol(module, parser->id);
    *symbol = *draft;
    symbol->name = NULL;
    symbol->flags &= module->is_kernel ? OF_KERNELS : ~(uint32_t)IR_ARENA;
    symbol->attributes = parser->kept->len ? ir_intern_string(module, parser->kept->str) : 0;
    if (!draft->name ||
        ((draft->kind == IR_FUNCTION || draft->kind == IR_TAG) && !draft->signature)) {
        scan_error(&parser->scanner, draft->place, "the symbol needs a name and a type");
        return;
    }
    ir_name_symbol(module, parser->id, bytes_of(draft->name));
    if (draft->owner)
        vec_push(&ir_symbol(module, draft->owner)->items, parser->id);
    if (parser->exported)
        ir_add_export(module, bytes_of(draft->name), parser->id);
}

static void parse_members(Parser *parser)
{
    Scanner *scanner = &parser->scanner;
    scanner->owner = parser->id;
    parser->module->settings.classes = parser->module->settings.instances = true;
    while (!scan_accept(scanner, "}") && !scan_failed(scanner)) {
        if (!parse_any_symbol(parser))
            scan_expected(scanner, "a field or a function");
        scan_skip_location(scanner);
    }
    scanner->owner = 0;
}

bool parse_any_symbol(Parser *parser)
{
    Scanner *scanner = &parser->scanner;
    const char *place = scanner->at;
    const SymbolForm *form = forms;
    while (!scan_accept(scanner, form->op))
        if (++form == forms + G_N_ELEMENTS(forms))
            return false;
    meet_stage(parser, form, place);
    IrSymbol *draft = &parser->draft;
    *draft = (IrSymbol){.kind = form->kind, .place = place, .owner = scanner->owner};
    parser->exported = false;
    parser->ports[0].count = parser->ports[1].count = 0;
    g_string_truncate(parser->kept, 0);
    parser->id++;
    if (scanner->declaring)
        ir_add_symbol(parser->module, form->kind);
    code_begin(&parser->code, parser->id, place);
    form->parse(parser);

    IrSymbol *symbol = ir_symbol(parser->module, parser->id);
    if (scanner->declaring) {
        declare(parser);
    } else if (form->kind != IR_CLASS) {
        vec_free(&symbol->items);
        vec_free(&draft->parameters);
        symbol->items = draft->items;
        symbol->target = draft->target;
    }
    if (form->kind == IR_CLASS)
        parse_members(parser);
    return true;
}
