/* One API for the modules `plain`, `pooled` and `many`, which are all made from caller.wat. */
#include "../embedding/expect.h"
#include "many.h"
#include "plain.h"
#include "pooled.h"

#include <string.h>

static laksa_caller latest;

/* Writes its caller's name over the text, and gives the length of both. */
int32_t api_rename(laksa_caller caller, int32_t text, int64_t *name_length)
{
    char old[16], first;
    const char *user = (const char *)laksa_caller_user(caller);
    const char *name = user ? user : caller.module->name;
    laksa_status status = laksa_caller_string(caller, (uint32_t)text, old, sizeof old);
    if (status != LAKSA_OK)
        laksa_caller_trap(caller, status);
    EXPECT_OK(laksa_caller_write(caller, (uint32_t)text, name, strlen(name) + 1));
    EXPECT_OK(laksa_caller_read(caller, (uint32_t)text, &first, 1));
    EXPECT(first, *name);
    latest = caller;
    *name_length = (int64_t)strlen(name);
    return (int32_t)strlen(old);
}

static void expect_text(laksa_caller caller, const char *wanted)
{
    EXPECT(latest.module == caller.module && latest.instance == caller.instance, 1);
    EXPECT(strcmp((const char *)laksa_caller_at(latest, 16, 16), wanted), 0);
}

int main(void)
{
    static many_instance left, right;
    static char names[2][8] = {"left", "right"};
    int32_t old;
    int64_t length;
    left.user = names[0];
    right.user = names[1];
    EXPECT_OK(plain_instantiate() || pooled_instantiate());
    EXPECT_OK(many_instantiate(&left) || many_instantiate(&right));

    EXPECT_OK(plain_run(16, &old, &length));
    EXPECT(old * 100 + length, 705);
    expect_text(plain_caller(), "plain");
    EXPECT_OK(pooled_run(16, &old, &length));
    expect_text(pooled_caller(), "pooled");
    EXPECT_OK(many_run(&left, 16, &old, &length));
    expect_text(many_caller(&left), "left");
    EXPECT_OK(many_run(&right, 16, &old, &length));
    EXPECT(old * 100 + length, 705);
    expect_text(many_caller(&right), "right");

    EXPECT(plain_run(65536, &old, &length), LAKSA_MEMORY_OUT_OF_BOUNDS);
    EXPECT(many_run(&left, 65536, &old, &length), LAKSA_MEMORY_OUT_OF_BOUNDS);
    return 0;
}
