/* What the manual says that bulk ops, traps and callbacks cost. */
#include "../embedding/expect.h"
#include "app.h"

enum {
    TANK = 10000,
    CHUNK = 256,
    TRAP_PRICE = 256,
    CHUNKS = 4,
    PAGE_PRICE = 65536 / CHUNK,
    /* Each of these exports also pays on entry. */
    ENTRY = 1
};

#define EXPECT_PRICE(call, status, price) \
    (app_set_fuel(TANK), EXPECT(call, status), EXPECT(TANK - (long long)app_fuel_left(), price))

static long callbacks;

void app_env_invoke(int32_t depth)
{
    laksa_value argument;
    laksa_status status;
    argument.i32 = depth;
    callbacks++;
    status = laksa_call((laksa_funcref)app_callbacks()->elements[0], "i:", &argument);
    if (status != LAKSA_OK)
        app_trap(status);
}

static void check_range(laksa_status (*call)(int32_t), laksa_status out_of_bounds)
{
    EXPECT_PRICE(call(CHUNK - 1), LAKSA_OK, ENTRY);
    EXPECT_PRICE(call(CHUNKS * CHUNK), LAKSA_OK, ENTRY + CHUNKS);
    EXPECT_PRICE(call(-1), out_of_bounds, ENTRY + TRAP_PRICE);
    app_set_fuel(ENTRY + CHUNKS - 1);
    EXPECT(call(CHUNKS * CHUNK), LAKSA_OUT_OF_FUEL);
}

static void check_growth(laksa_status (*grow)(int32_t, int32_t *), int32_t added, int price)
{
    int32_t before, after;
    EXPECT_PRICE(grow(0, &before), LAKSA_OK, ENTRY);
    EXPECT_PRICE(grow(60000, &after), LAKSA_OK, ENTRY);
    EXPECT(after, -1);
    app_set_fuel(ENTRY + price - 1);
    EXPECT(grow(added, &after), LAKSA_OUT_OF_FUEL);
    EXPECT_PRICE(grow(added, &after), LAKSA_OK, ENTRY + price);
    EXPECT(after, before);
}

int main(void)
{
    EXPECT_OK(app_instantiate());

    app_set_fuel(100);
    EXPECT(app_fork(20), LAKSA_OUT_OF_FUEL);
    EXPECT(callbacks, 100);

    /* The price of the trap may stand in for that of the trips before it. */
    app_set_fuel(TANK);
    EXPECT(app_loop_and_trap(-1), LAKSA_UNREACHABLE);
    EXPECT(TANK - app_fuel_left() >= TRAP_PRICE && TANK - app_fuel_left() <= TRAP_PRICE + 32, 1);

    check_range(app_fill, LAKSA_MEMORY_OUT_OF_BOUNDS);
    check_range(app_copy, LAKSA_MEMORY_OUT_OF_BOUNDS);
    check_range(app_init, LAKSA_MEMORY_OUT_OF_BOUNDS);
    check_range(app_fill_table, LAKSA_TABLE_OUT_OF_BOUNDS);
    check_range(app_copy_table, LAKSA_TABLE_OUT_OF_BOUNDS);
    check_range(app_init_table, LAKSA_TABLE_OUT_OF_BOUNDS);
    check_growth(app_grow, 2, 2 * PAGE_PRICE);
#if !IN_POOL /* --ram leaves a table little room */
    check_growth(app_grow_table, CHUNKS * CHUNK, CHUNKS);
#endif
    return app_release();
}
