#include "ir/analysis/induction.h"

#include "ir/fold.h"

enum {
    LONGEST_CHAIN = 64,
    MOST_CANDIDATES = 12,
    MOST_BACK_EDGES = 16,
    LARGEST_STEP = IR_PAGE_SIZE
};

static bool adds_constant(const IrFunc *fn, const LowBits *known, const IrOp *op)
{
    if ((op->code != IR_ADDI && op->code != IR_ORI) || !ir_is_constant(op->rhs))
        return false;
    /* Compilers write "or" for a sum whose bits cannot meet. */
    LowBits low = low_bits_of(fn, known, op->lhs);
    return op->code == IR_ADDI || !(ir_low_word(fn, op->rhs) & ~(uint32_t)(low.mask ^ low.bits));
}

IrRef strip_offset(const IrFunc *fn, const LowBits *known, IrRef value, uint32_t *offset)
{
    *offset = 0;
    for (int i = 0; i < LONGEST_CHAIN && adds_constant(fn, known, ir_op(fn, value)); i++) {
        *offset += ir_low_word(fn, ir_op(fn, value)->rhs);
        value = ir_op(fn, value)->lhs;
    }
    return value;
}

Range test_safe_bounds(const LoopTest *test, uint32_t step)
{
    uint32_t least = ir_predicates[test->stays_while].is_signed ? UINT32_C(1) << 31 : 0;
    uint32_t overshoot = test_overshoot(test, step);
    return (Range){least + (step_is_down(step) ? overshoot : 0), UINT32_MAX - overshoot};
}

IrRef build_repeats(IrFunc *fn, const LoopTest *test, uint32_t step, IrRef first, IrRef bound)
{
    IrRef distance = step_is_down(step) ? ir_binary(fn, IR_SUBI, first, bound)
                                        : ir_binary(fn, IR_SUBI, bound, first);
    if (test->stays_while != IR_NE)
        distance = ir_binary_number(fn, IR_ADDI, distance, test_overshoot(test, step));
    return ir_binary_number(fn, IR_DIVUI, distance, step_size(step));
}

IrRef count_repeats(IrFunc *fn, const LoopTest *test, uint32_t step, IrRef first, IrRef bound)
{
    IrRef repeats = build_repeats(fn, test, step, first, bound);
    if (test->stays_while == IR_NE)
        return repeats;
    return ir_select(fn, ir_compare(fn, test->stays_while, first, bound), repeats, ir_i32(fn, 0));
}

typedef struct {
    const IrFunc *fn;
    const IrCfg *cfg;
    const LowBits *known;
    Loops loops;
    uint32_t header;
} Finder;

static void find_induction(const Finder *self, uint32_t index)
{
    IrRef arg = ir_arg(self->fn, self->header, index);
    Induction found = {0};
    IR_EACH_PREDECESSOR (edge, self->cfg, self->header) {
        IrRef input = ir_edge_args(self->fn, edge).at[index];
        uint32_t step = 0;
        if (!found.initial) {
            found.initial = input;
            continue;
        }
        if (strip_offset(self->fn, self->known, input, &step) != arg || !step ||
            step_size(step) > LARGEST_STEP || (found.step && found.step != step))
            return;
        found.step = step;
    }
    self->loops.inductions[arg] = found;
}

static LoopTest as_test(const Finder *self, IrRef tested, IrPredicate stays_while, IrRef bound)
{
    IrRef label = ir_label(self->fn, self->header);
    LoopTest test = {.stays_while = stays_while, .bound = bound};
    test.counter = strip_offset(self->fn, self->known, tested, &test.offset);
    if (ir_is_constant(test.counter) || test.counter < label ||
        test.counter > label + ir_arg_count(self->fn, self->header) ||
        !self->loops.inductions[test.counter].initial || (!ir_is_constant(bound) && bound > label))
        return (LoopTest){0};
    IrRelation relation = ir_predicates[stays_while].relation;
    bool closes_in =
        relation == IR_C_NE ||
        (relation != IR_C_EQ &&
         step_is_down(self->loops.inductions[test.counter].step) == (relation >= IR_C_GT));
    return closes_in ? test : (LoopTest){0};
}

/* A test that holds whenever `condition` is `stays`. */
static LoopTest test_in(const Finder *self, IrRef condition, bool stays, int depth)
{
    const IrOp *op = ir_op(self->fn, condition);
    if (depth && op->code == (stays ? IR_ANDI : IR_ORI)) {
        LoopTest test = test_in(self, op->lhs, stays, depth - 1);
        return test.counter ? test : test_in(self, op->rhs, stays, depth - 1);
    }
    if (op->code != IR_CMPI || ir_type_of(self->fn, op->lhs) != IR_I32)
        return (LoopTest){0};
    IrPredicate predicate = stays ? op->predicate : ir_predicates[op->predicate].negated;
    LoopTest test = as_test(self, op->lhs, predicate, op->rhs);
    return test.counter ? test : as_test(self, op->rhs, ir_predicates[predicate].swapped, op->lhs);
}

static LoopTest test_ending(const Finder *self, uint32_t block)
{
    const IrOp *branch = ir_op(self->fn, ir_terminator(self->fn, block));
    if (branch->code != IR_COND_BR)
        return (LoopTest){0};
    IR_EACH_PREDECESSOR (edge, self->cfg, self->header)
        if (self->cfg->source[edge] >= self->header &&
            !ir_dominates(self->cfg, block, self->cfg->source[edge]))
            return (LoopTest){0};
    for (uint32_t leaving = 0; leaving < 2; leaving++) {
        uint32_t target = ir_edge(self->fn, branch->branch.first_edge + leaving)->block;
        if (target < self->header || target > self->cfg->loop_end[self->header])
            return test_in(self, branch->branch.selector, leaving == 1, 2);
    }
    return (LoopTest){0};
}

Loops find_loops(IrFunc *fn, const LowBits *known)
{
    const IrCfg *cfg = ir_dominators(fn);
    Finder self = {fn, cfg, known, .loops = {ir_per_op(fn, Induction), ir_per_block(fn, LoopTest)}};
    for (; self.header < cfg->block_count; self.header++) {
        if (!cfg->loop_end[self.header] ||
            ir_predecessor_count(cfg, self.header) > MOST_BACK_EDGES ||
            !ir_has_one_entry(cfg, self.header))
            continue;
        /* The test must dominate every latch, so it is among the dominators of the first. */
        uint32_t block = cfg->source[cfg->incoming[cfg->first_predecessor[self.header] + 1]];
        for (uint32_t i = 0; i < ir_arg_count(fn, self.header); i++)
            if (ir_type_of(fn, ir_arg(fn, self.header, i)) == IR_I32)
                find_induction(&self, i);
        LoopTest *test = &self.loops.tests[self.header];
        for (int i = 0; i < MOST_CANDIDATES && block >= self.header && !test->counter; i++) {
            *test = test_ending(&self, block);
            test->exiting_block = block;
            block = cfg->dominator[block];
        }
    }
    return self.loops;
}
