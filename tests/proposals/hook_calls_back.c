/* An exception survives a hook that calls the module, which throws and collects others. */
#include "../embedding/expect.h"
#include "app.h"

static uint32_t call_back(void)
{
    static int is_running;
    int32_t i;
    if (is_running)
        return 0;
    is_running = 1;
    for (i = 0; i < 100; i++)
        EXPECT(app_wait(i), LAKSA_UNCAUGHT_EXCEPTION);
    is_running = 0;
    return 0;
}

uint32_t LAKSA_WAIT(void *address, uint32_t size, uint64_t expected, int64_t timeout)
{
    (void)address, (void)size, (void)expected, (void)timeout;
    return call_back();
}

uint32_t LAKSA_NOTIFY(void *address, uint32_t count)
{
    (void)address, (void)count;
    return call_back();
}

int main(void)
{
    EXPECT_OK(app_instantiate());
    EXPECT(app_wait(-1), LAKSA_UNCAUGHT_EXCEPTION);
    EXPECT(app_number()[1].i32, -1);
    EXPECT(app_notify(-2), LAKSA_UNCAUGHT_EXCEPTION);
    EXPECT(app_number()[1].i32, -2);
    return app_release();
}
