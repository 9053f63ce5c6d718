/* Folds every op and branch, and drops what is then of no use:
 *
 *   - block arguments that only ever get one value, or that nothing needs;
 *   - blocks that are never reached, that only branch on, or that follow their one predecessor;
 *   - ops without an effect whose values are not needed. A load goes; its check stays.
 *
 * Cost: a few walks.
 */
#include "ir/analysis/cfg.h"
#include "ir/fold.h"
#include "ir/rewrite.h"
#include "lowering/passes.h"

enum {
    /* Nested loops can need a sweep each; what is left over is merely not simplified. */
    MOST_SWEEPS = 4
};

typedef struct {
    IrFunc *fn;
    const IrFunc *old;
    IrCfg cfg;
    IrRewrite rewrite;
    IrRef *same_as;     /* by argument: the one value that it gets */
    bool *live;         /* by op */
    uint32_t *shortcut; /* by block that only branches on: the edge to take instead, plus 1 */
    uint32_t *arrivals; /* by block: edges to it in the new code */
    Numbers work;
} Canonicalizer;

static IrRef resolved(const Canonicalizer *self, IrRef value)
{
    IrRef end = value;
    while (!ir_is_constant(end) && self->same_as[end])
        end = self->same_as[end];
    if (end != value)
        self->same_as[value] = end;
    return end;
}

static IrRef only_input(const Canonicalizer *self, uint32_t block, uint32_t index)
{
    IrRef only = 0;
    IR_EACH_PREDECESSOR (edge, &self->cfg, block) {
        IrRef input = resolved(self, ir_edge_args(self->old, edge).at[index]);
        if (input == only || input == ir_arg(self->old, block, index))
            continue;
        if (only)
            return 0;
        only = input;
    }
    return only;
}

static void find_trivial_arguments(Canonicalizer *self)
{
    bool changed = true;
    for (int sweep = 0; changed && sweep < MOST_SWEEPS; sweep++) {
        changed = false;
        for (uint32_t block = 1; block < self->cfg.block_count; block++) {
            for (uint32_t i = 0; i < ir_arg_count(self->old, block); i++) {
                IrRef *same = &self->same_as[ir_arg(self->old, block, i)];
                if (!*same && (*same = only_input(self, block, i)))
                    changed = true;
            }
        }
    }
}

/* Gives what stands for the value. */
static inline IrRef need(Canonicalizer *self, IrRef value, IrRef sweeping)
{
    if (!ir_is_constant(value) && self->same_as[value])
        value = resolved(self, value);
    if (!ir_is_constant(value) && !self->live[value]) {
        self->live[value] = true;
        if (value >= sweeping)
            vec_push(&self->work, value);
    }
    return value;
}

/* Also resolves the op's operands, in place. */
static inline void need_inputs(Canonicalizer *self, IrRef ref, uint32_t block, IrRef sweeping)
{
    const IrOp *op = ir_op(self->old, ref);
    if (op->code == IR_ARG)
        IR_EACH_PREDECESSOR (edge, &self->cfg, block)
            need(self, ir_edge_args(self->old, edge).at[ref - ir_arg(self->old, block, 0)],
                 sweeping);
    IR_EACH_OPERAND_AT (operand, self->old, op)
        *operand = need(self, *operand, sweeping);
}

/* One sweep backwards; what a back edge needs behind the sweep goes through a worklist. */
static void find_live_ops(Canonicalizer *self)
{
    const uint32_t *block_of = ir_blocks_of_ops(self->fn);
    for (IrRef ref = ir_op_count(self->old); ref-- > 1;) {
        const IrOp *op = ir_op(self->old, ref);
        self->live[ref] |= ir_effects(op) & FX_NEEDED || op->code == IR_RESULT ||
                           (op->code == IR_ARG && !block_of[ref]);
        if (!self->live[ref])
            continue;
        if (op->code == IR_RESULT)
            self->live[ref - 1] = true;
        need_inputs(self, ref, block_of[ref], ref);
        while (self->work.count) {
            IrRef behind = vec_pop(&self->work);
            need_inputs(self, behind, block_of[behind], ref);
        }
    }
}

static void find_shortcuts(Canonicalizer *self)
{
    for (uint32_t block = self->cfg.block_count; block-- > 1;) {
        IrRef last = ir_terminator(self->old, block);
        IrRef first = ir_label(self->old, block) + 1;
        while (first < last && !self->live[first])
            first++;
        const IrOp *branch = ir_op(self->old, last);
        if (first < last || branch->code != IR_BR || self->cfg.loop_end[block])
            continue;
        uint32_t next = self->shortcut[ir_edge(self->old, branch->b)->block];
        uint32_t edge = next ? next - 1 : branch->b;
        /* A loop keeps its one way in and its one way back. */
        if (!self->cfg.loop_end[ir_edge(self->old, edge)->block] ||
            ir_predecessor_count(&self->cfg, block) == 1)
            self->shortcut[block] = edge + 1;
    }
}

static IrRef value(const Canonicalizer *self, IrRef old)
{
    return ir_mapped(&self->rewrite, resolved(self, old));
}

static IrEdge take_edge(Canonicalizer *self, uint32_t edge)
{
    uint32_t block = ir_edge(self->old, edge)->block;
    if (self->shortcut[block]) {
        edge = self->shortcut[block] - 1;
        block = ir_edge(self->old, edge)->block;
    }
    IrList args = ir_edge_args(self->old, edge);
    self->work.count = 0;
    for (uint32_t i = 0; i < args.count; i++)
        if (self->live[ir_arg(self->old, block, i)])
            vec_push(&self->work, value(self, args.at[i]));
    self->arrivals[block]++;
    return (IrEdge){block, ir_add_list(self->fn, self->work.at, self->work.count)};
}

static uint32_t chosen_edge(const IrFunc *old, const IrOp *op, uint64_t number)
{
    if (op->code == IR_COND_BR)
        return number ? 0 : 1;
    for (uint32_t i = 0; i < ir_case_count(old, op); i++)
        if (ir_case(old, op, i).value == number)
            return ir_case(old, op, i).edge;
    return 0;
}

static void write_branch(Canonicalizer *self, const IrOp *op)
{
    IrFunc *fn = self->fn;
    IrRef operand = op->code == IR_BR ? 0 : value(self, op->a);
    if (!operand || ir_is_constant(operand)) {
        uint32_t edge = operand ? chosen_edge(self->old, op, ir_number_of(fn, operand)) : 0;
        ir_br(fn, take_edge(self, op->b + edge));
        return;
    }
    IrEdge *edges = arena_array(&fn->scratch, IrEdge, ir_edge_count(self->old, op));
    IR_EACH_EDGE (edge, self->old, op)
        edges[edge - op->b] = take_edge(self, edge);

    const IrOp *condition = ir_op(fn, operand);
    if (op->code == IR_COND_BR && edges[0].block == edges[1].block && !edges[0].args) {
        self->arrivals[edges[0].block]--;
        ir_br(fn, edges[0]);
    } else if (op->code == IR_COND_BR && condition->code == IR_XORI &&
               ir_is_constant(condition->b)) {
        ir_cond_br(fn, condition->a, edges[1], edges[0]);
    } else {
        ir_copy_branch(&self->rewrite, op, operand, edges);
    }
}

/* Begins the block, or goes on in the one before if that alone branches here. */
static void write_label(Canonicalizer *self, uint32_t block)
{
    IrFunc *fn = self->fn;
    bool continues = self->arrivals[block] == 1 && !self->cfg.loop_end[block] &&
                     vec_last(&fn->code.ops).code == IR_BR &&
                     vec_last(&fn->code.edges).block == block;
    const IrRef *inputs = NULL;
    if (continues) {
        fn->code.ops.count--;
        inputs = ir_list(fn, vec_pop(&fn->code.edges).args).at;
    } else {
        ir_begin_block(fn, block);
    }
    for (uint32_t i = 0; i < ir_arg_count(self->old, block); i++) {
        IrRef arg = ir_arg(self->old, block, i);
        if (self->live[arg])
            self->rewrite.map[arg] =
                inputs ? *inputs++ : ir_add_arg(fn, block, ir_type_of(self->old, arg));
    }
}

/* False if the op always traps. */
static inline bool write_op(Canonicalizer *self, IrRef ref)
{
    IrFunc *fn = self->fn;
    IrOp op = ir_mapped_op(&self->rewrite, ref);
    if (op.code == IR_TRAP_IF && ir_is_number(fn, op.a) && ir_number_of(fn, op.a)) {
        ir_append(fn, IR_TRAP, IR_NONE, op.b, 0, 0);
        return false;
    }
    self->rewrite.map[ref] = ir_fold(fn, op);
    return true;
}

static void write_block(Canonicalizer *self, uint32_t block)
{
    write_label(self, block);
    IrRef last = ir_terminator(self->old, block);
    for (IrRef ref = ir_arg(self->old, block, ir_arg_count(self->old, block)); ref < last; ref++)
        if (self->live[ref] && !write_op(self, ref))
            return;
    if (ir_edge_count(self->old, ir_op(self->old, last)))
        write_branch(self, ir_op(self->old, last));
    else
        write_op(self, last);
}

void canonicalize(IrFunc *fn)
{
    Canonicalizer self = {fn,
                          fn,
                          ir_cfg(fn),
                          .same_as = ir_per_op(fn, IrRef),
                          .live = ir_per_op(fn, bool),
                          .shortcut = ir_per_block(fn, uint32_t),
                          .arrivals = ir_per_block(fn, uint32_t)};
    find_trivial_arguments(&self);
    find_live_ops(&self);
    find_shortcuts(&self);

    self.rewrite = ir_rewrite(fn, fn->stage);
    self.old = self.rewrite.from;
    for (uint32_t block = 0; block < self.cfg.block_count; block++)
        if (!block || self.arrivals[block])
            write_block(&self, block);
    ir_func_finish(fn);
    /* Folding leaves the ops that it saw through. */
    ir_erase_unused(fn);
    vec_free(&self.work);
}
