/* Adds a few keys to a large Bloom filter, and looks for many. Nearly every read is of memory that
 * was never written. */
#include "../workload.h"

enum {
    BITS = 1 << 20,
    HASHES = 3,
    MEMBERS = 60,
    ROUNDS = 8
};

static uint8_t filter[BITS / 8];

STATIC_INPUT(16384)

static uint32_t bit_of(uint32_t key, uint32_t hash)
{
    key = (key ^ key >> 16) * 0x85ebca6bu + hash * 0x9e3779b9u;
    key = (key ^ key >> 13) * 0xc2b2ae35u;
    return (key ^ key >> 16) % BITS;
}

uint32_t workload_run(const void *input, uint32_t size)
{
    const uint32_t *keys = input;
    uint32_t digest = 0;
    for (uint32_t i = 0; i < MEMBERS * HASHES; i++) {
        uint32_t bit = bit_of(keys[i / HASHES], i % HASHES);
        filter[bit / 8] |= (uint8_t)(1 << bit % 8);
    }
    for (uint32_t round = 0; round < ROUNDS; round++) {
        for (uint32_t i = 0; i < size / 4; i++) {
            uint32_t hash = 0, bit;
            do
                bit = bit_of(keys[i] + round, hash);
            while (filter[bit / 8] >> bit % 8 & 1 && ++hash < HASHES);
            digest = digest_word(digest, hash);
        }
    }
    return digest;
}
