/* Reads a module: its attributes, its symbols, and the ops that annotate them. */
#include "ir/text/parser.h"
#include "ir/text/syntax.h"
#include "ir/text/text.h"
#include "ir/verify/verify.h"

static void refine(IrModule *module, IrSymbol *symbol, const char *text)
{
    uint32_t refinement = ir_intern_string(module, text);
    if (symbol->signature)
        symbol->signature = ir_refine_signature(module, symbol->signature, refinement);
    else
        symbol->refinement = refinement;
}

/* False if no annotation comes next. */
static bool parse_annotation(Scanner *scanner, IrModule *module)
{
    const char *start = scanner->at;
    bool exports = scan_accept(scanner, "\"laksa.export\"");
    bool refines = !exports && scan_accept(scanner, "\"laksa.refine\"");
    bool starts = !exports && !refines;
    if (starts && !scan_accept(scanner, "\"laksa.start\""))
        return false;
    Bytes name = {0};
    uint32_t id = 0;
    scan_expect(scanner, "()");
    for (DictionaryEntry entry = {0}; scan_next_entry(scanner, &entry);) {
        if (!strcmp(entry.key, "name"))
            name = ir_keep_bytes(module, scan_string(scanner));
        else if (!strcmp(entry.key, "of"))
            id = scan_symbol(scanner, false);
        else
            scan_skip_value(scanner);
    }
    if (!scan_expect(scanner, ": () -> ()") || scanner->declaring)
        return true;
    IrSymbol *symbol = ir_symbol(module, id);
    if (exports && name.data && id && symbol->kind != IR_ELEMENTS && symbol->kind != IR_DATA)
        ir_add_export(module, name, id);
    else if (refines && name.data && id)
        refine(module, symbol, name.data);
    else if (starts && symbol->kind == IR_FUNCTION && module->stage == IR_STAGE_WASMSSA)
        module->start = id;
    else
        scan_error(
            scanner, start,
            "an export or a refinement needs a name and a symbol; a start, a wasmssa function");
    return true;
}

/* Of a module or of a class, whose members are symbols of their own. */
static void parse_contents(ModuleParser *parser)
{
    Scanner *scanner = parser->scanner;
    IrModule *module = parser->module;
    while (scan_peek(scanner) && scan_peek(scanner) != '}') {
        if (!parse_symbol(parser)) {
            if (module->is_kernel || !parse_annotation(scanner, module))
                scan_expected(scanner, scanner->owner
                                           ? "a field or a function"
                                           : "a function, a global or another symbol of a module");
        } else if (ir_symbol(module, parser->id)->kind == IR_CLASS) {
            module->settings.classes = module->settings.instances = true;
            scanner->owner = parser->id;
            parse_contents(parser);
            scanner->owner = 0;
            scan_expect(scanner, "}");
        }
        scan_skip_location(scanner);
        scan_alias_definitions(scanner);
    }
}

static void parse_custom_module(ModuleParser *parser)
{
    Scanner *scanner = parser->scanner;
    if (scan_peek(scanner) == '@')
        scan_symbol_name(scanner);
    if (scan_accept(scanner, "attributes"))
        parser->knows_stage |= parse_module_attributes(scanner);
    scan_expect(scanner, "{");
    parse_contents(parser);
    scan_expect(scanner, "}");
}

/* Its attributes follow its region, but must be known before the region is read. */
static void parse_generic_module(ModuleParser *parser)
{
    Scanner *scanner = parser->scanner;
    if (scan_accept(scanner, "<"))
        scan_skip_angles(scanner);
    scan_expect(scanner, "({");
    scan_accept(scanner, "^bb0:");
    const char *contents = scanner->at;
    scan_skip_to_closing(scanner);
    scan_expect(scanner, ")");
    parser->knows_stage |= parse_module_attributes(scanner);
    scan_expect(scanner, ": () -> ()");
    const char *end = scanner->at;
    scan_resume(scanner, contents);
    parse_contents(parser);
    scan_resume(scanner, end);
}

static void run_pass(ModuleParser *parser, bool declaring)
{
    Scanner *scanner = parser->scanner;
    scanner->at = scanner->start;
    scanner->declaring = declaring;
    parser->id = 0;
    code_parser_init(&parser->code, scanner);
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
    if (scan_accept(scanner, "{-#")) /* upstream's section of resources */
        scan_skip_to_closing(scanner);
    if (scan_position(scanner) != scanner->end)
        scan_error(scanner, scanner->at, "text follows the end of the module");
    code_parser_free(&parser->code);
}

bool ir_parse(IrModule *module, Bytes text, Diag *diag)
{
    g_autoptr(GString) word = g_string_new(NULL);
    g_autoptr(GHashTable) aliases = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Scanner scanner = {text.data, text.data, text.data + text.size, diag,
                       module,    word,      .aliases = aliases};
    ModuleParser parser = {&scanner, .module = module};
    module->text = text.data;
    /* The verifier's faults need locations. Afterwards a wasm module keeps them only on request,
     * since they change what the passes do. */
    bool wants_locations = module->tracks_locations;
    module->tracks_locations = true;
    run_pass(&parser, true);
    ir_choose_memory(module);
    IrLayout given = module->layout;
    if (given.budget && (!module->memory || given.budget < ir_budget_for_pool(given.state, 0)))
        scan_error(&scanner, module->text, "laksa.pool_budget needs a memory, and room for a pool");
    else if (given.budget)
        module->layout = ir_pool_layout(given.state, given.budget);
    run_pass(&parser, false);
    vec_free(&parser.ends);
    module->tracks_locations = wants_locations || module->is_kernel;

    IR_EACH_SYMBOL (id, module, IR_ANY_SYMBOL) {
        const char *problem = scan_failed(&scanner) ? NULL : ir_verify_symbol(module, id);
        if (problem)
            scan_error(&scanner, scan_position_of(&scanner, ir_symbol(module, id)->location), "%s",
                       problem);
    }
    return !scan_failed(&scanner);
}
