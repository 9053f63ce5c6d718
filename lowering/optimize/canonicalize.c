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
    const IrCfg *cfg;
    IrRewrite rewrite;
    IrRef *same_as;     /* by argument: the one value that it gets */
    bool *live;         /* by op */
    uint32_t *shortcut; /* by block that only branches on: 1 + the edge to take instead */
    uint32_t *arrivals; /* by block: edges to it in the new code */
    int open_regions;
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
    IR_EACH_PREDECESSOR (edge, self->cfg, block) {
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
        for (uint32_t block = 1; block < self->cfg->block_count; block++) {
            for (uint32_t i = 0; i < ir_arg_count(self->old, block); i++) {
                IrRef *same = &self->same_as[ir_arg(self->old, block, i)];
                if (!*same && (*same = only_input(self, block, i)))
                    changed = true;
            }
        }
    }
}

/* Marks the value live, and returns the value that stands for it. */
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
        IR_EACH_PREDECESSOR (edge, self->cfg, block)
            need(self, ir_edge_args(self->old, edge).at[ref - ir_arg(self->old, block, 0)],
                 sweeping);
    IR_EACH_OPERAND_AT (operand, self->old, op)
        *operand = need(self, *operand, sweeping);
}

/* Sweeps backwards once. A value that a back edge makes live after the sweep has passed it goes
 * through a worklist. */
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
    for (uint32_t block = self->cfg->block_count; block-- > 1;) {
        IrRef last = ir_terminator(self->old, block);
        IrRef first = ir_label(self->old, block) + 1;
        while (first < last && !self->live[first])
            first++;
        const IrOp *branch = ir_op(self->old, last);
        if (first < last || branch->code != IR_BR || self->cfg->loop_end[block])
            continue;
        uint32_t next = self->shortcut[ir_edge(self->old, branch->branch.first_edge)->block];
        uint32_t edge = next ? next - 1 : branch->branch.first_edge;
        /* Forwarding several edges to a header would cost the loop its single entry or latch. */
        if (!self->cfg->loop_end[ir_edge(self->old, edge)->block] ||
            ir_predecessor_count(self->cfg, block) == 1)
            self->shortcut[block] = edge + 1;
    }
}

static IrEdge take_edge(void *pass, uint32_t edge)
{
    Canonicalizer *self = pass;
    uint32_t block = ir_edge(self->old, edge)->block;
    if (self->shortcut[block]) {
        edge = self->shortcut[block] - 1;
        block = ir_edge(self->old, edge)->block;
    }
    IrList args = ir_edge_args(self->old, edge);
    self->work.count = 0;
    for (uint32_t i = 0; i < args.count; i++)
        if (self->live[ir_arg(self->old, block, i)])
            vec_push(&self->work, ir_mapped(&self->rewrite, resolved(self, args.at[i])));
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

static void write_branch(Canonicalizer *self, const IrOp *old)
{
    IrFunc *fn = self->fn;
    IrRef selector = ir_mapped(&self->rewrite, old->branch.selector);
    if (ir_is_constant(selector)) {
        uint32_t edge = chosen_edge(self->old, old, ir_number_of(fn, selector));
        ir_br(fn, take_edge(self, old->branch.first_edge + edge));
        return;
    }
    ir_copy(&self->rewrite, self->rewrite.ref);
    IrOp *branch = &vec_last(&fn->code.ops);
    if (branch->code != IR_COND_BR)
        return;
    IrEdge *edges = ir_edge(fn, branch->branch.first_edge);
    const IrOp *condition = ir_op(fn, selector);
    if (edges[0].block == edges[1].block && !edges[0].args) {
        self->arrivals[vec_pop(&fn->code.edges).block]--;
        *branch = (IrOp){IR_BR, IR_NONE, .branch.first_edge = branch->branch.first_edge};
    } else if (condition->code == IR_XORI && ir_is_constant(condition->rhs)) {
        IrEdge taken = edges[1];
        edges[1] = edges[0];
        edges[0] = taken;
        branch->branch.selector = condition->lhs;
    }
}

/* Begins the block, or appends it to the previous one if only that branches here. */
static void write_label(Canonicalizer *self, uint32_t block)
{
    IrFunc *fn = self->fn;
    bool continues = self->arrivals[block] == 1 && !self->cfg->loop_end[block] &&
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

static void skip_rest_of_block(IrRewrite *rewrite)
{
    rewrite->next = ir_label(rewrite->from, rewrite->block + 1);
}

static inline void write_op(Canonicalizer *self)
{
    IrFunc *fn = self->fn;
    IrOp op = ir_mapped_op(&self->rewrite, self->rewrite.ref);
    self->open_regions += !!(ir_effects(&op) & FX_REGIONS) - (op.code == IR_REGIONS_END);
    /* A region must go on to its yield. */
    if (op.code == IR_TRAP_IF && !self->open_regions && ir_is_number(fn, op.trap_if.condition) &&
        ir_number_of(fn, op.trap_if.condition)) {
        ir_append(fn, IR_TRAP, IR_NONE, op.trap_if.kind, 0, 0);
        skip_rest_of_block(&self->rewrite);
        return;
    }
    self->rewrite.map[self->rewrite.ref] = ir_fold(fn, op);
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

    IrRewrite *rewrite = &self.rewrite;
    *rewrite = ir_rewrite_with(fn, fn->stage, .edge_hook = take_edge, .pass = &self);
    self.old = rewrite->from;
    while (ir_rewrite_next(rewrite)) {
        const IrOp *op = rewrite->op;
        if (op->code == IR_LABEL && rewrite->block && !self.arrivals[rewrite->block])
            skip_rest_of_block(rewrite);
        else if (op->code == IR_LABEL)
            write_label(&self, rewrite->block);
        else if (ir_is_branch(op))
            write_branch(&self, op);
        else if (self.live[rewrite->ref] && op->code != IR_ARG)
            write_op(&self);
    }
    /* Folding leaves behind the operands that it looked through. */
    ir_erase_unused(fn);
    vec_free(&self.work);
}
