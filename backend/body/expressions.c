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
    DEEPEST_EXPRESSION = 12
};

/* The latest op of each kind that others may not be delayed past. */
typedef struct {
    IrRef label;  /* holds back everything */
    IrRef write;  /* holds back reads */
    IrRef order;  /* holds back checked loads */
    IrRef effect; /* holds back calls */
} Barriers;

/* Whether an operand with `effects` is sure to run, and to do so before its user can trap. */
static bool runs_first(const IrOp *user, uint32_t index, unsigned effects)
{
    if (!index || !(effects & (FX_WRITES | FX_TRAPS | FX_GUARDED)))
        return true;
    /* The runtime's macros may check a pointer before they evaluate what is stored. */
    if (user->code == IR_C_CALL_OPAQUE)
        return !(effects & FX_WRITES && ir_own_effects(user) & FX_TRAPS);
    return user->code != IR_C_CONDITIONAL && user->code != IR_C_LOGICAL_AND &&
           user->code != IR_C_LOGICAL_OR;
}

static bool can_be_delayed(const Body *body, IrRef value, const Barriers *last)
{
    const IrOp *op = &body->fn->code.ops.at[value];
    Expression expression = body->expressions[value];
    /* The runtime's macros evaluate a view of the memory twice. */
    if (op->type == IR_C_VIEW && op->code == IR_C_CALL_OPAQUE &&
        ir_memory_mode(body->fn->module) == IR_HEAP_MEMORY)
        return false;
    if (body->users[value].count != 1 || value < last->label ||
        ir_effects(op) & (FX_MARKER | FX_PINNED) || c_is_always_inline(op) ||
        expression.depth >= DEEPEST_EXPRESSION)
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
    return ir_own_effects(op) & FX_BOUNDS;
}

static void update_barriers(const IrFunc *fn, IrRef ref, Barriers *last)
{
    const IrOp *op = ir_op(fn, ref);
    unsigned effects = ir_own_effects(op);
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
    body->statement = ir_per_op(fn, IrRef);
    ir_erase_unused(fn);
    body->users = ir_users(fn);

    Barriers last = {0};
    IR_EACH_OP (ref, fn) {
        const IrOp *op = &fn->code.ops.at[ref];
        if (op->code == IR_LABEL)
            last.label = ref;
        if (op->code == IR_LABEL || op->code == IR_NOP)
            continue;
        body->statement[ref] = ref;
        unsigned effects = ir_own_effects(op) & (FX_CALL | FX_GUARDED);
        /* A trap of another kind keeps its order among the checked loads, as a call does. */
        if (effects & FX_TRAPS && !is_checked_load(op))
            effects |= FX_WRITES;
        Expression *expression = &expressions[ref];
        IR_EACH_OPERAND (i, fn, op) {
            IrRef value = *ir_operand(fn, op, i);
            if (ir_is_constant(value) || !can_be_delayed(body, value, &last) ||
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
