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
    SEVERAL = 2
};

typedef struct {
    uint8_t uses; /* up to SEVERAL */
    uint8_t depth;
    uint8_t effects; /* of all that is printed with it */
} Shape;

/* The latest ops that others may not be delayed past. */
typedef struct {
    IrRef block, write, order, effect;
} Barriers;

static void count_uses(Body *body, Shape *shapes)
{
    const IrFunc *fn = body->fn;
    VEC_EACH (edge, &fn->code.edges)
        for (uint32_t i = 0; i < ir_edge_args(fn, edge).count; i++)
            if (!ir_is_constant(ir_edge_args(fn, edge).at[i]))
                shapes[ir_edge_args(fn, edge).at[i]].uses = SEVERAL;

    for (IrRef ref = ir_op_count(fn); ref-- > 1;) {
        const IrOp *op = &fn->code.ops.at[ref];
        body->is_used[ref] = shapes[ref].uses;
        if (!shapes[ref].uses && !(c_effects(op) & FX_NEEDED) && op->code != IR_ARG)
            continue;
        body->statement[ref] = ref;
        IR_EACH_OPERAND_AT (operand, fn, op)
            if (!ir_is_constant(*operand))
                shapes[*operand].uses = shapes[*operand].uses ? SEVERAL : 1;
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

static bool can_wait(const IrOp *op, Shape shape, IrRef value, const Barriers *last)
{
    if (shape.uses != 1 || value < last->block || ir_effects(op) & (FX_MARKER | FX_PINNED) ||
        c_is_place(op) || shape.depth >= DEEPEST_EXPRESSION)
        return false;
    if (shape.effects & FX_WRITES)
        return value >= last->effect;
    if (shape.effects & FX_TRAPS)
        return value >= last->order;
    return !(shape.effects & FX_READS) || value >= last->write;
}

static bool is_checked_load(const IrFunc *fn, const IrOp *op)
{
    return c_effects(op) == FX_MAY_READ && (ir_is_unsigned(op->type) || ir_is_vector(op->type)) &&
           op->code == IR_C_CALL_OPAQUE && g_str_has_prefix(fn->module->strings.at[op->b], "load");
}

static void pass_barriers(const IrFunc *fn, IrRef ref, Barriers *last)
{
    const IrOp *op = ir_op(fn, ref);
    unsigned effects = c_effects(op);
    if (effects & FX_CALL)
        last->effect = ref;
    if (effects & FX_WRITES)
        last->write = ref;
    bool relies_on_checks = (effects & (FX_READS | FX_GUARDED)) == (FX_READS | FX_GUARDED);
    if (effects & FX_WRITES || relies_on_checks || (effects & FX_TRAPS && !is_checked_load(fn, op)))
        last->order = ref;
}

void c_form_expressions(Body *body)
{
    IrFunc *fn = body->fn;
    Shape *shapes = ir_per_op(fn, Shape);
    body->statement = ir_per_op(fn, IrRef);
    body->is_used = ir_per_op(fn, bool);
    count_uses(body, shapes);

    Barriers last = {0};
    IR_EACH_OP (ref, fn) {
        const IrOp *op = &fn->code.ops.at[ref];
        if (op->code == IR_LABEL)
            last.block = ref;
        if (!body->statement[ref])
            continue;
        unsigned effects = c_effects(op) & (FX_CALL | FX_GUARDED);
        /* A trap of another kind keeps its place among the checked loads, as a call does. */
        if (effects & FX_TRAPS && !is_checked_load(fn, op))
            effects |= FX_WRITES;
        Shape *shape = &shapes[ref];
        IR_EACH_OPERAND (i, fn, op) {
            IrRef value = *ir_operand(fn, op, i);
            if (ir_is_constant(value) || !can_wait(ir_op(fn, value), shapes[value], value, &last) ||
                !runs_first(op, i, shapes[value].effects) ||
                (c_is_place(op) && ir_op(fn, value)->code == IR_C_SUBSCRIPT))
                continue;
            body->statement[value] = ref;
            effects |= shapes[value].effects;
            shape->depth = MAX(shape->depth, (uint8_t)(shapes[value].depth + 1));
        }
        shape->effects = (uint8_t)effects;
        pass_barriers(fn, ref, &last);
    }
    for (IrRef ref = ir_op_count(fn); ref-- > 1;)
        body->statement[ref] = body->statement[body->statement[ref]];
}
