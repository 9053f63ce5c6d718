/* Reads the text of a kernel's op into a draft, by its format or in the generic form. */
#include "ir/text/draft.h"

bool draft_fail(Draft *draft, const char *problem)
{
    return scan_error(draft->scanner, draft->detail.place, "%s: %s", draft->form.name, problem);
}

void draft_read_value(Draft *draft)
{
    IrRef value = code_parse_value(draft->parser);
    vec_push(&draft->operands, value);
}

void draft_read_values(Draft *draft)
{
    for (bool goes_on = scan_peek(draft->scanner) == '%'; goes_on;
         goes_on = scan_accept(draft->scanner, ","))
        draft_read_value(draft);
}

void draft_expect_types(Draft *draft, uint32_t first)
{
    for (uint32_t i = first; i < draft->operands.count; i++) {
        if (i > first)
            scan_expect(draft->scanner, ",");
        code_expect_type_of(draft->parser, draft->operands.at[i], 0);
    }
}

static void read_result(Draft *draft)
{
    IrType type = scan_type(draft->scanner);
    vec_push(&draft->results, type);
}

void draft_read_results(Draft *draft)
{
    bool several = scan_accept(draft->scanner, "(");
    for (uint32_t count = 0; several ? scan_next_item(draft->scanner, ")", &count) : !count++;)
        read_result(draft);
}

void draft_read_map_operands(Draft *draft, const IrMap *map)
{
    uint32_t first = draft->operands.count;
    scan_expect(draft->scanner, "(");
    draft_read_values(draft);
    scan_expect(draft->scanner, ")");
    bool fits = draft->operands.count == first + map->dimension_count;
    if (scan_accept(draft->scanner, "[")) {
        draft_read_values(draft);
        scan_expect(draft->scanner, "]");
    }
    if (!fits || draft->operands.count != first + ir_map_operand_count(map))
        draft_fail(draft, "needs a value for each dimension and symbol of its map");
}

bool draft_require(Draft *draft, const char *attribute)
{
    return scan_to_attribute(draft->scanner, &draft->attributes, attribute) ||
           scan_error(draft->scanner, draft->detail.place, "%s needs the attribute %s",
                      draft->form.name, attribute);
}

static IrIntegers read_mixed(Draft *draft)
{
    int64_t integers[IR_MOST_DIMENSIONS];
    uint32_t count = 0;
    scan_expect(draft->scanner, "[");
    while (scan_next_item(draft->scanner, "]", &count)) {
        if (count > IR_MOST_DIMENSIONS) {
            draft_fail(draft, "has too many dimensions");
            return (IrIntegers){0};
        }
        bool is_value = scan_peek(draft->scanner) == '%';
        integers[count - 1] = is_value ? IR_DYNAMIC : scan_i64(draft->scanner);
        if (is_value)
            draft_read_value(draft);
    }
    return ir_keep_integers(draft->fn->module, integers, scan_failed(draft->scanner) ? 0 : count);
}

static void read_groups(Draft *draft)
{
    int64_t sizes[IR_MOST_DIMENSIONS];
    uint32_t count = 0;
    int64_t next = 0;
    scan_expect(draft->scanner, "[");
    while (scan_next_item(draft->scanner, "]", &count)) {
        IrIntegers group = scan_integers(draft->scanner);
        bool fits = count <= IR_MOST_DIMENSIONS;
        for (uint32_t i = 0; i < group.count; i++)
            fits &= group.at[i] == next++;
        if (fits)
            sizes[count - 1] = group.count;
        else
            draft_fail(draft, "needs groups that take the dimensions in order");
    }
    if (!scan_failed(draft->scanner))
        draft->detail.lists[0] = ir_keep_integers(draft->fn->module, sizes, count);
}

static void read_map(Draft *draft, char letter)
{
    const char *place = draft->detail.place;
    IrMap map = draft->is_generic || letter == 'm' ? scan_map(draft->scanner, false, place)
                : letter == 'p'
                    ? scan_bare_map(draft->scanner, place)
                    : code_parse_subscripts(draft->parser, false, &draft->operands, place);
    vec_push(&draft->maps, map);
    if (!draft->is_generic && letter == 'm')
        draft_read_map_operands(draft, &map);
}

/* What a letter of a format stands for, in either syntax. */
static void read_part(Draft *draft, char letter)
{
    Scanner *scanner = draft->scanner;
    IrType type = IR_NONE;
    if (letter >= 'x' && letter <= 'z') {
        draft->detail.lists[letter - 'x'] =
            draft->is_generic ? scan_integers(scanner) : read_mixed(draft);
    } else if (letter == 'r') {
        read_groups(draft);
    } else if (letter == 'n') {
        draft->detail.number = scan_u32(scanner);
    } else if (letter == 'q') {
        draft->detail.name = ir_keep_bytes(draft->fn->module, scan_string(scanner)).data;
    } else if (letter == 'd') {
        draft->detail.data = scan_dense(scanner, &type);
        if (!draft->is_generic)
            vec_push(&draft->results, type);
        else if (draft->results.count != 1 || draft->results.at[0] != type)
            draft_fail(draft, "must give the type of its value");
    } else {
        read_map(draft, letter);
    }
}

void draft_read_format(Draft *draft, const char *format)
{
    Scanner *scanner = draft->scanner;
    for (const char *at = format; *at && !scan_failed(scanner); at++) {
        if (*at != '$') {
            at += code_expect_literal(scanner, at) - 1;
        } else if (*++at == 'v') {
            draft_read_value(draft);
        } else if (*at == 'i') {
            draft_read_values(draft);
        } else if (g_ascii_isdigit(*at)) {
            code_expect_type_of(draft->parser, draft->operands.at[*at - '0'], 0);
        } else if (*at == 'T') {
            do
                read_result(draft);
            while (scan_accept(scanner, ","));
        } else if (*at != 'h') {
            read_part(draft, *at);
        } else if (scan_accept(scanner, "output_shape [")) {
            scan_skip_to_closing(scanner);
        }
    }
}

static void read_attributes_of_format(Draft *draft)
{
    static const char letters[] = "xyzrmapnqd";
    static const char *const keys[] = {"static_offsets", "static_sizes", "static_strides",
                                       "reassociation",  "map",          "map",
                                       "permutation",    "dim",          "msg",
                                       "value"};
    for (const char *at = draft->form.format; at && (at = strchr(at, '$')); at++) {
        const char *letter = strchr(letters, at[1]);
        if (letter && draft_require(draft, keys[letter - letters]))
            read_part(draft, *letter);
    }
}

void draft_skip_region(Draft *draft)
{
    Scanner *scanner = draft->scanner;
    if (!scan_expect(scanner, "{"))
        return;
    if (draft->region_count == G_N_ELEMENTS(draft->regions)) {
        draft_fail(draft, "has too many regions");
        return;
    }
    draft->regions[draft->region_count++] = scanner->at;
    const char *end = g_hash_table_lookup(draft->parser->closings, scanner->at);
    scanner->at = end ? end : scanner->end;
}

static void read_generic(Draft *draft)
{
    Scanner *scanner = draft->scanner;
    scan_expect(scanner, "(");
    draft_read_values(draft);
    scan_expect(scanner, ")");
    if (scan_peek(scanner) == '<')
        scan_attribute_places(scanner, &draft->attributes);
    if (scan_accept(scanner, "("))
        for (uint32_t count = 0; scan_next_item(scanner, ")", &count);)
            draft_skip_region(draft);
    scan_attribute_places(scanner, &draft->attributes);
    scan_expect(scanner, ": (");
    draft_expect_types(draft, 0);
    scan_expect(scanner, ") ->");
    draft_read_results(draft);
    if (draft->region_count && !draft->form.finish)
        draft_fail(draft, "cannot have a region");
}

void draft_read(Draft *draft)
{
    Scanner *scanner = draft->scanner;
    if (draft->is_generic)
        read_generic(draft);
    else if (draft->form.format)
        draft_read_format(draft, draft->form.format);
    else
        draft->form.read_custom(draft);
    code_skip_flags_and_attributes(scanner);
    scan_skip_location(scanner);
    draft->end = scanner->at;
    if (draft->form.read_attributes && !scan_failed(scanner))
        draft->form.read_attributes(draft);
    else if (draft->is_generic)
        read_attributes_of_format(draft);
}
