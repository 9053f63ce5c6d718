/* A Q15 low-pass FIR filter that takes its samples a block at a time. */
#include "workload.h"

#include <string.h>

enum {
    TAPS = 48,
    BLOCK = 64
};

typedef struct {
    const int16_t *taps;
    int tap_count;
    int16_t history[TAPS - 1 + BLOCK];
} Filter;

STATIC_INPUT(32768)

static int16_t saturate(int32_t value)
{
    return (int16_t)(value > INT16_MAX ? INT16_MAX : value < INT16_MIN ? INT16_MIN : value);
}

void filter_block(Filter *filter, const int16_t *in, int16_t *out, int count)
{
    int kept = filter->tap_count - 1;
    memcpy(filter->history + kept, in, (size_t)count * sizeof *in);
    for (int i = 0; i < count; i++) {
        int32_t sum = 1 << 14;
        for (int tap = 0; tap < filter->tap_count; tap++)
            sum += filter->taps[tap] * filter->history[i + tap];
        out[i] = saturate(sum >> 15);
    }
    memmove(filter->history, filter->history + count, (size_t)kept * sizeof *in);
}

uint32_t workload_run(const void *input, uint32_t size)
{
    int16_t taps[TAPS], out[BLOCK];
    for (int i = 0; i < TAPS; i++)
        taps[i] = (int16_t)((i + 1) * (TAPS - i) * 3 / 2);
    Filter filter = {.taps = taps, .tap_count = TAPS};

    const int16_t *samples = input;
    uint32_t digest = 0;
    for (uint32_t at = 0; at + BLOCK <= size / 2; at += BLOCK) {
        filter_block(&filter, samples + at, out, BLOCK);
        for (int i = 0; i < BLOCK; i++)
            digest = digest_word(digest, (uint32_t)out[i]);
    }
    return digest;
}
