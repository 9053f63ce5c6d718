/* A sample of wasm-samples/ that exports `step` and `text`, as sample_ours.c reaches it.
 * sample_reference.js does the same under Node. */
#ifndef SAMPLE_H
#define SAMPLE_H

#include <stdbool.h>
#include <stdint.h>

/* Each returns false after a trap. */
bool sample_start(void);
bool sample_step(uint32_t input, uint32_t *length);
bool sample_read_text(uint8_t *text, uint32_t length);

/* Steps with the next of a fixed series of inputs. `state` begins as 0. */
static inline bool sample_advance(uint32_t *state, uint32_t *length)
{
    *state = *state * 1664525u + 1013904223u;
    return sample_step(*state >> 14, length);
}

static inline bool sample_digest_text(uint32_t length, uint32_t *digest)
{
    uint8_t text[128];
    if (length > sizeof text || !sample_read_text(text, length))
        return false;
    *digest = length;
    for (uint32_t i = 0; i < length; i++)
        *digest = *digest * 31 + text[i];
    return true;
}

#endif
