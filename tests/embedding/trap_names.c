/* Under --trap-names a trap names the innermost function, whatever ran and returned before it. */
#include "app.h"
#include "expect.h"

#include <string.h>

#define EXPECT_TRAP(call, status, name) \
    (EXPECT(call, status), EXPECT(strcmp(app_trapped_in(), name), 0))

void app_env_back(int32_t ends)
{
    int32_t result;
    EXPECT_TRAP(app_fetch(0, &result), LAKSA_DIVIDE_BY_ZERO, "quotient");
    if (ends)
        app_trap(LAKSA_HOST_TRAP);
}

int main(void)
{
    int32_t result;
    EXPECT_OK(app_instantiate());
    EXPECT_OK(app_fetch(1000, &result));
    EXPECT(!app_trapped_in(), 1);
    EXPECT_TRAP(app_fetch(0, &result), LAKSA_DIVIDE_BY_ZERO, "quotient");
    EXPECT_TRAP(app_fetch(1, &result), LAKSA_MEMORY_OUT_OF_BOUNDS, "fetch");
    EXPECT_TRAP(app_pick(0, &result), LAKSA_DIVIDE_BY_ZERO, "quotient");
    EXPECT_TRAP(app_pick(1, &result), LAKSA_UNDEFINED_ELEMENT, "pick");
    EXPECT_TRAP(app_call_back(0), LAKSA_UNREACHABLE, "caller");
    EXPECT_TRAP(app_deep(), LAKSA_STACK_EXHAUSTED, "deep");
    EXPECT_TRAP(app_call_back(1), LAKSA_HOST_TRAP, "caller");
    EXPECT_TRAP(app_clear(70000), LAKSA_MEMORY_OUT_OF_BOUNDS, "clear");
    EXPECT_TRAP(app_a_name_u00e9(), LAKSA_UNREACHABLE, "a \"name\" */ ?\?/\n\303\251");
    return app_release();
}
