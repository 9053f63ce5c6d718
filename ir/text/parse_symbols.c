/* Reads the module and its symbols. It reads the text twice: first only to declare every symbol,
 * so that the second read knows each name and type wherever it is used. */
#include "ir/pack.h"
#include "ir/text/parse_code.h"
#include "ir/text/spelling.h"
#include "ir/text/text.h"
#include "ir/text/vector_text.h"
#include "ir/verify.h"

typedef struct {
    Scanner scanner;
    CodeParser code;
    IrModule *module;
    IrSymbol draft; /* the symbol being read; kept in the first read */
    uint32_t id;    /* and its id */
    bool exported;
    bool stage_known;
    VEC(IrType) types;
    VEC(const char *) places; /* by symbol */
} Parser;

static Bytes keep_string(Parser *parser)
{
    Bytes text = scan_string(&parser->scanner);
    return parser->scanner.declaring ? ir_keep_bytes(parser->module, text) : text;
}

static void name_symbol(Parser *parser, const char *name)
{
    if (!parser->scanner.declaring)
        return;
    if (ir_find_symbol(parser->module, name))
        scan_error(&parser->scanner, vec_last(&parser->places), "@%s is defined twice", name);
    parser->draft.name = ir_keep_bytes(parser->module, bytes_of(name)).data;
}

static void parse_name(Parser *parser)
{
    parser->exported |= scan_accept(&parser->scanner, "exported");
    name_symbol(parser, scan_symbol_name(&parser->scanner));
}

/* The wasm type that a stage's type stands for, unless laksa.type says otherwise. */
static IrType parse_wasm_type(Parser *parser, IrType spelled)
{
    static const IrType candidates[] = {IR_I32,  IR_I64,       IR_F32,    IR_F64,
                                        IR_I128, IR_EXTERNREF, IR_FUNCREF};
    for (size_t i = 0; i < G_N_ELEMENTS(candidates); i++)
        if (ir_type_at(parser->module->stage, candidates[i]) == ir_scalar(spelled))
            return candidates[i];
    scan_error(&parser->scanner, parser->scanner.at,
               "a function or a global can only have the types of wasm: i32, i64, f32, f64, v128, "
               "references");
    return IR_I32;
}

static void push_type(Parser *parser, IrType spelled)
{
    IrType type = parse_wasm_type(parser, spelled);
    vec_push(&parser->types, type);
}

static void parse_signature(Parser *parser)
{
    Scanner *scanner = &parser->scanner;
    parser->types.count = 0;
    scan_expect(scanner, "(");
    for (uint32_t count = 0; scan_next_item(scanner, ")", &count);)
        push_type(parser, scan_peek(scanner) == '%' ? code_parse_argument(&parser->code, 0)
                                                    : scan_type(scanner));
    uint32_t param_count = parser->types.count;
    if (scan_accept(scanner, "->")) {
        bool several = scan_accept(scanner, "(");
        for (uint32_t count = 0; several ? scan_next_item(scanner, ")", &count) : !count++;)
            push_type(parser, scan_type(scanner));
    }
    parser->draft.signature = ir_intern_signature(parser->module, parser->types.at, param_count,
                                                  parser->types.count - param_count);
}

static void parse_letters(Parser *parser)
{
    const char *place = parser->scanner.at;
    const char *letters = scan_string(&parser->scanner).data;
    const char *colon = strchr(letters, ':');
    parser->types.count = 0;
    for (const char *at = letters; *at; at++)
        for (IrType type = 0; type < IR_SCALAR_COUNT; type++)
            if (ir_scalars[type].letter == *at)
                vec_push(&parser->types, type);

    uint32_t count = parser->types.count;
    bool is_function = parser->draft.kind == IR_FUNCTION || parser->draft.kind == IR_TAG;
    if (count + is_function != strlen(letters) || (is_function ? !colon : count != 1))
        scan_error(&parser->scanner, place, "'%s' does not spell a type", letters);
    else if (is_function)
        parser->draft.signature =
            ir_intern_signature(parser->module, parser->types.at, (uint32_t)(colon - letters),
                                count - (uint32_t)(colon - letters));
    else
        parser->draft.type = parser->types.at[0];
}

static void parse_limits_type(Parser *parser)
{
    Scanner *scanner = &parser->scanner;
    IrSymbol *draft = &parser->draft;
    scan_expect(scanner, draft->kind == IR_MEMORY ? "!wasmssa<limit" : "!wasmssa<tabletype");
    if (draft->kind == IR_TABLE)
        draft->type = parse_wasm_type(parser, scan_type(scanner));
    scan_expect(scanner, "[");
    draft->min = scan_u32(scanner);
    scan_expect(scanner, ":");
    if (scan_peek(scanner) != ']') {
        draft->max = scan_u32(scanner);
        draft->flags |= IR_HAS_MAX;
    }
    scan_expect(scanner, "]>");
}

static void parse_array(Parser *parser, Numbers *array, bool of_symbols)
{
    Scanner *scanner = &parser->scanner;
    scan_expect(scanner, "[");
    for (uint32_t count = 0; scan_next_item(scanner, "]", &count);) {
        uint32_t item = 0;
        if (!of_symbols)
            item = scan_string(scanner).size ? ir_intern_string(parser->module, scanner->word->str)
                                             : 0;
        else if (!scan_accept(scanner, "unit"))
            item = scan_symbol(scanner);
        vec_push(array, item);
    }
}

static bool parse_number_field(Scanner *scanner, const IrFieldSpelling *fields, void *owner,
                               const char *key)
{
    for (const IrFieldSpelling *field = fields; field->name; field++) {
        if (!strcmp(key, field->name)) {
            G_STRUCT_MEMBER(uint32_t, owner, field->offset) = scan_u32_attribute(scanner);
            return true;
        }
    }
    return false;
}

static bool parse_tabled_attribute(Parser *parser, const char *key)
{
    for (const IrFlagSpelling *flag = ir_symbol_flags; flag->name; flag++) {
        if (!strcmp(key, flag->name)) {
            parser->draft.flags |= flag->flag;
            return true;
        }
    }
    return parse_number_field(&parser->scanner, ir_symbol_numbers, &parser->draft, key);
}

static uint32_t parse_section(Parser *parser)
{
    const char *place = parser->scanner.at;
    const char *name = scan_string(&parser->scanner).data;
    if (!ir_is_section_name(name))
        scan_error(&parser->scanner, place, "'%s' is not the name of a section", name);
    return ir_intern_string(parser->module, name);
}

static void parse_attribute(Parser *parser, const char *key)
{
    Scanner *scanner = &parser->scanner;
    IrSymbol *draft = &parser->draft;
    bool is_segment = draft->kind >= IR_ELEMENTS;
    if (!strcmp(key, "sym_name")) {
        name_symbol(parser, scan_string(scanner).data);
    } else if (!strcmp(key, "type") && draft->kind == IR_FUNCTION) {
        parse_signature(parser);
    } else if (!strcmp(key, "type") || !strcmp(key, "limits")) {
        parse_limits_type(parser);
    } else if (!strcmp(key, "laksa.type")) {
        parse_letters(parser);
    } else if (!strcmp(key, "laksa.module") && !is_segment) {
        draft->module = keep_string(parser);
        draft->flags |= IR_IMPORTED;
    } else if (!strcmp(key, "laksa.field")) {
        draft->field = keep_string(parser);
    } else if (!strcmp(key, "laksa.bytes")) {
        draft->contents = keep_string(parser);
    } else if (!strcmp(key, "laksa.max")) {
        draft->max = scan_u32_attribute(scanner);
        draft->flags |= IR_HAS_MAX;
    } else if (!strcmp(key, "laksa.offset") && is_segment) {
        draft->value = ir_number(parser->module, IR_I32, scan_u32_attribute(scanner));
    } else if (!strcmp(key, "laksa.section")) {
        draft->section = parse_section(parser);
    } else if (!strcmp(key, "laksa.target")) {
        draft->target = scan_symbol(scanner);
    } else if (!strcmp(key, "laksa.items") &&
               (draft->kind == IR_ELEMENTS || draft->kind == IR_TABLE)) {
        parse_array(parser, &draft->items, true);
    } else if (!strcmp(key, "laksa.parameters") && draft->kind == IR_FUNCTION) {
        parse_array(parser, &draft->parameters, false);
    } else if (!parse_tabled_attribute(parser, key)) {
        scan_skip_value(scanner);
    }
}

static void parse_attributes(Parser *parser)
{
    if (!scan_accept(&parser->scanner, "{"))
        return;
    uint32_t count = 0;
    for (const char *key; (key = scan_next_key(&parser->scanner, &count));)
        parse_attribute(parser, key);
}

static void parse_body(Parser *parser)
{
    if (!scan_expect(&parser->scanner, "{"))
        return;
    if (parser->scanner.declaring)
        scan_skip_to_closing(&parser->scanner);
    else
        code_parse_body(&parser->code);
}

static void parse_function(Parser *parser)
{
    Scanner *scanner = &parser->scanner;
    bool is_private = scan_accept(scanner, "private") || scan_accept(scanner, "nested");
    scan_accept(scanner, "public");
    parser->exported = !is_private && parser->module->stage != IR_STAGE_WASMSSA;
    parse_name(parser);
    parse_signature(parser);
    if (scan_accept(scanner, "attributes"))
        parse_attributes(parser);
    if (scan_peek(scanner) == '{')
        parse_body(parser);
}

static void parse_wasmssa_import(Parser *parser)
{
    Scanner *scanner = &parser->scanner;
    IrSymbol *draft = &parser->draft;
    draft->flags |= IR_IMPORTED;
    draft->field = keep_string(parser);
    scan_expect(scanner, "from");
    draft->module = keep_string(parser);
    scan_expect(scanner, "as");
    parse_name(parser);
    if (draft->kind != IR_GLOBAL) {
        parse_attributes(parser);
        return;
    }
    draft->flags |= scan_accept(scanner, "mutable") ? IR_MUTABLE : 0;
    scan_accept(scanner, "nested");
    scan_expect(scanner, ":");
    draft->type = parse_wasm_type(parser, scan_type(scanner));
}

static void parse_wasmssa_storage(Parser *parser)
{
    parse_name(parser);
    parse_limits_type(parser);
    parse_attributes(parser);
}

static void end_initial_value(Parser *parser, IrRef value)
{
    ir_append_operands(parser->code.fn, IR_W_RETURN, IR_NONE, &value, 1);
    ir_func_finish(parser->code.fn);
    ir_pack(parser->code.fn);
}

static void parse_initial_reference(Parser *parser, const char *place)
{
    Scanner *scanner = &parser->scanner;
    uint32_t function = scan_accept(scanner, "=") ? scan_symbol(scanner) : 0;
    scan_expect(scanner, "}}");
    if (scanner->declaring || scan_failed(scanner))
        return;
    IrType type = parser->draft.type;
    if (function ? type != IR_FUNCREF || ir_symbol(parser->module, function)->kind != IR_FUNCTION
                 : !ir_is_reference(type)) {
        scan_error(scanner, place, "the reference does not fit the global's type");
        return;
    }
    IrRef value =
        function ? ir_symbol_constant(parser->module, IR_STAGE_WASMSSA, IR_FUNCTION_REF, function)
                 : ir_zero(parser->module, type);
    end_initial_value(parser, value);
}

static void parse_wasmssa_global(Parser *parser)
{
    parse_name(parser);
    parser->draft.type = parse_wasm_type(parser, scan_type(&parser->scanner));
    parser->draft.flags |= scan_accept(&parser->scanner, "mutable") ? IR_MUTABLE : 0;
    scan_expect(&parser->scanner, ":");
    const char *place = parser->scanner.at;
    IrRef vector =
        parser->draft.type == IR_I128 ? scan_initial_vector(&parser->scanner, parser->code.fn) : 0;
    if (scan_accept(&parser->scanner, "{ wasmssa.return {laksa.reference"))
        parse_initial_reference(parser, place);
    else if (!vector)
        parse_body(parser);
    else if (!parser->scanner.declaring)
        end_initial_value(parser, vector);
}

static void parse_global(Parser *parser)
{
    Scanner *scanner = &parser->scanner;
    while (scan_peek(scanner) != '@' && !scan_failed(scanner)) {
        static const char *const words[] = {"const",  "constant", "private", "public",
                                            "static", "extern",   NULL};
        if (scan_word(scanner, words) < 2)
            parser->draft.flags |= IR_FIXED;
    }
    parse_name(parser);
    scan_expect(scanner, ":");
    IrType type = parser->draft.type = parse_wasm_type(parser, scan_type(scanner));
    parser->draft.space = scanner->space;
    if (scan_accept(scanner, "=") && !scan_accept(scanner, "uninitialized")) {
        bool dense = scan_accept(scanner, "dense<");
        parser->draft.value = scan_number(scanner, type);
        if (dense)
            scan_expect(scanner, ">");
    }
    parse_attributes(parser);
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
    parse_attributes(parser);
    scan_expect(scanner, ": () -> ()");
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
    {"emitc.func", IR_FUNCTION, IR_STAGE_EMITC, parse_function},
    {"emitc.global", IR_GLOBAL, IR_STAGE_EMITC, parse_global},
    {"\"laksa.table\"", IR_TABLE, IR_STAGE_C, parse_generic_symbol},
    {"\"laksa.memory\"", IR_MEMORY, IR_STAGE_C, parse_generic_symbol},
    {"\"laksa.tag\"", IR_TAG, IR_STAGE_C, parse_generic_symbol},
    {"\"laksa.elements\"", IR_ELEMENTS, IR_STAGE_C, parse_generic_symbol},
    {"\"laksa.data\"", IR_DATA, IR_STAGE_C, parse_generic_symbol},
};

/* Text that does not name its stage shows it by its first op. */
static void meet_stage(Parser *parser, const SymbolForm *form, const char *place)
{
    IrModule *module = parser->module;
    if (form->stage == IR_STAGE_C)
        return;
    if (!parser->stage_known)
        module->stage = form->stage;
    parser->stage_known = true;
    if (form->stage != (module->stage == IR_STAGE_OPTIMIZED ? IR_STAGE_RAISED : module->stage))
        scan_error(&parser->scanner, place, "%s does not belong to the stage %s", form->op,
                   ir_stage_names[module->stage]);
}

static void parse_symbol(Parser *parser, const SymbolForm *form, const char *place)
{
    IrModule *module = parser->module;
    IrSymbol *draft = &parser->draft;
    meet_stage(parser, form, place);
    *draft = (IrSymbol){.kind = form->kind};
    parser->exported = false;
    parser->id++;
    if (parser->scanner.declaring) {
        ir_add_symbol(module, form->kind);
        vec_push(&parser->places, place);
    }
    code_begin(&parser->code, parser->id);
    form->parse(parser);

    IrSymbol *symbol = ir_symbol(module, parser->id);
    vec_free(&symbol->items);
    symbol->items = draft->items;
    symbol->target = draft->target;
    if (!parser->scanner.declaring) {
        vec_free(&draft->parameters);
        return;
    }
    *symbol = *draft;
    symbol->name = NULL;
    if (!draft->name ||
        ((form->kind == IR_FUNCTION || form->kind == IR_TAG) && !draft->signature)) {
        scan_error(&parser->scanner, place, "the symbol needs a name and a type");
        return;
    }
    ir_name_symbol(module, parser->id, bytes_of(draft->name));
    if (parser->exported)
        ir_add_export(module, bytes_of(draft->name), parser->id);
}

typedef enum {
    REMARK_EXPORT,
    REMARK_START,
    REMARK_REFINE
} Remark;

static void refine(IrModule *module, IrSymbol *symbol, const char *text)
{
    uint32_t refinement = ir_intern_string(module, text);
    if (symbol->signature)
        symbol->signature = ir_refine_signature(module, symbol->signature, refinement);
    else
        symbol->refinement = refinement;
}

static void parse_remark(Parser *parser, Remark remark, const char *place)
{
    Scanner *scanner = &parser->scanner;
    Bytes name = {0};
    uint32_t symbol = 0;
    uint32_t count = 0;
    scan_expect(scanner, "() {");
    for (const char *key; (key = scan_next_key(scanner, &count));) {
        if (!strcmp(key, "name"))
            name = ir_keep_bytes(parser->module, scan_string(scanner));
        else if (!strcmp(key, "of"))
            symbol = scan_symbol(scanner);
        else
            scan_skip_value(scanner);
    }
    scan_expect(scanner, ": () -> ()");
    if (scanner->declaring)
        return;
    IrSymbolKind kind = ir_symbol(parser->module, symbol)->kind;
    if (remark == REMARK_EXPORT && name.data && symbol && kind <= IR_TAG)
        ir_add_export(parser->module, name, symbol);
    else if (remark == REMARK_REFINE && name.data && symbol)
        refine(parser->module, ir_symbol(parser->module, symbol), name.data);
    else if (remark == REMARK_START && kind == IR_FUNCTION &&
             parser->module->stage == IR_STAGE_WASMSSA)
        parser->module->start = symbol;
    else
        scan_error(
            scanner, place,
            "an export or a refinement needs a name and a symbol; a start, a wasmssa function");
}

static void parse_top_level_op(Parser *parser)
{
    Scanner *scanner = &parser->scanner;
    const char *place = scanner->at;
    const SymbolForm *form = forms;
    while (form < forms + G_N_ELEMENTS(forms) && !scan_accept(scanner, form->op))
        form++;
    if (form < forms + G_N_ELEMENTS(forms))
        parse_symbol(parser, form, place);
    else if (scan_accept(scanner, "\"laksa.export\""))
        parse_remark(parser, REMARK_EXPORT, place);
    else if (scan_accept(scanner, "\"laksa.refine\""))
        parse_remark(parser, REMARK_REFINE, place);
    else if (scan_accept(scanner, "\"laksa.start\""))
        parse_remark(parser, REMARK_START, place);
    else
        scan_error(scanner, place, "expected a function, a global or another symbol of a module");
    scan_skip_location(scanner);
}

static void parse_module_attribute(Parser *parser, const char *key)
{
    Scanner *scanner = &parser->scanner;
    IrModule *module = parser->module;
    for (const IrFieldSpelling *field = ir_module_switches; field->name; field++)
        if (!strcmp(key, field->name))
            G_STRUCT_MEMBER(bool, module, field->offset) = true;
    if (!strcmp(key, "laksa.stage")) {
        module->stage = scan_word(scanner, ir_stage_names);
        parser->stage_known = true;
    } else if (!strcmp(key, "laksa.goal")) {
        module->settings.goal = scan_word(scanner, ir_goal_names);
    } else if (!strcmp(key, "laksa.layout")) {
        for (size_t i = 0; i < IR_LAYOUT_NUMBERS && scan_expect(scanner, i ? "," : "array<i64:");
             i++)
            G_STRUCT_MEMBER(uint32_t, &module->layout, i * sizeof(uint32_t)) = scan_u32(scanner);
        scan_expect(scanner, ">");
    } else if (!parse_number_field(scanner, ir_module_numbers, module, key)) {
        scan_skip_value(scanner);
    }
}

/* "#loc1 = loc(...)", which upstream prints around a module that has debug information. */
static void skip_location_aliases(Scanner *scanner)
{
    while (scan_accept(scanner, "#")) {
        scan_identifier(scanner);
        scan_expect(scanner, "= loc(");
        scan_skip_to_closing(scanner);
    }
}

static void parse_module(Parser *parser, bool declaring)
{
    Scanner *scanner = &parser->scanner;
    scanner->at = scanner->start;
    scanner->declaring = declaring;
    parser->id = 0;
    skip_location_aliases(scanner);
    if (!scan_peek(scanner))
        scan_error(scanner, scanner->at, "the file holds no module");

    bool enclosed = scan_accept(scanner, "module");
    if (enclosed && scan_peek(scanner) == '@')
        scan_symbol_name(scanner);
    uint32_t count = 0;
    if (enclosed && scan_accept(scanner, "attributes {"))
        for (const char *key; (key = scan_next_key(scanner, &count));)
            parse_module_attribute(parser, key);
    if (enclosed)
        scan_expect(scanner, "{");
    while (scan_peek(scanner) && scan_peek(scanner) != '}')
        parse_top_level_op(parser);
    if (enclosed)
        scan_expect(scanner, "}");
    scan_skip_location(scanner);
    skip_location_aliases(scanner);
    if (scanner->at != scanner->end)
        scan_error(scanner, scanner->at, "text follows the end of the module");
}

bool ir_parse(IrModule *module, Bytes text, Diag *diag)
{
    g_autoptr(GString) word = g_string_new(NULL);
    Parser parser = {
        {text.data, text.data, text.data + text.size, diag, module, word, .declaring = true},
        .module = module};
    code_parser_init(&parser.code, &parser.scanner);
    vec_push(&parser.places, NULL);

    parse_module(&parser, true);
    ir_choose_memory(module);
    parse_module(&parser, false);
    IR_EACH_SYMBOL (id, module, IR_ANY_SYMBOL) {
        const char *problem = scan_failed(&parser.scanner) ? NULL : ir_verify_symbol(module, id);
        if (problem)
            scan_error(&parser.scanner, parser.places.at[id], "%s", problem);
    }
    code_parser_free(&parser.code);
    vec_free(&parser.types);
    vec_free(&parser.places);
    return !diag->message;
}
