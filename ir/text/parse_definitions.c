/* Functions and globals, in the custom and the generic syntax. */
#include "ir/text/kernel_scan.h"
#include "ir/text/symbol_parser.h"

IrPort parse_port(Parser *parser)
{
    Scanner *scanner = &parser->scanner;
    IrPort port = {0};
    if (!scan_accept(scanner, "{"))
        return port;
    g_autoptr(GString) kept = g_string_new(NULL);
    uint32_t count = 0;
    for (const char *key; (key = scan_next_key(scanner, &count));) {
        if (!strcmp(key, "laksa.result"))
            port.result = scan_u32_attribute(scanner);
        else if (!strcmp(key, "laksa.read_only"))
            port.is_read_only = true;
        else if (!strcmp(key, "bufferization.writable"))
            port.is_read_only = !scan_bits(scanner, IR_I1);
        else
            keep_or_skip(parser, key, kept);
    }
    port.attributes = kept->len ? ir_intern_string(parser->module, kept->str) : 0;
    return port;
}

static void add_type(Parser *parser, IrType spelled, bool is_result, bool may_have_attributes)
{
    IrType type = symbol_type_for(parser, spelled);
    vec_push(&parser->types, type);
    if (may_have_attributes) {
        IrPort port = parse_port(parser);
        vec_push(&parser->ports[is_result], port);
    }
}

/* A name that somebody chose is worth keeping for the C. */
static void name_parameter(Parser *parser)
{
    Scanner *scanner = &parser->scanner;
    const char *start = scanner->at;
    const char *name = scan_name(scanner, '%') + 1;
    bool is_chosen = g_ascii_isalpha(*name) && !g_str_has_prefix(name, "arg");
    uint32_t string = is_chosen ? ir_intern_string(parser->module, name) : 0;
    while (string && parser->draft.parameters.count < parser->types.count)
        vec_push(&parser->draft.parameters, 0);
    if (string)
        vec_push(&parser->draft.parameters, string);
    scan_resume(scanner, start);
}

/* In emitc the results after the first are pointers after the parameters. Gives how many are left.
 */
static uint32_t restore_results(Parser *parser, uint32_t param_count)
{
    IrType *types = parser->types.at;
    if (!parser->module->is_kernel || parser->types.count != param_count + 1)
        return param_count;
    for (; param_count && ir_wrapper(types[param_count - 1]) == IR_POINTER; param_count--) {
        IrType first = types[param_count];
        types[param_count] = ir_scalar(types[param_count - 1]);
        types[param_count - 1] = first;
    }
    return param_count;
}

static void read_signature(Parser *parser, bool is_custom)
{
    Scanner *scanner = &parser->scanner;
    parser->types.count = 0;
    scan_expect(scanner, "(");
    for (uint32_t count = 0; scan_next_item(scanner, ")", &count); scan_skip_location(scanner)) {
        bool is_named = scan_peek(scanner) == '%';
        if (is_named && parser->module->is_kernel)
            name_parameter(parser);
        add_type(parser, is_named ? code_parse_argument(&parser->code, 0) : scan_type(scanner),
                 false, is_custom);
    }
    uint32_t param_count = parser->types.count;
    if (scan_accept(scanner, "->")) {
        bool several = scan_accept(scanner, "(");
        for (uint32_t count = 0; several ? scan_next_item(scanner, ")", &count) : !count++;)
            add_type(parser, scan_type(scanner), true, is_custom && several);
    }
    param_count = restore_results(parser, param_count);
    parser->draft.signature = ir_intern_signature(parser->module, parser->types.at, param_count,
                                                  parser->types.count - param_count);
}

void parse_signature(Parser *parser)
{
    const char *after = scan_enter_alias(&parser->scanner);
    read_signature(parser, false);
    scan_resume(&parser->scanner, after);
}

/* A kernel's function without a body is the host's to define. */
static void finish_function(Parser *parser, bool has_body)
{
    IrSymbol *draft = &parser->draft;
    if (!parser->module->is_kernel || !parser->scanner.declaring || !draft->signature ||
        !draft->name)
        return;
    const IrSignature *signature = &parser->module->signatures.at[draft->signature];
    const uint32_t counts[] = {signature->param_count, signature->result_count};
    draft->ports = arena_array(&parser->module->arena, IrPort, counts[0] + counts[1]);
    for (uint32_t side = 0; side < 2; side++)
        for (uint32_t i = 0; i < MIN(counts[side], parser->ports[side].count); i++)
            draft->ports[side * counts[0] + i] = parser->ports[side].at[i];
    if (has_body)
        return;
    parser->exported = false;
    draft->flags |= IR_IMPORTED;
    draft->module = bytes_of("env");
    draft->field = bytes_of(draft->name);
}

void parse_function(Parser *parser)
{
    Scanner *scanner = &parser->scanner;
    bool is_private = scan_accept(scanner, "private") || scan_accept(scanner, "nested");
    scan_accept(scanner, "public");
    parser->exported = !is_private && parser->module->stage != IR_STAGE_WASMSSA;
    parse_symbol_name(parser);
    read_signature(parser, true);
    if (scan_accept(scanner, "attributes"))
        parse_symbol_attributes(parser);
    bool has_body = scan_peek(scanner) == '{';
    if (has_body)
        parse_body(parser);
    finish_function(parser, has_body);
}

void parse_generic_function(Parser *parser)
{
    Scanner *scanner = &parser->scanner;
    parser->exported = true;
    scan_expect(scanner, "()");
    parse_symbol_attributes(parser);
    scan_expect(scanner, "(");
    bool has_body = !scan_accept(scanner, "{ }");
    if (has_body)
        parse_body(parser);
    scan_expect(scanner, ")");
    parse_symbol_attributes(parser);
    scan_expect(scanner, ": () -> ()");
    finish_function(parser, has_body);
}

static void parse_initial_value(Parser *parser)
{
    Scanner *scanner = &parser->scanner;
    IrSymbol *draft = &parser->draft;
    if (scan_accept(scanner, "uninitialized") || scan_accept(scanner, "unit") ||
        scan_peek(scanner) == ',' || scan_peek(scanner) == '}')
        return;
    if (ir_is_shaped(draft->type) && !scanner->declaring) {
        scan_skip_meaning(scanner);
    } else if (ir_is_shaped(draft->type)) {
        draft->contents = scan_dense(scanner, &draft->type);
    } else {
        bool is_dense = scan_accept(scanner, "dense<");
        draft->value = scan_number(scanner, draft->type);
        if (is_dense)
            scan_expect(scanner, ">");
    }
}

static void finish_global(Parser *parser, bool is_defined)
{
    IrSymbol *draft = &parser->draft;
    const IrModule *module = parser->module;
    parser->exported &= module->is_kernel && !parser->scanner.owner;
    if (!module->is_kernel)
        return;
    draft->flags =
        (draft->flags & ~(uint32_t)IR_MUTABLE) | (draft->flags & IR_FIXED ? 0 : IR_MUTABLE);
    if (!is_defined && module->stage != IR_STAGE_EMITC)
        scan_error(&parser->scanner, draft->place, "a global needs a value, or = uninitialized");
}

void parse_global(Parser *parser)
{
    static const char *const words[] = {"const",  "constant", "private", "static",
                                        "nested", "public",   "extern",  NULL};
    Scanner *scanner = &parser->scanner;
    parser->exported = true;
    while (scan_peek(scanner) != '@' && !scan_failed(scanner)) {
        uint32_t word = scan_word(scanner, words);
        parser->draft.flags |= word < 2 ? IR_FIXED : 0;
        parser->exported &= word < 2 || word > 4;
    }
    parse_symbol_name(parser);
    scan_expect(scanner, ":");
    parser->draft.type = symbol_type_for(parser, scan_type(scanner));
    parser->draft.space = scanner->space;
    bool is_defined = scan_accept(scanner, "=");
    if (is_defined)
        parse_initial_value(parser);
    parse_symbol_attributes(parser);
    finish_global(parser, is_defined);
}

void parse_generic_global(Parser *parser)
{
    Scanner *scanner = &parser->scanner;
    parser->exported = true;
    parser->initial_value = NULL;
    scan_expect(scanner, "()");
    parse_symbol_attributes(parser);
    parse_symbol_attributes(parser);
    scan_expect(scanner, ": () -> ()");
    const char *end = scanner->at;
    if (parser->initial_value && parser->draft.type) {
        scan_resume(scanner, parser->initial_value);
        parse_initial_value(parser);
        scan_resume(scanner, end);
    }
    finish_global(parser, parser->initial_value);
}
