/* wasm2laksa runtime: how far memories and tables may grow, if there is room. */
#ifndef LAKSA_LIMITS_H
#define LAKSA_LIMITS_H

#include "laksa.h"

/* One page short of 4 GiB, so that every size fits 32 bits. Bounds checks rely on it. */
#define LAKSA_MOST_PAGES 65535ul
#define LAKSA_MOST_ELEMENTS 10000000ul

static inline int laksa_memory_may_grow(const laksa_memory *memory, uint32_t added)
{
    unsigned shift = laksa_page_shift(memory);
    uint32_t pages = memory->size >> shift;
    return added <= (LAKSA_MOST_PAGES * LAKSA_PAGE_SIZE >> shift) - pages &&
           pages + added <= memory->max;
}

static inline int laksa_table_may_grow(const laksa_table *table, uint32_t added)
{
    return added <= LAKSA_MOST_ELEMENTS - table->size && table->size + added <= table->max;
}

#endif
