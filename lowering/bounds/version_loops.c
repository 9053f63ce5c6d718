/* Tests a loop's accesses once, before it, and then runs it without their checks.
 *
 *     if (every trip's bytes are in bounds)  the loop, unchecked
 *     else                                   the loop as it was, marked cold
 *
 * The test may fail for a loop that would have left early or skipped the access; that only costs
 * time. It never passes wrongly: it bounds the trips first, so that no product wraps.
 * In a pool the test also finds the bytes, as runs (ir/span.h), which the accesses then go through.
 * Under --fuel the unchecked copy may pay for all its trips as it is entered. The test then fails
 * for a loop too long to go without noticing an interrupt.
 * A value that outlives the loop leaves both copies through a variable, which mem2reg then removes.
 *
 * Cost: two walks and a copy, for a function that has such a loop.
 */
#include "ir/fold.h"
#include "lowering/bounds/checks.h"
#include "lowering/bounds/loop_plan.h"
#include "lowering/passes.h"

typedef struct {
    LoopPlans plans;
    IrRewrite rewrite;
    IrFunc *fn;
    const IrFunc *old;
    const uint32_t *block_of;
    IrRef *variables; /* by value: its variable, if it is used outside its loop, and else 0 */
    IrRef *defined;   /* by such a value: its new value in the copy that is being written */

    uint32_t loop;   /* the header of the loop being written, or 0 */
    bool is_checked; /* the copy that is being written is the checked one */
    IrRef guard;     /* at the top of the unchecked copy, for what rests on the test */
    IrRef repeats;   /* as the test counted them; 0 if it does not */
    IrRef runs[MOST_STREAMS];
} Versioner;

static uint32_t loop_of_op(const Versioner *self, IrRef ref)
{
    return ir_is_constant(ref) ? 0 : self->plans.loop_of[self->block_of[ref]];
}

/* Marks a value that is used outside its loop. Returns false if no variable can hold it. */
static bool note_use(const Versioner *self, IrRef value, IrRef user)
{
    if (!loop_of_op(self, value) || loop_of_op(self, value) == loop_of_op(self, user) ||
        ir_is_guard(ir_op(self->fn, value)))
        return true;
    self->variables[value] = value;
    return !ir_wrapper(ir_type_of(self->fn, value));
}

static bool find_escaping_values(const Versioner *self)
{
    const IrFunc *fn = self->fn;
    bool fine = true;
    IR_EACH_OP (ref, fn)
        IR_EACH_USE (value, fn, ir_op(fn, ref))
            fine &= note_use(self, value, ref);
    /* A test is made of parts of the pointers, which an earlier loop may have computed. */
    VEC_EACH (i, &self->plans.plans) {
        const LoopPlan *plan = &self->plans.plans.at[i];
        for (uint32_t term = 0; term < plan->stream_count * MOST_TERMS; term++)
            note_use(self, plan->streams[term / MOST_TERMS].terms.at[term % MOST_TERMS].value, 0);
    }
    return fine;
}

/* The new value, read from its variable outside its loop. `old` is also mapped to it, so that the
 * op that is copied next uses it. */
static IrRef value(const Versioner *self, IrRef old)
{
    /* A guard needs no variable: after either copy, what it stood for holds. */
    if (ir_is_guard(ir_op(self->old, old)) && loop_of_op(self, old) &&
        loop_of_op(self, old) != self->loop)
        return self->rewrite.map[old] = ir_append(self->fn, IR_PROVEN, IR_I1, 0, 0, 0);
    if (ir_is_constant(old) || !self->variables[old])
        return ir_mapped(&self->rewrite, old);
    return self->rewrite.map[old] = loop_of_op(self, old) == self->loop
                                        ? self->defined[old]
                                        : ir_load(self->fn, self->variables[old]);
}

static void publish(const Versioner *self, IrRef first, IrRef last)
{
    for (IrRef old = first; old <= last; old++)
        if (self->variables[old])
            ir_store(self->fn, self->defined[old], self->variables[old]);
}

static void write_op(const Versioner *self, IrRef ref)
{
    IrFunc *fn = self->fn;
    const IrOp *op = ir_op(self->old, ref);
    IR_EACH_USE (used, self->old, op)
        value(self, used);
    ir_copy(&self->rewrite, ref);
    self->defined[ref] = self->rewrite.map[ref];
    if (!self->loop || self->is_checked)
        return;
    IrOp *copy = &vec_last(&fn->code.ops);
    if (self->plans.run_of[ref])
        *ir_memref_slot(copy) = self->runs[self->plans.run_of[ref] - 1];
    if (!self->plans.is_covered[ref])
        return;
    if (copy->code == IR_CHECK) {
        remove_check(fn, ir_op_count(fn) - 1);
        return;
    }
    IrAccess access = ir_access(fn, copy);
    access.alignment = ir_useful_alignment(access);
    access.guard = ir_later_guard(access.guard, self->guard);
    ir_set_access(fn, copy, access);
}

static void write_label(Versioner *self, IrRef label)
{
    const IrFunc *old = self->old;
    ir_copy(&self->rewrite, label);
    for (IrRef ref = 1; !self->rewrite.block && ref < ir_op_count(old); ref++)
        if (self->variables[ref])
            self->variables[ref] = ir_variable(self->fn, ir_type_of(old, ref));
    if (self->is_checked)
        ir_append(self->fn, IR_COLD, IR_NONE, 0, 0, 0);
    else if (self->loop && self->loop == self->rewrite.block)
        self->guard = ir_append(self->fn, IR_PROVEN, IR_I1, 0, 0, 0);
}

static void require(IrFunc *fn, IrRef *condition, IrRef more)
{
    *condition = ir_binary(fn, IR_ANDI, *condition, more);
}

/* Builds the most back edges that the loop can take. Adds what that rests on to `*condition`. */
static IrRef bound_repeats(const Versioner *self, const LoopPlan *plan, IrRef *condition)
{
    IrFunc *fn = self->fn;
    const LoopTest *test = &self->plans.walk->loops.tests[plan->header];
    Induction counter = self->plans.walk->loops.inductions[test->counter];
    IrRef first = ir_binary_number(fn, IR_ADDI, self->rewrite.map[test->counter], test->offset);
    if (ir_is_constant(counter.initial))
        first = ir_binary_number(fn, IR_ADDI, counter.initial, test->offset);
    IrRef bound = value(self, test->bound);
    IrRef repeats =
        (plan->payment ? count_repeats : build_repeats)(fn, test, counter.step, first, bound);
    if (may_miss_bound(self->plans.walk, test, self->old)) {
        IrRef last =
            ir_binary(fn, IR_ADDI, first, ir_binary_number(fn, IR_MULI, repeats, counter.step));
        require(fn, condition,
                ir_compare(fn, ir_predicates[test->stays_while].negated, last, bound));
    }
    return repeats;
}

/* IR_IS_ALIGNED depends on the processor, and the spending of fuel must not. */
static IrRef build_alignment_test(IrFunc *fn, IrRef pointer, uint32_t bytes)
{
    if (!fn->module->settings.fuel)
        return ir_fold(fn, (IrOp){IR_IS_ALIGNED, IR_I1, .slot = {pointer, bytes}});
    return ir_compare_number(fn, IR_EQ, ir_binary_number(fn, IR_ANDI, pointer, bytes - 1), 0);
}

static IrRef build_stream_test(const Versioner *self, const Stream *stream, bool is_first,
                               IrRef *run)
{
    IrFunc *fn = self->fn;
    IrRef memory = ir_handle(fn, fn->module->memory);
    for (size_t i = 0; i < MOST_TERMS && stream->terms.at[i].value; i++)
        value(self, stream->terms.at[i].value);
    IrRef start = linear_build(&self->rewrite, &stream->terms, stream->bytes.start);
    IrRef travel = stream->stride
                       ? ir_binary_number(fn, IR_MULI, self->repeats, step_size(stream->stride))
                       : ir_i32(fn, 0);
    IrRef lowest = step_is_down(stream->stride) ? ir_binary(fn, IR_SUBI, start, travel) : start;
    IrRef length = ir_binary_number(fn, IR_ADDI, travel, stream->bytes.extent + 1);
    if (stream->is_run) {
        const IrRef operands[IR_RUN_OPERANDS] = {lowest, length, ir_i32(fn, stream->window),
                                                 ir_i32(fn, is_first)};
        *run = ir_append_operands(fn, stream->writes ? IR_WRITE_RUN : IR_READ_RUN, IR_BYTES,
                                  operands, IR_RUN_OPERANDS);
    }
    IrRef condition =
        stream->is_run ? ir_append(fn, IR_IS_MAPPED, IR_I1, *run, 0, 0)
                       : ir_fold(fn, (IrOp){IR_RUN_FITS, IR_I1, .slot = {memory, lowest, length}});
    if (stream->alignment) {
        IrRef aligned = ir_binary_number(
            fn, IR_ADDI, start, (stream->aligned_at - stream->bytes.start) % stream->alignment);
        require(fn, &condition, build_alignment_test(fn, aligned, stream->alignment));
    }
    return condition;
}

static IrRef build_test(Versioner *self, const LoopPlan *plan)
{
    IrFunc *fn = self->fn;
    IrRef condition = ir_bool(fn, true);
    self->repeats = 0;
    if (plan->is_counted) {
        uint32_t most = ir_memory_most(ir_symbol(fn->module, fn->module->memory));
        uint32_t most_repeats = plan->payment ? plan->most_prepaid : UINT32_MAX;
        for (const Stream *stream = plan->streams; stream < plan->streams + plan->stream_count;
             stream++)
            if (stream->stride)
                most_repeats =
                    MIN(most_repeats, (MAX(most, IR_PAGE_SIZE) - stream->bytes.extent - 1) /
                                          step_size(stream->stride));
        self->repeats = bound_repeats(self, plan, &condition);
        require(fn, &condition, ir_compare_number(fn, IR_ULE, self->repeats, most_repeats));
    }
    /* Only the first run can get RAM and succeed, and one that is written is the likeliest to need
     * it. */
    uint32_t first = 0;
    while (first < plan->stream_count && !plan->streams[first].writes)
        first++;
    for (uint32_t i = 0; i < plan->stream_count; i++) {
        uint32_t at = (first + i) % plan->stream_count;
        require(fn, &condition, build_stream_test(self, &plan->streams[at], !i, &self->runs[at]));
    }
    return condition;
}

/* Chooses the copy that the loop's labels begin, and that the edges inside it go to. */
static void enter_copy(Versioner *self, const LoopPlan *plan, bool is_checked)
{
    self->is_checked = is_checked;
    for (uint32_t block = plan->header; block <= plan->end; block++)
        if (self->plans.loop_of[block] == plan->header)
            self->rewrite.block_map[block] = is_checked ? ir_new_block(self->fn) : block;
}

/* The loop is entered through the block that tests it, which takes the header's arguments. */
static void write_test(Versioner *self, const LoopPlan *plan)
{
    IrFunc *fn = self->fn;
    uint32_t entry = self->rewrite.block_map[plan->header];
    self->loop = 0;
    ir_copy_label(&self->rewrite, plan->header, entry);
    IrRef condition = build_test(self, plan);
    IrEdge unchecked = {plan->header, ir_list_args(fn, entry, ir_arg_count(fn, entry))};
    enter_copy(self, plan, !plan->fails_only_to_trap);
    if (plan->fails_only_to_trap) {
        ir_trap_if(fn, ir_binary_number(fn, IR_XORI, condition, 1), IR_TRAP_OUT_OF_BOUNDS);
        ir_br(fn, unchecked);
        return;
    }
    uint32_t args = ir_list_args(fn, entry, ir_arg_count(fn, entry));
    IrEdge checked = {self->rewrite.block_map[plan->header], args};
    if (!plan->payment) {
        ir_cond_br(fn, condition, unchecked, checked);
        return;
    }
    uint32_t paying_block = ir_new_block(fn);
    ir_cond_br(fn, condition, (IrEdge){paying_block, 0}, checked);
    ir_begin_block(fn, paying_block);
    ir_append(fn, IR_SPEND_FUEL, IR_NONE, ir_binary_number(fn, IR_ADDI, self->repeats, 1), 0, 0);
    ir_br(fn, unchecked);
}

/* The rewrite goes over a loop's blocks twice: first for the checked copy. */
static void write_function(Versioner *self)
{
    IrRewrite *rewrite = &self->rewrite;
    uint32_t *block_map = ir_per_block(self->fn, uint32_t);
    *rewrite = ir_rewrite(self->fn, self->fn->stage);
    rewrite->block_map = block_map;
    const IrFunc *old = self->old = rewrite->from;
    for (uint32_t block = 1; block < ir_block_count(old); block++)
        block_map[block] = self->plans.loop_of[block] == block ? ir_new_block(self->fn) : block;

    const LoopPlan *plan = NULL;
    while (ir_rewrite_next(rewrite)) {
        uint32_t block = rewrite->block, loop = self->plans.loop_of[block];
        IrRef ref = rewrite->ref;
        if (loop && (!plan || plan->header != loop))
            write_test(self, plan = plan ? plan + 1 : self->plans.plans.at);
        self->loop = loop;
        if (self->is_checked && !loop)
            continue;
        if (ref == ir_terminator(old, block))
            publish(self, ir_label(old, block), ref);
        if (rewrite->op->code == IR_LABEL)
            write_label(self, ref);
        else if (!loop || self->is_checked || ref != plan->payment)
            write_op(self, ref);
        if (self->is_checked && ref == ir_terminator(old, plan->end)) {
            enter_copy(self, plan, false);
            rewrite->next = ir_label(old, plan->header);
        }
    }
}

void version_loops(IrFunc *fn)
{
    Versioner self = {.fn = fn};
    if (ir_has_spans(fn))
        return;
    plan_loops(&self.plans, fn);
    if (!self.plans.plans.count)
        return;
    self.block_of = ir_blocks_of_ops(fn);
    self.variables = ir_per_op(fn, IrRef);
    self.defined = ir_per_op(fn, IrRef);
    if (find_escaping_values(&self)) {
        write_function(&self);
        ir_symbol(fn->module, fn->symbol)->flags |= IR_THEN_MEM2REG | IR_THEN_CANONICALIZE;
    }
    vec_free(&self.plans.plans);
}
