/* Decides which values are printed inside the expression that uses them.
 *
 * That delays an op until its user runs, and C leaves the order within an expression open. So:
 *
 *   - a read is not delayed past a write;
 *   - a checked load is not delayed past another kind of trap, nor past an unchecked access that
 *     may rely on its check; among themselves their order cannot be told;
 *   - a call is not delayed past any effect;
 *   - nothing with an effect goes where it would only sometimes run.
 */
#include "backend/body/body.h"

enum {
    DEEPEST_EXPRESSION = 12,
    MANY_USES = 2 /* uses are counted no further */
};

/* The latest op of each kind that others may not be delayed past. */
typedef struct {
    IrRef label;  /* holds back everything */
    IrRef write;  /* holds back reads */
    IrRef order;  /* holds back checked loads */
    IrRef effect; /* holds back calls */
} Barriers;

/* Also finds the dead code. A value that a branch passes on always needs a variable. */
static void count_uses(Body *body, Expression *expressions)
{
    const IrFunc *fn = body->fn;
    VEC_EACH (edge, &fn->code.edges)
        for (uint32_t i = 0; i < ir_edge_args(fn, edge).count; i++)
            if (!ir_is_constant(ir_edge_args(fn, edge).at[i]))
                expressions[ir_edge_args(fn, edge).at[i]].uses = MANY_USES;

    for (IrRef ref = ir_op_count(fn); ref-- > 1;) {
        const IrOp *op = &fn->code.ops.at[ref];
        body->is_used[ref] = expressions[ref].uses;
        if (!expressions[ref].uses && !(c_effects(op) & FX_NEEDED) && op->code != IR_ARG)
            continue;
        body->is_printed[ref] = true;
        body->statement[ref] = ref;
        IR_EACH_OPERAND_AT (operand, fn, op)
            if (!ir_is_constant(*operand))
                expressions[*operand].uses = expressions[*operand].uses ? MANY_USES : 1;
    }
}

/* Whether an operand with `effects` is sure to run, and to do so before its user can trap. */
static bool runs_first(const IrOp *user, uint32_t index, unsigned effects)
{
    if (!index || !(effects & (FX_WRITES | FX_TRAPS | FX_GUARDED)))
        return true;
    /* The runtime's macros may check a pointer before they evaluate what is stored. */
    if (user->code == IR_C_CALL_OPAQUE)
        return !(effects & FX_WRITES && c_effects(user) & FX_TRAPS);
    return user->code != IR_C_CONDITIONAL && user->code != IR_C_LOGICAL_AND &&
           user->code != IR_C_LOGICAL_OR;
}

static bool can_be_delayed(const IrOp *op, Expression expression, IrRef value, const Barriers *last)
{
    if (expression.uses != 1 || value < last->label || ir_effects(op) & (FX_MARKER | FX_PINNED) ||
        c_is_always_inline(op) || expression.depth >= DEEPEST_EXPRESSION)
        return false;
    if (expression.effects & FX_WRITES)
        return value >= last->effect;
    if (expression.effects & FX_TRAPS)
        return value >= last->order;
    return !(expression.effects & FX_READS) || value >= last->write;
}

/* Under -g, a call is a statement of its own, and what can trap stays on its own source line. */
static bool keeps_its_line(const Body *body, IrRef value, IrRef user)
{
    unsigned effects = body->expressions[value].effects;
    return !body->c->options.source_map || !(effects & (FX_WRITES | FX_TRAPS)) ||
           (!(effects & FX_WRITES) && c_share_line(body, value, user));
}

static bool is_checked_load(const IrOp *op)
{
    return c_effects(op) & FX_BOUNDS;
}

static void update_barriers(const IrFunc *fn, IrRef ref, Barriers *last)
{
    const IrOp *op = ir_op(fn, ref);
    unsigned effects = c_effects(op);
    if (effects & FX_CALL)
        last->effect = ref;
    if (effects & FX_WRITES)
        last->write = ref;
    bool relies_on_checks = (effects & (FX_READS | FX_GUARDED)) == (FX_READS | FX_GUARDED);
    if (effects & FX_WRITES || relies_on_checks || (effects & FX_TRAPS && !is_checked_load(op)))
        last->order = ref;
}

void c_form_expressions(Body *body)
{
    IrFunc *fn = body->fn;
    Expression *expressions = body->expressions = ir_per_op(fn, Expression);
    body->is_printed = ir_per_op(fn, bool);
    body->statement = ir_per_op(fn, IrRef);
    body->is_used = ir_per_op(fn, bool);
    count_uses(body, expressions);

    Barriers last = {0};
    IR_EACH_OP (ref, fn) {
        const IrOp *op = &fn->code.ops.at[ref];
        if (op->code == IR_LABEL)
            last.label = ref;
        if (!body->is_printed[ref])
            continue;
        unsigned effects = c_effects(op) & (FX_CALL | FX_GUARDED);
        /* A trap of another kind keeps its order among the checked loads, as a call does. */
        if (effects & FX_TRAPS && !is_checked_load(op))
            effects |= FX_WRITES;
        Expression *expression = &expressions[ref];
        IR_EACH_OPERAND (i, fn, op) {
            IrRef value = *ir_operand(fn, op, i);
            if (ir_is_constant(value) ||
                !can_be_delayed(ir_op(fn, value), expressions[value], value, &last) ||
                !runs_first(op, i, expressions[value].effects) ||
                !keeps_its_line(body, value, ref) ||
                (c_is_always_inline(op) && ir_op(fn, value)->code == IR_C_SUBSCRIPT))
                continue;
            body->statement[value] = ref;
            effects |= expressions[value].effects;
            expression->depth = MAX(expression->depth, (uint8_t)(expressions[value].depth + 1));
        }
        expression->effects = (uint8_t)effects;
        update_barriers(fn, ref, &last);
    }
    /* So far each op names its user. Follow those up to the statement. */
    for (IrRef ref = ir_op_count(fn); ref-- > 1;)
        body->statement[ref] = body->statement[body->statement[ref]];
}
