/* `top` calls `middle`, which calls `bottom`, whose import ends the call of one of the three. */
#include "bottom.h"
#include "expect.h"
#include "middle.h"
#include "top.h"

enum {
    RETURN,
    END_TOP,
    END_MIDDLE,
    END_BOTTOM,
    AGAIN_THEN_END_TOP,
    AGAIN_FROM_THE_TOP
};

void bottom_env_act(int32_t action)
{
    if (action == END_TOP)
        top_trap(LAKSA_HOST_TRAP + action);
    if (action == END_MIDDLE)
        middle_trap(LAKSA_HOST_TRAP + action);
    if (action == END_BOTTOM)
        bottom_trap(LAKSA_HOST_TRAP + action);
    /* The trap passes over this second call of `middle` too. */
    if (action == AGAIN_THEN_END_TOP)
        EXPECT(middle_run(END_TOP), -1);
    /* Only the inner call of `top` ends. */
    if (action == AGAIN_FROM_THE_TOP)
        EXPECT(top_run(END_TOP), LAKSA_HOST_TRAP + END_TOP);
}

static void expect_ending(int32_t action, laksa_status status)
{
    EXPECT_OK(bottom_instantiate());
    EXPECT_OK(middle_instantiate());
    EXPECT_OK(top_instantiate());
    EXPECT(top_run(action), status);
    EXPECT_OK(top_run(RETURN));
    /* With no call running, these do nothing. */
    middle_trap(LAKSA_HOST_TRAP);
    bottom_trap(LAKSA_HOST_TRAP);
    EXPECT_OK(top_release());
    EXPECT_OK(middle_release());
    EXPECT_OK(bottom_release());
}

int main(void)
{
    for (int32_t action = END_TOP; action <= END_BOTTOM; action++)
        expect_ending(action, LAKSA_HOST_TRAP + action);
    expect_ending(AGAIN_THEN_END_TOP, LAKSA_HOST_TRAP + END_TOP);
    expect_ending(AGAIN_FROM_THE_TOP, LAKSA_OK);
    return 0;
}
