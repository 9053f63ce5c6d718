/* The loops and branches of scf and affine. */
#include "ir/text/draft.h"

#include <math.h>

static void read_argument_name(Draft *draft)
{
    g_ptr_array_add(draft->argument_names, g_strdup(scan_name(draft->scanner, '%')));
}

/* "%a = %b, ...)" */
static void read_assignments(Draft *draft)
{
    for (uint32_t count = 0; scan_next_item(draft->scanner, ")", &count);) {
        read_argument_name(draft);
        scan_expect(draft->scanner, "=");
        draft_read_value(draft);
    }
}

static void read_carried(Draft *draft)
{
    if (!scan_accept(draft->scanner, "iter_args("))
        return;
    read_assignments(draft);
    scan_expect(draft->scanner, "->");
    draft_read_results(draft);
}

static void read_for(Draft *draft)
{
    draft->detail.number = scan_accept(draft->scanner, "unsigned");
    read_argument_name(draft);
    draft_read_format(draft, "= $v to $v step $v");
    read_carried(draft);
    if (scan_accept(draft->scanner, ":") && draft->operands.count)
        code_expect_type_of(draft->parser, draft->operands.at[0], 0);
    draft_skip_region(draft);
}

static void read_for_attributes(Draft *draft)
{
    draft->detail.number |= scan_to_attribute(draft->scanner, &draft->attributes, "unsignedCmp");
}

static void read_while(Draft *draft)
{
    if (scan_accept(draft->scanner, "("))
        read_assignments(draft);
    scan_expect(draft->scanner, ": (");
    draft_expect_types(draft, 0);
    scan_expect(draft->scanner, ") ->");
    draft_read_results(draft);
    draft_skip_region(draft);
    scan_expect(draft->scanner, "do");
    draft_skip_region(draft);
    if (scan_accept(draft->scanner, "attributes"))
        scan_attribute_places(draft->scanner, &draft->attributes);
}

static void read_set(Draft *draft)
{
    IrMap set = scan_map(draft->scanner, true, draft->detail.place);
    vec_push(&draft->maps, set);
}

static void read_if(Draft *draft)
{
    if (draft->form.code == IR_IF) {
        draft_read_value(draft);
    } else {
        read_set(draft);
        draft_read_map_operands(draft, draft->maps.at);
    }
    if (scan_accept(draft->scanner, "->"))
        draft_read_results(draft);
    draft_skip_region(draft);
    if (scan_accept(draft->scanner, "else"))
        draft_skip_region(draft);
}

static void read_condition(Draft *draft)
{
    if (draft->is_generic && draft_require(draft, "condition"))
        read_set(draft);
}

static IrMap single(IrModule *module, IrTerm term)
{
    IrTerms terms = {0};
    vec_push(&terms, term);
    vec_push(&terms, ((IrTerm){IR_TERM_RESULT, 0}));
    return ir_keep_map(module, 0, term.kind == IR_TERM_SYMBOL, &terms);
}

static void read_bound(Draft *draft, const char *extreme)
{
    Scanner *scanner = draft->scanner;
    bool is_extreme = scan_accept(scanner, extreme);
    char next = scan_peek(scanner);
    IrMap map;
    if (next == '%') {
        draft_read_value(draft);
        map = single(draft->fn->module, (IrTerm){IR_TERM_SYMBOL, 0});
    } else if (next == '-' || g_ascii_isdigit(next)) {
        map = single(draft->fn->module, (IrTerm){IR_TERM_NUMBER, scan_i64(scanner)});
    } else {
        map = scan_map(scanner, false, draft->detail.place);
        draft_read_map_operands(draft, &map);
    }
    if (map.result_count > 1 && !is_extreme)
        draft_fail(draft, "a bound with several results needs max or min before it");
    vec_push(&draft->maps, map);
}

static void read_affine_for(Draft *draft)
{
    read_argument_name(draft);
    scan_expect(draft->scanner, "=");
    read_bound(draft, "max");
    scan_expect(draft->scanner, "to");
    read_bound(draft, "min");
    draft->detail.number = scan_accept(draft->scanner, "step") ? scan_i64(draft->scanner) : 1;
    read_carried(draft);
    draft_skip_region(draft);
}

static IrMap required_map(Draft *draft, const char *key)
{
    draft_require(draft, key);
    return scan_map(draft->scanner, false, draft->detail.place);
}

static void read_bound_attributes(Draft *draft)
{
    if (!draft->is_generic)
        return;
    for (int upper = 0; upper < 2; upper++) {
        IrMap map = required_map(draft, upper ? "upperBoundMap" : "lowerBoundMap");
        vec_push(&draft->maps, map);
    }
    if (draft_require(draft, "step"))
        draft->detail.number = scan_i64(draft->scanner);
}

static IrRef build_control(Draft *draft)
{
    IrCode code = draft->form.code;
    IrFunc *fn = draft->fn;
    if (draft->region_count < 1u + (code == IR_WHILE) || (code == IR_FOR && !draft->operands.count))
        return draft_fail(draft, "lacks a region or its operands");
    draft_append(draft, IR_NONE);
    if (code == IR_FOR || code == IR_AFFINE_FOR) {
        IrType *types = arena_array(&fn->scratch, IrType, 1 + draft->results.count);
        types[0] = code == IR_FOR ? ir_type_of(fn, draft->operands.at[0]) : IR_INDEX;
        VEC_EACH (i, &draft->results)
            types[1 + i] = draft->results.at[i];
        draft_open_region(draft, types, 1 + draft->results.count);
    } else {
        uint32_t count = code == IR_WHILE ? draft->operands.count : 0;
        draft_open_region(draft, ir_types_of(fn, draft->operands.at, count), count);
    }
    return 0;
}

/* affine.parallel is read as a map for each lower bound, then one for each upper bound, with the
 * operands of each in turn. Its lists are the steps and the reductions. */

typedef struct {
    IrCode code;
    float floating; /* what it starts from */
    int integer;    /* likewise, where 2 is the greatest signed number and -2 the least */
} Reduction;

/* In upstream's order. */
static const char *const reduction_names[] = {
    "addf",    "addi", "andi", "assign", "maximumf", "maxnumf", "maxs", "maxu", "minimumf",
    "minnumf", "mins", "minu", "mulf",   "muli",     "ori",     "xori", NULL};
static const Reduction reductions[] = {{IR_ADDF, 0, 0},
                                       {IR_ADDI, 0, 0},
                                       {IR_ANDI, 0, -1},
                                       {IR_NOP, 0, 0},
                                       {IR_MAXIMUMF, -INFINITY, 0},
                                       {IR_MAXNUMF, NAN, 0},
                                       {IR_MAXSI, 0, -2},
                                       {IR_MAXUI, 0, 0},
                                       {IR_MINIMUMF, INFINITY, 0},
                                       {IR_MINNUMF, NAN, 0},
                                       {IR_MINSI, 0, 2},
                                       {IR_MINUI, 0, -1},
                                       {IR_MULF, 1, 0},
                                       {IR_MULI, 0, 1},
                                       {IR_ORI, 0, 0},
                                       {IR_XORI, 0, 0}};

static IrRef starting_value(IrModule *module, const Reduction *reduction, IrType type)
{
    if (ir_is_float(type))
        return ir_float(module, type, reduction->floating);
    return ir_number(module, type,
                     reduction->integer == 2    ? ir_sign_bit(type) - 1
                     : reduction->integer == -2 ? ir_sign_bit(type)
                                                : (uint64_t)reduction->integer);
}

static void read_parallel_bounds(Draft *draft, const char *extreme)
{
    Scanner *scanner = draft->scanner;
    scan_expect(scanner, "(");
    for (uint32_t count = 0; scan_next_item(scanner, ")", &count);) {
        bool several = scan_accept(scanner, extreme);
        IrMap map =
            code_parse_subscripts(draft->parser, !several, &draft->operands, draft->detail.place);
        vec_push(&draft->maps, map);
        if (several)
            scan_expect(scanner, ")");
    }
}

static void read_parallel(Draft *draft)
{
    Scanner *scanner = draft->scanner;
    VEC(int64_t) integers = {0};
    scan_expect(scanner, "(");
    for (uint32_t count = 0; scan_next_item(scanner, ")", &count);)
        read_argument_name(draft);
    scan_expect(scanner, "=");
    read_parallel_bounds(draft, "max(");
    scan_expect(scanner, "to");
    read_parallel_bounds(draft, "min(");
    bool has_steps = scan_accept(scanner, "step (");
    for (uint32_t count = 0;
         has_steps ? scan_next_item(scanner, ")", &count) : count++ < draft->argument_names->len;) {
        int64_t step = has_steps ? scan_i64(scanner) : 1;
        vec_push(&integers, step);
    }
    draft->detail.lists[0] = ir_keep_integers(draft->fn->module, integers.at, integers.count);
    integers.count = 0;
    if (scan_accept(scanner, "reduce (")) {
        for (uint32_t count = 0; scan_next_item(scanner, ")", &count);) {
            int64_t kind = scan_word(scanner, reduction_names);
            vec_push(&integers, kind);
        }
    }
    draft->detail.lists[1] = ir_keep_integers(draft->fn->module, integers.at, integers.count);
    vec_free(&integers);
    if (scan_accept(scanner, "->"))
        draft_read_results(draft);
    draft_skip_region(draft);
}

/* Gives each group of the map's results a map of its own, with all of the operands. */
static void split_bounds(Draft *draft, const char *map_key, const char *groups_key, IrList *given)
{
    IrMap map = required_map(draft, map_key);
    draft_require(draft, groups_key);
    IrIntegers groups = scan_integers(draft->scanner);
    uint32_t count = ir_map_operand_count(&map);
    if (count > given->count || groups.count > IR_MOST_LOOPS) {
        draft_fail(draft, "has too few operands for its bounds, or too many loops");
        return;
    }
    const IrTerm *next = map.terms;
    for (uint32_t group = 0; group < groups.count; group++) {
        IrMap part = {map.dimension_count, map.symbol_count, .terms = next};
        for (; next < map.terms + map.term_count && part.result_count < groups.at[group]; next++)
            part.result_count += next->kind == IR_TERM_RESULT;
        part.term_count = (uint32_t)(next - part.terms);
        vec_push(&draft->maps, part);
        for (uint32_t i = 0; i < count; i++)
            vec_push(&draft->operands, given->at[i]);
    }
    *given = (IrList){given->at + count, given->count - count};
}

static void read_parallel_attributes(Draft *draft)
{
    if (!draft->is_generic)
        return;
    g_autofree IrRef *operands = draft->operands.at;
    IrList given = {operands, draft->operands.count};
    draft->operands = (Numbers){0};
    split_bounds(draft, "lowerBoundsMap", "lowerBoundsGroups", &given);
    split_bounds(draft, "upperBoundsMap", "upperBoundsGroups", &given);
    for (int i = 0; i < 2 && draft_require(draft, i ? "reductions" : "steps"); i++)
        draft->detail.lists[i] = scan_integers(draft->scanner);
}

static bool parallel_fits(const Draft *draft)
{
    IrIntegers kinds = draft->detail.lists[1];
    bool fits = draft->region_count && draft->maps.count == 2 * draft->detail.lists[0].count &&
                draft->maps.count && kinds.count == draft->results.count;
    for (uint32_t i = 0; fits && i < kinds.count; i++)
        fits = (uint64_t)kinds.at[i] < G_N_ELEMENTS(reductions) && reductions[kinds.at[i]].code &&
               !ir_is_shaped(draft->results.at[i]);
    return fits;
}

static IrRef build_parallel(Draft *draft)
{
    IrFunc *fn = draft->fn;
    if (!parallel_fits(draft))
        return draft_fail(draft, "needs two bounds and a step for each loop, and for each result a "
                                 "reduction other than assign");
    uint32_t loops = draft->detail.lists[0].count;
    uint32_t count = draft->results.count;
    const IrRef *bounds[2] = {draft->operands.at, draft->operands.at};
    IrRef *carried = arena_array(&fn->scratch, IrRef, 1 + count);
    for (uint32_t loop = 0; loop < loops; loop++)
        bounds[1] += ir_map_operand_count(&draft->maps.at[loop]);
    carried[0] = ir_index(fn, 0);
    for (uint32_t i = 0; i < count; i++)
        carried[1 + i] = starting_value(fn->module, &reductions[draft->detail.lists[1].at[i]],
                                        draft->results.at[i]);

    for (uint32_t loop = 0; loop < loops; loop++) {
        IrMap *maps = arena_array(&fn->module->arena, IrMap, 2);
        Numbers operands = {0};
        for (uint32_t upper = 0; upper < 2; upper++) {
            maps[upper] = draft->maps.at[upper * loops + loop];
            for (uint32_t i = 0; i < ir_map_operand_count(&maps[upper]); i++)
                vec_push(&operands, *bounds[upper]++);
        }
        for (uint32_t i = 0; i < count; i++)
            vec_push(&operands, carried[1 + i]);
        ir_append_detailed(fn, IR_AFFINE_FOR, IR_NONE, operands.at, operands.count,
                           (IrDetail){draft->detail.place, .maps = maps,
                                      .number = draft->detail.lists[0].at[loop]});
        vec_free(&operands);
        IrRef counter = ir_open_region(fn, ir_types_of(fn, carried, 1 + count), 1 + count);
        vec_push(&draft->arguments, counter);
        for (uint32_t i = 1; i <= count; i++)
            carried[i] = counter + i;
    }
    return 0;
}

static IrRef finish_parallel(Draft *draft)
{
    IrFunc *fn = draft->fn;
    uint32_t count = draft->results.count;
    IrOp yield = vec_pop(&fn->code.ops);
    if (yield.code != IR_YIELD || ir_operands(fn, &yield).count != count)
        return draft_fail(draft, "must yield a value for each reduction");
    IrRef *values = arena_array(&fn->scratch, IrRef, count);
    for (uint32_t i = 0; i < count; i++)
        values[i] =
            ir_append(fn, reductions[draft->detail.lists[1].at[i]].code, draft->results.at[i],
                      vec_last(&draft->arguments) + 1 + i, ir_operands(fn, &yield).at[i], 0);
    IrRef first = 0;
    VEC_EACH (loop, &draft->arguments) {
        first = ir_close_for(fn, values, count);
        for (uint32_t i = 0; i < count; i++)
            values[i] = first + i;
    }
    return first - 1;
}

bool find_control_form(const char *name, DraftForm *form)
{
    static const DraftForm forms[] = {
        {"scf.for", NULL, read_for, read_for_attributes, build_control, draft_close_regions, IR_FOR,
         NULL},
        {"scf.while", NULL, read_while, NULL, build_control, draft_close_regions, IR_WHILE, NULL},
        {"scf.if", NULL, read_if, NULL, build_control, draft_close_regions, IR_IF, NULL},
        {"affine.for", NULL, read_affine_for, read_bound_attributes, build_control,
         draft_close_regions, IR_AFFINE_FOR, NULL},
        {"affine.if", NULL, read_if, read_condition, build_control, draft_close_regions,
         IR_AFFINE_IF, NULL},
        {"affine.parallel", NULL, read_parallel, read_parallel_attributes, build_parallel,
         finish_parallel, IR_AFFINE_FOR, NULL},
        {0}};
    return find_form_in(forms, name, form);
}
