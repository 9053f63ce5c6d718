/* Makes seeded random calls of model.wat, and does the same to a plain array.
 *
 * Each call must give the array's result and leave its bytes, or else end in LAKSA_OUT_OF_RAM. It
 * may do that only if the changed blocks and MARGIN do not fit the pool. */
#include "model.h"

enum {
    CALLS = 20000
};

/* The host puts back the initial bytes of some blocks, which the pool may then reclaim. */
static void restore_blocks(u32 one_in)
{
    for (u32 at = 0; at < size; at += BLOCK) {
        if (!is_changed[at / BLOCK])
            continue;
        /* One that the call itself put back may have left the pool already. */
        if (!below(one_in) && memcmp(model + at, initial + at, BLOCK) != 0) {
            EXPECT_OK(app_memory_write(at, initial + at, BLOCK));
            memcpy(model + at, initial + at, BLOCK);
        }
        is_changed[at / BLOCK] = memcmp(model + at, initial + at, BLOCK) != 0;
    }
}

/* Returns whether the pool had room. */
static int make_a_call(int number, u32 pool_size)
{
    size_t index = below(COUNT(operations));
    u32 p = pick_address(), q = below(3) ? pick_address() : p + below(160) - 80;
    u32 n = below(below(8) ? 140 : pool_size / 2), wanted = 0;
    int32_t result = 0;
    laksa_status expected = run_on_model(index, p, q, n, &wanted);
    laksa_status status = operations[index].on_pool((int32_t)p, (int32_t)q, (int32_t)n, &result);
    if (status == LAKSA_OUT_OF_RAM && cost_of(is_changed) + MARGIN > pool_size)
        return 0;
    EXPECT_OK(app_memory_read(0, seen, size));
    if (status != expected || (status == LAKSA_OK && (u32)result != wanted) ||
        memcmp(seen, model, size)) {
        fprintf(stderr, "call %d, %s(%lu, %lu, %lu), differs from the model: %s\n", number,
                operations[index].name, (unsigned long)p, (unsigned long)q, (unsigned long)n,
                laksa_status_text(status));
        exit(1);
    }
    return 1;
}

int main(void)
{
    int shortages = 0, reclaims = 0;
    EXPECT_OK(app_instantiate());
    EXPECT_OK(app_memory_read(0, initial, PAGE));
    EXPECT(memcmp(initial + 30000, "far enough", 10), 0);
    u32 pool_size = app_ram_report().pool_size;
    reset();
    for (int number = 0; number < CALLS; number++) {
        if (make_a_call(number, pool_size)) {
            restore_blocks(cost_of(is_changed) > pool_size / 3 * 2 ? 4 : 64);
            continue;
        }
        shortages++;
        reclaims += cost_of(was_changed) > 2 * pool_size;
        reset();
    }
    /* The calls did fill the pool, and before that wrote far more than it holds. */
    EXPECT(shortages && reclaims && shortages < CALLS / 2, 1);
    return app_release();
}
