#include "ir/layout.h"

#include <glib.h>

enum {
    /* Of `paging` and `holds` where pointers have 64 bits, with what aligns each array to 32. */
    PAGING_SIZE = 128 + 128 + 3 * 28,
    HINT_SIZE = 2,

    LEAST_POOL = 256,
    LEAST_WINDOWS = IR_FIRST_WINDOW + 3,
    LEAST_HINTS = 16,
    LEAST_TOTAL =
        PAGING_SIZE + LEAST_POOL + LEAST_WINDOWS * IR_WINDOW_SIZE + LEAST_HINTS * HINT_SIZE,

    /* Of the rest of the budget, hints and then windows take a share, up to a limit. The pool
     * thus never shrinks as the budget grows. */
    HINT_SHARE = 48,
    MOST_HINTS = 1024,
    WINDOW_SHARE = 3,
    MOST_WINDOWS = 32
};

IrLayout ir_pool_layout(uint32_t state, uint32_t budget)
{
    uint32_t rest = budget - state - LEAST_TOTAL;
    uint32_t for_hints = MIN(rest / HINT_SHARE, (MOST_HINTS - LEAST_HINTS) * HINT_SIZE);
    rest -= for_hints;
    uint32_t for_windows =
        MIN(rest / WINDOW_SHARE, (MOST_WINDOWS - LEAST_WINDOWS) * IR_WINDOW_SIZE);
    uint32_t pool = (LEAST_POOL + rest - for_windows) / IR_ENTRY_SIZE * IR_ENTRY_SIZE;
    return (IrLayout){budget, state, pool, LEAST_WINDOWS + for_windows / IR_WINDOW_SIZE,
                      1u << (g_bit_storage(LEAST_HINTS + for_hints / HINT_SIZE) - 1)};
}

uint64_t ir_budget_for_pool(uint64_t state, uint64_t pool)
{
    uint64_t rest =
        MAX(pool + IR_ENTRY_SIZE - 1, LEAST_POOL) / IR_ENTRY_SIZE * IR_ENTRY_SIZE - LEAST_POOL;
    rest += MIN(rest / (WINDOW_SHARE - 1), (MOST_WINDOWS - LEAST_WINDOWS) * IR_WINDOW_SIZE);
    rest += MIN(rest / (HINT_SHARE - 1), (MOST_HINTS - LEAST_HINTS) * HINT_SIZE);
    return state + LEAST_TOTAL + rest;
}
