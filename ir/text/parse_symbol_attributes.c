/* What the attributes of a symbol say. */
#include "ir/text/kernel_scan.h"
#include "ir/text/symbol_parser.h"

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

bool parse_number_field(Scanner *scanner, const IrFieldSpelling *fields, void *owner,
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

void keep_or_skip(Parser *parser, const char *key, GString *kept)
{
    g_autofree char *own_key = g_strdup(key);
    if (parser->module->is_kernel && !g_str_has_prefix(key, "laksa."))
        scan_keep_attribute(&parser->scanner, own_key, kept);
    else
        scan_skip_value(&parser->scanner);
}

static void parse_ports(Parser *parser, bool of_results)
{
    scan_expect(&parser->scanner, "[");
    for (uint32_t count = 0; scan_next_item(&parser->scanner, "]", &count);) {
        IrPort port = parse_port(parser);
        vec_push(&parser->ports[of_results], port);
    }
}

/* Those that upstream's generic form has in place of syntax. */
static bool parse_inherent_attribute(Parser *parser, const char *key)
{
    Scanner *scanner = &parser->scanner;
    IrSymbol *draft = &parser->draft;
    if (!strcmp(key, "sym_name")) {
        name_symbol(parser, scan_string(scanner).data);
    } else if (!strcmp(key, "sym_visibility")) {
        parser->exported = bytes_are(scan_string(scanner), "public");
    } else if (draft->kind == IR_FUNCTION &&
               (!strcmp(key, "type") || !strcmp(key, "function_type"))) {
        parse_signature(parser);
    } else if (draft->kind == IR_FUNCTION &&
               (!strcmp(key, "arg_attrs") || !strcmp(key, "res_attrs"))) {
        parse_ports(parser, key[0] == 'r');
    } else if (draft->kind == IR_GLOBAL && !strcmp(key, "type")) {
        draft->type = symbol_type_for(parser, scan_type(scanner));
    } else if (draft->kind == IR_GLOBAL && !strcmp(key, "constant")) {
        draft->flags |= IR_FIXED;
    } else if (draft->kind == IR_GLOBAL && !strcmp(key, "initial_value")) {
        parser->initial_value = scanner->at;
        scan_skip_value(scanner);
    } else {
        return false;
    }
    return true;
}

static bool parse_wasm_attribute(Parser *parser, const char *key)
{
    Scanner *scanner = &parser->scanner;
    IrSymbol *draft = &parser->draft;
    if (!strcmp(key, "type") || !strcmp(key, "limits")) {
        parse_limits_type(parser);
    } else if (!strcmp(key, "laksa.type")) {
        parse_letters(parser);
    } else if (!strcmp(key, "laksa.bytes")) {
        draft->contents = keep_string(parser);
    } else if (!strcmp(key, "laksa.max")) {
        draft->max = scan_u32_attribute(scanner);
        draft->flags |= IR_HAS_MAX;
    } else if (!strcmp(key, "laksa.offset") && draft->kind >= IR_ELEMENTS) {
        draft->value = ir_number(parser->module, IR_I32, scan_u32_attribute(scanner));
    } else if (!strcmp(key, "laksa.target")) {
        draft->target = scan_symbol(scanner);
    } else if (!strcmp(key, "laksa.items") &&
               (draft->kind == IR_ELEMENTS || draft->kind == IR_TABLE)) {
        parse_array(parser, &draft->items, true);
    } else {
        return false;
    }
    return true;
}

static void parse_attribute(Parser *parser, const char *key)
{
    IrSymbol *draft = &parser->draft;
    bool is_kernel = parser->module->is_kernel;
    if (!strcmp(key, "laksa.module") && draft->kind < IR_ELEMENTS && !is_kernel) {
        draft->module = keep_string(parser);
        draft->flags |= IR_IMPORTED;
    } else if (!strcmp(key, "laksa.field")) {
        draft->field = keep_string(parser);
    } else if (!strcmp(key, "laksa.section")) {
        draft->section = parse_section(parser);
    } else if (!strcmp(key, "laksa.parameters") && draft->kind == IR_FUNCTION) {
        draft->parameters.count = 0;
        parse_array(parser, &draft->parameters, false);
    } else if (!parse_inherent_attribute(parser, key) && !parse_tabled_attribute(parser, key) &&
               (is_kernel || !parse_wasm_attribute(parser, key))) {
        keep_or_skip(parser, key, parser->kept);
    }
}

void parse_symbol_attributes(Parser *parser)
{
    bool are_properties = scan_accept(&parser->scanner, "<{");
    if (!are_properties && !scan_accept(&parser->scanner, "{"))
        return;
    uint32_t count = 0;
    for (const char *key; (key = scan_next_key(&parser->scanner, &count));)
        parse_attribute(parser, key);
    if (are_properties)
        scan_expect(&parser->scanner, ">");
}
