/* What the manual says of app_on_fuel. */
#include "long_calls.h"

enum {
    TANK = 10000000,
    PAGE_PRICE = 256
};

static uint64_t portion;
static long calls, most_calls;
static int32_t steps_before, longest_gap;
static void (*meddle)(void);

static uint64_t refill(SELF_PARAMETER)
{
    EXPECT(FUEL_LEFT, 0);
    if (STEPS - steps_before > longest_gap)
        longest_gap = STEPS - steps_before;
    steps_before = STEPS;
    if (meddle)
        meddle();
    return calls++ < most_calls ? portion : 0;
}

static void serve(uint64_t units, long most, void (*meddler)(void))
{
    portion = units;
    most_calls = most;
    meddle = meddler;
    calls = STEPS = steps_before = longest_gap = 0;
    app_set_fuel(SELF 0);
    app_on_fuel(SELF refill);
}

/* However the fuel arrives, the call does the same work for the same price. */
#define CHECK_PRICE(call)                                  \
    do {                                                   \
        serve(0, 0, NULL);                                 \
        app_set_fuel(SELF TANK);                           \
        EXPECT_OK(call);                                   \
        EXPECT(calls, 0);                                  \
        long long price = TANK - FUEL_LEFT, steps = STEPS; \
        EXPECT(price > 1000, 1);                           \
        for (int units = 1; units < 2000; units *= 10) {   \
            serve((uint64_t)units, TANK, NULL);            \
            EXPECT_OK(call);                               \
            EXPECT(STEPS, steps);                          \
            EXPECT(calls, (price + units - 1) / units);    \
            EXPECT(FUEL_LEFT, calls *units - price);       \
        }                                                  \
    } while (0)

static void enter(void)
{
    EXPECT(app_count(SELF 1), LAKSA_BUSY);
    EXPECT(app_instantiate(ONLY_SELF), LAKSA_BUSY);
}

static void set_fuel(void)
{
    app_set_fuel(SELF 5000);
}

static void interrupt(void)
{
    app_interrupt(ONLY_SELF);
}

static void trap(void)
{
    app_trap(SELF LAKSA_HOST_TRAP);
}

static void remove_refill(void)
{
    app_on_fuel(SELF NULL);
}

static void check_calls_from_inside(void)
{
    serve(10, TANK, enter);
    EXPECT_OK(app_count(SELF 100));

    serve(10, TANK, set_fuel);
    EXPECT_OK(app_count(SELF 100));
    EXPECT(FUEL_LEFT, 5000 + 10 - 100);
    serve(UINT64_MAX, TANK, set_fuel);
    EXPECT_OK(app_count(SELF 100));
    EXPECT(app_fuel_left(ONLY_SELF) == UINT64_MAX - 100, 1);
    serve(0, 0, set_fuel);
    EXPECT(app_count(SELF 100), LAKSA_OUT_OF_FUEL);
    EXPECT(FUEL_LEFT, 5000);

    for (int units = 0; units <= 10; units += 10) {
        serve((uint64_t)units, TANK, interrupt);
        EXPECT(app_count(SELF 5), LAKSA_INTERRUPTED);
        EXPECT(FUEL_LEFT, units);
    }
    serve(10, TANK, trap);
    EXPECT(app_spin(ONLY_SELF), LAKSA_HOST_TRAP);
    serve(10, TANK, remove_refill);
    EXPECT(app_spin(ONLY_SELF), LAKSA_OUT_OF_FUEL);
    EXPECT(STEPS, 10);
}

int main(void)
{
    int32_t pages;
    instantiate();
    CHECK_PRICE(app_count(SELF 5000));
    CHECK_PRICE(app_sweep(SELF 5000));
    CHECK_PRICE(app_fork(SELF 10));
    CHECK_PRICE(app_fill(SELF 1 << 20));
    CHECK_PRICE(app_copy(SELF 1 << 20));

    /* A short loop over the memory pays before its first trip, and the same as trip by trip. */
    serve(1, TANK, NULL);
    EXPECT_OK(app_sweep(SELF 100));
    EXPECT(calls, 100);
    EXPECT(longest_gap, PREPAYS ? 0 : 1);

    /* Refills are spread over a long loop, also one whose trips are known on entry. */
    serve(1000, TANK, NULL);
    EXPECT_OK(app_count(SELF 1000000));
    EXPECT(longest_gap, 1000);
    serve(1000, TANK, NULL);
    EXPECT_OK(app_sweep(SELF 1000000));
    EXPECT(longest_gap, 1000);

    serve(100, 7, NULL);
    EXPECT_OK(app_instantiate(ONLY_SELF));
    EXPECT(app_spin(ONLY_SELF), LAKSA_OUT_OF_FUEL);
    EXPECT(STEPS, 700);

    serve(10, 3, NULL);
    EXPECT(app_grow(SELF 2, &pages), LAKSA_OUT_OF_FUEL);
    serve(10, TANK, NULL);
    EXPECT_OK(app_grow(SELF 2, &pages));
    EXPECT(pages, PAGES);
    EXPECT(calls, 2 * PAGE_PRICE / 10 + 1);

    serve(UINT64_MAX, TANK, NULL);
    app_set_fuel(SELF 5 * PAGE_PRICE);
    EXPECT_OK(app_grow(SELF 6, &pages));
    EXPECT(app_fuel_left(ONLY_SELF) >= UINT64_MAX - 6 * PAGE_PRICE, 1);
    EXPECT(calls, 1);

    check_calls_from_inside();
    return app_release(ONLY_SELF);
}
