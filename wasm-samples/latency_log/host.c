/* Logs some response times, and prints the summary after each. */
#include "latency_log.h"

#include <stdio.h>

static laksa_status print_summary(uint32_t length)
{
    int32_t address = 0;
    laksa_status status = latency_log_text(&address);
    for (uint32_t i = 0; status == LAKSA_OK && i < length; i++) {
        char letter;
        status = latency_log_memory_read((uint32_t)address + i, &letter, 1);
        if (status == LAKSA_OK)
            putchar(letter);
    }
    return status;
}

int main(void)
{
    static const int32_t microseconds[] = {4200, 3900, 87000, 4100, 5600, 12500};
    laksa_status status = latency_log_instantiate();
    for (size_t i = 0; status == LAKSA_OK && i < sizeof microseconds / sizeof *microseconds; i++) {
        int32_t length;
        status = latency_log_step(microseconds[i], &length);
        if (status == LAKSA_OK)
            status = print_summary((uint32_t)length);
    }
    puts(laksa_status_text(status));
    latency_log_release();
    return status != LAKSA_OK;
}
