/* WASI's calls that are about the process. The generated caller of each has checked the pointers
 * whose reach is plain from the arguments. */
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

typedef struct laksa_wasi_extent {
    u32 count;
    u64 size; /* with each string's NUL */
} laksa_wasi_extent;

static inline laksa_wasi_extent laksa_wasi_measure(char *const *strings)
{
    laksa_wasi_extent extent = {0, 0};
    while (strings && strings[extent.count])
        extent.size += strlen(strings[extent.count++]) + 1;
    return extent;
}

static inline laksa_wasi_errno laksa_wasi_put_extent(app_instance *self, char *const *strings,
                                                     u32 count, u32 size)
{
    laksa_wasi_extent extent = laksa_wasi_measure(strings);
    laksa_wasi_store(self, count, 4, extent.count);
    laksa_wasi_store(self, size, 4, extent.size);
    return LAKSA_WASI_SUCCESS;
}

static inline laksa_wasi_errno laksa_wasi_put_strings(app_instance *self, char *const *strings,
                                                      u32 pointers, u32 text)
{
    laksa_wasi_extent extent = laksa_wasi_measure(strings);
    if (!laksa_wasi_holds(self, pointers, (u64)extent.count * 4) ||
        !laksa_wasi_holds(self, text, extent.size))
        return LAKSA_WASI_EFAULT;
    for (u32 i = 0; i < extent.count; i++) {
        size_t size = strlen(strings[i]) + 1;
        laksa_wasi_store(self, pointers + i * 4, 4, text);
        laksa_wasi_put(self, text, strings[i], size);
        text += (u32)size;
    }
    return LAKSA_WASI_SUCCESS;
}

static inline laksa_wasi_errno laksa_wasi_args_sizes_get(app_instance *self, u32 count, u32 size)
{
    return laksa_wasi_put_extent(self, self->laksa_wasi_state.arguments, count, size);
}

static inline laksa_wasi_errno laksa_wasi_args_get(app_instance *self, u32 pointers, u32 text)
{
    return laksa_wasi_put_strings(self, self->laksa_wasi_state.arguments, pointers, text);
}

static inline laksa_wasi_errno laksa_wasi_environ_sizes_get(app_instance *self, u32 count, u32 size)
{
    return laksa_wasi_put_extent(self, self->laksa_wasi_state.environment, count, size);
}

static inline laksa_wasi_errno laksa_wasi_environ_get(app_instance *self, u32 pointers, u32 text)
{
    return laksa_wasi_put_strings(self, self->laksa_wasi_state.environment, pointers, text);
}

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
