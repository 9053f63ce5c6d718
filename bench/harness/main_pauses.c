/* Makes single stores through store.wat until its pool runs out, in the order that ORDER names.
 * Prints the count of stores, their instructions in all, and those of the longest. */
#include "app.h"
#include "harness.h"

#include <stdio.h>

enum {
    BLOCK = 32,
    MEMORY_SIZE = 1 << 24
};

static uint32_t stores, total, longest, seed = 1;

static uint32_t below(uint32_t bound)
{
    seed = seed * 1664525u + 1013904223u;
    return (uint32_t)((uint64_t)seed * bound >> 32);
}

static bool store(uint32_t address, int32_t value)
{
    uint32_t start = platform_count();
    laksa_status status = app_store((int32_t)address, value);
    uint32_t taken = platform_count() - start;
    stores++;
    total += taken;
    longest = taken > longest ? taken : longest;
    return status == LAKSA_OK;
}

/* A stack grows down, and the heap above it grows up. */
static inline bool stack_and_heap(uint32_t step)
{
    return store(MEMORY_SIZE / 2 - step * BLOCK / 8, 1) && store(MEMORY_SIZE / 2 + step * BLOCK, 1);
}

static inline bool scattered(uint32_t step)
{
    (void)step;
    return store(below(MEMORY_SIZE), 1);
}

/* A block that stays as it was lies between two that change, so a sweep splits every extent. */
static inline bool split(uint32_t step)
{
    uint32_t address = below(MEMORY_SIZE - 3 * BLOCK);
    (void)step;
    return store(address, 1) && store(address + BLOCK, 0) && store(address + 2 * BLOCK, 1);
}

/* Few of the stores change anything, so a sweep drops most extents. */
static inline bool cleared(uint32_t step)
{
    return store(below(MEMORY_SIZE), step % 4 == 0);
}

int main(void)
{
    platform_start();
    if (app_instantiate() != LAKSA_OK)
        return 1;
    for (uint32_t step = 0; ORDER(step); step++)
        continue;
    printf("%lu %lu %lu\n", (unsigned long)stores, (unsigned long)total, (unsigned long)longest);
    return !app_ram_report().advice;
}
