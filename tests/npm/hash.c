/* Prints a chain of SHA-256 digests, four at a time, from the SIMD build of as-sha256. */
#include "app.h"

#include <stdio.h>

void app_env_abort(int32_t message, int32_t file, int32_t line, int32_t column)
{
    (void)message, (void)file, (void)line, (void)column;
    app_trap(LAKSA_HOST_TRAP);
}

int main(void)
{
    uint8_t input[256];
    for (size_t i = 0; i < sizeof input; i++)
        input[i] = (uint8_t)i;
    if (app_instantiate())
        return 1;
    for (int round = 0; round < 100; round++) {
        uint8_t *digests = input + round % 2 * 128;
        if (app_memory_write((uint32_t)*app_input(), input, sizeof input) ||
            app_batchHash4UintArray64s(*app_output()) ||
            app_memory_read((uint32_t)*app_output(), digests, 128))
            return 1;
        for (size_t i = 0; i < 128; i++)
            printf("%02x", digests[i]);
        putchar('\n');
    }
    return app_release();
}
