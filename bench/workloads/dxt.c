/* stb_dxt: compresses an RGBA texture 128 pixels wide, in blocks of 4 by 4. */
#include "workload.h"

#include <string.h>

#define STB_DXT_IMPLEMENTATION
#include <stb/stb_dxt.h>

enum {
    ROW_SIZE = 128 * 4
};

STATIC_INPUT(65536)

uint32_t workload_run(const void *input, uint32_t size)
{
    const uint8_t *pixels = input;
    uint32_t digest = 0;
    for (uint32_t y = 0; y + 4 <= size / ROW_SIZE; y += 4) {
        for (uint32_t x = 0; x < ROW_SIZE; x += 16) {
            uint32_t block[4][4];
            uint8_t compressed[16];
            for (uint32_t row = 0; row < 4; row++)
                memcpy(block[row], pixels + (y + row) * ROW_SIZE + x, sizeof block[row]);
            stb_compress_dxt_block(compressed, (const uint8_t *)block, 1, STB_DXT_HIGHQUAL);
            digest = digest_bytes(digest, compressed, sizeof compressed);
        }
    }
    return digest;
}
