/* What a run shows of --ram: how much would do, and how often accesses took the slow path. */
#pragma once

#include "tools/harness/harness.h"

typedef struct {
    laksa_ram_report ram; /* without its advice */
    bool has_run_out;
    uint32_t budget; /* that the run had */
    /* The rest is known only of a pool on the host. `ram` then covers the whole run, not only its
     * end. */
    bool was_watched;
    uint64_t accesses, misses;
    uint64_t swept_bytes;   /* that a full pool looked through for blocks to take back */
    uint64_t roomy_budget;  /* that would hold all the blocks that the run wrote, changed or not */
    uint32_t faster_budget; /* with which the run had half the misses; 0 if none is known */
} PoolUsage;

/* Adds the step that reads the tallies of a watched pool. */
uint32_t pool_usage_add_step(Harness *harness);
/* `tallies` is that step, or NULL. */
PoolUsage pool_usage_of(const Translation *module, const Step *last, const Step *tallies);

/* Whether `own` misses often, and `other` less than half as often. */
bool pool_usage_is_helped(const PoolUsage *own, const PoolUsage *other);

/* `ample` is of the same calls with all the RAM that they want; it may be `own`. */
void pool_usage_put(GString *out, const PoolUsage *own, const PoolUsage *ample, bool has_profile);
