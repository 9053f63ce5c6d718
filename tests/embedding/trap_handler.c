/* A host for a target without setjmp: built with -DLAKSA_TRAP_HANDLER=on_trap. */
#include "app.h"
#include "expect.h"

void on_trap(laksa_status status)
{
    puts(laksa_status_text(status));
    exit(0);
}

void app_env_probe(void)
{
}

int main(void)
{
    EXPECT_OK(app_instantiate());
    app_descend();
    return 1;
}
