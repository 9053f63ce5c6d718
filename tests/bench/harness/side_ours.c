/* The workload's module, translated by wasm2laksa. */
#include "app.h"
#include "harness.h"

static int32_t room, input_size;

bool side_load(const void *input, uint32_t size)
{
    input_size = (int32_t)size;
    return app_instantiate() == LAKSA_OK && app_reserve(input_size, &room) == LAKSA_OK && room &&
           app_memory_write((uint32_t)room, input, size) == LAKSA_OK;
}

bool side_run(uint32_t *digest)
{
    return app_run(room, input_size, (int32_t *)digest) == LAKSA_OK;
}
