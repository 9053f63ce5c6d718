/* Delta debugging: drops ever shorter runs of calls while the same kind of difference stays. */
#include "tools/diff/diff.h"
#include "tools/progress.h"

enum {
    LONGEST_SEARCH = 30 * G_USEC_PER_SEC
};

/* Replaces `*best` if the difference stays without those calls. */
static bool try_without(Tester *tester, BatchResult **best, uint32_t first, uint32_t count)
{
    progress_show("shrinking a difference: %u calls", culprit(*best)->history);
    g_autoptr(BatchResult) result = batch_replay(tester, culprit(*best), first, count);
    diag_clear(tester->diag); /* a try that fails must not hide the difference */
    if (!result || result->difference.kind != (*best)->difference.kind)
        return false;
    batch_result_free(*best);
    *best = g_steal_pointer(&result);
    return true;
}

BatchResult *shrink(Tester *tester, BatchResult *best)
{
    gint64 deadline = g_get_monotonic_time() + LONGEST_SEARCH;
    /* Most faults need only the last call. */
    if (culprit(best)->history > 1)
        try_without(tester, &best, 0, culprit(best)->history - 1);
    for (uint32_t length = culprit(best)->history / 2; length;) {
        uint32_t before = culprit(best)->history;
        for (uint32_t first = 0;
             MAX(first, length) < culprit(best)->history && g_get_monotonic_time() < deadline;)
            first += try_without(tester, &best, first, length) ? 0 : length;
        length = length == 1 && culprit(best)->history < before ? 1 : length / 2;
    }
    return best;
}
