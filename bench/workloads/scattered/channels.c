/* Takes the moving average and the peak of many channels in turn. Each has room for a far longer
 * history than it keeps. */
#include "../workload.h"

enum {
    CHANNELS = 48,
    ROOM = 1024
};

typedef struct {
    int16_t history[ROOM];
    int32_t sum, peak;
    uint32_t oldest, length;
} Channel;

static Channel channels[CHANNELS];

STATIC_INPUT(32768)

static __attribute__((noinline)) int32_t filter(Channel *channel, int16_t sample)
{
    channel->sum += sample - channel->history[channel->oldest];
    channel->history[channel->oldest] = sample;
    channel->oldest = (channel->oldest + 1) % channel->length;
    if (channel->sum > channel->peak)
        channel->peak = channel->sum;
    return channel->sum / (int32_t)channel->length;
}

uint32_t workload_run(const void *input, uint32_t size)
{
    const int16_t *samples = input;
    uint32_t digest = 0;
    for (uint32_t i = 0; i < CHANNELS; i++)
        channels[i].length = 16 + 2 * i;
    for (uint32_t i = 0; i < size / 2; i++)
        digest = digest_word(digest, (uint32_t)filter(&channels[i % CHANNELS], samples[i]));
    return digest;
}
