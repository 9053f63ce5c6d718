/* A histogram with a bin for every 16-bit level, of samples that take a few hundred levels. Nearly
 * every access is far from the one before. */
#include "../workload.h"

enum {
    ROUNDS = 4
};

static uint32_t bins[65536];

STATIC_INPUT(32768)

uint32_t workload_run(const void *input, uint32_t size)
{
    const uint16_t *samples = input;
    uint32_t digest = 0;
    for (uint32_t round = 0; round < ROUNDS; round++)
        for (uint32_t i = 0; i < size / 2; i++)
            digest = digest_word(digest, ++bins[samples[i] & 0xff80]);
    return digest;
}
