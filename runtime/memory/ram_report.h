/* How much of --ram the module needs. That is worked out on request, so it costs nothing while the
 * module runs. */
#pragma once

#include "spans.h"

/* The most that a held span, or the one being made, keeps in the pool. */
#define LAKSA_PINNED (LAKSA_LONG_SPAN + LAKSA_BLOCK + (u32)sizeof(laksa_extent))

static inline void laksa_measure(app_instance *self, laksa_ram_report *report)
{
    u32 needed = LAKSA_HOLDS * LAKSA_PINNED, next = 0xfffffffful;
    report->pool_size = sizeof self->pool;
    if (!self->paging.count)
        return;
    for (const laksa_extent *extent = self->pool; extent != LAKSA_TABLE_END; extent++) {
        for (u32 at = 0; at != LAKSA_SIZE_OF(extent); at += LAKSA_BLOCK) {
            u32 address = extent->address + at;
            if (!laksa_has_changed(address, LAKSA_HOME_OF(extent) + at))
                continue;
            report->pool_used += LAKSA_BLOCK;
            needed += LAKSA_BLOCK + (address == next ? 0 : (u32)sizeof *extent);
            next = address + LAKSA_BLOCK;
        }
    }
#ifdef LAKSA_WITH_POOL_WATCH
    laksa_watch_changes(self, 0, self->mem.size);
    laksa_pool_written = laksa_cost_of(self, LAKSA_WAS_WRITTEN, sizeof(laksa_extent));
    report->pool_used = laksa_cost_of(self, LAKSA_WAS_CHANGED, 0);
    needed = laksa_least(
        laksa_cost_of(self, LAKSA_WAS_CHANGED, sizeof(laksa_extent)) + LAKSA_HOLDS * LAKSA_PINNED,
        laksa_cost_of(self, LAKSA_WAS_CHANGED | LAKSA_WAS_HELD, sizeof(laksa_extent)));
#endif
    /* The table also has its two ends and one more entry, in whole blocks, and a block to grow by.
     */
    needed += LAKSA_PINNED + 3 * (u32)sizeof(laksa_extent) + 2 * LAKSA_BLOCK;
    /* What lies above the extents belongs to the host's maps. */
    needed += LAKSA_WHOLE_BLOCKS(sizeof self->pool) - (u32)LAKSA_TABLE_END->place * LAKSA_BLOCK;
    LAKSA_WATCH(laksa_pool_needed = needed);
    /* Unless the module has run out, the budget itself would do. Of a larger one, the pool gets at
     * least half of what is added. */
    u32 fitting = laksa_least(needed, report->pool_size);
    report->enough += fitting + (self->paging.has_run_out ? 2 * (needed - fitting) : 0);
    report->fault_address = self->paging.fault_address;
    if (self->paging.has_run_out)
        report->advice = "raise --ram; `run --report` tells how far";
}
