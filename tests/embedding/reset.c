/* A reset leaves nothing of the earlier instance, and runs `_initialize` once. */
#include "app.h"
#include "expect.h"

int main(void)
{
    int32_t result;
    EXPECT(app__initialize(), LAKSA_NO_INSTANCE);
    EXPECT_OK(app_instantiate());
    EXPECT_OK(app__initialize());
    EXPECT(*app_constructions(), 1);
    EXPECT(app_fail(), LAKSA_UNCAUGHT_EXCEPTION);
    EXPECT(app_thrown()[1].i32, 42);
    EXPECT(app_flood(), LAKSA_OUT_OF_RAM);
    EXPECT(app_ram_report().fault_address && app_trapped_in(), 1);

    EXPECT_OK(app_instantiate());
    EXPECT(*app_constructions(), 1);
    EXPECT(app_thrown() == NULL, 1);
    EXPECT(app_failure()[0].i32, 1);
    EXPECT(app_failure()[1].i32, 0);
    EXPECT(app_trapped_in() == NULL, 1);
    EXPECT(app_ram_report().fault_address, 0);

    /* An export keeps its name, and ours gives way. */
    app_set_stack_limit_2(NULL);
    EXPECT_OK(app_set_stack_limit(&result));
    EXPECT(result, 7);
    return app_release();
}
