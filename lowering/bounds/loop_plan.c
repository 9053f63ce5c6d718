#include "lowering/bounds/loop_plan.h"

#include "lowering/bounds/checks.h"
#include "lowering/limits/fuel.h"

/* Costs are in instructions, roughly. */

enum {
    /* An index with a wider range is probably bounded by logic that we do not see. Testing its
     * whole range would then fail for nothing. */
    WIDEST_INDEX = 4096,
    /* twice the real cost, so that a check that not every trip makes can count half */
    CHECK_COST = 6,
    STREAM_COST = 7,
    SPAN_COST = 16,
    RUN_COST = 22,
    LIKELY_TRIPS = 16,
    LARGEST_LOOP = 120,
    LARGEST_LOOP_FOR_SIZE = 24,
    LARGEST_POOLED_LOOP_FOR_SIZE = 40,
    OPS_PER_SAVING = 3
};

typedef struct {
    LoopPlans *plans;
    const IrFunc *fn;
    const IrCfg *cfg;
    LoopPlan plan;
    LinearRules rules;
    uint32_t size;
    uint32_t mergeable; /* a bit for each stream that was checked since the last effect */
    uint32_t spanned;   /* a bit for each stream that has had an access */
    bool is_pooled;
    bool moves_bytes;    /* of a pool, which no run would outlive */
    uint8_t heat, trips; /* by a profile */
    bool has_effects, has_calls, is_inexact, leaves_early;
} Planner;

static bool is_inside(const Planner *self, uint32_t block)
{
    return self->plans->loop_of[block] == self->plan.header;
}

/* Marks the blocks of the natural loop: those in its range that can get back to the header. */
static void mark_blocks(const Planner *self, uint32_t mark)
{
    for (uint32_t block = self->plan.end + 1; block-- > self->plan.header;) {
        bool inside = block == self->plan.header;
        IR_EACH_EDGE (edge, self->fn, ir_op(self->fn, ir_terminator(self->fn, block))) {
            uint32_t target = ir_edge(self->fn, edge)->block;
            inside |= target == self->plan.header || (target > block && is_inside(self, target));
        }
        self->plans->loop_of[block] =
            inside && ir_dominates(self->cfg, self->plan.header, block) ? mark : 0;
    }
}

/* Finds the pointer's value on the first trip, in terms from before the loop, and its stride.
 * Returns false if it does not move by a constant stride. */
static bool follow(const Planner *self, IrRef pointer, Linear *first, uint32_t *stride)
{
    const RangeWalk *walk = self->plans->walk;
    IrRef label = self->rules.whole_before;
    LinearRules exact = {self->fn, walk->known, .whole_before = label};
    const LinearRules *const attempts[] = {&exact, &self->rules};

    for (size_t attempt = 0; attempt < G_N_ELEMENTS(attempts); attempt++) {
        Linear linear = linear_of(attempts[attempt], pointer);
        *first = (Linear){.offset = linear.offset};
        *stride = 0;
        bool follows = linear.offset.extent < WIDEST_INDEX;
        for (size_t i = 0; follows && i < MOST_TERMS && linear.terms.at[i].value; i++) {
            Term term = linear.terms.at[i];
            Induction induction = term.value > label ? walk->loops.inductions[term.value]
                                                     : (Induction){term.value, 0};
            follows =
                induction.initial && linear_add(&exact, first, induction.initial, term.factor);
            *stride += induction.step * term.factor;
        }
        if (follows && step_size(*stride) <= IR_PAGE_SIZE &&
            (!*stride || walk->loops.tests[self->plan.header].counter))
            return true;
    }
    return false;
}

/* A run takes in only what is near, since other bytes may lie elsewhere in the pool. */
static bool can_join(const Stream *stream, Range bytes)
{
    uint32_t extent = range_union(stream->bytes, bytes).extent;
    return extent < IR_PAGE_SIZE &&
           (!stream->is_run || extent <= stream->bytes.extent + bytes.extent + IR_LONG_SPAN);
}

static Stream *find_stream(Planner *self, const Linear *first, uint32_t stride, Range bytes,
                           bool is_run, bool may_add)
{
    LoopPlan *plan = &self->plan;
    for (Stream *stream = plan->streams; stream < plan->streams + plan->stream_count; stream++)
        if (stream->stride == stride && terms_equal(&stream->terms, &first->terms) &&
            stream->is_run == is_run && can_join(stream, bytes))
            return stream;
    if (!may_add || plan->stream_count == MOST_STREAMS || bytes.extent >= IR_PAGE_SIZE)
        return NULL;
    plan->streams[plan->stream_count] =
        (Stream){first->terms, stride, .bytes = bytes, .is_run = is_run};
    return &plan->streams[plan->stream_count++];
}

static void plan_check(Planner *self, IrRef ref, uint32_t block)
{
    const IrOp *check = ir_op(self->fn, ref);
    Linear first;
    uint32_t stride = 0;
    Stream *stream =
        follow(self, check->check.pointer, &first, &stride)
            ? find_stream(self, &first, stride, linear_bytes(&first, check->check.reach),
                          self->is_pooled && check->check.reach <= IR_LONG_SPAN, true)
            : NULL;
    self->plans->is_covered[ref] = stream;
    if (!stream)
        return;
    bool on_every_trip = ir_dominates(self->cfg, block, self->plan.end);
    stream->bytes = range_union(stream->bytes, linear_bytes(&first, check->check.reach));
    uint32_t bit = 1u << (stream - self->plan.streams);
    /* merge-checks would join a check with its neighbour anyway, so hoisting it saves nothing.
     * Under -Os it still does, because an access that is not known to be aligned is a call on some
     * cores. */
    if (!(self->mergeable & bit) || self->fn->module->settings.goal == IR_GOAL_SIZE)
        stream->weight += on_every_trip ? CHECK_COST : CHECK_COST / 2;
    self->mergeable |= bit;
    self->plan.is_counted |= stride != 0;
    self->is_inexact |= !on_every_trip || first.offset.extent;
}

static void plan_run(Planner *self, IrRef ref, uint32_t block)
{
    IrAccess access = ir_access(self->fn, ir_op(self->fn, ref));
    Linear first;
    uint32_t stride = 0;
    bool follows = follow(self, access.pointer, &first, &stride);
    Range bytes = range_add(linear_bytes(&first, ir_width(access)), range_of(access.offset));
    Stream *stream = follows ? find_stream(self, &first, stride, bytes, true, true) : NULL;
    self->moves_bytes |= !ir_is_constant(access.memory) || (access.stored && !stream);
    self->heat = MAX(self->heat, access.heat);
    self->trips = MAX(self->trips, access.trips);
    if (!stream)
        return;
    /* Accesses at fixed distances would share a span, and one that stays put would be hoisted. */
    uint32_t bit = 1u << (stream - self->plan.streams);
    if (first.offset.extent || (stride && !(self->spanned & bit)))
        stream->weight +=
            ir_dominates(self->cfg, block, self->plan.end) ? SPAN_COST : SPAN_COST / 2;
    self->spanned |= bit;
    stream->bytes = range_union(stream->bytes, bytes);
    stream->writes |= access.stored != 0;
    stream->window = access.window < self->fn->module->layout.window_count ? access.window : 0;
    self->plan.is_counted |= stride != 0;
    self->plans->run_of[ref] = (uint8_t)(stream - self->plan.streams + 1);
}

/* Makes the loop's test also ask for the access to be aligned, if the module's hint promises that
 * and the stride keeps it. Returns whether it does. */
static bool plan_access(Planner *self, IrRef ref)
{
    IrAccess access = ir_access(self->fn, ir_op(self->fn, ref));
    uint32_t wanted = ir_useful_alignment(access);
    Linear first;
    uint32_t stride = 0;
    if (access.alignment >= wanted || access.hint < wanted ||
        !follow(self, access.pointer, &first, &stride) || first.offset.extent || stride % wanted)
        return false;
    uint8_t run = self->plans->run_of[ref];
    Stream *stream = run ? &self->plan.streams[run - 1]
                         : find_stream(self, &first, stride, first.offset, false, false);
    uint32_t at = first.offset.start + access.offset;
    if (!stream ||
        (stream->alignment && (at - stream->aligned_at) % MIN(wanted, stream->alignment)))
        return false;
    if (wanted > stream->alignment) {
        stream->alignment = wanted;
        stream->aligned_at = at;
    }
    return true;
}

static void survey(Planner *self, uint32_t block)
{
    for (IrRef ref = ir_label(self->fn, block); ref < ir_label(self->fn, block + 1); ref++) {
        const IrOp *op = ir_op(self->fn, ref);
        unsigned effects = ir_is_guard(op) ? FX_NONE : ir_effects(op);
        if (op->code == IR_CHECK)
            plan_check(self, ref, block);
        if (self->is_pooled && ir_storage_of(self->fn, op) == IR_IN_MEMORY)
            plan_run(self, ref, block);
        self->moves_bytes |= self->is_pooled && ir_ends_spans(op);
        /* A call that is sure to trap need not run out of fuel first. */
        self->has_effects |= effects & (FX_WRITES | FX_TRAPS) && op->code != IR_SPEND_FUEL;
        if (effects & FX_NEEDED)
            self->mergeable = 0;
        self->has_calls |= op->code == IR_CALL;
        self->size += !is_free(op);
        IR_EACH_EDGE (edge, self->fn, op)
            self->leaves_early |=
                !is_inside(self, ir_edge(self->fn, edge)->block) && block != self->plan.end;
    }
}

/* Whether the test's count of trips is the true one, and not only a bound. */
static bool runs_to_its_count(const Planner *self)
{
    const RangeWalk *walk = self->plans->walk;
    const LoopTest *test = &walk->loops.tests[self->plan.header];
    const IrOp *branch = ir_op(self->fn, ir_terminator(self->fn, self->plan.end));
    return test->counter && test->stays_while == IR_NE && branch->code == IR_COND_BR &&
           ir_op(self->fn, branch->branch.selector)->code == IR_CMPI &&
           (step_size(walk->loops.inductions[test->counter].step) == 1 ||
            walk->travels[test->counter].extent != UINT32_MAX);
}

/* The op by which each trip spends a unit, if the loop makes all the trips that its test counts and
 * uses the tank for nothing else; otherwise 0. A pool's loops are left out, so that the fuel spent
 * does not depend on which runs are found. */
static IrRef find_payment(const Planner *self)
{
    const IrFunc *fn = self->fn;
    const LoopPlan *plan = &self->plan;
    const LoopTest *test = &self->plans->walk->loops.tests[plan->header];
    IrRef payment = 0, end = ir_terminator(fn, plan->end);
    if (!plan->is_counted || self->leaves_early || self->has_calls || self->is_pooled ||
        test->exiting_block != plan->end ||
        ir_op(fn, ir_op(fn, end)->branch.selector)->code != IR_CMPI)
        return 0;
    for (IrRef ref = ir_label(fn, plan->header); ref < end; ref++) {
        const IrOp *op = ir_op(fn, ref);
        if (is_bulk(op) || runtime_uses_tank(fn, op))
            return 0;
        if (op->code != IR_SPEND_FUEL)
            continue;
        if (payment || ref > ir_terminator(fn, plan->header) ||
            op->operand != ir_number(fn->module, IR_I32, 1))
            return 0;
        payment = ref;
    }
    return payment;
}

static bool pays(const Planner *self)
{
    const LoopPlan *plan = &self->plan;
    const RangeWalk *walk = self->plans->walk;
    IrRef counter = walk->loops.tests[plan->header].counter;
    uint32_t trips = self->trips ? self->trips : LIKELY_TRIPS;
    if (counter)
        trips = MIN(trips - 1, walk->travels[counter].extent /
                                   step_size(walk->loops.inductions[counter].step)) +
                1;
    uint32_t saved = 0, cost = 0;
    for (uint32_t i = 0; i < plan->stream_count; i++) {
        saved += plan->streams[i].weight;
        cost += plan->streams[i].is_run ? RUN_COST : STREAM_COST;
    }
    if (trips * saved / 2 <= 2 * cost || self->moves_bytes)
        return false;
    if (self->heat)
        return self->heat == IR_HOT;
    if (self->is_pooled)
        return self->size <= (self->fn->module->settings.goal == IR_GOAL_SIZE
                                  ? LARGEST_POOLED_LOOP_FOR_SIZE
                                  : LARGEST_LOOP) &&
               self->size <= 2 * saved;
    if (plan->fails_only_to_trap)
        return true;
    /* The copy costs flash, so the checks must be a fair share of the loop. */
    if (self->has_calls)
        return false;
    if (self->fn->module->settings.goal == IR_GOAL_SIZE)
        return self->size <= LARGEST_LOOP_FOR_SIZE && self->size <= saved;
    /* A search seldom runs to its bound, so each of its checks counts half. */
    return self->size <= LARGEST_LOOP &&
           self->size <= OPS_PER_SAVING * (self->leaves_early ? saved / 2 : saved);
}

static void plan_loop(LoopPlans *plans, uint32_t header)
{
    const RangeWalk *walk = plans->walk;
    const IrCfg *cfg = walk->cfg;
    IrFunc *fn = walk->fn;
    uint32_t end = cfg->loop_end[header];
    LinearRules rules = {fn, walk->known, ir_label(fn, header), walk->ranges,
                         .widest = WIDEST_INDEX};
    Planner self = {plans,
                    fn,
                    cfg,
                    {header, .end = end},
                    .rules = rules,
                    .is_pooled = fn->module->layout.pool_size};
    mark_blocks(&self, header);
    for (uint32_t block = header; block <= end; block++)
        if (is_inside(&self, block))
            survey(&self, block);
    bool aligns = false;
    for (uint32_t block = header; block <= end; block++)
        for (IrRef ref = ir_label(fn, block);
             is_inside(&self, block) && ref < ir_label(fn, block + 1); ref++)
            if (ir_storage_of(fn, ir_op(fn, ref)) == IR_IN_MEMORY)
                aligns |= plans->is_covered[ref] = plan_access(&self, ref);
    /* An early trap would not have the line or the address of the access that causes it. */
    self.plan.fails_only_to_trap = !self.is_pooled && !fn->module->tracks_locations &&
                                   !fn->module->settings.trap_addresses && !self.has_effects &&
                                   !self.is_inexact && !self.leaves_early && !aligns &&
                                   ir_predecessor_count(cfg, header) == 2 &&
                                   (!self.plan.is_counted || runs_to_its_count(&self));
    self.plan.payment = self.plan.fails_only_to_trap ? 0 : find_payment(&self);
    uint32_t length = ir_terminator(fn, end) - ir_label(fn, header);
    self.plan.most_prepaid = MOST_PREPAID / MAX(length, 1);
    if (pays(&self))
        vec_push(&plans->plans, self.plan);
    else
        mark_blocks(&self, 0);
}

/* Whether the block heads an innermost loop that one edge enters, and that has something to test.
 */
static bool is_candidate(const IrFunc *fn, const IrCfg *cfg, uint32_t header)
{
    uint32_t end = cfg->loop_end[header];
    if (!ir_heads_innermost_loop(cfg, header) || !ir_has_one_entry(cfg, header))
        return false;
    bool has_check = false;
    for (IrRef ref = ir_label(fn, header); ref < ir_label(fn, end + 1); ref++) {
        const IrOp *op = ir_op(fn, ref);
        if (op->code == IR_COLD || op->code == IR_ALLOCA)
            return false;
        has_check |= op->code == IR_CHECK ||
                     (fn->module->layout.pool_size && ir_storage_of(fn, op) == IR_IN_MEMORY);
    }
    return has_check;
}

void plan_loops(LoopPlans *plans, IrFunc *fn)
{
    *plans = (LoopPlans){0};
    const IrCfg *cfg = ir_cfg(fn);
    for (uint32_t header = 1; header < cfg->block_count; header++) {
        if (!is_candidate(fn, cfg, header))
            continue;
        if (!plans->loop_of) {
            plans->loop_of = ir_per_block(fn, uint32_t);
            plans->is_covered = ir_per_op(fn, bool);
            plans->run_of = ir_per_op(fn, uint8_t);
            plans->walk = ir_ranges(fn);
        }
        plan_loop(plans, header);
    }
}
