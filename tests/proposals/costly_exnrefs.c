/* The heap of exceptions does no work that fuel does not bound. The argument picks a check. */
#include <string.h>

#include "../embedding/expect.h"
#include "counted_heap.h"

static long comparisons;
#define memcmp(...) (comparisons++, memcmp(__VA_ARGS__))
#include "app.c"

enum {
    TANK = 1000000,
    ELEMENTS = 256 * 100,
    EXPOSED_VALUES = 8 * 512
};

void app_env_visit(void)
{
}

static long spent(void)
{
    long units = (long)(TANK - app_fuel_left());
    app_set_fuel(TANK);
    return units;
}

static void check_collisions(void)
{
    EXPECT_OK(app_grow(1024));
    EXPECT_OK(app_collide(1000));
    /* Fewer would mean that the hashes no longer collide. */
    EXPECT(comparisons > 10 * 1000, 1);
    EXPECT(comparisons < 20 * 1000, 1);
}

/* Each collection marks the values of the exported tags, so it must not come often. */
static void check_marks(void)
{
    EXPECT_OK(app_churn(1));
    EXPECT(laksa_collector.capacity > EXPOSED_VALUES / 16, 1);
}

static void check_pins(void)
{
    EXPECT_OK(app_visit(100));
    EXPECT(spent() >= 100 * EXPOSED_VALUES / 1024, 1);
}

/* A root that lies beyond 2048 unused slots of its frame clears them all. */
static void check_slots(void)
{
    EXPECT(app_skip_slots(1), LAKSA_UNCAUGHT_EXCEPTION);
    EXPECT(laksa_collector.stack_capacity > 2048, 1);
    EXPECT(spent() >= 2048 / 256, 1);
}

/* Without room for more exceptions, the table is scanned again and again. */
static void check_collections(void)
{
    EXPECT_OK(app_churn(2000));
    long usual = spent();
    EXPECT_OK(app_grow(ELEMENTS));
    spent();
    heap_limit = heap_used + 4096;
    EXPECT_OK(app_churn(2000));
    EXPECT(spent() > usual + 5 * ELEMENTS / 256, 1);
}

/* Without room for the log of writes, the table is scanned for every call of the import. */
static void check_scans(void)
{
    EXPECT_OK(app_grow(ELEMENTS));
    spent();
    heap_limit = heap_used;
    EXPECT_OK(app_write_and_visit(10));
    EXPECT(spent() >= 10 * ELEMENTS / 256, 1);
}

int main(int argc, char **argv)
{
    void (*const checks[])(void) = {check_collisions, check_marks,       check_pins,
                                    check_slots,      check_collections, check_scans};
    EXPECT(argc, 2);
    EXPECT_OK(app_instantiate());
    app_set_fuel(TANK);
    checks[atoi(argv[1])]();
    return app_release();
}
