/* Prints what each case of a module gives, each in a fresh instance. */
#include "app.h"
#include <stdio.h>

#ifdef LIBRARY
#include "library.h"
#define OPEN() (library_instantiate() || app_instantiate())
#define RUN(number, result) app_run(number, result)
#define CLOSE() (app_release() || library_release())
#elif defined INSTANCES_AND_FUEL
static app_instance instance;
#define OPEN() (app_set_fuel(&instance, 100000), app_instantiate(&instance))
#define RUN(number, result) app_run(&instance, number, result)
#define CLOSE() app_release(&instance)
#else
#define OPEN() app_instantiate()
#define RUN(number, result) app_run(number, result)
#define CLOSE() app_release()
#endif

int main(void)
{
    for (int32_t number = 0; number < CASES; number++) {
        int64_t digest;
        if (OPEN())
            return 1;
        laksa_status status = RUN(number, &digest);
        if (status == LAKSA_OK)
            printf("%lld\n", (long long)digest);
        else
            puts(laksa_status_text(status));
        if (CLOSE())
            return 1;
    }
    return 0;
}
