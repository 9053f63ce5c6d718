/* A stream cipher: ChaCha20 over packets whose length is no multiple of its block. */
#include "workload.h"

#include <string.h>

enum {
    PACKET = 250
};

typedef struct {
    uint32_t state[16];
    uint8_t stream[64];
    size_t used;
} Cipher;

STATIC_INPUT(65536)

static uint32_t load_le32(const uint8_t *bytes)
{
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

static uint32_t rotate(uint32_t word, int count)
{
    return word << count | word >> (32 - count);
}

static void quarter_round(uint32_t *x, int a, int b, int c, int d)
{
    x[a] += x[b];
    x[d] = rotate(x[d] ^ x[a], 16);
    x[c] += x[d];
    x[b] = rotate(x[b] ^ x[c], 12);
    x[a] += x[b];
    x[d] = rotate(x[d] ^ x[a], 8);
    x[c] += x[d];
    x[b] = rotate(x[b] ^ x[c], 7);
}

static void refill(Cipher *cipher)
{
    uint32_t x[16];
    memcpy(x, cipher->state, sizeof x);
    for (int round = 0; round < 20; round += 2) {
        for (int i = 0; i < 4; i++)
            quarter_round(x, i, 4 + i, 8 + i, 12 + i);
        for (int i = 0; i < 4; i++)
            quarter_round(x, i, 4 + (i + 1) % 4, 8 + (i + 2) % 4, 12 + (i + 3) % 4);
    }
    for (int i = 0; i < 16; i++) {
        uint32_t word = x[i] + cipher->state[i];
        for (int byte = 0; byte < 4; byte++)
            cipher->stream[4 * i + byte] = (uint8_t)(word >> 8 * byte);
    }
    cipher->state[12]++;
    cipher->used = 0;
}

void cipher_apply(Cipher *cipher, const uint8_t *in, uint8_t *out, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        if (cipher->used == sizeof cipher->stream)
            refill(cipher);
        out[i] = in[i] ^ cipher->stream[cipher->used++];
    }
}

/* The first 48 bytes of the input are the key, counter and nonce. */
uint32_t workload_run(const void *input, uint32_t size)
{
    const uint8_t *bytes = input;
    Cipher cipher = {.used = sizeof cipher.stream};
    for (int i = 0; i < 4; i++)
        cipher.state[i] = load_le32((const uint8_t *)"expand 32-byte k" + 4 * i);
    for (int i = 0; i < 12; i++)
        cipher.state[4 + i] = load_le32(bytes + 4 * i);

    uint32_t digest = 0;
    for (uint32_t at = 48; at + PACKET <= size; at += PACKET) {
        uint8_t packet[PACKET];
        cipher_apply(&cipher, bytes + at, packet, PACKET);
        digest = digest_bytes(digest, packet, PACKET);
    }
    return digest;
}
