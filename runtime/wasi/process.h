/* WASI's calls for the process, the clocks and entropy. The generated caller of each has checked
 * the pointers whose reach is plain from the arguments. */
#pragma once

#include "streams.h"

laksa_wasi *app_wasi(app_instance *self)
{
    return &self->laksa_wasi_state;
}

static inline void laksa_wasi_reset(laksa_wasi *wasi)
{
    wasi->exit_status = 0;
    for (u8 descriptor = 0; descriptor < sizeof wasi->streams; descriptor++)
        wasi->streams[descriptor] = descriptor;
}

/* Gives the size of the strings with their NULs, and adds their number to `count`. */
static inline u64 laksa_wasi_measure(char *const *strings, u32 *count)
{
    u64 size = 0;
    while (strings && strings[*count])
        size += strlen(strings[(*count)++]) + 1;
    return size;
}

static inline laksa_wasi_errno laksa_wasi_put_sizes(app_instance *self, u32 count_at, u32 size_at,
                                                    char *const *strings)
{
    u32 count = 0;
    u64 size = laksa_wasi_measure(strings, &count);
    laksa_wasi_store(self, count_at, 4, count);
    laksa_wasi_store(self, size_at, 4, size);
    return LAKSA_WASI_SUCCESS;
}

static inline laksa_wasi_errno laksa_wasi_put_strings(app_instance *self, u32 pointers, u32 text,
                                                      char *const *strings)
{
    u32 count = 0;
    u64 total = laksa_wasi_measure(strings, &count);
    if (!laksa_wasi_holds(self, pointers, (u64)count * 4) || !laksa_wasi_holds(self, text, total))
        return LAKSA_WASI_EFAULT;
    for (u32 i = 0; i < count; i++) {
        size_t size = strlen(strings[i]) + 1;
        laksa_wasi_store(self, pointers + i * 4, 4, text);
        laksa_wasi_put(self, text, strings[i], size);
        text += (u32)size;
    }
    return LAKSA_WASI_SUCCESS;
}

#define laksa_wasi_args_sizes_get(...) \
    laksa_wasi_put_sizes(__VA_ARGS__, self->laksa_wasi_state.arguments)
#define laksa_wasi_args_get(...) \
    laksa_wasi_put_strings(__VA_ARGS__, self->laksa_wasi_state.arguments)
#define laksa_wasi_environ_sizes_get(...) \
    laksa_wasi_put_sizes(__VA_ARGS__, self->laksa_wasi_state.environment)
#define laksa_wasi_environ_get(...) \
    laksa_wasi_put_strings(__VA_ARGS__, self->laksa_wasi_state.environment)

#ifdef LAKSA_WITH_HOOK_CLOCK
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

#define laksa_wasi_clock_res_get(self, id, result) laksa_wasi_tell_clock(self, id, 1, result)
#define laksa_wasi_clock_time_get(self, id, precision, result) \
    ((void)(precision), laksa_wasi_tell_clock(self, id, 0, result))
#endif

#ifdef LAKSA_WITH_HOOK_ENTROPY
static inline laksa_wasi_errno laksa_wasi_random_get(app_instance *self, u32 address, u32 size)
{
    u8 buffer[LAKSA_WASI_BUFFER_SIZE < 256 ? LAKSA_WASI_BUFFER_SIZE : 256];
    while (size) {
        u32 part = laksa_wasi_least(sizeof buffer, size);
        laksa_wasi_errno error = LAKSA_WASI_HOOK(entropy)(buffer, part);
        if (error)
            return error;
        laksa_wasi_put(self, address, buffer, part);
        address += part;
        size -= part;
    }
    return LAKSA_WASI_SUCCESS;
}
#endif

static inline void laksa_wasi_proc_exit(app_instance *self, u32 status)
{
    self->laksa_wasi_state.exit_status = status;
    app_trap(self, LAKSA_WASI_EXITED);
}
