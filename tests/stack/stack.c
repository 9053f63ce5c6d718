/* Prints how many bytes of stack an endless recursion took before it was stopped. */
#include "../embedding/expect.h"
#include "app.h"

static uintptr_t deepest;

void app_env_probe(void)
{
    deepest = (uintptr_t)__builtin_frame_address(0);
}

int main(void)
{
    EXPECT_OK(app_instantiate());
    EXPECT(app_descend(), LAKSA_STACK_EXHAUSTED);
    printf("%lu\n", (unsigned long)((uintptr_t)__builtin_frame_address(0) - deepest));
    return app_release();
}
