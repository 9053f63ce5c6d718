/* Firmware that steps a sample, and prints the digest of its text after each step. */
#include "../../bench/harness/sample.h"

#include <stdio.h>

#ifndef STEPS
#define STEPS 10000
#endif

int main(void)
{
    uint32_t state = 0, length, digest;
    if (!sample_start())
        return 1;
    for (uint32_t i = 0; i < STEPS; i++) {
        if (!sample_advance(&state, &length) || !sample_digest_text(length, &digest)) {
            printf("failed in step %lu\n", (unsigned long)i + 1);
            return 1;
        }
        printf("= %lx\n", (unsigned long)digest);
    }
    return 0;
}
