/* Calls each function in the table of a module that counts its own operations, and prints what
 * each call did and paid. The import calls back into that table, and ignores most traps. */
#include "../embedding/expect.h"
#include "app.h"

static laksa_status call_entry(uint32_t index)
{
    return laksa_call((laksa_funcref)app_entries()->elements[index], ":", NULL);
}

void app_env_call_back(int32_t index)
{
    if (call_entry((uint32_t)index) == LAKSA_OUT_OF_FUEL)
        app_trap(LAKSA_OUT_OF_FUEL);
}

int main(void)
{
    static const long long tanks[] = {0, 40, 3000};
    EXPECT_OK(app_instantiate());
    for (uint32_t index = 0; index < app_entries()->size; index++) {
        for (size_t i = 0; i < sizeof tanks / sizeof *tanks; i++) {
            *app_operations() = 0;
            app_set_fuel((uint64_t)tanks[i]);
            call_entry(index);
            printf("%lld %lld %lld\n", (long long)*app_operations(), tanks[i],
                   (long long)app_fuel_left());
        }
    }
    return app_release();
}
