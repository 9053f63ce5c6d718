/* The workload's C source, compiled for the target. */
#include "../workloads/workload.h"
#include "harness.h"

#include <string.h>

static void *room;
static uint32_t input_size;

bool side_load(const void *input, uint32_t size)
{
    input_size = size;
    room = workload_reserve(size);
    if (!room)
        return false;
    memcpy(room, input, size);
    return true;
}

bool side_run(uint32_t *digest)
{
    *digest = workload_run(room, input_size);
    return true;
}
