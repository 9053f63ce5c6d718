/* Delta debugging: drops stretches of calls, each time half as long, while the same kind of
 * difference stays. */
#include "tools/diff/diff.h"
#include "tools/progress.h"

enum {
    LONGEST_SEARCH = 30 * G_USEC_PER_SEC
};

typedef struct {
    Tester *tester;
    BatchResult *best;
    Calls calls; /* those that lead to the best result's difference */
    gint64 deadline;
} Shrinker;

static void keep(Shrinker *self, BatchResult *result)
{
    g_clear_pointer(&self->best, batch_result_free);
    vec_free(&self->calls);
    self->best = result;
    self->calls = calls_leading_to(result, result->difference.record);
}

static bool try_without(Shrinker *self, uint32_t first, uint32_t count)
{
    if (g_get_monotonic_time() > self->deadline)
        return false;
    progress_show("shrinking a difference: %u calls", self->calls.count);
    const Difference *wanted = &self->best->difference;
    Batch batch = {.tries_endless =
                       self->best->records.at[wanted->record].outcome == OUTCOME_ENDLESS};
    VEC_EACH (i, &self->calls)
        if (i < first || i - first >= count)
            vec_push(&batch.calls, self->calls.at[i]);
    Diag ignored = {.file = self->tester->module->file};
    g_autoptr(BatchResult) result = batch_run(self->tester, &batch, &ignored);
    diag_clear(&ignored);
    vec_free(&batch.calls);
    if (!result || result->difference.kind != wanted->kind)
        return false;
    keep(self, g_steal_pointer(&result));
    return true;
}

BatchResult *shrink(Tester *tester, BatchResult *result)
{
    Shrinker self = {tester, .deadline = g_get_monotonic_time() + LONGEST_SEARCH};
    keep(&self, result);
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
