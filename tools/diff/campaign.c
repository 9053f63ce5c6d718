/* Makes a whole run's calls, in batches, until they are done or one differs.
 *
 * The interpreter runs a batch before the C does. So when only the C cannot go on with an instance,
 * the instance's other calls are made again in the next batch, on a new instance on both sides. */
#include "tools/diff/diff.h"

enum {
    LONGEST_BATCH = 8192,
    /* Traps soon corrupt a stack pointer, yet some faults need a long history. So each
     * instance gets twice the calls of the one before. */
    FIRST_LIFETIME = 16,
    MOST_ENDLESS_TRIES = 4
};

typedef struct {
    Tester *tester;
    Findings *findings;
    Calls waiting;      /* for the next batch */
    uint64_t unplanned; /* how many more calls are to be generated */
    uint64_t random;
    uint32_t lifetime;      /* the calls that the next instance gets */
    bool keeps_order;       /* the user gave the calls */
    bool *is_reached;       /* by function index */
    bool *is_known_endless; /* by callable */
    uint32_t endless_tries;
} Campaign;

static Calls next_batch(Campaign *self)
{
    Calls batch = self->waiting;
    self->waiting = (Calls){0};
    if (generator_is_spent(&self->tester->generator))
        self->unplanned = 0;
    while (self->unplanned && batch.count < LONGEST_BATCH) {
        for (uint32_t i = 0; i < self->lifetime && self->unplanned; i++, self->unplanned--) {
            Call call = {CALL_TO_GENERATE, !i, .seed = random_next(&self->random)};
            vec_push(&batch, call);
        }
        self->lifetime = self->lifetime < LONGEST_BATCH ? 2 * self->lifetime : FIRST_LIFETIME;
    }
    return batch;
}

static void count(const Campaign *self, Outcome outcome, uint64_t calls)
{
    self->findings->calls += calls;
    self->findings->outcomes[outcome] += calls;
}

static void note_reached(const Campaign *self, const Record *record)
{
    for (uint32_t i = 0; outcome_is_compared(record->outcome) && i < record->reached.count; i++) {
        self->findings->functions_reached += !self->is_reached[record->reached.at[i]];
        self->is_reached[record->reached.at[i]] = true;
    }
}

static bool keep_if_differing(const Campaign *self, BatchResult **result)
{
    if (*result && (*result)->difference.kind)
        self->findings->differing = shrink(self->tester, g_steal_pointer(result));
    return self->findings->differing;
}

/* A C compiler may drop a loop that has no effect. Each try costs a process, so they are few. */
static void try_endless(Campaign *self, const Record *record)
{
    uint32_t callable = record->call.callable;
    bool *is_known = &self->is_known_endless[callable == CALL_INSTANTIATE ? 0 : callable];
    if (*is_known || self->endless_tries == MOST_ENDLESS_TRIES || self->findings->differing)
        return;
    *is_known = true;
    self->endless_tries++;
    g_autoptr(BatchResult) tried = batch_replay(self->tester, record, 0, 0);
    keep_if_differing(self, &tried);
}

/* If instantiation traps, that counts as the one call. If it is inconclusive, so is every call. */
static void give_up_on_instance(Campaign *self, const Calls *batch, const BatchResult *result)
{
    Outcome outcome = result->records.at[0].outcome;
    uint64_t left = batch->count + self->unplanned;
    count(self, outcome, outcome == OUTCOME_TRAPPED || !left ? 1 : left);
    self->unplanned = 0;
    if (outcome == OUTCOME_ENDLESS)
        try_endless(self, result->records.at);
}

static void count_calls(Campaign *self, const Calls *batch, const BatchResult *result)
{
    uint32_t end = result->difference.kind ? result->difference.record : result->records.count;
    uint32_t calls = 0, got_through = 0, put_off = 0;
    for (uint32_t i = 1; i < end; i++) {
        const Record *record = &result->records.at[i];
        if (record->call.callable == CALL_INSTANTIATE) {
            got_through = put_off = 0;
            continue;
        }
        calls++;
        if (record->is_pending) {
            /* Split them among several instances, so that no call is put off many times. */
            Call call = record->call;
            call.needs_new_instance =
                self->keeps_order ? !put_off : put_off % (2 * got_through + 1) == 0;
            call.arguments.at = arena_array(&self->tester->arena, uint64_t, call.arguments.count);
            memcpy(call.arguments.at, record->call.arguments.at,
                   call.arguments.count * sizeof(uint64_t));
            put_off++;
            vec_push(&self->waiting, call);
            continue;
        }
        got_through++;
        count(self, record->outcome, 1);
        note_reached(self, record);
        if (record->outcome == OUTCOME_ENDLESS && !put_off && !result->difference.kind)
            try_endless(self, record);
    }
    for (uint32_t i = calls; i < batch->count; i++) {
        if (batch->at[i].callable == CALL_TO_GENERATE)
            self->unplanned++;
        else
            vec_push(&self->waiting, batch->at[i]);
    }
}

static bool run_batch(Campaign *self, const Calls *batch)
{
    Findings *findings = self->findings;
    g_autoptr(BatchResult) result = batch_run(self->tester, batch, false);
    if (!result)
        return false;
    const Record *instantiation = &result->records.at[0];
    findings->instantiation = instantiation->outcome;
    findings->instantiation_status = instantiation->status;
    note_reached(self, instantiation);
    if (instantiation->outcome == OUTCOME_RETURNED)
        count_calls(self, batch, result);
    else if (!result->difference.kind)
        give_up_on_instance(self, batch, result);
    return !keep_if_differing(self, &result) && !self->tester->diag->message;
}

bool campaign_run(Tester *tester, Calls given, uint64_t generated)
{
    Findings *findings = &tester->findings;
    const TestModule *module = &tester->module;
    Campaign self = {
        tester,
        findings,
        .waiting = given,
        .unplanned = module->callables.count ? generated : 0,
        .random = tester->instantiation.seed,
        .lifetime = FIRST_LIFETIME,
        .keeps_order = given.count,
        .is_reached = arena_array(&tester->arena, bool, module->spaces[IR_FUNCTION].count),
        .is_known_endless = arena_array(&tester->arena, bool, module->callables.count + 1)};

    gint64 start = g_get_monotonic_time();
    for (bool continues = true; continues;) {
        Calls batch = next_batch(&self);
        continues =
            run_batch(&self, &batch) &&
            (self.waiting.count || (self.unplanned && !generator_is_spent(&tester->generator)));
        vec_free(&batch);
    }
    /* A start function counts as a call where there is nothing else to call. */
    if (!findings->calls && !findings->differing && module->starts.count)
        count(&self, OUTCOME_RETURNED, 1);
    findings->seconds = (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;

    vec_free(&self.waiting);
    return !tester->diag->message;
}
