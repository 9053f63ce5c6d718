/* Every linalg op is read as a linalg.generic. */
#include "ir/kernel/named_linalg.h"
#include "ir/text/kernel/op_state.h"

typedef enum {
    LINALG_GENERIC,
    LINALG_MAP,
    LINALG_REDUCE,
    LINALG_BROADCAST,
    LINALG_TRANSPOSE,
    LINALG_NAMED /* one of named_linalg.c, or no op that we know */
} Kind;

static Kind kind_of(const char *name)
{
    static const char *const names[] = {"linalg.generic", "linalg.map", "linalg.reduce",
                                        "linalg.broadcast", "linalg.transpose"};
    Kind kind = 0;
    while (kind < LINALG_NAMED && strcmp(name, names[kind]) != 0)
        kind++;
    return kind;
}

static void read_operand_group(OpState *state, const char *opening)
{
    uint32_t first = state->operands.count;
    if (!scan_accept(state->scanner, opening))
        return;
    code_parse_values(state->parser, &state->operands);
    if (state->operands.count > first && scan_expect(state->scanner, ":"))
        code_expect_types(state->parser,
                          (IrList){state->operands.at + first, state->operands.count - first});
    scan_expect(state->scanner, ")");
}

/* "key = [...]" in the op's own syntax counts as an attribute. */
static void read_bare_attribute(OpState *state, const char *key)
{
    if (!scan_accept(state->scanner, key) || !scan_expect(state->scanner, "="))
        return;
    vec_push(&state->attributes, ((Attribute){bytes_of(key), state->scanner->at}));
    scan_expect(state->scanner, "[");
    scan_skip_to_closing(state->scanner);
}

static void read_custom(OpState *state)
{
    Scanner *scanner = state->scanner;
    Kind kind = kind_of(state->form.name);
    bool may_be_short = kind == LINALG_MAP || kind == LINALG_REDUCE;
    if (may_be_short && scan_accept(scanner, "{")) {
        state->payload = scanner->at;
        scan_skip_to_closing(scanner);
    }
    read_bare_attribute(state, "indexing_maps");
    const char *after = scan_enter_alias(scanner);
    scan_index_attributes(scanner, &state->attributes);
    scan_resume(scanner, after);
    read_operand_group(state, "ins(");
    state->properties.input_count = state->operands.count;
    read_operand_group(state, "outs(");
    read_bare_attribute(state, kind == LINALG_TRANSPOSE ? "permutation" : "dimensions");
    if (kind != LINALG_GENERIC || scan_accept(scanner, "attrs ="))
        scan_index_attributes(scanner, &state->attributes);
    if (may_be_short && !state->payload && scan_expect(scanner, "(")) {
        state->argument_list = scanner->at;
        scan_skip_to_closing(scanner);
    }
    if (kind == LINALG_GENERIC || state->argument_list)
        state_read_format(state, "$R");
    if (scan_accept(scanner, "->")) {
        do
            scan_result_types(scanner, &state->results);
        while (scan_accept(scanner, ","));
        return;
    }
    for (uint32_t i = (uint32_t)state->properties.input_count; i < state->operands.count; i++)
        if (ir_is_tensor(state->fn->module, ir_type_of(state->fn, state->operands.at[i])))
            vec_push(&state->results, ir_type_of(state->fn, state->operands.at[i]));
}

static uint32_t rank_of(const OpState *state, uint32_t operand)
{
    return ir_rank_of(state->fn->module, ir_type_of(state->fn, state->operands.at[operand]));
}

static void read_maps(OpState *state)
{
    Scanner *scanner = state->scanner;
    state->maps.count = 0;
    scan_enter_alias(scanner);
    scan_expect(scanner, "[");
    for (uint32_t count = 0; scan_next_item(scanner, "]", &count);)
        state_add_map(state, scan_map(scanner, false, state->start));
}

static void read_iterators(OpState *state)
{
    static const char *const kinds[] = {"parallel", "reduction", NULL};
    Scanner *scanner = state->scanner;
    uint32_t *count = &state->properties.loop_count;
    scan_enter_alias(scanner);
    scan_expect(scanner, "[");
    while (scan_next_item(scanner, "]", count)) {
        bool is_wrapped = scan_accept(scanner, "#linalg.iterator_type<");
        state->properties.reduction_loops |= scan_word(scanner, kinds) << (*count - 1);
        if (is_wrapped)
            scan_expect(scanner, ">");
        if (*count > IR_MAX_LOOPS)
            state_fail(state, "has too many loops");
    }
}

/* Each operand is a scalar, or is indexed by all the loops in order. */
static void index_alike(OpState *state)
{
    uint32_t loops = state->properties.loop_count = rank_of(state, state->operands.count - 1);
    VEC_EACH (i, &state->operands)
        state_add_map(state,
                      ir_projection(state->fn->module, loops, NULL, MIN(rank_of(state, i), loops)));
}

static void index_by_name(OpState *state, const NamedOp *named)
{
    int64_t steps[2][2] = {{1, 1}, {1, 1}};
    for (size_t i = 0; i < 2; i++) {
        if (!scan_to_attribute(state->scanner, &state->attributes, i ? "dilations" : "strides"))
            continue;
        IrIntegers given = scan_integers(state->scanner);
        if (given.count == 2 && given.at[0] > 0 && given.at[1] > 0)
            memcpy(steps[i], given.at, sizeof steps[i]);
        else
            state_fail(state, "needs two positive strides and dilations");
    }
    for (const char *word = named->operands; word; word = strchr(word, ' ')) {
        word += *word == ' ';
        state_add_map(state, named_op_map(state->fn->module, named, word, steps[0], steps[1]));
    }
    uint32_t loops = state->properties.loop_count = state->maps.at[0].dimension_count;
    state->properties.reduction_loops = (1u << loops) - (1u << (loops - strlen(named->reduced)));
    if (scan_to_attribute(state->scanner, &state->attributes, "indexing_maps"))
        read_maps(state);
}

/* For reduce, broadcast and transpose, whose maps follow from a list of dimensions. */
static void index_by_list(OpState *state, Kind kind)
{
    uint32_t loops = rank_of(state, kind == LINALG_REDUCE ? 0 : state->operands.count - 1);
    state_require(state, kind == LINALG_TRANSPOSE ? "permutation" : "dimensions");
    IrIntegers list = scan_integers(state->scanner);
    uint32_t picks[IR_MAX_RANK];
    uint32_t listed = 0;
    for (uint32_t i = 0; i < list.count; i++) {
        if ((uint64_t)list.at[i] >= loops || listed >> list.at[i] & 1 ||
            (kind == LINALG_TRANSPOSE && list.count != loops)) {
            state_fail(state, "must list dimensions that it has, each once");
            return;
        }
        listed |= 1u << list.at[i];
        picks[list.at[i]] = i;
    }
    uint32_t count = kind == LINALG_TRANSPOSE ? list.count : 0;
    for (uint32_t loop = 0; kind != LINALG_TRANSPOSE && loop < loops; loop++)
        if (!(listed >> loop & 1))
            picks[count++] = loop;
    VEC_EACH (i, &state->operands) {
        bool is_whole = (i < state->properties.input_count) == (kind == LINALG_REDUCE);
        state_add_map(state, ir_projection(state->fn->module, loops, is_whole ? NULL : picks,
                                           is_whole ? loops : count));
    }
    state->properties.loop_count = loops;
    state->properties.reduction_loops = kind == LINALG_REDUCE ? listed : 0;
}

static void count_inputs(OpState *state, Kind kind)
{
    uint32_t count = state->operands.count;
    state->properties.input_count = kind == LINALG_REDUCE ? count / 2 : (int64_t)count - 1;
    if (kind == LINALG_GENERIC && state_require(state, "operandSegmentSizes")) {
        IrIntegers sizes = scan_integers(state->scanner);
        state->properties.input_count = sizes.count ? sizes.at[0] : -1;
    }
}

static void read_attributes(OpState *state)
{
    Kind kind = kind_of(state->form.name);
    const NamedOp *named = find_named_op(state->form.name);
    if (state->is_generic)
        count_inputs(state, kind);
    if (state->properties.input_count < 0 ||
        state->properties.input_count >= state->operands.count) {
        state_fail(state, "needs outs");
    } else if (kind == LINALG_GENERIC) {
        if (state_require(state, "indexing_maps"))
            read_maps(state);
        if (state_require(state, "iterator_types"))
            read_iterators(state);
    } else if (kind != LINALG_MAP && !named) {
        index_by_list(state, kind);
    } else if (named && named->operands) {
        index_by_name(state, named);
    } else {
        index_alike(state);
    }
    if (state->maps.count != state->operands.count)
        state_fail(state, kind == LINALG_GENERIC ? "needs a map for each operand"
                                                 : "has the wrong number of operands");
}

/* Appends the body of an op whose text has no region, and returns what it yields, or 0. */
static IrRef implied_body(OpState *state)
{
    Scanner *scanner = state->scanner;
    const NamedOp *named = find_named_op(state->form.name);
    IrRef first = state->arguments.at[0];
    uint32_t count = state->arguments.count;
    if (named) {
        bool is_unsigned =
            named->is_unsigned || (scan_to_attribute(scanner, &state->attributes, "cast") &&
                                   scan_accept(scanner, "#linalg.type_fn<cast_unsigned>"));
        return named_op_body(state->fn, named, first, count, is_unsigned);
    }
    if (!state->payload)
        return count == 2 ? first : 0;
    scan_resume(scanner, state->payload);
    IrType type = ir_type_of(state->fn, first + count - 1);
    if (kind_of(state->form.name) == LINALG_MAP)
        return code_parse_payload(state->parser, state->arguments.at, count - 1, type);
    return count == 2 ? code_parse_payload(state->parser, (IrRef[]){first + 1, first}, 2, type) : 0;
}

static IrRef build(OpState *state)
{
    uint32_t count = state->operands.count;
    state->properties.name = state->form.name;
    state_append(state);
    state_set_arguments(state, ir_open_generic_body(state->fn, state->operands.at, count), count);
    if (state->region_count)
        return 0;
    IrRef value = implied_body(state);
    return value ? state_yield_and_close(state, value)
                 : state_fail(state, "has the wrong number or type of operands");
}

bool find_linalg_form(const char *name, OpForm *form)
{
    if (kind_of(name) == LINALG_NAMED && !find_named_op(name))
        return false;
    *form = (OpForm){.name = g_intern_string(name),
                     .code = IR_GENERIC,
                     .read_custom = read_custom,
                     .read_attributes = read_attributes,
                     .build = build,
                     .finish = state_close_regions};
    return true;
}
