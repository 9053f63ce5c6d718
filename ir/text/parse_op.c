/* Reads one op into an OpState, by its format or in MLIR's generic syntax. */
#include "ir/simd.h"
#include "ir/text/parser.h"

bool state_fail(OpState *state, const char *problem)
{
    return scan_error(state->scanner, state->start, "%s: %s", state->form.name, problem);
}

bool state_find(OpState *state, const char *key)
{
    VEC_EACH (i, &state->attributes) {
        scan_resume(state->scanner, state->attributes.at[i]);
        if (!strcmp(scan_key(state->scanner), key))
            return true;
    }
    return false;
}

bool state_require(OpState *state, const char *key)
{
    return state_find(state, key) || scan_error(state->scanner, state->start,
                                                "%s needs the attribute %s", state->form.name, key);
}

IrIntegers state_integers(OpState *state, const char *key)
{
    return state_find(state, key) ? scan_integers(state->scanner) : (IrIntegers){0};
}

/* Notes where each entry of "<{...}> {...}" begins. A linalg.generic may have an alias for them. */
static void read_dictionary(OpState *state)
{
    Scanner *scanner = state->scanner;
    const char *after = scan_enter_alias(scanner);
    for (DictionaryEntry entry = {0}; scan_next_entry(scanner, &entry); scan_skip_value(scanner))
        vec_push(&state->attributes, entry.position);
    scan_resume(scanner, after);
}

static void read_values(OpState *state)
{
    for (bool more = scan_peek(state->scanner) == '%'; more;
         more = scan_accept(state->scanner, ","))
        vec_push(&state->operands, code_parse_value(state->parser));
}

/* The types of the operands from `first` on. */
static void expect_types(OpState *state, uint32_t first)
{
    for (uint32_t i = first; i < state->operands.count; i++)
        if (i == first || scan_expect(state->scanner, ","))
            code_expect_type_of(state->parser, state->operands.at[i], 0);
}

/* "%a, %b : T, U", or nothing. */
static void read_typed_values(OpState *state)
{
    uint32_t first = state->operands.count;
    read_values(state);
    if (state->operands.count > first && scan_expect(state->scanner, ":"))
        expect_types(state, first);
}

static void read_successor(OpState *state, bool has_arguments)
{
    Numbers *operands = &state->operands;
    uint32_t block = code_parse_block(state->parser), first = operands->count;
    if (has_arguments)
        state_read_format(state, "$[($O)$]");
    IrEdge edge = {block, ir_add_list(state->fn, operands->at + first, operands->count - first)};
    vec_push(&state->edges, edge);
    operands->count = first;
}

/* The first edge is the default. */
static void read_cases(OpState *state)
{
    state_read_format(state, "default: $1");
    while (scan_accept(state->scanner, ",")) {
        vec_push(&state->cases,
                 ((IrCase){(uint32_t)scan_bits(state->scanner, IR_I32), state->edges.count}));
        state_read_format(state, ": $1");
    }
}

/* A level that does not fit becomes one that no block has. */
static uint32_t read_levels(OpState *state)
{
    IrIntegers levels = scan_integers(state->scanner);
    uint32_t list = ir_reserve_list(state->fn, levels.count);
    for (uint32_t i = 0; i < levels.count; i++)
        ir_list(state->fn, list).at[i] = (uint32_t)MIN((uint64_t)levels.at[i], UINT32_MAX);
    return list;
}

static uint32_t read_lanes(Scanner *scanner)
{
    const char *start = scan_position(scanner);
    uint32_t numbers[IR_SHUFFLE_LANES] = {0};
    uint8_t lanes[IR_SHUFFLE_LANES];
    scan_u32_array(scanner, numbers, IR_SHUFFLE_LANES);
    for (size_t i = 0; i < IR_SHUFFLE_LANES; i++) {
        if (numbers[i] >= 2 * IR_SHUFFLE_LANES)
            return scan_error(scanner, start, "a shuffle picks from lanes 0 to 31");
        lanes[i] = (uint8_t)numbers[i];
    }
    return ir_intern_lanes(scanner->module, lanes);
}

/* The generic syntax gives the lane of vector.extract and vector.insert as an array of one. */
static void read_number(Scanner *scanner, const IrSlot *slot, uint32_t *number)
{
    if (scan_peek(scanner) == 'a' && !strcmp(slot->name, "static_position"))
        scan_u32_array(scanner, number, 1);
    else
        *number = scan_u32_attribute(scanner);
}

/* The C printer writes it as it is. */
static uint32_t read_c_name(Scanner *scanner)
{
    const char *start = scan_position(scanner);
    Bytes name = scan_string(scanner);
    if (!name.size || g_ascii_isdigit(name.data[0]) ||
        strspn(name.data, "_" G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS) != name.size)
        scan_error(scanner, start, "the callee must be a C identifier");
    return ir_intern_string(scanner->module, name.data);
}

/* The generic syntax gives a predicate by its number in upstream's enum. */
static uint32_t read_word(Scanner *scanner, const char *const *words)
{
    static const uint8_t of_floats[] = {
        IR_F_FALSE, IR_C_EQ,  IR_C_GT,  IR_C_GE,  IR_C_LT,  IR_C_LE, IR_F_ONE, IR_F_ORD,
        IR_F_UEQ,   IR_F_UGT, IR_F_UGE, IR_F_ULT, IR_F_ULE, IR_C_NE, IR_F_UNO, IR_F_TRUE};
    if (!g_ascii_isdigit(scan_peek(scanner)))
        return scan_word(scanner, words);
    const char *start = scanner->at;
    uint32_t number = scan_u32_attribute(scanner);
    if (number >= g_strv_length((char **)words))
        return scan_error(scanner, start, "there is no predicate %u", number);
    return words == ir_cmpf_names ? of_floats[number] : number;
}

static void read_slot(OpState *state, uint32_t index)
{
    Scanner *scanner = state->scanner;
    const IrSlot *slot = &ir_ops[state->form.code].syntax->slots[index];
    uint32_t *value = &state->op.slot[index];
    /* clang-format off */
    switch (slot->kind) {
    case SLOT_VALUE:   state->operands.at[index] = code_parse_value(state->parser); break;
    case SLOT_LIST:    read_values(state); break;
    case SLOT_BLOCK:   *value = code_parse_block(state->parser); break;
    case SLOT_NUMBERS: *value = read_levels(state); break;
    case SLOT_NUMBER:  read_number(scanner, slot, value); break;
    case SLOT_WORD:    *value = read_word(scanner, slot->words); break;
    case SLOT_SYMBOL:  *value = scan_symbol(scanner, !strcmp(state->form.name, "laksa.call")); break;
    case SLOT_LANES:   *value = read_lanes(scanner); break;
    case SLOT_STRING:  *value = read_c_name(scanner); break;
    default:           read_successor(state, true);
    }
    /* clang-format on */
}

/* Upstream's flags only ever permit more, so code without them means the same. */
static void read_flags_and_attributes(OpState *state)
{
    Scanner *scanner = state->scanner;
    scan_accept(scanner, "exact");
    scan_accept(scanner, "to_nearest_even");
    if (scan_accept(scanner, "overflow<") || scan_accept(scanner, "fastmath<"))
        scan_skip_angles(scanner);
    if (scan_peek(scanner) == '{')
        read_dictionary(state);
}

/* The value of a constant. That of an array makes it another op. */
static void read_constant(OpState *state)
{
    read_flags_and_attributes(state);
    Constant constant = scan_constant(state->scanner, IR_NONE);
    IrType type = constant.type;
    state->form.code = ir_is_shaped(type) ? IR_T_CONSTANT : IR_CONST;
    state->properties.data = constant.data;
    state->op = *ir_op(state->fn, constant.number);
    if (!state->is_generic)
        vec_push(&state->results, type);
    else if (state->results.count != 1 ||
             type != (state->results.at[0] == IR_C_SIZE ? IR_INDEX : state->results.at[0]))
        state_fail(state, "must give the type of its value");
}

/* A select of tensors may give its condition's type first. */
static void read_result_type(OpState *state)
{
    IrType type = scan_type(state->scanner);
    if (state->form.code == IR_SELECT && scan_accept(state->scanner, ","))
        type = scan_type(state->scanner);
    vec_push(&state->results, type);
}

static void read_result_types(OpState *state)
{
    do
        vec_push(&state->results, scan_type(state->scanner));
    while (scan_accept(state->scanner, ","));
}

static void read_local_type(OpState *state)
{
    if (state->operands.count)
        code_expect_type_of(state->parser, state->operands.at[0], IR_LOCAL);
    else
        vec_push(&state->results, scan_type(state->scanner) | IR_LOCAL);
}

/* Reads a map or a set. In the custom syntax "(%dimensions)[%symbols]" follows it. */
static void read_applied_map(OpState *state, bool is_set)
{
    IrMap map = read_map(state, is_set);
    vec_push(&state->maps, map);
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
    IrTerms terms = {0};
    vec_push(&terms, ((IrTerm){IR_TERM_SYMBOL, 0}));
    vec_push(&terms, ((IrTerm){IR_TERM_RESULT, 0}));
    if (next == '%')
        state_read_format(state, "$v");
    else
        terms.at[0] = (IrTerm){IR_TERM_NUMBER, scan_i64(scanner)};
    vec_push(&state->maps, ir_keep_map(state->fn->module, 0, next == '%', &terms));
}

/* "[1, %x]", where each value becomes an operand and IR_DYNAMIC. */
static IrIntegers read_mixed(OpState *state)
{
    int64_t *integers = arena_array(&state->fn->module->arena, int64_t, IR_MAX_RANK);
    uint32_t count = 0;
    SCAN_EACH (i, state->scanner, "[", "]") {
        bool is_value = scan_peek(state->scanner) == '%';
        if (i == IR_MAX_RANK)
            state_fail(state, "has too many dimensions");
        else
            integers[count++] = is_value ? IR_DYNAMIC : scan_i64(state->scanner);
        if (is_value)
            state_read_format(state, "$v");
    }
    return (IrIntegers){integers, count};
}

static IrIntegers read_groups(OpState *state)
{
    int64_t sizes[IR_MAX_RANK], next = 0;
    uint32_t count = 0;
    SCAN_EACH (i, state->scanner, "[", "]") {
        IrIntegers group = scan_integers(state->scanner);
        bool fits = i < IR_MAX_RANK;
        for (uint32_t j = 0; j < group.count; j++)
            fits &= group.at[j] == next++;
        if (fits)
            sizes[count++] = group.count;
        else
            state_fail(state, "needs groups that take the dimensions in order");
    }
    return ir_keep_integers(state->fn->module, sizes, count);
}

/* Notes where the region at the next "{" is, and goes past it. */
static void skip_region(OpState *state)
{
    Scanner *scanner = state->scanner;
    const char *end = g_hash_table_lookup(state->parser->jumps, scan_position(scanner));
    if (state->region_count == G_N_ELEMENTS(state->regions))
        state_fail(state, "has too many regions");
    if (!scan_expect(scanner, "{"))
        return;
    state->regions[state->region_count++] = scanner->at;
    scanner->at = end ? end : scanner->end;
}

/* The arguments are named once the op has been built. */
static void skip_argument(OpState *state)
{
    vec_push(&state->argument_names, scan_position(state->scanner));
    scan_name(state->scanner, '%');
}

/* Linalg has these attributes in its own syntax, without braces. */
static void read_bare_attribute(OpState *state)
{
    Scanner *scanner = state->scanner;
    const char *position = scan_position(scanner);
    if (scan_accept(scanner, "indexing_maps = [") || scan_accept(scanner, "permutation = [") ||
        scan_accept(scanner, "dimensions = [")) {
        vec_push(&state->attributes, position);
        scan_skip_to_closing(scanner);
    }
}

/* Reads what a letter of a format stands for. An attribute may be in either syntax. */
static void read_part(OpState *state, char letter)
{
    Scanner *scanner = state->scanner;
    IrProperties *properties = &state->properties;
    bool is_generic = state->is_generic;
    /* clang-format off */
    switch (letter) {
    case 'v': vec_push(&state->operands, code_parse_value(state->parser)); break;
    case 'i': read_values(state); break;
    case 'I': read_typed_values(state); properties->input_count = state->operands.count; break;
    case 'O': read_typed_values(state); break;
    case 'a': case 'b': code_expect_type_of(state->parser, state->operands.at[letter - 'a'], 0); break;
    case 'e': read_local_type(state); break;
    case 'L': expect_types(state, ir_ops[state->form.code].arity); break;
    case 'F': scan_expect(scanner, "("); expect_types(state, 0); state_read_format(state, ") -> $U"); break;
    case 'T': read_result_type(state); break;
    case 'W': read_result_types(state); break;
    case 'U': if (!scan_accept(scanner, "()")) state_read_format(state, scan_peek(scanner) == '(' ? "($W)" : "$W"); break;
    case 'S': read_cases(state); break;
    case '>': read_successor(state, false); break;
    case 'R': skip_region(state); break;
    case 'A': skip_argument(state); break;
    case '=': SCAN_EACH (i, scanner, "", ")") state_read_format(state, "$A = $v"); break;
    case 'B': SCAN_EACH (i, scanner, "", ")") { skip_argument(state); scan_skip_value(scanner); } break;
    case 'P': state->payload = scanner->at; scan_skip_to_closing(scanner); break;
    case 'D': read_dictionary(state); break;
    case 'K': read_bare_attribute(state); break;
    case 'x': case 'y': case 'z':
        properties->lists[letter - 'x'] = is_generic ? scan_integers(scanner) : read_mixed(state);
        break;
    case 'r': properties->groups = read_groups(state); break;
    case 'h': if (scan_accept(scanner, "output_shape [")) scan_skip_to_closing(scanner); break;
    case 'n': properties->number = scan_u32(scanner); break;
    case 'u': properties->is_unsigned = is_generic || scan_accept(scanner, "unsigned"); break;
    case 't': properties->step = is_generic || scan_accept(scanner, "step") ? scan_i64(scanner) : 1; break;
    case 'q': properties->name = ir_keep_bytes(state->fn->module, scan_string(scanner)).data; break;
    case 'd': read_constant(state); break;
    case 'm': case 's': read_applied_map(state, letter == 's'); break;
    case 'l': case 'k': read_bound(state, letter == 'l' ? "max" : "min"); break;
    case 'j': vec_push(&state->maps, is_generic ? read_map(state, false) : read_subscripts(state, false)); break;
    case 'p': vec_push(&state->maps, (is_generic ? read_map : read_bare_map)(state, false)); break;
    case ']': break;
    default: read_slot(state, (uint32_t)(letter - '0'));
    }
    /* clang-format on */
}

/* Upstream prints flags and attributes before the colon that introduces the types. */
static void expect_literal(OpState *state, const char *literal, size_t length)
{
    const char *colon = g_strstr_len(literal, (gssize)length, " :");
    if (colon) {
        g_autofree char *before = g_strndup(literal, (size_t)(colon - literal));
        scan_expect(state->scanner, before);
        read_flags_and_attributes(state);
    }
    scan_expect(state->scanner, colon ? colon : literal);
}

void state_read_format(OpState *state, const char *format)
{
    Scanner *scanner = state->scanner;
    for (const char *at = format; *at && !scan_failed(scanner);) {
        size_t length = strcspn(at, "$");
        if (length) {
            expect_literal(state, at, length);
            at += length;
        } else if (at[1] != '[') {
            read_part(state, at[1]);
            at += 2;
        } else {
            /* An optional group opens with its own words, or else with a value. */
            bool is_there = g_str_has_prefix(at + 2, " $") ? scan_peek(scanner) == '%'
                                                           : scan_accept(scanner, at + 2);
            at = strstr(at + 2, is_there ? "$" : "$]");
        }
    }
}

/* Attributes that the op does not know are dropped. */
void state_read_attributes(OpState *state)
{
    static const char *const usual_keys[] = {
        ['x'] = "static_offsets", ['y'] = "static_sizes", ['z'] = "static_strides",
        ['r'] = "reassociation",  ['m'] = "map",          ['j'] = "map",
        ['p'] = "permutation",    ['n'] = "dim",          ['q'] = "msg",
        ['d'] = "value",          ['s'] = "condition",    ['l'] = "lowerBoundMap",
        ['k'] = "upperBoundMap",  ['t'] = "step",         ['u'] = "unsignedCmp"};
    for (uint32_t i = 0; i < 3; i++) {
        const IrSlot *slot = &ir_ops[state->form.code].syntax->slots[i];
        if (!slot->name || !*slot->name)
            continue;
        bool is_optional = slot->kind == SLOT_NUMBER || !strcmp(slot->name, "refinement");
        if ((state->is_generic && !is_optional ? state_require : state_find)(state, slot->name))
            read_slot(state, i);
    }
    const char *const *own_key = state->form.keys[0] ? state->form.keys : NULL;
    for (const char *at = state->form.format; state->is_generic && at && (at = strchr(at, '$'));) {
        const char *key = usual_keys[(unsigned char)*++at];
        key = key && own_key ? *own_key++ : key;
        if (key && (*at == 'u' ? state_find : state_require)(state, key))
            read_part(state, *at);
    }
    if (state->form.code == IR_TRUNCF && state_find(state, "roundingmode") &&
        scan_u32(state->scanner))
        state_fail(state, "the only rounding that is supported is to_nearest_even");
}

static void read_generic(OpState *state)
{
    Scanner *scanner = state->scanner;
    const IrOpInfo *info = &ir_ops[state->form.code];
    bool branches = info->kinds[1] == SLOT_EDGES;
    bool takes_more = !state->form.code || info->has_list || branches;
    state_read_format(state, "($i)");
    if (takes_more ? state->operands.count < info->arity : state->operands.count != info->arity)
        scan_error(scanner, state->start, "%s takes %u operands", state->form.name, info->arity);
    if (branches)
        SCAN_EACH (i, scanner, "[", "]")
            read_successor(state, false);
    read_dictionary(state);
    if (scan_peek(scanner) == '(')
        SCAN_EACH (i, scanner, "(", ")")
            skip_region(state);
    state_read_format(state, "$D: $F");
    if (state->region_count && !state->form.finish)
        state_fail(state, "cannot have a region");
}

void state_read(OpState *state)
{
    const OpForm *form = &state->form;
    while (!state->is_generic && state->operands.count < ir_ops[form->code].arity)
        vec_push(&state->operands, 0); /* The format has a place for each of these. */
    if (state->is_generic)
        read_generic(state);
    else if (form->format)
        state_read_format(state, form->format);
    else
        form->read(state);
    read_flags_and_attributes(state);
    scan_skip_location(state->scanner);
    state->end = state->scanner->at;
    state_read_attributes(state);
}

OpState *state_new(CodeParser *parser)
{
    Scanner *scanner = parser->scanner;
    IrFunc *fn = parser->fn;
    const char *start = scan_position(scanner);
    bool is_quoted = scan_peek(scanner) == '"';
    const char *name = scan_bare_or_quoted(scanner);
    OpForm form = find_form(parser, name, is_quoted);
    if (!form.build || !ir_op_belongs(form.code, fn->stage, fn->module->is_kernel))
        scan_error(scanner, start,
                   form.build ? "%s: does not belong to this stage" : "unknown op '%s'", name);
    if (is_quoted && ir_ops[form.code].syntax->format && fn->stage == IR_STAGE_WASMSSA)
        scan_error(scanner, start, "%s must be in its custom form", name);
    /* The format of emitc.variable spells out its generic syntax. */
    bool is_generic = (is_quoted && form.code != IR_C_VARIABLE) || !(form.format || form.read);
    OpState *state = g_new(OpState, 1);
    *state = (OpState){parser, scanner, fn, form, is_generic, .start = start};
    vec_reserve(&state->operands, 1); /* so that an empty list of them has an address */
    return state;
}

void state_free(OpState *state)
{
    vec_free(&state->operands);
    vec_free(&state->results);
    vec_free(&state->attributes);
    vec_free(&state->edges);
    vec_free(&state->cases);
    vec_free(&state->maps);
    vec_free(&state->argument_names);
    vec_free(&state->arguments);
    g_free(state);
}
