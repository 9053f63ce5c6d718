#include "tools/run/pool_usage.h"

#include "support/put.h"

/* In instructions, roughly; a byte that is swept costs one. Advice is given once misses or
 * sweeps cost a tenth of what the accesses do. */
enum {
    ACCESS_COST = 6,
    MISS_COST = 50,
    CLEARED_MARGIN = 4096
};

uint32_t pool_usage_add_step(Harness *harness)
{
    put(harness->prologue, "#include \"harness_pool.h\"\n");
    return harness_call(harness, NULL, "read_tallies", ":IIIII");
}

PoolUsage pool_usage_of(const Translation *module, const Step *last, const Step *tallies)
{
    PoolUsage usage = {last->ram, last->status == LAKSA_OUT_OF_RAM, module->layout.budget,
                       .was_watched = tallies};
    usage.ram.advice = NULL;
    if (tallies) {
        usage.accesses = tallies->results.at[0].bits;
        usage.misses = tallies->results.at[1].bits;
        usage.swept_bytes = tallies->results.at[2].bits;
        uint64_t written = tallies->results.at[4].bits;
        usage.roomy_budget = ir_budget_for_pool(module->layout.state, written + written / 4);
        usage.ram.enough = (uint32_t)MIN(
            ir_budget_for_pool(module->layout.state, tallies->results.at[3].bits), UINT32_MAX);
    }
    return usage;
}

static bool misses_often(const PoolUsage *usage)
{
    return usage->misses * MISS_COST * 10 > usage->accesses * ACCESS_COST;
}

bool pool_usage_is_helped(const PoolUsage *own, const PoolUsage *other)
{
    return !own->has_run_out && misses_often(own) && other->misses * 2 < own->misses;
}

static void put_speed_advice(GString *out, const PoolUsage *own, bool has_profile)
{
    if (own->faster_budget)
        putf(out, "--ram %u would halve the accesses that take the slow path.\n",
             own->faster_budget);
    else if (own->swept_bytes * 10 > own->accesses * ACCESS_COST)
        put(out,
            "The pool was full, and had to take blocks back. More --ram would save that time.\n");
    else if (misses_often(own) && !has_profile)
        put(out, "Add --profile-generate FILE to this run, and --profile-use FILE to the "
                 "translation, to make the busiest accesses faster.\n");
}

void pool_usage_put(GString *out, const PoolUsage *own, const PoolUsage *ample, bool has_profile)
{
    if (own->ram.pool_size)
        putf(out, "  pool          %7u of %u bytes\n", own->ram.pool_used, own->ram.pool_size);
    if (own->was_watched)
        putf(out, "  slow path     %7.2f%% of %" G_GUINT64_FORMAT " accesses\n",
             100.0 * (double)own->misses / (double)MAX(own->accesses, MAX(own->misses, 1)),
             own->accesses);
    uint32_t enough =
        own->ram.pool_size ? ample->ram.enough : MIN(own->ram.enough, ample->ram.enough);
    if (!own->has_run_out && own->ram.pool_size)
        enough = MIN(enough, own->budget);
    if (ample->has_run_out)
        put(out, "Run it again with a large --ram to learn how much it needs.\n");
    else if (ample->was_watched || !ample->ram.pool_size)
        putf(out, "--ram %u would do for this run.\n", enough);
    else
        put(out, "Run it without --board to learn how much --ram it needs.\n");
    if (!ample->has_run_out && ample->roomy_budget > (uint64_t)enough * 3 / 2 + CLEARED_MARGIN)
        putf(out,
             "It also writes blocks that it does not change, as when it clears them. --ram "
             "%" G_GUINT64_FORMAT " would hold those too, and may be much faster.\n",
             ample->roomy_budget);
    if (own->was_watched && !own->has_run_out)
        put_speed_advice(out, own, has_profile);
}
