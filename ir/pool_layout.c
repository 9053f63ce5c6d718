#include "ir/layout.h"

#include <glib.h>

enum {
    /* Of `paging` and `holds` where pointers have 64 bits, with what aligns each array to 32. */
    PAGING_SIZE = 64 + 128 + 3 * 28,
    BUCKET_SIZE = 4,

    LEAST_POOL = 256,
    LEAST_WINDOWS = IR_FIRST_WINDOW + 3,
    LEAST_BUCKETS = 4,
    LEAST_TOTAL =
        PAGING_SIZE + LEAST_POOL + LEAST_WINDOWS * IR_WINDOW_SIZE + LEAST_BUCKETS * BUCKET_SIZE,

    /* Of the rest of the budget, buckets and then windows take a share, up to a limit. The pool
     * thus never shrinks as the budget grows. */
    BUCKET_SHARE = 64,
    MOST_BUCKETS = 256,
    WINDOW_SHARE = 3,
    MOST_WINDOWS = 36
};

IrLayout ir_pool_layout(uint32_t state, uint32_t budget)
{
    uint32_t rest = budget - state - LEAST_TOTAL;
    uint32_t for_buckets = MIN(rest / BUCKET_SHARE, (MOST_BUCKETS - LEAST_BUCKETS) * BUCKET_SIZE);
    rest -= for_buckets;
    uint32_t for_windows =
        MIN(rest / WINDOW_SHARE, (MOST_WINDOWS - LEAST_WINDOWS) * IR_WINDOW_SIZE);
    uint32_t pool = (LEAST_POOL + rest - for_windows) / IR_ENTRY_SIZE * IR_ENTRY_SIZE;
    return (IrLayout){budget, state, pool, LEAST_WINDOWS + for_windows / IR_WINDOW_SIZE,
                      LEAST_BUCKETS + for_buckets / BUCKET_SIZE};
}

uint64_t ir_budget_for_pool(uint64_t state, uint64_t pool)
{
    uint64_t rest =
        MAX(pool + IR_ENTRY_SIZE - 1, LEAST_POOL) / IR_ENTRY_SIZE * IR_ENTRY_SIZE - LEAST_POOL;
    rest += MIN(rest / (WINDOW_SHARE - 1), (MOST_WINDOWS - LEAST_WINDOWS) * IR_WINDOW_SIZE);
    rest += MIN(rest / (BUCKET_SHARE - 1), (MOST_BUCKETS - LEAST_BUCKETS) * BUCKET_SIZE);
    return state + LEAST_TOTAL + rest;
}
