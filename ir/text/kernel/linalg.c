/* Every linalg op is read as a linalg.generic. */
#include "ir/kernel/named_linalg.h"
#include "ir/text/parser.h"

static uint32_t rank_of(const OpState *state, uint32_t operand)
{
    return ir_rank_of(state->fn->module, ir_type_of(state->fn, state->operands.at[operand]));
}

static void read_maps(OpState *state)
{
    state->maps.count = 0;
    scan_enter_alias(state->scanner);
    SCAN_EACH (i, state->scanner, "[", "]")
        vec_push(&state->maps, read_map(state, false));
}

static void read_iterators(OpState *state)
{
    static const char *const kinds[] = {"parallel", "reduction", NULL};
    Scanner *scanner = state->scanner;
    scan_enter_alias(scanner);
    SCAN_EACH (loop, scanner, "[", "]") {
        bool is_wrapped = scan_accept(scanner, "#linalg.iterator_type<");
        state->properties.reduction_loops |= scan_word(scanner, kinds) << loop;
        if (is_wrapped)
            scan_expect(scanner, ">");
        if (++state->properties.loop_count > IR_MAX_LOOPS)
            state_fail(state, "has too many loops");
    }
}

/* Each operand is a scalar, or is indexed by all the loops in order. */
static void index_alike(OpState *state)
{
    uint32_t loops = state->properties.loop_count = rank_of(state, state->operands.count - 1);
    VEC_EACH (i, &state->operands)
        vec_push(&state->maps,
                 ir_projection(state->fn->module, loops, NULL, MIN(rank_of(state, i), loops)));
}

static void index_by_name(OpState *state, const NamedOp *named)
{
    int64_t steps[2][2] = {{1, 1}, {1, 1}};
    for (size_t i = 0; i < 2; i++) {
        if (!state_find(state, i ? "dilations" : "strides"))
            continue;
        IrIntegers given = scan_integers(state->scanner);
        if (given.count == 2 && given.at[0] > 0 && given.at[1] > 0)
            memcpy(steps[i], given.at, sizeof steps[i]);
        else
            state_fail(state, "needs two positive strides and dilations");
    }
    for (const char *word = named->operands; word; word = strchr(word, ' ')) {
        word += *word == ' ';
        vec_push(&state->maps, named_op_map(state->fn->module, named, word, steps[0], steps[1]));
    }
    uint32_t loops = state->properties.loop_count = state->maps.at[0].dimension_count;
    state->properties.reduction_loops = (1u << loops) - (1u << (loops - strlen(named->reduced)));
    if (state_find(state, "indexing_maps"))
        read_maps(state);
}

/* For reduce, broadcast and transpose, whose maps follow from a list of dimensions. */
static void index_by_list(OpState *state, bool reduces, bool permutes)
{
    uint32_t loops = rank_of(state, reduces ? 0 : state->operands.count - 1);
    state_require(state, permutes ? "permutation" : "dimensions");
    IrIntegers list = scan_integers(state->scanner);
    uint32_t picks[IR_MAX_RANK];
    uint32_t listed = 0;
    for (uint32_t i = 0; i < list.count; i++) {
        if ((uint64_t)list.at[i] >= loops || listed >> list.at[i] & 1 ||
            (permutes && list.count != loops)) {
            state_fail(state, "must list dimensions that it has, each once");
            return;
        }
        listed |= 1u << list.at[i];
        picks[list.at[i]] = i;
    }
    uint32_t count = permutes ? list.count : 0;
    for (uint32_t loop = 0; !permutes && loop < loops; loop++)
        if (!(listed >> loop & 1))
            picks[count++] = loop;
    VEC_EACH (i, &state->operands) {
        bool is_whole = (i < state->properties.input_count) == reduces;
        vec_push(&state->maps, ir_projection(state->fn->module, loops, is_whole ? NULL : picks,
                                             is_whole ? loops : count));
    }
    state->properties.loop_count = loops;
    state->properties.reduction_loops = reduces ? listed : 0;
}

/* Fills in what only the other syntax has: the count of inputs, or the results. `inputs` is the
 * count that the generic syntax implies. */
static bool has_outs(OpState *state, int64_t inputs)
{
    const Numbers *operands = &state->operands;
    if (state->is_generic)
        state->properties.input_count = inputs;
    inputs = state->properties.input_count;
    if (inputs < 0 || inputs >= operands->count)
        return state_fail(state, "needs outs");
    bool lacks_results = !state->is_generic && !state->results.count;
    for (int64_t i = inputs; lacks_results && i < operands->count; i++)
        if (ir_is_tensor(state->fn->module, ir_type_of(state->fn, operands->at[i])))
            vec_push(&state->results, ir_type_of(state->fn, operands->at[i]));
    return true;
}

/* Appends the op and its region's arguments. Returns the first of those, unless the op has failed
 * or its text has the region. */
static IrRef open_body(OpState *state)
{
    uint32_t count = state->operands.count;
    if (state->maps.count != count)
        state_fail(state, "has the wrong number of operands");
    if (state->payload && state->region_count)
        state_fail(state, "has both a region and an op in braces");
    if (scan_failed(state->scanner))
        return 0;
    state->properties.name = state->form.name;
    state_append(state);
    state_set_arguments(state, ir_open_generic_body(state->fn, state->operands.at, count), count);
    return state->region_count ? 0 : state->arguments.at[0];
}

/* Makes the body of the short syntax, which is one op's name and attributes. */
static IrRef build_payload(OpState *state, const IrRef *operands, uint32_t count)
{
    if (!state->payload)
        return state_fail(state, "needs a region, or the name of an op in braces");
    scan_resume(state->scanner, state->payload);
    OpState *payload = state_new(state->parser);
    const IrOpInfo *info = &ir_ops[payload->form.code];
    IrRef value = 0;
    if (count && info->arity == count && !strchr(info->types, '*') &&
        !(info->effects & FX_NEEDED)) {
        payload->is_generic = true;
        state_read_format(payload, "$D");
        state_read_attributes(payload);
        for (uint32_t i = 0; i < count; i++)
            vec_push(&payload->operands, operands[i]);
        value = state_append(payload);
        ir_op(state->fn, value)->type = ir_type_of(state->fn, vec_last(&state->arguments));
    }
    state_free(payload);
    return state_yield_and_close(state, value);
}

static IrRef build_generic(OpState *state)
{
    IrIntegers segments = state_integers(state, "operandSegmentSizes");
    if (has_outs(state, segments.count ? segments.at[0] : -1) &&
        state_require(state, "indexing_maps"))
        read_maps(state);
    if (state_require(state, "iterator_types"))
        read_iterators(state);
    if (state->maps.count != state->operands.count)
        state_fail(state, "needs a map for each operand");
    return open_body(state) ? state_fail(state, "needs a region") : 0;
}

static IrRef build_map(OpState *state)
{
    if (has_outs(state, state->operands.count - 1))
        index_alike(state);
    return open_body(state) ? build_payload(state, state->arguments.at, state->arguments.count - 1)
                            : 0;
}

/* The short syntax takes the accumulator first. */
static IrRef build_reduce(OpState *state)
{
    if (has_outs(state, state->operands.count / 2))
        index_by_list(state, true, false);
    IrRef first = open_body(state);
    uint32_t count = state->operands.count == 2 ? 2 : 0;
    return first ? build_payload(state, (IrRef[]){first + 1, first}, count) : 0;
}

/* For broadcast and transpose. */
static IrRef build_copy(OpState *state)
{
    if (has_outs(state, state->operands.count - 1))
        index_by_list(state, false, !strcmp(state->form.name, "linalg.transpose"));
    IrRef first = open_body(state);
    return first ? state_yield_and_close(state, state->operands.count == 2 ? first : 0) : 0;
}

static IrRef build_named(OpState *state)
{
    const NamedOp *named = find_named_op(state->form.name);
    if (has_outs(state, state->operands.count - 1) && !named->operands)
        index_alike(state);
    if (named->operands)
        index_by_name(state, named);
    bool is_unsigned =
        named->is_unsigned || (state_find(state, "cast") &&
                               scan_accept(state->scanner, "#linalg.type_fn<cast_unsigned>"));
    IrRef first = open_body(state);
    uint32_t count = state->operands.count;
    return first ? state_yield_and_close(state,
                                         named_op_body(state->fn, named, first, count, is_unsigned))
                 : 0;
}

#define OPERANDS "$K$D$[ins($I)$]$[outs($O)$]$K$D"
#define WITHOUT_BODY OPERANDS "$[->$U$]"
#define WITH_BODY "$[{$P$]" OPERANDS "$[($B$R$]$[->$U$]"

const OpForm linalg_forms[] = {
    {"linalg.generic", IR_GENERIC_FORMAT, build_generic, state_close_regions, .code = IR_GENERIC},
    {"linalg.map", WITH_BODY, build_map, state_close_regions, .code = IR_GENERIC},
    {"linalg.reduce", WITH_BODY, build_reduce, state_close_regions, .code = IR_GENERIC},
    {"linalg.broadcast", WITHOUT_BODY, build_copy, state_close_regions, .code = IR_GENERIC},
    {"linalg.transpose", WITHOUT_BODY, build_copy, state_close_regions, .code = IR_GENERIC},
    {0}};
const OpForm named_linalg_form = {NULL, WITHOUT_BODY, build_named, state_close_regions,
                                  .code = IR_GENERIC};
