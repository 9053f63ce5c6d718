/* Gives each value that needs one a C variable. Values that are never alive together share, and
 * one that flows into a block's argument tries for that argument's variable, so that most branches
 * copy nothing.
 *
 * Blocks come after their dominators, so in one walk every value that is alive at a definition
 * already has its variable. Liveness has a budget; past it a value gets a variable to itself.
 */
#include "backend/body/body.h"

enum {
    STEPS_PER_OP = 16,
    FREE_STEPS = 20000,
    LONGEST_FLOW = 4,
    /* Values that cross branches keep to variables of their own while there are this few. */
    SPARE_CARRIERS = 24
};

typedef struct {
    uint32_t item, next;
} ChainLink;

typedef struct {
    uint32_t block;
    uint32_t far_uses; /* chain of other blocks that use it */
    uint32_t flows;    /* chain of the arguments that it is passed to */
    uint32_t wish;     /* for an argument: a variable that one of its inputs has, plus 1 */
    IrRef last_use;
    uint32_t dying; /* for a statement: chain of the values that it is the last to use */
    bool is_alone;
} Value;

typedef struct {
    Numbers all, freed;
    uint32_t cursor; /* those before it were busy when tried in this block */
    uint32_t block;  /* plus 1: whom `freed` and `cursor` are about */
} Pool;

typedef struct {
    uint32_t block; /* plus 1: where it is busy */
    Pool *pool;
} Holder;

typedef struct {
    Body *body;
    const IrFunc *fn;
    Value *values;
    uint32_t *live_out; /* by block: chain of values */
    VEC(ChainLink) links;
    VEC(Holder) holders; /* by variable */
    Pool pools[2][IR_SCALAR_COUNT];
    uint32_t block;
} Assigner;

#define EACH_LINK(at, self, chain) for (uint32_t at = (chain); at; at = (self)->links.at[at].next)

static void chain(Assigner *self, uint32_t *first, uint32_t item)
{
    vec_push(&self->links, ((ChainLink){item, *first}));
    *first = self->links.count - 1;
}

static bool has_variable(const Assigner *self, IrRef value)
{
    return !ir_is_constant(value) && self->body->statement[value] == value;
}

static void note_use(Assigner *self, IrRef value, uint32_t block)
{
    if (!has_variable(self, value))
        return;
    Value *info = &self->values[value];
    if (info->block != block && (!info->far_uses || self->links.at[info->far_uses].item != block))
        chain(self, &info->far_uses, block);
}

static int64_t find_uses(Assigner *self)
{
    const IrFunc *fn = self->fn;
    int64_t size = 0;
    uint32_t block = 0;
    IR_EACH_OP (ref, fn) {
        const IrOp *op = &fn->code.ops.at[ref];
        if (op->code == IR_LABEL)
            block = op->a;
        self->values[ref].block = block;
        if (!self->body->statement[ref])
            continue;
        size++;
        self->values[ref].is_alone = ir_wrapper(op->type);
        IR_EACH_OPERAND_AT (operand, fn, op)
            note_use(self, *operand, block);
        IR_EACH_EDGE (edge, fn, op) {
            IrList args = ir_edge_args(fn, edge);
            for (uint32_t i = 0; i < args.count; i++) {
                note_use(self, args.at[i], block);
                if (!ir_is_constant(args.at[i]))
                    chain(self, &self->values[args.at[i]].flows,
                          ir_arg(fn, ir_edge(fn, edge)->block, i));
            }
        }
    }
    return size;
}

/* Walks back from each use to the definition. */
static void find_liveness(Assigner *self, int64_t steps_left)
{
    IrFunc *fn = self->body->fn;
    const IrCfg *cfg = &self->body->cfg;
    IrRef *live_in = ir_per_block(fn, IrRef);
    IrRef *live_out = ir_per_block(fn, IrRef);
    uint32_t *work = ir_per_block(fn, uint32_t);

    IR_EACH_OP (ref, fn) {
        Value *value = &self->values[ref];
        if (!value->far_uses || (value->is_alone |= steps_left < 0))
            continue;
        uint32_t count = 0;
        EACH_LINK (at, self, value->far_uses) {
            work[count++] = self->links.at[at].item;
            live_in[self->links.at[at].item] = ref;
        }
        while (count) {
            uint32_t block = work[--count];
            IR_EACH_PREDECESSOR (edge, cfg, block) {
                uint32_t source = cfg->source[edge];
                steps_left--;
                if (live_out[source] != ref)
                    chain(self, &self->live_out[source], ref);
                if (source != value->block && live_in[source] != ref)
                    work[count++] = source;
                live_in[source] = live_out[source] = ref;
            }
        }
    }
}

uint32_t c_new_variable(Body *body, IrType type)
{
    vec_push(&body->variables, (Variable){.type = type});
    return body->variables.count - 1;
}

static uint32_t add_variable(Assigner *self, IrType type, Pool *pool)
{
    uint32_t variable = c_new_variable(self->body, type);
    vec_push(&self->holders, ((Holder){.pool = pool}));
    if (pool)
        vec_push(&pool->all, variable);
    return variable;
}

static bool is_free(const Assigner *self, uint32_t variable)
{
    return self->holders.at[variable].pool && self->holders.at[variable].block != self->block + 1;
}

static Pool *current(const Assigner *self, Pool *pool)
{
    if (pool->block != self->block + 1) {
        pool->block = self->block + 1;
        pool->cursor = pool->freed.count = 0;
    }
    return pool;
}

static uint32_t from_pool(Assigner *self, IrType type, bool carries)
{
    Pool *pool = current(self, &self->pools[carries][type]);
    if (carries && pool->all.count < SPARE_CARRIERS)
        return add_variable(self, type, pool);
    while (pool->freed.count)
        if (is_free(self, vec_pop(&pool->freed)))
            return pool->freed.at[pool->freed.count];
    for (; pool->cursor < pool->all.count; pool->cursor++)
        if (is_free(self, pool->all.at[pool->cursor]))
            return pool->all.at[pool->cursor];
    return add_variable(self, type, pool);
}

/* A free variable, plus 1, that the value's inputs have or that it is headed for. */
static uint32_t preferred(const Assigner *self, IrRef ref)
{
    for (int step = 0; step <= LONGEST_FLOW; step++) {
        const Value *value = &self->values[ref];
        if (value->wish && is_free(self, value->wish - 1))
            return value->wish;
        if (!value->flows)
            break;
        EACH_LINK (at, self, step ? 0 : value->flows) {
            uint32_t wish = self->values[self->links.at[at].item].wish;
            if (wish && is_free(self, wish - 1))
                return wish;
        }
        ref = self->links.at[value->flows].item;
    }
    return 0;
}

static void define(Assigner *self, IrRef ref)
{
    Value *value = &self->values[ref];
    const IrOp *op = ir_op(self->fn, ref);
    bool is_parameter = op->code == IR_ARG && !self->block;
    uint32_t variable = 0;
    if (value->is_alone || is_parameter) {
        variable =
            add_variable(self, op->type, value->is_alone ? NULL : &self->pools[true][op->type]);
    } else {
        variable = preferred(self, ref);
        variable =
            variable ? variable - 1 : from_pool(self, op->type, value->flows || op->code == IR_ARG);
    }
    self->body->variables.at[variable].is_pointer =
        op->code == IR_C_SUBSCRIPT || (ir_is_shaped(op->type) && op->code != IR_C_VARIABLE);
    self->body->variable_of[ref] = variable;
    self->holders.at[variable].block = self->block + 1;
    value->wish = variable + 1;
    EACH_LINK (at, self, value->flows) {
        Value *target = &self->values[self->links.at[at].item];
        target->wish = target->wish ? target->wish : value->wish;
    }
}

static void keep_until(Assigner *self, IrRef ref, IrRef statement)
{
    if (!has_variable(self, ref) || self->values[ref].is_alone)
        return;
    Value *value = &self->values[ref];
    value->last_use = MAX(value->last_use, statement);
    if (value->block != self->block)
        self->holders.at[self->body->variable_of[ref]].block = self->block + 1;
}

static void find_last_uses(Assigner *self)
{
    const IrFunc *fn = self->fn;
    IrRef end = ir_label(fn, self->block + 1);
    EACH_LINK (at, self, self->live_out[self->block])
        keep_until(self, self->links.at[at].item, end);
    for (IrRef ref = ir_label(fn, self->block); ref < end; ref++) {
        const IrOp *op = &fn->code.ops.at[ref];
        if (!self->body->statement[ref])
            continue;
        IR_EACH_OPERAND_AT (operand, fn, op)
            keep_until(self, *operand, self->body->statement[ref]);
    }
    IR_EACH_EDGE (edge, fn, ir_op(fn, end - 1))
        for (uint32_t i = 0; i < ir_edge_args(fn, edge).count; i++)
            keep_until(self, ir_edge_args(fn, edge).at[i], end);
}

static void release_dying(Assigner *self, IrRef statement)
{
    EACH_LINK (at, self, self->values[statement].dying) {
        uint32_t variable = self->body->variable_of[self->links.at[at].item];
        Holder *holder = &self->holders.at[variable];
        Pool *pool = current(self, holder->pool);
        holder->block = 0;
        vec_push(&pool->freed, variable);
    }
}

static void assign_block(Assigner *self)
{
    const IrFunc *fn = self->fn;
    find_last_uses(self);
    for (IrRef ref = ir_label(fn, self->block); ref < ir_terminator(fn, self->block); ref++) {
        const IrOp *op = &fn->code.ops.at[ref];
        IrRef statement = self->body->statement[ref];
        if (!statement)
            continue;
        IR_EACH_OPERAND_AT (operand, fn, op) {
            IrRef used = *operand;
            if (has_variable(self, used) && self->values[used].last_use == statement) {
                self->values[used].last_use = 0;
                chain(self, &self->values[statement].dying, used);
            }
        }
        if (statement != ref)
            continue;
        release_dying(self, ref);
        if ((self->body->is_used[ref] || op->code == IR_ARG) && !c_is_place(op))
            define(self, ref);
    }
}

void c_assign_variables(Body *body)
{
    IrFunc *fn = body->fn;
    Assigner self = {body, fn, ir_per_op(fn, Value), .live_out = ir_per_block(fn, uint32_t)};
    body->variable_of = ir_per_op(fn, uint32_t);
    vec_push(&self.links, (ChainLink){0});

    find_liveness(&self, find_uses(&self) * STEPS_PER_OP + FREE_STEPS);
    for (; self.block < body->cfg.block_count; self.block++)
        assign_block(&self);

    for (size_t i = 0; i < 2 * (size_t)IR_SCALAR_COUNT; i++) {
        vec_free(&self.pools[i % 2][i / 2].all);
        vec_free(&self.pools[i % 2][i / 2].freed);
    }
    vec_free(&self.links);
    vec_free(&self.holders);
}
