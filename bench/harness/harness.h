/* A benchmark program is main.c, one platform_*.c, and one side_*.c that reaches the workload. */
#ifndef HARNESS_H
#define HARNESS_H

#include <stdbool.h>
#include <stdint.h>

void platform_start(void);

/* Instructions on a board, nanoseconds of CPU time on the host. It wraps. */
uint32_t platform_count(void);

/* Both return false after a trap or a failed allocation. */
bool side_load(const void *input, uint32_t size);
bool side_run(uint32_t *digest);

#endif
