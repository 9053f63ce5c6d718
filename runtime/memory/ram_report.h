/* How much of --ram the module needs. That is worked out on request, so it costs nothing while the
 * module runs. */
#pragma once

#include "pool.h"

static inline void laksa_measure(app_instance *self, laksa_ram_report *report)
{
    const laksa_extent *extent = self->paging.first;
    u32 runs = 0, next = 0xfffffffful;
    for (; extent && extent != LAKSA_LAST(self->pool); extent++) {
        for (u32 at = 0; at != LAKSA_SIZE_OF(extent); at += LAKSA_BLOCK) {
            u32 address = extent->address + at;
            if (!memcmp(LAKSA_POOL + extent->offset + at, laksa_initial_block(address),
                        LAKSA_BLOCK))
                continue;
            report->pool_used += LAKSA_BLOCK;
            runs += address != next;
            next = address + LAKSA_BLOCK;
        }
    }
    report->pool_size = sizeof self->pool;
    report->enough += report->pool_used + runs * (u32)sizeof *extent;
    report->fault_address = self->paging.fault_address;
    if (self->paging.has_run_out)
        report->advice = "raise --ram; `wasm2laksa run --report` with a large one tells how far";
}
