/* Gives each value that needs one a C variable, as a register allocator for SSA would. Values that
 * are never live together share a variable. A value that is passed to a block argument tries for
 * that argument's variable, so that most branches copy nothing.
 *
 * Blocks come after their dominators, so in one walk every value that is live at a definition
 * already has its variable.
 */
#include "backend/body/body.h"
#include "ir/analysis/liveness.h"

enum {
    /* How many branches a value is followed through, in search of a hint. */
    LONGEST_HINT_PATH = 4,
    /* Until a type has this many variables for block arguments, none of them is reused. */
    UNSHARED_ARGUMENTS = 24
};

typedef struct {
    const IrLink *passed_to; /* the block arguments that receive the value */
    uint32_t hint;      /* index + 1 of its variable; until it has one, that of one of its inputs */
    IrRef last_use;     /* the last statement of the current block that uses it */
    const IrLink *read; /* of a statement: the values that it may be the last to use */
} Value;

/* The variables of one type that values may share. */
typedef struct {
    Numbers all, freed;
    uint32_t cursor; /* the variables in `all` before this were busy when they were tried */
    uint32_t block;  /* index + 1 of the block that `freed` and `cursor` describe */
} Pool;

typedef struct {
    Pool *pool;       /* NULL if one value has the variable to itself */
    uint32_t busy_in; /* index + 1 of the block in which it holds a live value */
} Occupancy;

typedef struct {
    Body *body;
    IrFunc *fn;
    IrLiveness liveness;
    Value *values;            /* by op */
    VEC(Occupancy) occupancy; /* by variable */
    /* By type. Block arguments and what is passed to them stay apart from other values. */
    Pool temporaries[IR_SCALAR_COUNT], arguments[IR_SCALAR_COUNT];
    uint32_t block;
    bool has_view; /* of the memory; the first has a short name, as every access uses it */
} Allocator;

static void find_passed_values(const Allocator *self)
{
    IrFunc *fn = self->fn;
    for (uint32_t block = 0; block < ir_block_count(fn); block++) {
        IR_EACH_EDGE (edge, fn, ir_op(fn, ir_terminator(fn, block))) {
            IrList args = ir_edge_args(fn, edge);
            for (uint32_t i = 0; i < args.count; i++)
                if (!ir_is_constant(args.at[i]))
                    ir_prepend(fn, &self->values[args.at[i]].passed_to,
                               ir_arg(fn, ir_edge(fn, edge)->block, i));
        }
    }
}

static uint32_t add_variable(Allocator *self, IrType type, Pool *pool)
{
    uint32_t variable = c_new_variable(self->body, type);
    if (type == IR_C_VIEW && !self->has_view)
        self->body->variables.at[variable].name = "m";
    self->has_view |= type == IR_C_VIEW;
    vec_push(&self->occupancy, ((Occupancy){.pool = pool}));
    if (pool)
        vec_push(&pool->all, variable);
    return variable;
}

static bool is_free(const Allocator *self, uint32_t variable)
{
    const Occupancy *occupancy = &self->occupancy.at[variable];
    return occupancy->pool && occupancy->busy_in != self->block + 1;
}

/* Forgets what the pool knew of an earlier block. */
static Pool *refreshed(const Allocator *self, Pool *pool)
{
    if (pool->block != self->block + 1) {
        pool->block = self->block + 1;
        pool->cursor = pool->freed.count = 0;
    }
    return pool;
}

static uint32_t take_from_pool(Allocator *self, IrType type, bool is_argument)
{
    Pool *pool = refreshed(self, is_argument ? &self->arguments[type] : &self->temporaries[type]);
    if (is_argument && pool->all.count < UNSHARED_ARGUMENTS && type != IR_C_VIEW)
        return add_variable(self, type, pool);
    while (pool->freed.count)
        if (is_free(self, vec_pop(&pool->freed)))
            return pool->freed.at[pool->freed.count];
    for (; pool->cursor < pool->all.count; pool->cursor++)
        if (is_free(self, pool->all.at[pool->cursor]))
            return pool->all.at[pool->cursor];
    return add_variable(self, type, pool);
}

static bool has_free_hint(const Allocator *self, const Value *value)
{
    return value->hint && is_free(self, value->hint - 1);
}

/* Index + 1 of a free variable that would save a copy; 0 if there is none. */
static uint32_t find_hint(const Allocator *self, const Value *value)
{
    if (has_free_hint(self, value))
        return value->hint;
    for (const IrLink *arg = value->passed_to; arg; arg = arg->next)
        if (has_free_hint(self, &self->values[arg->item]))
            return self->values[arg->item].hint;
    for (int step = 0; step < LONGEST_HINT_PATH && value->passed_to; step++) {
        value = &self->values[value->passed_to->item];
        if (has_free_hint(self, value))
            return value->hint;
    }
    return 0;
}

static uint32_t choose_variable(Allocator *self, IrRef ref, const IrOp *op)
{
    if (self->liveness.is_always_live[ref])
        return add_variable(self, op->type, NULL);
    if (op->code == IR_ARG && !self->block)
        return add_variable(self, op->type, &self->arguments[op->type]);
    const Value *value = &self->values[ref];
    uint32_t hint = find_hint(self, value);
    /* One view of the memory is live at a time, so one variable serves them all. */
    bool is_argument = value->passed_to || op->code == IR_ARG || op->type == IR_C_VIEW;
    return hint ? hint - 1 : take_from_pool(self, op->type, is_argument);
}

static void define(Allocator *self, IrRef ref, const IrOp *op)
{
    uint32_t variable = choose_variable(self, ref, op);
    self->body->variables.at[variable].is_pointer =
        op->code == IR_C_SUBSCRIPT || (ir_is_shaped(op->type) && op->code != IR_C_VARIABLE);
    self->body->variable_of[ref] = variable;
    self->occupancy.at[variable].busy_in = self->block + 1;
    self->values[ref].hint = variable + 1;
    for (const IrLink *arg = self->values[ref].passed_to; arg; arg = arg->next)
        if (!self->values[arg->item].hint)
            self->values[arg->item].hint = variable + 1;
}

/* A value that outlives the block is kept until its terminator, which releases nothing. */
static void keep_until(const Allocator *self, IrRef value, IrRef statement)
{
    if (ir_is_constant(value) || self->body->statement[value] != value ||
        self->values[value].last_use >= statement || self->liveness.is_always_live[value])
        return;
    self->values[value].last_use = statement;
    if (statement != ir_terminator(self->fn, self->block))
        ir_prepend(self->fn, &self->values[statement].read, value);
    if (value < ir_label(self->fn, self->block))
        self->occupancy.at[self->body->variable_of[value]].busy_in = self->block + 1;
}

/* Also marks as busy the variables of the values that are live on entry to the block. */
static void find_last_uses(const Allocator *self)
{
    const IrFunc *fn = self->fn;
    IrRef last = ir_terminator(fn, self->block);
    for (const IrLink *live = self->liveness.live_out[self->block]; live; live = live->next)
        keep_until(self, live->item, last);
    IR_EACH_USE_AT (use, fn, ir_op(fn, last))
        keep_until(self, *use, last);
    for (IrRef ref = ir_label(fn, self->block); ref < last; ref++)
        IR_EACH_OPERAND_AT (operand, fn, &fn->code.ops.at[ref])
            keep_until(self, *operand, self->body->statement[ref]);
}

static void release_dying(const Allocator *self, IrRef statement)
{
    for (const IrLink *read = self->values[statement].read; read; read = read->next) {
        if (self->values[read->item].last_use != statement)
            continue;
        Occupancy *occupancy = &self->occupancy.at[self->body->variable_of[read->item]];
        Pool *pool = refreshed(self, occupancy->pool);
        occupancy->busy_in = 0;
        vec_push(&pool->freed, self->body->variable_of[read->item]);
    }
}

static void assign_block(Allocator *self)
{
    const Body *body = self->body;
    const IrFunc *fn = self->fn;
    find_last_uses(self);
    for (IrRef ref = ir_label(fn, self->block); ref < ir_terminator(fn, self->block); ref++) {
        const IrOp *op = &fn->code.ops.at[ref];
        if (body->statement[ref] != ref)
            continue;
        release_dying(self, ref);
        if ((body->users[ref].count || op->code == IR_ARG) && !c_is_always_inline(op))
            define(self, ref, op);
    }
}

void c_assign_variables(Body *body)
{
    IrFunc *fn = body->fn;
    Allocator self = {body, fn, ir_liveness(fn), .values = ir_per_op(fn, Value)};
    body->variable_of = ir_per_op(fn, uint32_t);
    find_passed_values(&self);
    for (; self.block < ir_block_count(fn); self.block++)
        assign_block(&self);

    VEC_EACH (i, &self.occupancy) {
        Pool *pool = self.occupancy.at[i].pool;
        if (pool) {
            g_clear_pointer(&pool->all.at, g_free);
            g_clear_pointer(&pool->freed.at, g_free);
        }
    }
    vec_free(&self.occupancy);
}
