/* The workload's module, translated by wasm2c. Like ours, a trap comes back to the caller. */
#include "app.h"
#include "harness.h"
#include "wasm2c_start.h"

static w2c_app instance;
static uint32_t room, input_size;

bool side_load(const void *input, uint32_t size)
{
    if (!wasm2c_start(&instance))
        return false;
    if (WASM2C_TRY())
        return false;
    input_size = size;
    room = w2c_app_reserve(&instance, size);
    if (!room)
        return false;
    memcpy(instance.w2c_memory.data + room, input, size);
    return true;
}

bool side_run(uint32_t *digest)
{
    if (WASM2C_TRY())
        return false;
    *digest = w2c_app_run(&instance, room, input_size);
    return true;
}
