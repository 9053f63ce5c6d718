/* Reads the text of a kernel's op into an OpState, by its format or in the generic syntax. */
#include "ir/text/kernel/op_state.h"

bool state_fail(OpState *state, const char *problem)
{
    return scan_error(state->scanner, state->start, "%s: %s", state->form.name, problem);
}

bool state_require(OpState *state, const char *key)
{
    return scan_to_attribute(state->scanner, &state->attributes, key) ||
           scan_error(state->scanner, state->start, "%s needs the attribute %s", state->form.name,
                      key);
}

void state_add_map(OpState *state, IrMap map)
{
    vec_push(&state->maps, map);
}

static void read_value(OpState *state)
{
    IrRef value = code_parse_value(state->parser);
    vec_push(&state->operands, value);
}

/* Reads a map or a set. In the custom syntax "(%dimensions)[%symbols]" follows it. */
static void read_applied_map(OpState *state, bool is_set)
{
    IrMap map = scan_map(state->scanner, is_set, state->start);
    state_add_map(state, map);
    if (state->is_generic)
        return;
    uint32_t first = state->operands.count;
    state_read_format(state, "($i)");
    bool fits = state->operands.count == first + map.dimension_count;
    state_read_format(state, "$[[$i]$]");
    if (!fits || state->operands.count != first + ir_map_operand_count(&map))
        state_fail(state, "needs a value for each dimension and symbol of its map");
}

/* A bound of affine.for is a value, a number, or a map with `extreme` before it. */
static void read_bound(OpState *state, const char *extreme)
{
    Scanner *scanner = state->scanner;
    bool is_extreme = state->is_generic || scan_accept(scanner, extreme);
    char next = scan_peek(scanner);
    if (state->is_generic || (next != '%' && next != '-' && !g_ascii_isdigit(next))) {
        read_applied_map(state, false);
        if (vec_last(&state->maps).result_count > 1 && !is_extreme)
            state_fail(state, "a bound with several results needs max or min before it");
        return;
    }
    IrTerm term = {IR_TERM_SYMBOL, 0};
    if (next == '%')
        read_value(state);
    else
        term = (IrTerm){IR_TERM_NUMBER, scan_i64(scanner)};
    IrTerms terms = {0};
    vec_push(&terms, term);
    vec_push(&terms, ((IrTerm){IR_TERM_RESULT, 0}));
    state_add_map(state, ir_keep_map(state->fn->module, 0, next == '%', &terms));
}

/* "[1, %x]", where each value becomes an operand and IR_DYNAMIC. */
static IrIntegers read_mixed(OpState *state)
{
    int64_t integers[IR_MAX_RANK];
    uint32_t count = 0;
    scan_expect(state->scanner, "[");
    while (scan_next_item(state->scanner, "]", &count) &&
           (count <= IR_MAX_RANK || state_fail(state, "has too many dimensions"))) {
        bool is_value = scan_peek(state->scanner) == '%';
        integers[count - 1] = is_value ? IR_DYNAMIC : scan_i64(state->scanner);
        if (is_value)
            read_value(state);
    }
    return ir_keep_integers(state->fn->module, integers, scan_failed(state->scanner) ? 0 : count);
}

static IrIntegers read_groups(OpState *state)
{
    int64_t sizes[IR_MAX_RANK];
    uint32_t count = 0;
    scan_expect(state->scanner, "[");
    for (int64_t next = 0; scan_next_item(state->scanner, "]", &count);) {
        IrIntegers group = scan_integers(state->scanner);
        bool fits = count <= IR_MAX_RANK;
        for (uint32_t i = 0; i < group.count; i++)
            fits &= group.at[i] == next++;
        if (fits)
            sizes[count - 1] = group.count;
        else
            state_fail(state, "needs groups that take the dimensions in order");
    }
    return ir_keep_integers(state->fn->module, sizes, scan_failed(state->scanner) ? 0 : count);
}

static void read_dense(OpState *state)
{
    IrType type = IR_NONE;
    state->properties.data = scan_dense(state->scanner, &type);
    if (!state->is_generic)
        vec_push(&state->results, type);
    else if (state->results.count != 1 || state->results.at[0] != type)
        state_fail(state, "must give the type of its value");
}

/* Notes where the region at the next "{" is, and goes past it. */
static void skip_region(OpState *state)
{
    Scanner *scanner = state->scanner;
    if (!scan_expect(scanner, "{"))
        return;
    if (state->region_count == G_N_ELEMENTS(state->regions)) {
        state_fail(state, "has too many regions");
        return;
    }
    state->regions[state->region_count++] = scanner->at;
    const char *end = g_hash_table_lookup(state->parser->closings, scanner->at);
    scanner->at = end ? end : scanner->end;
}

/* Reads what a letter of a format stands for. An attribute may be in either syntax. */
static void read_part(OpState *state, char letter)
{
    Scanner *scanner = state->scanner;
    IrProperties *properties = &state->properties;
    bool is_generic = state->is_generic;
    /* clang-format off */
    switch (letter) {
    case 'v': read_value(state); break;
    case 'i': code_parse_values(state->parser, &state->operands); break;
    case 'T': do vec_push(&state->results, scan_type(scanner)); while (scan_accept(scanner, ",")); break;
    case 'U': scan_result_types(scanner, &state->results); break;
    case 'O': code_expect_types(state->parser, (IrList){state->operands.at, state->operands.count}); break;
    case 'R': skip_region(state); break;
    case 'D': scan_index_attributes(scanner, &state->attributes); break;
    case 'A': g_ptr_array_add(state->argument_names, g_strdup(scan_name(scanner, '%'))); break;
    case '=':
        for (uint32_t count = 0; scan_next_item(scanner, ")", &count);)
            state_read_format(state, "$A = $v");
        break;
    case 'x': case 'y': case 'z':
        properties->lists[letter - 'x'] = is_generic ? scan_integers(scanner) : read_mixed(state);
        break;
    case 'r': properties->groups = read_groups(state); break;
    case 'h': if (scan_accept(scanner, "output_shape [")) scan_skip_to_closing(scanner); break;
    case 'n': properties->number = scan_u32(scanner); break;
    case 'u': properties->is_unsigned = is_generic || scan_accept(scanner, "unsigned"); break;
    case 'S': properties->step = is_generic || scan_accept(scanner, "step") ? scan_i64(scanner) : 1; break;
    case 'q': properties->name = ir_keep_bytes(state->fn->module, scan_string(scanner)).data; break;
    case 'd': read_dense(state); break;
    case 'm': case 's': read_applied_map(state, letter == 's'); break;
    case 'l': case 'L': read_bound(state, letter == 'l' ? "max" : "min"); break;
    case 'a': case 'p':
        state_add_map(state, is_generic    ? scan_map(scanner, false, state->start)
                           : letter == 'p' ? scan_bare_map(scanner, false, state->start)
                           : code_parse_subscripts(state->parser, false, &state->operands, state->start));
        break;
    case ']': break;
    default: code_expect_type_of(state->parser, state->operands.at[letter - '0'], 0);
    }
    /* clang-format on */
}

void state_read_format(OpState *state, const char *format)
{
    for (const char *at = format; *at && !scan_failed(state->scanner);) {
        if (*at != '$') {
            at += code_expect_literal(state->scanner, at);
        } else if (at[1] == '[') {
            Bytes opening = {at + 2, strcspn(at + 2, "$")};
            at = scan_accept_bytes(state->scanner, opening) ? opening.data + opening.size
                                                            : strstr(at, "$]");
        } else {
            read_part(state, at[1]);
            at += 2;
        }
    }
}

/* The generic syntax has these parts of a format as attributes. */
static void read_attributes_of_format(OpState *state)
{
    static const char *const usual_keys[] = {
        ['x'] = "static_offsets", ['y'] = "static_sizes", ['z'] = "static_strides",
        ['r'] = "reassociation",  ['m'] = "map",          ['a'] = "map",
        ['p'] = "permutation",    ['n'] = "dim",          ['q'] = "msg",
        ['d'] = "value",          ['s'] = "condition",    ['l'] = "lowerBoundMap",
        ['L'] = "upperBoundMap",  ['S'] = "step",         ['u'] = "unsignedCmp"};
    const char *const *own_key = state->form.keys[0] ? state->form.keys : NULL;
    for (const char *at = state->form.format; (at = strchr(at, '$')); at++) {
        const char *key = usual_keys[(unsigned char)at[1]];
        key = key && own_key ? *own_key++ : key;
        if (key && (at[1] == 'u' ? scan_to_attribute(state->scanner, &state->attributes, key)
                                 : state_require(state, key)))
            read_part(state, at[1]);
    }
}

static void read_generic(OpState *state)
{
    Scanner *scanner = state->scanner;
    state_read_format(state, "($i)");
    if (scan_peek(scanner) == '<')
        scan_index_attributes(scanner, &state->attributes);
    if (scan_accept(scanner, "("))
        for (uint32_t count = 0; scan_next_item(scanner, ")", &count);)
            skip_region(state);
    state_read_format(state, "$D: ($O) -> $U");
    if (state->region_count && !state->form.finish)
        state_fail(state, "cannot have a region");
}

void state_read(OpState *state)
{
    const OpForm *form = &state->form;
    if (state->is_generic)
        read_generic(state);
    else if (form->format)
        state_read_format(state, form->format);
    else
        form->read_custom(state);
    code_skip_flags_and_attributes(state->scanner);
    scan_skip_location(state->scanner);
    state->end = state->scanner->at;
    if (!form->format && !scan_failed(state->scanner))
        form->read_attributes(state);
    else if (form->format && state->is_generic)
        read_attributes_of_format(state);
}
