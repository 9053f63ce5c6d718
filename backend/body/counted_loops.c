/* Finds the loops that can be printed as `for (start; test; step)`.
 *
 * Such a loop has one back edge, and its last statements step a variable that its test reads. The
 * test is either all that the header does, or ends the last block. In the second case the `for`
 * also makes the test before the first trip, so that test must be known to pass.
 */
#include "backend/body/body.h"
#include "ir/fold.h"

enum {
    MOST_STEPS = 3,
    GUARD_DISTANCE = 4 /* how many blocks before a loop are searched for a test like its own */
};

typedef struct {
    IrRef lhs, rhs; /* 0 if the condition is no comparison of integers */
    IrPredicate predicate;
} Comparison;

/* Looks through a cast that only changes signedness. */
static IrRef without_cast(const Body *body, IrRef value)
{
    const IrOp *op = ir_op(body->fn, value);
    IrType from = op->code == IR_C_CAST ? ir_type_of(body->fn, op->operand) : IR_NONE;
    bool keeps_bits =
        ir_is_integer(from) && ir_bits(from) == ir_bits(op->type) && c_is_inline(body, value);
    return keeps_bits ? op->operand : value;
}

/* What holds on `edge`, which is one of the two of `branch`. */
static Comparison comparison_on(const Body *body, const IrOp *branch, uint32_t edge)
{
    static const IrPredicate predicates[][2] = {
        [IR_C_EQ] = {IR_EQ, IR_EQ},   [IR_C_NE] = {IR_NE, IR_NE},   [IR_C_LT] = {IR_SLT, IR_ULT},
        [IR_C_LE] = {IR_SLE, IR_ULE}, [IR_C_GT] = {IR_SGT, IR_UGT}, [IR_C_GE] = {IR_SGE, IR_UGE}};
    const IrFunc *fn = body->fn;
    const IrOp *op = ir_op(fn, branch->branch.selector);
    if (op->code != IR_C_CMP || !ir_is_integer(ir_type_of(fn, op->lhs)))
        return (Comparison){0};
    IrPredicate taken = predicates[op->predicate][ir_is_unsigned(ir_type_of(fn, op->lhs))];
    return (Comparison){without_cast(body, op->lhs), without_cast(body, op->rhs),
                        edge == branch->branch.first_edge ? taken : ir_predicates[taken].negated};
}

static Comparison swapped(Comparison test)
{
    return (Comparison){test.rhs, test.lhs, ir_predicates[test.predicate].swapped};
}

/* Only for a comparison of two numbers, which folds. */
static bool holds(IrFunc *fn, Comparison test)
{
    return ir_number_of(fn, ir_compare(fn, test.predicate, test.lhs, test.rhs));
}

static bool implies(IrFunc *fn, Comparison known, Comparison wanted)
{
    if (known.lhs != wanted.lhs)
        return false;
    if (known.rhs == wanted.rhs && known.predicate == wanted.predicate)
        return true;
    if (!ir_is_number(fn, known.rhs) || !ir_is_number(fn, wanted.rhs))
        return false;
    /* A value differs from every number that fails a test which the value has passed. */
    bool is_inequality =
        wanted.predicate == IR_NE || (wanted.predicate == IR_UGT && !ir_number_of(fn, wanted.rhs));
    return is_inequality && !holds(fn, (Comparison){wanted.rhs, known.rhs, known.predicate});
}

/* Whether `test` holds whenever `edge` is taken. */
static bool holds_on(const Body *body, Comparison test, uint32_t edge)
{
    IrFunc *fn = body->fn;
    if (ir_is_number(fn, test.lhs) && ir_is_number(fn, test.rhs))
        return holds(fn, test);
    /* A C compiler that optimises for size may overlook a guard, and then test at the top of the
     * loop, which is slower. So guards count only in C that is meant for debugging. */
    if (fn->module->settings.goal != IR_GOAL_NONE && !body->c->options.source_map)
        return false;
    for (int distance = 0; distance < GUARD_DISTANCE; distance++) {
        uint32_t block = body->cfg->source[edge];
        const IrOp *branch = ir_op(fn, ir_terminator(fn, block));
        Comparison known =
            branch->code == IR_COND_BR ? comparison_on(body, branch, edge) : (Comparison){0};
        if (implies(fn, known, test) || implies(fn, known, swapped(test)))
            return true;
        if (ir_predecessor_count(body->cfg, block) != 1)
            break;
        edge = ir_first_incoming(body->cfg, block);
    }
    return false;
}

/* Whether `test`, which ends the loop's last block, would pass with the counter at `initial`. */
static bool passes_at_first(const Body *body, uint32_t header, Comparison test, IrRef initial)
{
    bool is_invariant = ir_is_constant(test.rhs) || test.rhs < ir_label(body->fn, header);
    test.lhs = initial;
    return initial && is_invariant && holds_on(body, test, ir_first_incoming(body->cfg, header));
}

/* The variable whose contents the value is, or C_NO_VARIABLE. */
static uint32_t variable_read(const Body *body, IrRef value)
{
    const IrOp *op = ir_op(body->fn, value);
    if (c_is_inline(body, value) && op->code == IR_C_LOAD &&
        ir_op(body->fn, op->operand)->code == IR_C_VARIABLE)
        return body->variable_of[op->operand];
    return ir_is_constant(value) || c_is_inline(body, value) ? C_NO_VARIABLE
                                                             : body->variable_of[value];
}

/* The variable that the statement assigns to, or C_NO_VARIABLE. */
static uint32_t variable_written(const Body *body, IrRef statement)
{
    const IrOp *op = ir_op(body->fn, statement);
    if (op->code == IR_C_ASSIGN && ir_op(body->fn, op->store.memref)->code == IR_C_VARIABLE)
        return body->variable_of[op->store.memref];
    return body->users[statement].count ? body->variable_of[statement] : C_NO_VARIABLE;
}

/* Whether the statement adds to a variable, or subtracts from it, a number or another variable. */
static bool is_step(const Body *body, IrRef statement)
{
    const IrOp *op = ir_op(body->fn, statement);
    if (op->code == IR_C_ASSIGN && c_is_inline(body, op->operand))
        op = ir_op(body->fn, op->operand);
    uint32_t variable = variable_written(body, statement);
    return (op->code == IR_C_ADD || op->code == IR_C_SUB) && variable != C_NO_VARIABLE &&
           variable_read(body, op->lhs) == variable &&
           (ir_is_constant(op->rhs) || variable_read(body, op->rhs) != C_NO_VARIABLE);
}

/* The statement before `ref` in its block; 0 if there is none. */
static IrRef previous_statement(const Body *body, IrRef ref)
{
    while (ir_op(body->fn, --ref)->code != IR_LABEL)
        if (c_is_statement(body, ref))
            return ref;
    return 0;
}

/* Among the steps that end `block`, finds that of `counter`. */
static IrRef find_step(const Body *body, uint32_t block, uint32_t counter)
{
    IrRef ref = previous_statement(body, ir_terminator(body->fn, block));
    for (int count = 0; count < MOST_STEPS && ref && is_step(body, ref); count++) {
        if (variable_written(body, ref) == counter)
            return ref;
        ref = previous_statement(body, ref);
    }
    return 0;
}

/* Whether the edge only goes to `block`, and copies nothing. */
static bool is_plain_edge(const Body *body, uint32_t edge, uint32_t block)
{
    return ir_edge(body->fn, edge)->block == block && !c_has_copies(body, edge);
}

/* Finds how the counter gets its first value, and returns that value; 0 if it is not known. */
static IrRef find_start(const Body *body, CountedLoop *loop, uint32_t counter)
{
    const IrFunc *fn = body->fn;
    uint32_t entry = ir_first_incoming(body->cfg, loop->header);
    IrRef before = previous_statement(body, ir_terminator(fn, body->cfg->source[entry]));
    if (before && variable_written(body, before) == counter && !c_has_copies(body, entry) &&
        !(body->expressions[before].effects & FX_TRAPS))
        loop->start = before;
    for (uint32_t i = 0; i < ir_arg_count(fn, loop->header); i++) {
        IrRef arg = ir_arg(fn, loop->header, i);
        IrRef initial = ir_edge_args(fn, entry).at[i];
        if (body->variable_of[arg] != counter || !body->users[arg].count)
            continue;
        if (ir_is_constant(initial)) {
            loop->start = arg;
            loop->initial = initial;
        }
        return initial;
    }
    while (before && variable_written(body, before) != counter)
        before = previous_statement(body, before);
    bool is_assigned = before && ir_op(fn, before)->code == IR_C_ASSIGN;
    return is_assigned ? ir_op(fn, before)->operand : 0;
}

CountedLoop c_match_counted_loop(const Body *body, uint32_t header, uint32_t exit)
{
    const IrFunc *fn = body->fn;
    uint32_t last = body->cfg->loop_end[header];
    const IrOp *latch = ir_op(fn, ir_terminator(fn, last));
    bool tests_first = latch->code == IR_BR;
    CountedLoop loop = {header, .test = ir_terminator(fn, tests_first ? header : last)};
    const IrOp *branch = ir_op(fn, loop.test);
    if (ir_predecessor_count(body->cfg, header) != 2 || branch->code != IR_COND_BR ||
        (tests_first && (previous_statement(body, loop.test) ||
                         !is_plain_edge(body, latch->branch.first_edge, header))))
        return (CountedLoop){0};

    loop.exits_if_true = ir_edge(fn, branch->branch.first_edge)->block == exit;
    uint32_t stays = branch->branch.first_edge + loop.exits_if_true;
    uint32_t leaves = branch->branch.first_edge + !loop.exits_if_true;
    Comparison test = comparison_on(body, branch, stays);
    if (!test.lhs || !c_is_inline(body, branch->branch.selector) ||
        !is_plain_edge(body, stays, header + tests_first) || !is_plain_edge(body, leaves, exit))
        return (CountedLoop){0};

    if (!find_step(body, last, variable_read(body, test.lhs)))
        test = swapped(test);
    uint32_t counter = variable_read(body, test.lhs);
    loop.step = find_step(body, last, counter);
    if (!loop.step || (!ir_is_constant(test.rhs) && variable_read(body, test.rhs) == C_NO_VARIABLE))
        return (CountedLoop){0};
    IrRef initial = find_start(body, &loop, counter);
    bool fits = tests_first || passes_at_first(body, header, test, initial);
    return fits ? loop : (CountedLoop){0};
}
