/* A host of layer.mlir. */
#include "../../embedding/expect.h"
#include "app.h"

static laksa_status reentry;

int8_t app_env_observe(const int8_t y[2][2], int8_t by)
{
    int64_t sum = 0;
    reentry = app_sum_of_squares(1, &sum);
    return (int8_t)(y[1][1] + by);
}

static void results_keep_their_order_and_inputs_their_values(void)
{
    static const int8_t x[2][2] = {{1, 2}, {3, 50}};
    int8_t y[2][2], seen = 0;
    int is_less = 0;
    EXPECT_OK(app_scale(x, 3, &seen, y, &is_less));
    EXPECT(y[0][1], 6);
    EXPECT(y[1][1], -106);
    EXPECT(seen, -103);
    EXPECT(is_less, 1);
    EXPECT(reentry, LAKSA_BUSY);
}

static void instantiating_resets_a_global(void)
{
    EXPECT(*app_calls(), 41);
    EXPECT_OK(app_instantiate());
    EXPECT(*app_calls(), 40);
}

static void what_is_undefined_traps(void)
{
    int32_t buffer[4] = {0};
    int64_t sum = 0;
    EXPECT_OK(app_poke(buffer, 3, -7));
    EXPECT(buffer[3], -14);
    EXPECT(app_poke(buffer, 4, 1), LAKSA_MEMORY_OUT_OF_BOUNDS);
    EXPECT(app_poke(buffer, -1, 1), LAKSA_MEMORY_OUT_OF_BOUNDS);
    EXPECT(app_poke(buffer, INT64_C(1) << 32, 1), LAKSA_MEMORY_OUT_OF_BOUNDS);
    EXPECT(buffer[0], 0);
    EXPECT(app_poke(buffer, 0, 0), LAKSA_DIVIDE_BY_ZERO);
    EXPECT_OK(app_sum_of_squares(1000, &sum));
    EXPECT(sum, 332833500);
    EXPECT_OK(app_sum_of_squares(-5, &sum));
    EXPECT(sum, 0);
    EXPECT(app_sum_of_squares(1001, &sum), LAKSA_MEMORY_OUT_OF_BOUNDS);
}

int main(void)
{
    int32_t buffer[4];
    EXPECT(app_poke(buffer, 0, 1), LAKSA_NO_INSTANCE);
    EXPECT_OK(app_instantiate());
    results_keep_their_order_and_inputs_their_values();
    instantiating_resets_a_global();
    what_is_undefined_traps();
    return 0;
}
