/* affine.parallel is read as nested affine.for, which carry its reductions.
 *
 * Its OpState has a map for each lower bound and then one for each upper bound. Each map has its
 * own operands in turn, except that in the generic syntax all the maps of one side share theirs.
 * Its first list holds the steps, and its second the kinds of reduction.
 */
#include "ir/text/parser.h"

#include <math.h>

enum {
    STEPS,
    KINDS
};

/* Both are in upstream's order. */
static const char *const reduction_names[] = {
    "addf",    "addi", "andi", "assign", "maximumf", "maxnumf", "maxs", "maxu", "minimumf",
    "minnumf", "mins", "minu", "mulf",   "muli",     "ori",     "xori", NULL};
static const IrCode reductions[] = {
    IR_ADDF,     IR_ADDI,    IR_ANDI,  IR_NOP,   IR_MAXIMUMF, IR_MAXNUMF, IR_MAXSI, IR_MAXUI,
    IR_MINIMUMF, IR_MINNUMF, IR_MINSI, IR_MINUI, IR_MULF,     IR_MULI,    IR_ORI,   IR_XORI};

static IrRef identity_of(IrModule *module, IrCode code, IrType type)
{
    /* clang-format off */
    if (ir_is_float(type))
        return ir_float(module, type, code == IR_MAXIMUMF ? -INFINITY
                                    : code == IR_MINIMUMF ? INFINITY
                                    : code == IR_MAXNUMF || code == IR_MINNUMF ? NAN
                                    : (float)(code == IR_MULF));
    return ir_number(module, type, code == IR_MAXSI ? ir_sign_bit(type)
                                 : code == IR_MINSI ? ir_sign_bit(type) - 1
                                 : code == IR_ANDI || code == IR_MINUI ? UINT64_MAX
                                 : code == IR_MULI);
    /* clang-format on */
}

static void read_bounds(OpState *state, const char *opening, const char *extreme)
{
    SCAN_EACH (i, state->scanner, opening, ")") {
        bool several = scan_accept(state->scanner, extreme);
        vec_push(&state->maps, read_subscripts(state, !several));
        if (several)
            scan_expect(state->scanner, ")");
    }
}

static void read_custom(OpState *state)
{
    Scanner *scanner = state->scanner;
    VEC(int64_t) lists[2] = {0};
    SCAN_EACH (i, scanner, "(", ")")
        state_read_format(state, "$A");
    read_bounds(state, "= (", "max(");
    read_bounds(state, "to (", "min(");
    if (scan_accept(scanner, "step"))
        SCAN_EACH (i, scanner, "(", ")")
            vec_push(&lists[STEPS], scan_i64(scanner));
    else
        VEC_EACH (i, &state->argument_names)
            vec_push(&lists[STEPS], 1);
    if (scan_accept(scanner, "reduce"))
        SCAN_EACH (i, scanner, "(", ")")
            vec_push(&lists[KINDS], scan_word(scanner, reduction_names));
    for (int i = STEPS; i <= KINDS; i++) {
        state->properties.lists[i] = ir_keep_integers(scanner->module, lists[i].at, lists[i].count);
        vec_free(&lists[i]);
    }
    state_read_format(state, "$[->$U$]$R");
}

/* Gives each group of the map's results a map of its own. Returns their count of operands. */
static uint32_t split_bounds(OpState *state, const char *map_key, const char *groups_key)
{
    state_require(state, map_key);
    IrMap map = read_map(state, false);
    IrIntegers groups = state_integers(state, groups_key);
    if (groups.count != state->properties.lists[STEPS].count)
        return state_fail(state, "needs two bounds for each step");
    const IrTerm *next = map.terms;
    for (uint32_t group = 0; group < groups.count; group++) {
        IrMap part = {map.dimension_count, map.symbol_count, .terms = next};
        for (; next < map.terms + map.term_count && part.result_count < groups.at[group]; next++)
            part.result_count += next->kind == IR_TERM_RESULT;
        part.term_count = (uint32_t)(next - part.terms);
        vec_push(&state->maps, part);
    }
    return ir_map_operand_count(&map);
}

static void read_attributes(OpState *state)
{
    state->properties.lists[STEPS] = state_integers(state, "steps");
    state->properties.lists[KINDS] = state_integers(state, "reductions");
    uint32_t lower = split_bounds(state, "lowerBoundsMap", "lowerBoundsGroups");
    if (lower + split_bounds(state, "upperBoundsMap", "upperBoundsGroups") > state->operands.count)
        state_fail(state, "has too few operands for its bounds");
}

static bool parallel_fits(const OpState *state)
{
    IrIntegers kinds = state->properties.lists[KINDS];
    bool fits = !scan_failed(state->scanner) && state->region_count &&
                state->maps.count == 2 * state->properties.lists[STEPS].count &&
                state->maps.count && kinds.count == state->results.count;
    for (uint32_t i = 0; fits && i < kinds.count; i++)
        fits = (uint64_t)kinds.at[i] < G_N_ELEMENTS(reductions) && reductions[kinds.at[i]] &&
               !ir_is_shaped(state->results.at[i]);
    return fits;
}

static IrRef build_parallel(OpState *state)
{
    IrFunc *fn = state->fn;
    if (state->is_generic)
        read_attributes(state);
    if (state->maps.count > 2 * IR_MAX_LOOPS)
        return state_fail(state, "has too many loops");
    if (!parallel_fits(state))
        return state_fail(state, "needs two bounds and a step for each loop, and for each result a "
                                 "reduction other than assign");
    uint32_t loops = state->properties.lists[STEPS].count;
    uint32_t count = state->results.count;
    const IrRef *bounds[2] = {state->operands.at, state->operands.at};
    IrRef *carried = arena_array(&fn->scratch, IrRef, count);
    for (uint32_t loop = 0; loop < (state->is_generic ? 1 : loops); loop++)
        bounds[1] += ir_map_operand_count(&state->maps.at[loop]);
    for (uint32_t i = 0; i < count; i++)
        carried[i] = identity_of(fn->module, reductions[state->properties.lists[KINDS].at[i]],
                                 state->results.at[i]);

    for (uint32_t loop = 0; loop < loops; loop++) {
        IrMap *maps = arena_array(&fn->module->arena, IrMap, 2);
        Numbers operands = {0};
        for (uint32_t upper = 0; upper < 2; upper++) {
            maps[upper] = state->maps.at[upper * loops + loop];
            for (uint32_t i = 0; i < ir_map_operand_count(&maps[upper]); i++)
                vec_push(&operands, bounds[upper][i]);
            bounds[upper] += state->is_generic ? 0 : ir_map_operand_count(&maps[upper]);
        }
        for (uint32_t i = 0; i < count; i++)
            vec_push(&operands, carried[i]);
        ir_append_with(
            fn, IR_AFFINE_FOR, IR_NONE, operands.at, operands.count,
            (IrProperties){.maps = maps, .step = state->properties.lists[STEPS].at[loop]});
        vec_free(&operands);
        vec_push(&state->arguments, ir_open_loop_body(fn, IR_INDEX, carried, count));
    }
    return 0;
}

/* Combines what the body yields with what the innermost loop carries, and closes the loops. */
static IrRef finish_parallel(OpState *state)
{
    IrFunc *fn = state->fn;
    uint32_t count = state->results.count;
    IrOp yield = vec_pop(&fn->code.ops);
    if (yield.code != IR_YIELD || ir_operand_count(fn, &yield) != count)
        return state_fail(state, "must yield a value for each reduction");
    ir_set_location(fn, fn->location); /* forgets the location of the yield */
    IrRef first_carried = vec_last(&state->arguments) + 1;
    IrRef *values = arena_array(&fn->scratch, IrRef, count);
    for (uint32_t i = 0; i < count; i++)
        values[i] =
            ir_append(fn, reductions[state->properties.lists[KINDS].at[i]], state->results.at[i],
                      first_carried + i, *ir_operand(fn, &yield, i), 0);
    VEC_EACH (loop, &state->arguments)
        ir_close_loop(fn, state->arguments.at[loop], values, count);
    return ir_op_count(fn) - count - 1;
}

const OpForm parallel_forms[] = {
    {"affine.parallel", NULL, build_parallel, finish_parallel, .read = read_custom}, {0}};
