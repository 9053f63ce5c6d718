/* The interpreter runs a batch before the C does. So when only the C cannot go on with an instance,
 * the calls that were left for it are made again in the next batch, afresh on both sides. */
#include "tools/diff/campaign.h"

#include "tools/diff/shrink.h"

enum {
    LONGEST_BATCH = 8192,
    /* Traps soon leave a stack pointer astray, yet some faults need a long history. So each
     * instance gets twice the calls of the one before. */
    FIRST_LIFETIME = 16,
    MOST_ENDLESS_TRIALS = 4
};

typedef struct {
    Rig *rig;
    Findings *findings;
    Diag *diag;
    Calls waiting;
    uint64_t unplanned, random;
    uint32_t lifetime;
    bool keeps_order;
    bool *is_reached;       /* by function index */
    bool *is_known_endless; /* by callable */
    uint32_t endless_trials;
} Campaign;

static Batch next_batch(Campaign *self)
{
    Batch batch = {.calls = self->waiting};
    self->waiting = (Calls){0};
    if (chooser_is_spent(&self->rig->chooser))
        self->unplanned = 0;
    while (self->unplanned && batch.calls.count < LONGEST_BATCH) {
        for (uint32_t i = 0; i < self->lifetime && self->unplanned; i++, self->unplanned--) {
            Call call = {CALL_UNCHOSEN, !i, .seed = random_next(&self->random)};
            vec_push(&batch.calls, call);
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

static bool keep_if_differing(const Campaign *self, Trial **trial)
{
    if (*trial && (*trial)->difference.kind)
        self->findings->differing = shrink(self->rig, g_steal_pointer(trial));
    return self->findings->differing;
}

/* A C compiler may drop a loop that has no effect. Each try costs a process, so they are few. */
static void try_endless(Campaign *self, const Trial *trial, uint32_t record)
{
    uint32_t callable = trial->records.at[record].call.callable;
    bool *is_known = &self->is_known_endless[callable == CALL_INSTANTIATE ? 0 : callable];
    if (*is_known || self->endless_trials == MOST_ENDLESS_TRIALS || self->findings->differing)
        return;
    *is_known = true;
    self->endless_trials++;
    Batch batch = {trial_calls_up_to(trial, record), true};
    g_autoptr(Trial) tried = trial_run(self->rig, &batch, 0, self->diag);
    keep_if_differing(self, &tried);
    vec_free(&batch.calls);
}

/* A trap while instantiating is the one call that such a module has. */
static void give_up_on_instance(Campaign *self, const Batch *batch, const Trial *trial)
{
    Outcome outcome = trial->records.at[0].outcome;
    uint64_t left = batch->calls.count + self->unplanned;
    count(self, outcome, outcome == OUTCOME_TRAPPED || !left ? 1 : left);
    self->unplanned = 0;
    if (outcome == OUTCOME_ENDLESS)
        try_endless(self, trial, 0);
}

static void take_calls(Campaign *self, const Batch *batch, const Trial *trial)
{
    uint32_t end = trial->difference.kind ? trial->difference.record : trial->records.count;
    uint32_t calls = 0, got_through = 0, put_off = 0;
    for (uint32_t i = 1; i < end; i++) {
        const Record *record = &trial->records.at[i];
        if (record->call.callable == CALL_INSTANTIATE) {
            got_through = put_off = 0;
            continue;
        }
        calls++;
        if (record->is_pending) {
            /* In pieces, so that no call is put off many times. */
            Call call = record->call;
            call.starts_afresh =
                self->keeps_order ? !put_off : put_off % (2 * got_through + 1) == 0;
            put_off++;
            vec_push(&self->waiting, call);
            continue;
        }
        got_through++;
        count(self, record->outcome, 1);
        note_reached(self, record);
        if (record->outcome == OUTCOME_ENDLESS && !put_off && !trial->difference.kind)
            try_endless(self, trial, i);
    }
    for (uint32_t i = calls; i < batch->calls.count; i++) {
        if (batch->calls.at[i].callable == CALL_UNCHOSEN)
            self->unplanned++;
        else
            vec_push(&self->waiting, batch->calls.at[i]);
    }
}

static bool run_batch(Campaign *self, const Batch *batch)
{
    Findings *findings = self->findings;
    g_autoptr(Trial) trial = trial_run(self->rig, batch, findings->calls, self->diag);
    if (!trial)
        return false;
    const Record *instantiation = &trial->records.at[0];
    findings->instantiation = instantiation->outcome;
    findings->instantiation_status = instantiation->status;
    note_reached(self, instantiation);
    if (instantiation->outcome == OUTCOME_RETURNED)
        take_calls(self, batch, trial);
    else if (!trial->difference.kind)
        give_up_on_instance(self, batch, trial);
    return !keep_if_differing(self, &trial) && !self->diag->message;
}

bool campaign_run(Rig *rig, const Calls *given, uint64_t chosen, Findings *findings, Diag *diag)
{
    const Subject *subject = rig->subject;
    Campaign self = {rig,
                     findings,
                     diag,
                     .unplanned = subject->callables.count ? chosen : 0,
                     .random = rig->instantiation.seed,
                     .lifetime = FIRST_LIFETIME,
                     .keeps_order = given->count,
                     .is_reached = g_new0(bool, subject->spaces[IR_FUNCTION].count),
                     .is_known_endless = g_new0(bool, subject->callables.count + 1)};
    VEC_EACH (i, given)
        vec_push(&self.waiting, given->at[i]);

    gint64 start = g_get_monotonic_time();
    for (bool goes_on = true; goes_on;) {
        Batch batch = next_batch(&self);
        goes_on = run_batch(&self, &batch) &&
                  (self.waiting.count || (self.unplanned && !chooser_is_spent(&rig->chooser)));
        vec_free(&batch.calls);
    }
    /* Likewise a start function, where there is nothing else to call. */
    if (!findings->calls && !findings->differing && subject->starts.count)
        count(&self, OUTCOME_RETURNED, 1);
    findings->seconds = (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;

    vec_free(&self.waiting);
    g_free(self.is_reached);
    g_free(self.is_known_endless);
    return !diag->message;
}
