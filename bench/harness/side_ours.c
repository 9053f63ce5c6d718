/* The workload's module, translated by wasm2laksa. */
#include "app.h"
#include "harness.h"

#ifdef HAS_INSTANCES
static app_instance instance;
#define CALL(function, ...) function(&instance, ##__VA_ARGS__)
#else
#define CALL(function, ...) function(__VA_ARGS__)
#endif

static int32_t room, input_size;

bool side_load(const void *input, uint32_t size)
{
    input_size = (int32_t)size;
    return CALL(app_instantiate) == LAKSA_OK && CALL(app_reserve, input_size, &room) == LAKSA_OK &&
           room && CALL(app_memory_write, (uint32_t)room, input, size) == LAKSA_OK;
}

bool side_run(uint32_t *digest)
{
#ifdef HAS_FUEL
    CALL(app_set_fuel, 1000000000);
#endif
    return CALL(app_run, room, input_size, (int32_t *)digest) == LAKSA_OK;
}
