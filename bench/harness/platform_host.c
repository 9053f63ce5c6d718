#include "harness.h"

#include <time.h>

void platform_start(void)
{
}

uint32_t platform_count(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (uint32_t)(now.tv_sec * 1000000000 + now.tv_nsec);
}
