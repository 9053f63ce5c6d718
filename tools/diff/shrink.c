/* Drops stretches of calls, each time half as long, for as long as the difference stays. */
#include "tools/diff/shrink.h"

#include "tools/progress.h"

enum {
    LONGEST_SEARCH = 30 * G_USEC_PER_SEC
};

typedef struct {
    Rig *rig;
    Trial *best;
    Calls calls; /* of the best, up to its difference */
    gint64 deadline;
} Shrinker;

static void keep(Shrinker *self, Trial *trial)
{
    g_clear_pointer(&self->best, trial_free);
    vec_free(&self->calls);
    self->best = trial;
    self->calls = trial_calls_up_to(trial, trial->difference.record);
}

static bool try_without(Shrinker *self, uint32_t first, uint32_t count)
{
    if (g_get_monotonic_time() > self->deadline)
        return false;
    progress_say("shrinking a difference: %u calls", self->calls.count);
    const Difference *wanted = &self->best->difference;
    Batch batch = {.tries_endless =
                       self->best->records.at[wanted->record].outcome == OUTCOME_ENDLESS};
    VEC_EACH (i, &self->calls)
        if (i < first || i - first >= count)
            vec_push(&batch.calls, self->calls.at[i]);
    Diag ignored = {.file = self->rig->subject->file};
    g_autoptr(Trial) trial = trial_run(self->rig, &batch, 0, &ignored);
    diag_clear(&ignored);
    vec_free(&batch.calls);
    if (!trial || trial->difference.kind != wanted->kind)
        return false;
    keep(self, g_steal_pointer(&trial));
    return true;
}

Trial *shrink(Rig *rig, Trial *trial)
{
    Shrinker self = {rig, .deadline = g_get_monotonic_time() + LONGEST_SEARCH};
    keep(&self, trial);
    /* Most faults need only the last call. */
    if (self.calls.count > 1)
        try_without(&self, 0, self.calls.count - 1);
    for (uint32_t length = self.calls.count / 2; length;) {
        uint32_t before = self.calls.count;
        for (uint32_t first = 0; first < self.calls.count && length < self.calls.count;)
            first += try_without(&self, first, length) ? 0 : length;
        length = length == 1 && self.calls.count < before ? 1 : length / 2;
    }
    vec_free(&self.calls);
    return self.best;
}
