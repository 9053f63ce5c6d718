/* What a host program shares with a module that imports WASI preview 1. */
#pragma once

#include "../core/types.h"

/* The status of a call that ended in proc_exit. */
#define LAKSA_WASI_EXITED 0x7fff

/* The errors that the runtime gives, with WASI's numbers. */
typedef enum laksa_wasi_errno {
    LAKSA_WASI_SUCCESS = 0,
    LAKSA_WASI_EAGAIN = 6,
    LAKSA_WASI_EBADF = 8,
    LAKSA_WASI_EFAULT = 21,
    LAKSA_WASI_EINVAL = 28,
    LAKSA_WASI_EIO = 29,
    LAKSA_WASI_ENOSPC = 51,
    LAKSA_WASI_ENOSYS = 52,
    LAKSA_WASI_ENOTDIR = 54,
    LAKSA_WASI_ENOTSOCK = 57,
    LAKSA_WASI_ENOTSUP = 58,
    LAKSA_WASI_EPIPE = 64,
    LAKSA_WASI_ESPIPE = 70
} laksa_wasi_errno;

typedef enum laksa_wasi_stream {
    LAKSA_WASI_STDIN,
    LAKSA_WASI_STDOUT,
    LAKSA_WASI_STDERR,
    LAKSA_WASI_CLOSED
} laksa_wasi_stream;

typedef enum laksa_wasi_clock {
    LAKSA_WASI_REALTIME,
    LAKSA_WASI_MONOTONIC,
    LAKSA_WASI_PROCESS_TIME,
    LAKSA_WASI_THREAD_TIME
} laksa_wasi_clock;

typedef struct laksa_wasi {
    /* Yours to set, and kept by a reset. Each is NULL, or ends with NULL; neither is copied. */
    char *const *arguments;
    char *const *environment;           /* "NAME=value" */
    uint32_t exit_status;               /* after LAKSA_WASI_EXITED */
    uint8_t streams[LAKSA_WASI_CLOSED]; /* by descriptor; the runtime's own */
} laksa_wasi;

/* The hooks, which all modules share. Each has a default that yours replaces. Read and write take
 * the room in `size`, and leave there how much they moved: a read of 0 is the end of the input. */
LAKSA_EXTERN laksa_wasi_errno laksa_wasi_hook_read(void *bytes, size_t *size);
LAKSA_EXTERN laksa_wasi_errno laksa_wasi_hook_write(laksa_wasi_stream stream, const void *bytes,
                                                    size_t *size);
LAKSA_EXTERN int laksa_wasi_hook_is_terminal(laksa_wasi_stream stream);
/* Times are in nanoseconds. */
LAKSA_EXTERN laksa_wasi_errno laksa_wasi_hook_clock(laksa_wasi_clock id, uint64_t *now,
                                                    uint64_t *resolution);
LAKSA_EXTERN laksa_wasi_errno laksa_wasi_hook_sleep(uint64_t nanoseconds);
/* `size` is at most 256. */
LAKSA_EXTERN laksa_wasi_errno laksa_wasi_hook_entropy(void *bytes, size_t size);
