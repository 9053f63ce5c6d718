/* Prints how far each endless export came. It runs on the host and on boards. */
#include "../embedding/expect.h"
#include "app.h"

enum {
    FOR_LOOPS = 1000,
    /* Little enough that a small board's stack lasts. */
    FOR_CALLS = 5
};

static int32_t hangs_at_start;

int32_t app_env_hangs_at_start(void)
{
    return hangs_at_start;
}

void app_env_call_back(void)
{
    app_trap(app_through_host());
}

static void run_dry(laksa_status (*call)(void), uint64_t fuel)
{
    app_set_fuel(FOR_LOOPS);
    EXPECT_OK(app_instantiate());
    app_set_fuel(fuel);
    EXPECT(call(), LAKSA_OUT_OF_FUEL);
    EXPECT((long long)app_fuel_left(), 0);
    EXPECT(*app_steps() > 0, 1);
    printf("%d\n", (int)*app_steps());
}

int main(void)
{
    const uint64_t plenty = (uint64_t)UINT32_MAX + FOR_LOOPS / 2;
    EXPECT_OK(app_instantiate());
    EXPECT_OK(app_count(FOR_LOOPS));

    run_dry(app_spin, FOR_LOOPS);
    run_dry(app_nested, FOR_LOOPS);
    run_dry(app_direct, FOR_CALLS);
    run_dry(app_indirect, FOR_CALLS);
    run_dry(app_through_host, FOR_CALLS);

    /* The instance goes on once it has fuel, and the count borrows across 32 bits. */
    app_set_fuel(plenty);
    EXPECT_OK(app_count(FOR_LOOPS));
    EXPECT(plenty - app_fuel_left() >= FOR_LOOPS && plenty - app_fuel_left() <= FOR_LOOPS + 2, 1);

    hangs_at_start = 1;
    app_set_fuel(FOR_LOOPS);
    EXPECT(app_instantiate(), LAKSA_OUT_OF_FUEL);
    return app_release();
}
