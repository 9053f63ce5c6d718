#include "ir/analysis/ranges.h"

enum {
    DEEPEST_CONDITION = 3,
    DEEPEST_LOOKAHEAD = 3
};

void range_walk_set(RangeWalk *walk, Range *place, Range range)
{
    vec_push(&walk->changes, ((RangeChange){place, *place}));
    *place = range;
}

static void undo_to(RangeWalk *walk, uint32_t count)
{
    while (walk->changes.count > count) {
        RangeChange change = vec_pop(&walk->changes);
        *change.place = change.before;
    }
}

static void narrow_one(RangeWalk *walk, IrRef value, Range range)
{
    if (ir_is_constant(value))
        return;
    range = range_intersection(walk->ranges[value], range);
    if (range.extent < walk->ranges[value].extent)
        range_walk_set(walk, &walk->ranges[value], range);
}

void range_walk_narrow(RangeWalk *walk, IrRef value, Range range)
{
    narrow_one(walk, value, range);
    const IrOp *op = ir_op(walk->fn, value);
    if (op->code == IR_ADDI && ir_is_constant(op->rhs))
        narrow_one(walk, op->lhs,
                   range_add(walk->ranges[value], range_of(0 - ir_low_word(walk->fn, op->rhs))));
}

static void assume(RangeWalk *walk, IrRef condition, bool holds, int depth)
{
    const IrOp *op = ir_op(walk->fn, condition);
    if (depth && op->code == (holds ? IR_ANDI : IR_ORI)) {
        assume(walk, op->lhs, holds, depth - 1);
        assume(walk, op->rhs, holds, depth - 1);
    } else if (op->code == IR_CMPI && ir_type_of(walk->fn, op->lhs) == IR_I32) {
        IrPredicate predicate = holds ? op->predicate : ir_predicates[op->predicate].negated;
        range_walk_narrow(walk, op->lhs, range_satisfying(predicate, range_walk_at(walk, op->rhs)));
        if (!ir_is_constant(op->rhs))
            range_walk_narrow(
                walk, op->rhs,
                range_satisfying(ir_predicates[predicate].swapped, range_walk_at(walk, op->lhs)));
    }
}

static void assume_edge(RangeWalk *walk, uint32_t edge)
{
    const IrOp *branch = ir_op(walk->fn, ir_terminator(walk->fn, walk->cfg->source[edge]));
    if (branch->code == IR_COND_BR)
        assume(walk, branch->branch.selector, edge == branch->branch.first_edge, DEEPEST_CONDITION);
}

static Range range_if(RangeWalk *walk, IrRef value, IrRef condition, bool holds)
{
    uint32_t count = walk->changes.count;
    assume(walk, condition, holds, DEEPEST_CONDITION);
    Range range = range_walk_at(walk, value);
    undo_to(walk, count);
    return range;
}

/* The range of an op that has no i32 operand to take it from. */
static Range range_by_kind(const IrFunc *fn, const IrOp *op)
{
    if (ir_effects(op) & FX_COUNTS_BITS)
        return (Range){0, ir_bits(op->type)};
    if (op->code == IR_EXTUI || op->code == IR_EXTSI) {
        IrType from = ir_type_of(fn, op->operand);
        return (Range){op->code == IR_EXTSI ? 0 - (uint32_t)ir_sign_bit(from) : 0,
                       (uint32_t)ir_ones(from)};
    }
    if (op->code != IR_TRUNCI)
        return RANGE_FULL;
    const IrOp *wide = ir_op(fn, op->operand);
    if (wide->code == IR_ANDI && ir_is_constant(wide->rhs))
        return (Range){0, ir_low_word(fn, wide->rhs)};
    if (wide->code == IR_SHRUI && ir_is_constant(wide->rhs))
        return (Range){0, (uint32_t)(UINT64_MAX >> (ir_low_word(fn, wide->rhs) & 63))};
    return ir_effects(wide) & FX_COUNTS_BITS ? range_by_kind(fn, wide) : RANGE_FULL;
}

static Range range_of_op(RangeWalk *walk, const IrOp *op)
{
    if (ir_effects(op) & FX_BINARY)
        return range_apply(op->code, range_walk_at(walk, op->lhs), range_walk_at(walk, op->rhs));
    if (op->code == IR_SELECT)
        return range_union(range_if(walk, op->select.if_true, op->select.condition, true),
                           range_if(walk, op->select.if_false, op->select.condition, false));
    return range_by_kind(walk->fn, op);
}

/* The range of a value inside the loop at `label`, before the walk has entered that loop. */
static Range look_ahead(const RangeWalk *walk, IrRef value, IrRef label, int depth)
{
    if (ir_is_constant(value) || value < label)
        return range_walk_at(walk, value);
    const IrOp *op = ir_op(walk->fn, value);
    if (depth && ir_effects(op) & FX_BINARY)
        return range_apply(op->code, look_ahead(walk, op->lhs, label, depth - 1),
                           look_ahead(walk, op->rhs, label, depth - 1));
    if (depth && op->code == IR_SELECT)
        return range_union(look_ahead(walk, op->select.if_true, label, depth - 1),
                           look_ahead(walk, op->select.if_false, label, depth - 1));
    return range_by_kind(walk->fn, op);
}

/* The range of what a back edge passes to argument `index`, narrowed by the edge's own test. */
static Range range_coming_back(const RangeWalk *walk, uint32_t edge, uint32_t index, IrRef label)
{
    const IrFunc *fn = walk->fn;
    IrRef input = ir_edge_args(fn, edge).at[index];
    Range range = look_ahead(walk, input, label, DEEPEST_LOOKAHEAD);
    const IrOp *branch = ir_op(fn, ir_terminator(fn, walk->cfg->source[edge]));
    const IrOp *test = ir_op(fn, branch->branch.selector);
    if (branch->code != IR_COND_BR || test->code != IR_CMPI || test->lhs != input)
        return range;
    IrPredicate predicate = edge == branch->branch.first_edge
                                ? test->predicate
                                : ir_predicates[test->predicate].negated;
    return range_intersection(range,
                              range_satisfying(predicate, look_ahead(walk, test->rhs, label, 0)));
}

/* The distance from the first value that is tested to the bound, in the direction of the step. */
static Range distance_to_bound(const RangeWalk *walk, const LoopTest *test, Induction counter)
{
    uint32_t sign = step_is_down(counter.step) ? UINT32_MAX : 1;
    Range first = range_add(range_walk_at(walk, counter.initial), range_of(test->offset));
    Range distance =
        range_scale(range_apply(IR_SUBI, range_walk_at(walk, test->bound), first), sign);

    LinearRules rules = {walk->fn, .known = walk->known};
    Linear exact = linear_of(&rules, test->bound);
    if (!linear_add(&rules, &exact, counter.initial, UINT32_MAX))
        return distance;
    Range by_terms = range_of(exact.offset.start - test->offset);
    for (size_t i = 0; i < MOST_TERMS && exact.terms.at[i].value; i++)
        by_terms = range_add(
            by_terms, range_scale(walk->ranges[exact.terms.at[i].value], exact.terms.at[i].factor));
    return range_intersection(distance, range_scale(by_terms, sign));
}

/* The most back edges that the loop can take; UINT32_MAX if that is not known. */
static uint32_t most_repeats(const RangeWalk *walk, const LoopTest *test)
{
    Induction counter = walk->loops.inductions[test->counter];
    uint32_t size = step_size(counter.step);
    Range distance = distance_to_bound(walk, test, counter);
    if (test->stays_while == IR_NE) {
        LowBits from = low_bits_of(walk->fn, walk->known, counter.initial);
        LowBits to = low_bits_of(walk->fn, walk->known, test->bound);
        LowBits apart = {from.mask & to.mask,
                         (uint8_t)((to.bits - from.bits) & from.mask & to.mask)};
        bool lands = distance.extent ? low_bits_alignment(apart, 0 - test->offset) % size == 0
                                     : distance.start % size == 0;
        return lands ? range_most(distance) / size : UINT32_MAX;
    }
    Range bound = range_walk_at(walk, test->bound);
    if (!range_contains(test_safe_bounds(test, counter.step), bound))
        return UINT32_MAX;
    /* A counter that starts at or past the bound goes round no more, so only these starts matter.
     */
    Range first = range_add(range_walk_at(walk, counter.initial), range_of(test->offset));
    uint32_t flip = ir_predicates[test->stays_while].is_signed ? UINT32_C(1) << 31 : 0;
    Range high = step_is_down(counter.step) ? first : bound;
    Range low = step_is_down(counter.step) ? bound : first;
    uint32_t top = range_most(range_add(high, range_of(flip)));
    uint32_t bottom = range_least(range_add(low, range_of(flip)));
    uint64_t farthest = MIN(top > bottom ? top - bottom : 0, range_most(distance));
    return (uint32_t)MIN((farthest + test_overshoot(test, counter.step)) / size, UINT32_MAX);
}

static void enter_loop(RangeWalk *walk, uint32_t header)
{
    const IrFunc *fn = walk->fn;
    const LoopTest *test = &walk->loops.tests[header];
    uint32_t repeats = test->counter ? most_repeats(walk, test) : UINT32_MAX;
    for (uint32_t i = 0; i < ir_arg_count(fn, header); i++) {
        IrRef arg = ir_arg(fn, header, i);
        if (ir_type_of(fn, arg) != IR_I32)
            continue;
        Range entering = walk->ranges[arg];
        Range range = entering;
        IR_EACH_PREDECESSOR (edge, walk->cfg, header)
            if (walk->cfg->source[edge] >= header && range.extent != UINT32_MAX)
                range = range_union(range, range_coming_back(walk, edge, i, ir_label(fn, header)));
        if (walk->loops.inductions[arg].initial) {
            walk->travels[arg] = range_scale((Range){0, repeats}, walk->loops.inductions[arg].step);
            range = range_intersection(range, range_add(entering, walk->travels[arg]));
        }
        walk->ranges[arg] = range;
    }
}

static void pass_arguments(RangeWalk *walk, uint32_t edge)
{
    const IrFunc *fn = walk->fn;
    uint32_t block = ir_edge(fn, edge)->block;
    IrList args = ir_edge_args(fn, edge);
    if (!args.count || block <= walk->cfg->source[edge])
        return;
    uint32_t count = walk->changes.count;
    assume_edge(walk, edge);
    for (uint32_t i = 0; i < args.count; i++) {
        Range *range = &walk->ranges[ir_arg(fn, block, i)];
        Range input = range_walk_at(walk, args.at[i]);
        *range = walk->has_inputs[block] ? range_union(*range, input) : input;
    }
    walk->has_inputs[block] = true;
    undo_to(walk, count);
}

static void enter_block(RangeWalk *walk, uint32_t block)
{
    const IrCfg *cfg = walk->cfg;
    undo_to(walk, walk->changes_after[cfg->dominator[block]]);
    walk->ref = ir_label(walk->fn, block) + ir_arg_count(walk->fn, block);
    walk->block_end = ir_terminator(walk->fn, block);

    if (ir_has_one_entry(cfg, block))
        assume_edge(walk, ir_first_incoming(cfg, block));
    if (cfg->loop_end[block])
        enter_loop(walk, block);
}

void range_walk_begin(RangeWalk *walk, IrFunc *fn, const LowBits *parameter_bits,
                      const Range *parameter_ranges)
{
    const LowBits *known = parameter_bits ? ir_low_bits_given(fn, parameter_bits) : ir_low_bits(fn);
    *walk = (RangeWalk){fn,
                        ir_dominators(fn),
                        known,
                        find_loops(fn, known),
                        .ranges = ir_per_op(fn, Range),
                        .travels = ir_per_op(fn, Range),
                        .has_inputs = ir_per_block(fn, bool),
                        .changes_after = ir_per_block(fn, uint32_t)};
    for (uint32_t i = 0; i < ir_arg_count(fn, 0); i++)
        walk->ranges[ir_arg(fn, 0, i)] = parameter_ranges ? parameter_ranges[i] : RANGE_FULL;
    enter_block(walk, 0);
}

bool range_walk_next(RangeWalk *walk)
{
    const IrFunc *fn = walk->fn;
    if (++walk->ref == walk->block_end) {
        IR_EACH_EDGE (edge, fn, ir_op(fn, walk->ref))
            pass_arguments(walk, edge);
        return true;
    }
    if (walk->ref > walk->block_end) {
        walk->changes_after[walk->cfg->preorder[walk->rank]] = walk->changes.count;
        if (++walk->rank < walk->cfg->block_count) {
            enter_block(walk, walk->cfg->preorder[walk->rank]);
            return range_walk_next(walk);
        }
        undo_to(walk, 0);
        vec_free(&walk->changes);
        return false;
    }
    const IrOp *op = &fn->code.ops.at[walk->ref];
    if (walk->other_widths && ir_is_signless(op->type))
        find_signed_range(walk);
    else if (op->type == IR_I32)
        walk->ranges[walk->ref] = range_of_op(walk, op);
    else if (op->code == IR_TRAP_IF && !walk->region_depth) /* a region may not run */
        assume(walk, op->trap_if.condition, false, DEEPEST_CONDITION);
    else if (ir_effects(op) & FX_REGIONS)
        walk->region_depth++;
    else if (op->code == IR_REGIONS_END)
        walk->region_depth--;
    return true;
}

static const RangeWalk *finished_walk(IrFunc *fn, bool all_widths)
{
    const RangeWalk *cached = fn->analyses.of_values.ranges;
    if (cached && (cached->other_widths != NULL) == all_widths)
        return cached;
    RangeWalk *walk = arena_array(&fn->scratch, RangeWalk, 1);
    range_walk_begin(walk, fn, NULL, NULL);
    walk->other_widths = all_widths ? ir_per_op(fn, SignedRange) : NULL;
    while (range_walk_next(walk))
        continue;
    return fn->analyses.of_values.ranges = walk;
}

const RangeWalk *ir_ranges(IrFunc *fn)
{
    return finished_walk(fn, false);
}

const RangeWalk *ir_ranges_of_all_widths(IrFunc *fn)
{
    return finished_walk(fn, true);
}

bool may_miss_bound(const RangeWalk *walk, const LoopTest *test, const IrFunc *old)
{
    uint32_t step = walk->loops.inductions[test->counter].step;
    if (walk->travels[test->counter].extent != UINT32_MAX)
        return false;
    if (test->stays_while == IR_NE)
        return step_size(step) > 1;
    Range bound = ir_is_constant(test->bound) ? range_of(ir_low_word(old, test->bound))
                                              : walk->ranges[test->bound];
    return !range_contains(test_safe_bounds(test, step), bound);
}
