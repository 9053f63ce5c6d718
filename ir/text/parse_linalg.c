/* Every linalg op is read as a linalg.generic. */
#include "ir/kernel/named_linalg.h"
#include "ir/text/draft.h"

typedef enum {
    SHAPE_GENERIC,
    SHAPE_NAMED,
    SHAPE_MAP,
    SHAPE_REDUCE,
    SHAPE_BROADCAST,
    SHAPE_TRANSPOSE
} Kind;

static Kind kind_of(const Draft *draft)
{
    static const char *const names[] = {"linalg.generic",   "",
                                        "linalg.map",       "linalg.reduce",
                                        "linalg.broadcast", "linalg.transpose"};
    for (Kind kind = 0; kind < G_N_ELEMENTS(names); kind++)
        if (!strcmp(draft->form.name, names[kind]))
            return kind;
    return SHAPE_NAMED;
}

static void read_operand_group(Draft *draft, const char *opening)
{
    uint32_t first = draft->operands.count;
    if (!scan_accept(draft->scanner, opening))
        return;
    draft_read_values(draft);
    if (draft->operands.count > first)
        scan_expect(draft->scanner, ":");
    draft_expect_types(draft, first);
    scan_expect(draft->scanner, ")");
}

/* "key = [...]" in the op's own syntax counts as an attribute. */
static void read_bare_attribute(Draft *draft, const char *key)
{
    if (!scan_accept(draft->scanner, key) || !scan_expect(draft->scanner, "="))
        return;
    vec_push(&draft->attributes, ((Attribute){bytes_of(key), draft->scanner->at}));
    scan_expect(draft->scanner, "[");
    scan_skip_to_closing(draft->scanner);
}

static void read_custom(Draft *draft)
{
    Scanner *scanner = draft->scanner;
    Kind kind = kind_of(draft);
    bool may_be_short = kind == SHAPE_MAP || kind == SHAPE_REDUCE;
    if (may_be_short && scan_accept(scanner, "{")) {
        draft->payload = scanner->at;
        scan_skip_to_closing(scanner);
    }
    read_bare_attribute(draft, "indexing_maps");
    const char *after = scan_enter_alias(scanner);
    scan_attribute_places(scanner, &draft->attributes);
    scan_resume(scanner, after);
    read_operand_group(draft, "ins(");
    draft->detail.number = draft->operands.count;
    read_operand_group(draft, "outs(");
    read_bare_attribute(draft, kind == SHAPE_TRANSPOSE ? "permutation" : "dimensions");
    if (kind != SHAPE_GENERIC || scan_accept(scanner, "attrs ="))
        scan_attribute_places(scanner, &draft->attributes);
    if (may_be_short && !draft->payload && scan_expect(scanner, "(")) {
        draft->argument_list = scanner->at;
        scan_skip_to_closing(scanner);
    }
    if (kind == SHAPE_GENERIC || draft->argument_list)
        draft_skip_region(draft);
    if (scan_accept(scanner, "->")) {
        draft_read_results(draft);
        while (scan_accept(scanner, ","))
            draft_read_results(draft);
        return;
    }
    for (uint32_t i = (uint32_t)draft->detail.number; i < draft->operands.count; i++)
        if (ir_is_tensor(draft->fn->module, ir_type_of(draft->fn, draft->operands.at[i])))
            vec_push(&draft->results, ir_type_of(draft->fn, draft->operands.at[i]));
}

static uint32_t rank_of(const Draft *draft, uint32_t operand)
{
    return ir_rank_of(draft->fn->module, ir_type_of(draft->fn, draft->operands.at[operand]));
}

static void set_loops(Draft *draft, uint32_t count, uint32_t reduced)
{
    int64_t reduces[IR_MOST_LOOPS];
    for (uint32_t i = 0; i < count; i++)
        reduces[i] = reduced >> i & 1;
    draft->detail.lists[0] = ir_keep_integers(draft->fn->module, reduces, count);
}

static void add_projection(Draft *draft, uint32_t loops, const uint32_t *picks, uint32_t count)
{
    IrMap map = ir_projection(draft->fn->module, loops, picks, count);
    vec_push(&draft->maps, map);
}

static void read_maps(Draft *draft)
{
    Scanner *scanner = draft->scanner;
    draft->maps.count = 0;
    scan_enter_alias(scanner);
    scan_expect(scanner, "[");
    for (uint32_t count = 0; scan_next_item(scanner, "]", &count);) {
        IrMap map = scan_map(scanner, false, draft->detail.place);
        vec_push(&draft->maps, map);
    }
}

static void read_iterators(Draft *draft)
{
    static const char *const kinds[] = {"parallel", "reduction", NULL};
    Scanner *scanner = draft->scanner;
    uint32_t count = 0;
    uint32_t reduced = 0;
    scan_enter_alias(scanner);
    scan_expect(scanner, "[");
    while (scan_next_item(scanner, "]", &count)) {
        bool is_wrapped = scan_accept(scanner, "#linalg.iterator_type<");
        reduced |= scan_word(scanner, kinds) << (count - 1);
        if (is_wrapped)
            scan_expect(scanner, ">");
        if (count > IR_MOST_LOOPS)
            draft_fail(draft, "has too many loops");
    }
    set_loops(draft, MIN(count, IR_MOST_LOOPS), reduced);
}

static void index_alike(Draft *draft)
{
    uint32_t loops = rank_of(draft, draft->operands.count - 1);
    VEC_EACH (i, &draft->operands)
        add_projection(draft, loops, NULL, MIN(rank_of(draft, i), loops));
    set_loops(draft, loops, 0);
}

static void index_by_name(Draft *draft, const NamedOp *named)
{
    int64_t steps[2][2] = {{1, 1}, {1, 1}};
    for (size_t i = 0; i < 2; i++) {
        if (!scan_to_attribute(draft->scanner, &draft->attributes, i ? "dilations" : "strides"))
            continue;
        IrIntegers given = scan_integers(draft->scanner);
        if (given.count == 2 && given.at[0] > 0 && given.at[1] > 0)
            memcpy(steps[i], given.at, sizeof steps[i]);
        else
            draft_fail(draft, "needs two positive strides and dilations");
    }
    for (const char *word = named->operands; word; word = strchr(word, ' ')) {
        word += *word == ' ';
        IrMap map = named_op_map(draft->fn->module, named, word, steps[0], steps[1]);
        vec_push(&draft->maps, map);
    }
    uint32_t loops = draft->maps.at[0].dimension_count;
    set_loops(draft, loops, UINT32_MAX << (loops - strlen(named->reduced)));
    if (scan_to_attribute(draft->scanner, &draft->attributes, "indexing_maps"))
        read_maps(draft);
}

/* For reduce, broadcast and transpose. */
static void index_by_list(Draft *draft, Kind kind)
{
    uint32_t loops = rank_of(draft, kind == SHAPE_REDUCE ? 0 : draft->operands.count - 1);
    draft_require(draft, kind == SHAPE_TRANSPOSE ? "permutation" : "dimensions");
    IrIntegers list = scan_integers(draft->scanner);
    uint32_t picks[IR_MOST_DIMENSIONS];
    uint32_t listed = 0;
    for (uint32_t i = 0; i < list.count; i++) {
        if ((uint64_t)list.at[i] >= loops || listed >> list.at[i] & 1 ||
            (kind == SHAPE_TRANSPOSE && list.count != loops)) {
            draft_fail(draft, "must list dimensions that it has, each once");
            return;
        }
        listed |= 1u << list.at[i];
        picks[list.at[i]] = i;
    }
    uint32_t count = kind == SHAPE_TRANSPOSE ? list.count : 0;
    for (uint32_t loop = 0; kind != SHAPE_TRANSPOSE && loop < loops; loop++)
        if (!(listed >> loop & 1))
            picks[count++] = loop;
    VEC_EACH (i, &draft->operands) {
        bool is_whole = (i < draft->detail.number) == (kind == SHAPE_REDUCE);
        add_projection(draft, loops, is_whole ? NULL : picks, is_whole ? loops : count);
    }
    set_loops(draft, loops, kind == SHAPE_REDUCE ? listed : 0);
}

static void count_inputs(Draft *draft, Kind kind)
{
    uint32_t count = draft->operands.count;
    draft->detail.number = kind == SHAPE_REDUCE ? count / 2 : (int64_t)count - 1;
    if (kind == SHAPE_GENERIC && draft_require(draft, "operandSegmentSizes")) {
        IrIntegers sizes = scan_integers(draft->scanner);
        draft->detail.number = sizes.count ? sizes.at[0] : -1;
    }
}

static void read_attributes(Draft *draft)
{
    Kind kind = kind_of(draft);
    const NamedOp *named = draft->form.particulars;
    if (draft->is_generic)
        count_inputs(draft, kind);
    if (draft->detail.number < 0 || draft->detail.number >= draft->operands.count) {
        draft_fail(draft, "needs outs");
    } else if (kind == SHAPE_GENERIC) {
        if (draft_require(draft, "indexing_maps"))
            read_maps(draft);
        if (draft_require(draft, "iterator_types"))
            read_iterators(draft);
    } else if (kind > SHAPE_MAP) {
        index_by_list(draft, kind);
    } else if (named && named->operands) {
        index_by_name(draft, named);
    } else {
        index_alike(draft);
    }
    if (draft->maps.count != draft->operands.count)
        draft_fail(draft, kind == SHAPE_GENERIC ? "needs a map for each operand"
                                                : "has the wrong number of operands");
}

/* What an op without a region of its own yields. */
static IrRef implied_body(Draft *draft)
{
    Scanner *scanner = draft->scanner;
    const NamedOp *named = draft->form.particulars;
    IrRef first = draft->arguments.at[0];
    uint32_t count = draft->arguments.count;
    if (named) {
        bool is_unsigned =
            named->is_unsigned || (scan_to_attribute(scanner, &draft->attributes, "cast") &&
                                   scan_accept(scanner, "#linalg.type_fn<cast_unsigned>"));
        return named_op_body(draft->fn, named, first, count, is_unsigned);
    }
    if (!draft->payload)
        return count == 2 ? first : 0;
    scan_resume(scanner, draft->payload);
    IrType type = ir_type_of(draft->fn, first + count - 1);
    if (kind_of(draft) == SHAPE_MAP)
        return code_parse_payload(draft->parser, draft->arguments.at, count - 1, type);
    return count == 2 ? code_parse_payload(draft->parser, (IrRef[]){first + 1, first}, 2, type) : 0;
}

static IrType *element_types(IrFunc *fn, const IrRef *values, uint32_t count)
{
    IrType *types = ir_types_of(fn, values, count);
    for (uint32_t i = 0; i < count; i++)
        types[i] = ir_element_of(fn->module, types[i]);
    return types;
}

static IrRef build(Draft *draft)
{
    uint32_t count = draft->operands.count;
    draft->detail.name = draft->form.name;
    draft_append(draft, IR_NONE);
    draft_open_region(draft, element_types(draft->fn, draft->operands.at, count), count);
    if (draft->region_count)
        return 0;
    IrRef value = implied_body(draft);
    if (!value)
        return draft_fail(draft, "has the wrong number or type of operands");
    ir_append_operands(draft->fn, IR_YIELD, IR_NONE, &value, 1);
    return draft_close_regions(draft);
}

bool find_linalg_form(const char *name, DraftForm *form)
{
    static const char *const others[] = {"linalg.generic",   "linalg.map",       "linalg.reduce",
                                         "linalg.broadcast", "linalg.transpose", NULL};
    const NamedOp *named = find_named_op(name);
    if (!named && !g_strv_contains(others, name))
        return false;
    *form = (DraftForm){g_intern_string(name), NULL,       read_custom, read_attributes, build,
                        draft_close_regions,   IR_GENERIC, named};
    return true;
}

IrRef open_elementwise(IrFunc *fn, IrType result, const IrRef *inputs, uint32_t count,
                       const char *place)
{
    static const int64_t parallel[IR_MOST_DIMENSIONS];
    IrModule *module = fn->module;
    uint32_t loops = ir_rank_of(module, result);
    IrRef *operands = arena_array(&fn->scratch, IrRef, count + 1);
    IrMap *maps = arena_array(&module->arena, IrMap, count + 1);
    operands[count] =
        ir_append_detailed(fn, IR_T_EMPTY, result, NULL, 0, (IrDetail){.place = place});
    for (uint32_t i = 0; i <= count; i++) {
        operands[i] = i < count ? inputs[i] : operands[i];
        maps[i] = ir_projection(module, loops, NULL,
                                ir_is_shaped(ir_type_of(fn, operands[i])) ? loops : 0);
    }
    ir_append_detailed(fn, IR_GENERIC, IR_NONE, operands, count + 1,
                       (IrDetail){place, .lists = {{parallel, loops}}, maps, .number = count});
    return ir_open_region(fn, element_types(fn, operands, count + 1), count + 1);
}
