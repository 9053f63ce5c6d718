/* Hosts frames.wat with -DLAKSA_TRAP_HANDLER=on_trap, a handler that jumps away. */
#include "../embedding/expect.h"
#include "app.h"

#include <setjmp.h>

static jmp_buf supervisor;
static int traps_in_callback;

void on_trap(laksa_status status)
{
    EXPECT(status, LAKSA_DIVIDE_BY_ZERO);
    longjmp(supervisor, 1);
}

void app_env_pause(void)
{
    int32_t result;
    if (traps_in_callback-- > 0)
        app_divide(1, 0, &result);
}

static void trap_and_jump(int depth)
{
    int32_t result;
    traps_in_callback = depth;
    if (!setjmp(supervisor)) {
        app_divide(1, 0, &result);
        abort();
    }
}

int main(void)
{
    int32_t result;
    EXPECT_OK(app_instantiate());
    for (int round = 0; round < 100; round++) {
        trap_and_jump(round % 3);
        if (round % 3) /* The jump also left the calls around the one that trapped. */
            app_abandon();
        EXPECT_OK(app_recover());
        EXPECT_OK(app_stack_pointer(&result));
        EXPECT(result, 4096);
    }
    trap_and_jump(0);
    EXPECT_OK(app_instantiate());
    EXPECT_OK(app_work(3, 4, &result));
    EXPECT(result, 12);
    return app_release();
}
