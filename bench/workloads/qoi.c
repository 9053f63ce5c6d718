/* QOI: encodes an RGBA picture 128 pixels wide, and decodes it again. */
#include "workload.h"

#define QOI_IMPLEMENTATION
#define QOI_NO_STDIO
#include <qoi.h>

HEAP_INPUT

uint32_t workload_run(const void *input, uint32_t size)
{
    qoi_desc format = {.width = 128, .height = size / (128 * 4), .channels = 4};
    int encoded_size;
    void *encoded = qoi_encode(input, &format, &encoded_size);
    if (!encoded)
        __builtin_trap();
    void *pixels = qoi_decode(encoded, encoded_size, &format, 4);
    if (!pixels)
        __builtin_trap();
    uint32_t digest = digest_bytes((uint32_t)encoded_size, pixels, size);
    free(pixels);
    free(encoded);
    return digest;
}
