/* Reads a module: its attributes, its symbols, and the remarks on them. */
#include "ir/text/kernel_scan.h"
#include "ir/text/symbol_parser.h"
#include "ir/text/text.h"
#include "ir/verify/verify.h"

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
    static const char *const remarks[] = {"\"laksa.export\"", "\"laksa.start\"",
                                          "\"laksa.refine\""};
    Scanner *scanner = &parser->scanner;
    const char *place = scanner->at;
    if (parse_any_symbol(parser))
        return;
    for (Remark remark = 0; !parser->module->is_kernel && remark <= REMARK_REFINE; remark++) {
        if (scan_accept(scanner, remarks[remark])) {
            parse_remark(parser, remark, place);
            return;
        }
    }
    scan_expected(scanner, "a function, a global or another symbol of a module");
}

static void parse_module_attribute(Parser *parser, const char *key, GString *kept)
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
        keep_or_skip(parser, key, kept);
    }
}

static void parse_module_attributes(Parser *parser)
{
    g_autoptr(GString) kept = g_string_new(NULL);
    uint32_t count = 0;
    uint32_t version = 0; /* the first had no number */
    bool names_stage = false;
    for (const char *key; (key = scan_next_key(&parser->scanner, &count));) {
        names_stage |= !strcmp(key, "laksa.stage");
        if (!strcmp(key, "laksa.version"))
            version = scan_u32_attribute(&parser->scanner);
        else
            parse_module_attribute(parser, key, kept);
    }
    if (names_stage && parser->module->stage > IR_STAGE_RAISED)
        parser->module->version = version;
    parser->module->attributes = kept->len ? ir_intern_string(parser->module, kept->str) : 0;
}

static void parse_contents(Parser *parser)
{
    Scanner *scanner = &parser->scanner;
    while (scan_peek(scanner) && scan_peek(scanner) != '}') {
        parse_top_level_op(parser);
        scan_skip_location(scanner);
        scan_alias_definitions(scanner);
    }
}

static void parse_custom_module(Parser *parser)
{
    Scanner *scanner = &parser->scanner;
    if (scan_peek(scanner) == '@')
        scan_symbol_name(scanner);
    if (scan_accept(scanner, "attributes {"))
        parse_module_attributes(parser);
    scan_expect(scanner, "{");
    parse_contents(parser);
    scan_expect(scanner, "}");
}

/* Its attributes follow its region, and must be known before it. */
static void parse_generic_module(Parser *parser)
{
    Scanner *scanner = &parser->scanner;
    if (scan_accept(scanner, "<"))
        scan_skip_angles(scanner);
    scan_expect(scanner, "({");
    scan_accept(scanner, "^bb0:");
    const char *contents = scanner->at;
    scan_skip_to_closing(scanner);
    scan_expect(scanner, ")");
    if (scan_accept(scanner, "{"))
        parse_module_attributes(parser);
    scan_expect(scanner, ": () -> ()");
    const char *end = scanner->at;
    scan_resume(scanner, contents);
    parse_contents(parser);
    scan_resume(scanner, end);
}

static void parse_module(Parser *parser, bool declaring)
{
    Scanner *scanner = &parser->scanner;
    scanner->at = scanner->start;
    scanner->declaring = declaring;
    parser->id = 0;
    scan_alias_definitions(scanner);
    if (!scan_peek(scanner))
        scan_error(scanner, scanner->at, "the file holds no module");
    if (scan_accept(scanner, "module") || scan_accept(scanner, "builtin.module"))
        parse_custom_module(parser);
    else if (scan_accept(scanner, "\"builtin.module\"()"))
        parse_generic_module(parser);
    else
        parse_contents(parser);
    scan_skip_location(scanner);
    scan_alias_definitions(scanner);
    /* Upstream's section of resources. */
    if (scan_accept(scanner, "{-#"))
        scan_skip_to_closing(scanner);
    if (scan_peek(scanner) || scanner->at != scanner->end)
        scan_error(scanner, scanner->at, "text follows the end of the module");
}

bool ir_parse(IrModule *module, Bytes text, Diag *diag)
{
    g_autoptr(GString) word = g_string_new(NULL);
    g_autoptr(GString) kept = g_string_new(NULL);
    g_autoptr(GHashTable) aliases = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Parser parser = {
        {text.data, text.data, text.data + text.size, diag, module, word, .aliases = aliases},
        .module = module,
        .kept = kept};
    code_parser_init(&parser.code, &parser.scanner);
    module->text = text.data;
    /* The verifier's faults need locations. Afterwards a wasm module keeps them only on request,
     * since they change what the passes do. */
    bool wants_locations = module->tracks_locations;
    module->tracks_locations = true;

    parse_module(&parser, true);
    ir_choose_memory(module);
    parse_module(&parser, false);
    if (module->is_kernel)
        module->layout = (IrLayout){.bookkeeping = module->layout.bookkeeping};
    IR_EACH_SYMBOL (id, module, IR_ANY_SYMBOL) {
        const char *problem = scan_failed(&parser.scanner) ? NULL : ir_verify_symbol(module, id);
        if (problem)
            scan_error(&parser.scanner, ir_symbol(module, id)->place, "%s", problem);
    }
    module->tracks_locations = wants_locations || module->is_kernel;
    code_parser_free(&parser.code);
    vec_free(&parser.types);
    vec_free(&parser.ports[0]);
    vec_free(&parser.ports[1]);
    return !diag->message;
}
