/* Turns the allocas that are only loaded and stored into SSA values.
 *
 * Each variable is traced back from the loads that no store in their own block feeds, through the
 * blocks where it is live, and gets a block argument only where two values really meet. A loop
 * that does not store it is stepped over.
 *
 * A variable whose arguments would far outnumber its uses stays in memory, as does any that is
 * left when the budget runs out: it is then a C variable, and time and output stay linear.
 */
#include "ir/access.h"
#include "ir/analysis/cfg.h"
#include "ir/rewrite.h"
#include "lowering/passes.h"

enum {
    EDGES_PER_ACCESS = 6,
    FREE_EDGES = 48,
    STEPS_PER_OP = 24,
    FREE_STEPS = 20000
};

/* A block argument that is to be added. As a value, it is numbered after the ops of the old
 * function. */
typedef struct {
    uint32_t block;
    uint32_t first_input; /* one input for each of the block's predecessors */
    uint32_t next;        /* 1 + the next argument of the same block; 0 if none */
    IrType type;
} Argument;

typedef struct {
    IrRef variable; /* the variable that the other fields describe */
    IrRef at_start, last_stored;
} BlockState;

typedef struct {
    IrFunc *fn;
    const IrCfg *cfg;
    const uint32_t *block_of;
    IrRef *next_access; /* by op: chains an alloca, then its loads and stores, in order */
    IrRef *loaded;      /* by load: its value, once known */
    bool *promoted;     /* by alloca, and by its loads and stores */
    BlockState *states;
    uint32_t *stack;
    IrRef variable;
    Numbers storing_blocks, inputs;
    VEC(Argument) arguments;
    int64_t steps_left, edges_left;
} Promoter;

static BlockState *state_of(const Promoter *promoter, uint32_t block)
{
    BlockState *state = &promoter->states[block];
    if (state->variable != promoter->variable)
        *state = (BlockState){.variable = promoter->variable};
    return state;
}

static IrRef at_end(const Promoter *promoter, uint32_t block)
{
    const BlockState *state = state_of(promoter, block);
    return state->last_stored ? state->last_stored : state->at_start;
}

static bool loop_stores(const Promoter *promoter, uint32_t header)
{
    const Numbers *blocks = &promoter->storing_blocks;
    uint32_t low = 0;
    for (uint32_t high = blocks->count; low < high;) {
        uint32_t middle = (low + high) / 2;
        if (blocks->at[middle] < header)
            low = middle + 1;
        else
            high = middle;
    }
    return low < blocks->count && blocks->at[low] <= promoter->cfg->loop_end[header];
}

static IrRef new_argument(Promoter *promoter, uint32_t block)
{
    IrType type = ir_scalar(ir_type_of(promoter->fn, promoter->variable));
    vec_push(&promoter->arguments, ((Argument){.block = block, .type = type}));
    promoter->edges_left -= ir_predecessor_count(promoter->cfg, block);
    return ir_op_count(promoter->fn) + promoter->arguments.count - 1;
}

/* Finds the variable's value at the start of the block, or pushes the predecessors whose values are
 * needed first. Returns the new depth of the stack. */
static uint32_t visit(Promoter *promoter, uint32_t block, uint32_t depth)
{
    const IrCfg *cfg = promoter->cfg;
    BlockState *state = state_of(promoter, block);
    if (!block) {
        state->at_start =
            ir_zero(promoter->fn->module, ir_scalar(ir_type_of(promoter->fn, promoter->variable)));
        return depth - 1;
    }
    bool differs = cfg->loop_end[block] && loop_stores(promoter, block);
    uint32_t waiting = depth;
    IrRef common = 0;
    if (ir_predecessor_count(cfg, block) == 1) { /* most blocks, so it pays to spell this out */
        promoter->steps_left--;
        promoter->stack[depth] = cfg->source[ir_first_incoming(cfg, block)];
        state->at_start = at_end(promoter, promoter->stack[depth]);
        return state->at_start ? depth - 1 : depth + 1;
    }
    if (!differs) {
        promoter->steps_left -= ir_predecessor_count(cfg, block);
        IR_EACH_PREDECESSOR (edge, cfg, block) {
            if (cfg->source[edge] >= block)
                break;
            IrRef value = at_end(promoter, cfg->source[edge]);
            if (!value)
                promoter->stack[waiting++] = cfg->source[edge];
            differs |= value && common && value != common;
            common = value ? value : common;
        }
    }
    if (!differs && waiting > depth)
        return waiting;
    state->at_start = differs ? new_argument(promoter, block) : common;
    return depth - 1;
}

static IrRef at_start(Promoter *promoter, uint32_t wanted)
{
    promoter->stack[0] = wanted;
    for (uint32_t depth = 1; depth;) {
        uint32_t block = promoter->stack[depth - 1];
        if (state_of(promoter, block)->at_start)
            depth--;
        else
            depth = visit(promoter, block, depth);
    }
    return state_of(promoter, wanted)->at_start;
}

static bool within_budget(const Promoter *promoter)
{
    return promoter->steps_left >= 0 && promoter->edges_left >= 0;
}

/* Forwards each store to the later loads of its block. That is right even if the variable then
 * stays in memory. */
static void scan_accesses(Promoter *promoter)
{
    promoter->storing_blocks.count = 0;
    promoter->edges_left = FREE_EDGES;
    for (IrRef ref = promoter->next_access[promoter->variable]; ref;
         ref = promoter->next_access[ref]) {
        const IrOp *op = ir_op(promoter->fn, ref);
        BlockState *state = state_of(promoter, promoter->block_of[ref]);
        promoter->edges_left += EDGES_PER_ACCESS;
        if (op->code == IR_LOAD) {
            promoter->loaded[ref] = state->last_stored;
            continue;
        }
        if (!state->last_stored)
            vec_push(&promoter->storing_blocks, promoter->block_of[ref]);
        state->last_stored = op->store.value;
    }
}

static void promote(Promoter *promoter, IrRef variable)
{
    promoter->variable = variable;
    uint32_t first_argument = promoter->arguments.count;
    uint32_t first_input = promoter->inputs.count;
    IrRef first_access = promoter->next_access[variable];
    scan_accesses(promoter);

    for (IrRef ref = first_access; ref && within_budget(promoter); ref = promoter->next_access[ref])
        if (ir_op(promoter->fn, ref)->code == IR_LOAD && !promoter->loaded[ref])
            at_start(promoter, promoter->block_of[ref]);
    for (uint32_t i = first_argument; i < promoter->arguments.count && within_budget(promoter);
         i++) {
        promoter->arguments.at[i].first_input = promoter->inputs.count;
        uint32_t block = promoter->arguments.at[i].block;
        IR_EACH_PREDECESSOR (edge, promoter->cfg, block) {
            uint32_t source = promoter->cfg->source[edge];
            IrRef input =
                at_end(promoter, source) ? at_end(promoter, source) : at_start(promoter, source);
            vec_push(&promoter->inputs, input);
        }
    }
    if (!within_budget(promoter)) {
        promoter->arguments.count = first_argument;
        promoter->inputs.count = first_input;
        return;
    }
    promoter->promoted[variable] = true;
    for (IrRef ref = first_access; ref; ref = promoter->next_access[ref]) {
        promoter->promoted[ref] = true;
        if (ir_op(promoter->fn, ref)->code == IR_LOAD && !promoter->loaded[ref])
            promoter->loaded[ref] = state_of(promoter, promoter->block_of[ref])->at_start;
    }
}

/* Chains each variable's loads and stores, and sets the budget. Returns whether there are any. */
static bool chain_accesses(Promoter *promoter)
{
    const IrFunc *fn = promoter->fn;
    bool any = false;
    int64_t size = 0;
    for (IrRef ref = ir_op_count(fn); ref-- > 1;) {
        const IrOp *op = &fn->code.ops.at[ref];
        IrRef variable = ir_storage_of(fn, op) == IR_IN_VARIABLE ? ir_memref_of(op) : 0;
        size += op->code != IR_NOP;
        if (variable) {
            promoter->next_access[ref] = promoter->next_access[variable];
            promoter->next_access[variable] = ref;
            any = true;
        }
    }
    promoter->steps_left = FREE_STEPS + size * STEPS_PER_OP;
    return any;
}

typedef struct {
    const Promoter *promoter;
    IrRewrite rewrite;
    uint32_t *first_argument; /* by block: 1 + its first new argument; 0 if none */
    uint32_t *argument_count; /* by block */
    uint32_t *arrivals;       /* by block: the edges to it that have been written */
} Writer;

static IrEdge extended_edge(void *pass, uint32_t edge)
{
    const Writer *writer = pass;
    const Promoter *promoter = writer->promoter;
    IrFunc *fn = writer->rewrite.to;
    uint32_t block = ir_edge(writer->rewrite.from, edge)->block;
    IrList old = ir_edge_args(writer->rewrite.from, edge);
    uint32_t list = ir_reserve_list(fn, old.count + writer->argument_count[block]);
    IrRef *next = ir_list(fn, list).at;
    uint32_t ordinal = writer->arrivals[block]++; /* predecessors are in the order of the code */

    for (uint32_t i = 0; i < old.count; i++)
        *next++ = ir_mapped(&writer->rewrite, old.at[i]);
    for (uint32_t i = writer->first_argument[block]; i; i = promoter->arguments.at[i - 1].next) {
        uint32_t input = promoter->arguments.at[i - 1].first_input + ordinal;
        *next++ = ir_mapped(&writer->rewrite, promoter->inputs.at[input]);
    }
    return (IrEdge){block, list};
}

/* Under -g -O0 only the loads go, so that a debugger can still show each variable. */
static bool keeps_variables(const IrModule *module)
{
    return module->tracks_locations && module->settings.goal == IR_GOAL_NONE && !module->is_kernel;
}

static void write_op(const Writer *writer)
{
    const Promoter *promoter = writer->promoter;
    const IrRewrite *rewrite = &writer->rewrite;
    IrRef ref = rewrite->ref;
    if (promoter->loaded[ref])
        rewrite->map[ref] = ir_mapped(rewrite, promoter->loaded[ref]);
    else if (!promoter->promoted[ref] || keeps_variables(rewrite->to->module))
        ir_copy(rewrite, ref);
    if (rewrite->op->code != IR_LABEL)
        return;
    for (uint32_t i = writer->first_argument[rewrite->block]; i;
         i = promoter->arguments.at[i - 1].next)
        rewrite->map[ir_op_count(rewrite->from) + i - 1] =
            ir_add_arg(rewrite->to, rewrite->block, promoter->arguments.at[i - 1].type);
}

static void write_function(Promoter *promoter)
{
    IrFunc *fn = promoter->fn;
    Writer writer = {promoter, .first_argument = ir_per_block(fn, uint32_t),
                     .argument_count = ir_per_block(fn, uint32_t),
                     .arrivals = ir_per_block(fn, uint32_t)};
    for (uint32_t i = promoter->arguments.count; i; i--) {
        Argument *argument = &promoter->arguments.at[i - 1];
        argument->next = writer.first_argument[argument->block];
        writer.first_argument[argument->block] = i;
        writer.argument_count[argument->block]++;
    }

    IrRef *map = arena_array(&fn->scratch, IrRef, ir_op_count(fn) + promoter->arguments.count);
    writer.rewrite =
        ir_rewrite_with(fn, fn->stage, .map = map, .edge_hook = extended_edge, .pass = &writer);
    while (ir_rewrite_next(&writer.rewrite))
        write_op(&writer);
}

void mem2reg(IrFunc *fn)
{
    Promoter promoter = {fn, .next_access = ir_per_op(fn, IrRef)};
    if (!chain_accesses(&promoter))
        return;
    promoter.cfg = ir_cfg(fn);
    promoter.block_of = ir_blocks_of_ops(fn);
    promoter.loaded = ir_per_op(fn, IrRef);
    promoter.promoted = ir_per_op(fn, bool);
    promoter.states = ir_per_block(fn, BlockState);
    promoter.stack = arena_array(&fn->scratch, uint32_t, fn->code.edges.count + 2);

    IR_EACH_OP (ref, fn)
        if (fn->code.ops.at[ref].code == IR_ALLOCA)
            promote(&promoter, ref);
    write_function(&promoter);
    vec_free(&promoter.storing_blocks);
    vec_free(&promoter.inputs);
    vec_free(&promoter.arguments);
}
