/* The state of a pool. It belongs to the runtime, and is here because an instance contains it. */
#pragma once

#include <stdint.h>

/* Under --ram: the blocks from `address` lie in the pool from its block `place`. */
typedef struct laksa_small_extent {
    uint32_t address;
    uint16_t place, blocks;
} laksa_small_extent;

/* The same, in a pool of 2 MiB or more. */
typedef struct laksa_large_extent {
    uint32_t address, place, blocks;
} laksa_large_extent;

/* The addresses from `start` are at `home`. A short span may begin below the limits. */
typedef struct laksa_window {
    uint32_t read_limit, start, write_limit;
    uint8_t *home;
} laksa_window;

typedef struct laksa_hold {
    uint32_t address;
    uint8_t *home;
} laksa_hold;

typedef struct laksa_paging {
    uint32_t count; /* of the table's entries, but for its end */
    uint32_t free_blocks;
    uint32_t plain_size;         /* the memory's size, or 0 while the host has a map in it */
    uint32_t shift;              /* from an address to its hint */
    struct laksa_mapper *mapper; /* NULL unless there is a map */
    const struct laksa_pool_hooks *hooks;
    uint32_t fault_address;
    uint8_t changes; /* of the table or of homes, that have begun and not ended */
    uint8_t has_run_out;
    uint8_t thrift; /* rises while sweeps free little, and claims then take less extra */
    uint32_t loaded[5], snapped[17]; /* copies of bytes that lie in two homes */
} laksa_paging;
