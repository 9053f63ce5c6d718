/* Cleans a noisy sensor: a median of five drops spikes, then a moving average smooths the rest. */
#include <stdint.h>

enum {
    WINDOW = 5
};

static int32_t window[WINDOW];
static uint32_t oldest;
static float average, weight;

static int32_t median(void)
{
    int32_t sorted[WINDOW];
    for (int i = 0; i < WINDOW; i++) {
        int at = i;
        for (; at > 0 && sorted[at - 1] > window[i]; at--)
            sorted[at] = sorted[at - 1];
        sorted[at] = window[i];
    }
    return sorted[WINDOW / 2];
}

/* Starts from a first reading. Each later one moves the average by `smoothing`, from 0 to 1. */
__attribute__((export_name("reset"))) void reset(int32_t reading, float smoothing)
{
    for (int i = 0; i < WINDOW; i++)
        window[i] = reading;
    average = (float)reading;
    weight = smoothing;
}

__attribute__((export_name("step"))) float step(int32_t reading)
{
    window[oldest] = reading;
    oldest = (oldest + 1) % WINDOW;
    average += weight * ((float)median() - average);
    return average;
}
