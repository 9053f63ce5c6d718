/* Feeds the filter readings with two spikes and then a real step. */
#include "sensor_filter.h"

#include <stdio.h>

int main(void)
{
    static const int32_t readings[] = {512, 515, 509, 4095, 514, 511, 0,
                                       513, 700, 704, 698,  702, 701, 699};
    laksa_status status = sensor_filter_instantiate();
    if (status == LAKSA_OK)
        status = sensor_filter_reset(readings[0], 0.5f);
    for (size_t i = 0; status == LAKSA_OK && i < sizeof readings / sizeof *readings; i++) {
        float level;
        status = sensor_filter_step(readings[i], &level);
        if (status == LAKSA_OK)
            printf("%4ld -> %ld\n", (long)readings[i], (long)(level + 0.5f));
    }
    puts(laksa_status_text(status));
    sensor_filter_release();
    return status != LAKSA_OK;
}
