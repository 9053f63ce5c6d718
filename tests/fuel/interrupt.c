/* How much a call does after app_interrupt. The memory's first page is protected, so the request
 * comes from a signal handler just as the call first stores there. */
#define _DEFAULT_SOURCE
#include "long_calls.h"

#include <signal.h>
#include <string.h>
#include <sys/mman.h>

enum {
    /* The manual's figures. */
    MOST_OPERATIONS = 1500000,
    MOST_ITEMS = 2 * 16384,
    /* Each step adds, stores the global and branches, at the least. */
    OPERATIONS_PER_STEP = 3
};

static void on_fault(int number)
{
    (void)number;
    app_interrupt(ONLY_SELF);
    mprotect(bytes, LAKSA_PAGE_SIZE, PROT_READ | PROT_WRITE);
}

static void arm(void)
{
    STEPS = 0;
    memset(bytes, 0, sizeof bytes / 4);
    memset(bytes + sizeof bytes / 4, 1, sizeof bytes / 4);
    mprotect(bytes, LAKSA_PAGE_SIZE, PROT_READ);
}

static long count_written(void)
{
    long written = 0;
    for (size_t i = 0; i < sizeof bytes / 4; i++)
        written += bytes[i] != 0;
    return written;
}

#define EXPECT_SOON_STOPS(call)              \
    (arm(), EXPECT(call, LAKSA_INTERRUPTED), \
     EXPECT((uint32_t)STEPS <= MOST_OPERATIONS / OPERATIONS_PER_STEP, 1))
#define EXPECT_STOPS_MIDWAY(call) \
    (arm(), EXPECT(call, LAKSA_INTERRUPTED), EXPECT(count_written() <= MOST_ITEMS, 1))

int main(void)
{
    signal(SIGSEGV, on_fault);
    instantiate();
    EXPECT_SOON_STOPS(app_spin(ONLY_SELF));
    EXPECT_SOON_STOPS(app_count(SELF 0));
    EXPECT_SOON_STOPS(app_nest(ONLY_SELF));
    EXPECT_SOON_STOPS(app_fork(SELF 40));
    EXPECT_SOON_STOPS(app_unwind(SELF 1000));
    EXPECT_SOON_STOPS(app_sweep(SELF PAGES * LAKSA_PAGE_SIZE));
    EXPECT_STOPS_MIDWAY(app_fill(SELF sizeof bytes / 4));
    EXPECT_STOPS_MIDWAY(app_copy(SELF sizeof bytes / 4));
    EXPECT_STOPS_MIDWAY(app_init(SELF 3 * MOST_ITEMS));

    /* A loop that has paid in advance may finish, so only a short one pays in advance. */
    for (int32_t trips = 1000; trips < 1 << 22; trips *= 2) {
        arm();
        app_sweep(SELF trips);
        EXPECT(STEPS <= MOST_OPERATIONS / OPERATIONS_PER_STEP, 1);
    }

    /* The tank loses only what was spent, and the request ends with its call. */
    app_set_fuel(SELF 400);
    EXPECT_SOON_STOPS(app_spin(ONLY_SELF));
    EXPECT(FUEL_LEFT >= 400 - STEPS - 1, 1);
    app_interrupt(ONLY_SELF);
    app_set_fuel(SELF 5000);
    EXPECT_OK(app_count(SELF 1000));
    return app_release(ONLY_SELF);
}
