/* No workload: the flash that the harness itself takes. */
#include "harness.h"

bool side_load(const void *input, uint32_t size)
{
    (void)input;
    (void)size;
    return true;
}

bool side_run(uint32_t *digest)
{
    *digest = 0;
    return true;
}
