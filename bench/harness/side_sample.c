/* Steps a sample. The input is the number of steps, as a word. */
#include "harness.h"
#include "sample.h"

#include <string.h>

static uint32_t steps, state, length;

/* The first step grows the memory, which wasm2c does by copying it all, so it is not counted. */
bool side_load(const void *input, uint32_t size)
{
    memcpy(&steps, input, sizeof steps);
    return size == sizeof steps && sample_start() && sample_advance(&state, &length);
}

bool side_run(uint32_t *digest)
{
    for (uint32_t i = 0; i < steps; i++) {
        if (!sample_advance(&state, &length))
            return false;
    }
    return sample_digest_text(length, digest);
}
