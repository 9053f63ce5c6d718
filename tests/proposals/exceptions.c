/* A host throws, sees what escapes, and may supply wait and notify. */
#include "../embedding/expect.h"
#include "app.h"

static laksa_tag failure[2];

laksa_tag *app_env_failure(void)
{
    return failure;
}

int32_t app_env_risky(int32_t number)
{
    failure[1].i32 = number;
    if (number < 0)
        app_throw(failure);
    return number;
}

#ifdef LAKSA_WAIT
uint32_t LAKSA_WAIT(void *address, uint32_t size, uint64_t expected, int64_t timeout)
{
    return address && size == 4 && !expected && timeout < 0 ? 0 : 1;
}

uint32_t LAKSA_NOTIFY(void *address, uint32_t count)
{
    return address ? count : 0;
}
#endif

static void check_waiting(void)
{
    int32_t result;
#ifdef LAKSA_WAIT
    EXPECT_OK(app_wait(&result));
    EXPECT(result, 0);
    EXPECT_OK(app_notify(&result));
    EXPECT(result, 3);
#else
    EXPECT(app_wait(&result), LAKSA_WAITS_FOREVER);
    EXPECT_OK(app_notify(&result));
    EXPECT(result, 0);
#endif
}

int main(void)
{
    int32_t result;
    EXPECT(app_instantiate(), LAKSA_INCOMPATIBLE_IMPORT);
    failure[0].i32 = 1;
    EXPECT_OK(app_instantiate());
    EXPECT_OK(app_guarded(-1, &result));
    EXPECT(result, 99);
    EXPECT(app_escape(), LAKSA_UNCAUGHT_EXCEPTION);
    EXPECT(app_thrown() == app_own(), 1);
    EXPECT(app_thrown()[1].f64 == 2, 1);
    EXPECT(app_thrown()[2].i64, 9);
    EXPECT_OK(app_guarded(5, &result));
    EXPECT(result, 5);
    check_waiting();
    return app_release();
}
