/* @kernel of an MLIR file, which takes one or four arrays and fills another. SIZES has their bytes.
 * The digest is made once, beforehand, so that a run is the kernel alone. */
#include "harness.h"

#include <string.h>

#ifdef IS_OURS
#include "app.h"
#define CALL(...) (app_kernel(__VA_ARGS__) == LAKSA_OK)
#else
void kernel();
#define app_instantiate() 0
#define CALL(...) (kernel(__VA_ARGS__), true)
#endif

static const uint32_t sizes[] = {SIZES};
enum {
    COUNT = sizeof sizes / sizeof *sizes
};
static uint32_t storage[1 << 14];
static void *arrays[5];
static uint32_t output_digest;

bool side_run(uint32_t *digest)
{
    *digest = output_digest;
#if INPUT_COUNT == 1
    return CALL(arrays[0], arrays[1]);
#else
    return CALL(arrays[0], arrays[1], arrays[2], arrays[3], arrays[4]);
#endif
}

bool side_load(const void *input, uint32_t size)
{
    memcpy(storage, input, size);
    arrays[0] = storage;
    for (int i = 1; i < COUNT; i++)
        arrays[i] = (char *)arrays[i - 1] + sizes[i - 1];
    if (app_instantiate() != 0 || !side_run(&output_digest))
        return false;
    for (uint32_t i = 0; i < sizes[COUNT - 1]; i++)
        output_digest = output_digest * 16777619 + ((const uint8_t *)arrays[COUNT - 1])[i];
    return true;
}
