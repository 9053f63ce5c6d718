/* WASI's clocks. */
#pragma once

#include "streams.h"

static inline laksa_wasi_errno laksa_wasi_tell_clock(app_instance *self, u32 id,
                                                     int wants_resolution, u32 result)
{
    u64 now = 0, resolution = 0;
    if (id > LAKSA_WASI_THREAD_TIME)
        return LAKSA_WASI_EINVAL;
    laksa_wasi_errno error = LAKSA_WASI_HOOK(clock)((laksa_wasi_clock)id, &now, &resolution);
    if (!error)
        laksa_wasi_store(self, result, 8, wants_resolution ? resolution : now);
    return error;
}

static inline laksa_wasi_errno laksa_wasi_clock_res_get(app_instance *self, u32 id, u32 result)
{
    return laksa_wasi_tell_clock(self, id, 1, result);
}

static inline laksa_wasi_errno laksa_wasi_clock_time_get(app_instance *self, u32 id, u64 precision,
                                                         u32 result)
{
    (void)precision;
    return laksa_wasi_tell_clock(self, id, 0, result);
}
