/* Delta debugging: drops ever shorter runs of calls while the same kind of difference stays. */
#include "tools/diff/diff.h"
#include "tools/progress.h"

enum {
    LONGEST_SEARCH = 30 * G_USEC_PER_SEC
};

/* Replaces `*best` if the difference stays without those calls. */
static bool try_without(Tester *tester, BatchResult **best, uint32_t first, uint32_t count)
{
    const Calls *calls = &(*best)->culprits;
    Difference wanted = (*best)->difference;
    progress_show("shrinking a difference: %u calls", calls->count);
    Batch batch = {.tries_endless = (*best)->records.at[wanted.record].outcome == OUTCOME_ENDLESS};
    VEC_EACH (i, calls)
        if (i < first || i - first >= count)
            vec_push(&batch.calls, calls->at[i]);
    g_autoptr(BatchResult) result = batch_run(tester, &batch);
    diag_clear(tester->diag); /* a try that fails must not hide the difference */
    vec_free(&batch.calls);
    if (!result || result->difference.kind != wanted.kind)
        return false;
    batch_result_free(*best);
    *best = g_steal_pointer(&result);
    return true;
}

BatchResult *shrink(Tester *tester, BatchResult *best)
{
    gint64 deadline = g_get_monotonic_time() + LONGEST_SEARCH;
    /* Most faults need only the last call. */
    if (best->culprits.count > 1)
        try_without(tester, &best, 0, best->culprits.count - 1);
    for (uint32_t length = best->culprits.count / 2; length;) {
        uint32_t before = best->culprits.count;
        for (uint32_t first = 0;
             MAX(first, length) < best->culprits.count && g_get_monotonic_time() < deadline;)
            first += try_without(tester, &best, first, length) ? 0 : length;
        length = length == 1 && best->culprits.count < before ? 1 : length / 2;
    }
    return best;
}
