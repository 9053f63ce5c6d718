/* wasm2laksa runtime: WASI's calls that are about the process, and through its includes the rest.
 * The generated caller of each has checked the pointers whose reach is plain from the arguments. */
#ifndef LAKSA_WASI_CALLS_H
#define LAKSA_WASI_CALLS_H

#include "laksa_wasi_time.h"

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

static inline laksa_wasi_errno LAKSA_OWN(laksa_wasi_put_extent, char *const *strings, u32 count,
                                         u32 size)
{
    laksa_wasi_extent extent = laksa_wasi_measure(strings);
    LAKSA_CALL(laksa_wasi_store, count, 4, extent.count);
    LAKSA_CALL(laksa_wasi_store, size, 4, extent.size);
    return LAKSA_WASI_SUCCESS;
}

static inline laksa_wasi_errno LAKSA_OWN(laksa_wasi_put_strings, char *const *strings, u32 pointers,
                                         u32 text)
{
    laksa_wasi_extent extent = laksa_wasi_measure(strings);
    if (!LAKSA_CALL(laksa_wasi_holds, pointers, (u64)extent.count * 4) ||
        !LAKSA_CALL(laksa_wasi_holds, text, extent.size))
        return LAKSA_WASI_EFAULT;
    for (u32 i = 0; i < extent.count; i++) {
        size_t size = strlen(strings[i]) + 1;
        LAKSA_CALL(laksa_wasi_store, pointers + i * 4, 4, text);
        LAKSA_CALL(laksa_wasi_put, text, strings[i], size);
        text += (u32)size;
    }
    return LAKSA_WASI_SUCCESS;
}

static inline laksa_wasi_errno LAKSA_OWN(laksa_wasi_args_sizes_get, u32 count, u32 size)
{
    return LAKSA_CALL(laksa_wasi_put_extent, laksa_wasi_self.arguments, count, size);
}

static inline laksa_wasi_errno LAKSA_OWN(laksa_wasi_args_get, u32 pointers, u32 text)
{
    return LAKSA_CALL(laksa_wasi_put_strings, laksa_wasi_self.arguments, pointers, text);
}

static inline laksa_wasi_errno LAKSA_OWN(laksa_wasi_environ_sizes_get, u32 count, u32 size)
{
    return LAKSA_CALL(laksa_wasi_put_extent, laksa_wasi_self.environment, count, size);
}

static inline laksa_wasi_errno LAKSA_OWN(laksa_wasi_environ_get, u32 pointers, u32 text)
{
    return LAKSA_CALL(laksa_wasi_put_strings, laksa_wasi_self.environment, pointers, text);
}

static inline laksa_wasi_errno LAKSA_OWN(laksa_wasi_random_get, u32 address, u32 size)
{
    u8 buffer[LAKSA_WASI_BUFFER_SIZE < 256 ? LAKSA_WASI_BUFFER_SIZE : 256];
    while (size) {
        u32 part = laksa_wasi_least(sizeof buffer, size);
        laksa_wasi_errno error = LAKSA_WASI_HOOK(entropy)(buffer, part);
        if (error)
            return error;
        LAKSA_CALL(laksa_wasi_put, address, buffer, part);
        address += part;
        size -= part;
    }
    return LAKSA_WASI_SUCCESS;
}

static inline void LAKSA_OWN(laksa_wasi_proc_exit, u32 status)
{
    laksa_wasi_self.exit_status = status;
    laksa_trap_from_host(LAKSA_WASI_EXITED);
}

#endif
