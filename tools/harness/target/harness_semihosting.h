/* WASI's hooks on an emulated board: the emulator lends its own streams, clock and entropy. */
#include "laksa.h"

#include <semihost.h>

#define HARNESS_SECOND 1000000000ull

/* The mode in which the terminal is opened chooses the stream. */
static int harness_handle(laksa_wasi_stream stream)
{
    static const int modes[] = {SH_OPEN_R, SH_OPEN_W, SH_OPEN_A};
    static int handles[LAKSA_WASI_CLOSED];
    if (!handles[stream])
        handles[stream] = sys_semihost_open(":tt", modes[stream]);
    return handles[stream];
}

/* Semihosting tells how many bytes it did not move. */
static laksa_wasi_errno harness_moved(uintptr_t left, size_t *size)
{
    if (left > *size)
        return LAKSA_WASI_EIO;
    *size -= left;
    return LAKSA_WASI_SUCCESS;
}

laksa_wasi_errno laksa_wasi_hook_read(void *bytes, size_t *size)
{
    return harness_moved(sys_semihost_read(harness_handle(LAKSA_WASI_STDIN), bytes, *size), size);
}

laksa_wasi_errno laksa_wasi_hook_write(laksa_wasi_stream stream, const void *bytes, size_t *size)
{
    return harness_moved(sys_semihost_write(harness_handle(stream), bytes, *size), size);
}

int laksa_wasi_hook_is_terminal(laksa_wasi_stream stream)
{
    return sys_semihost_istty(harness_handle(stream)) == 1;
}

/* QEMU counts the time since its start in nanoseconds. */
laksa_wasi_errno laksa_wasi_hook_clock(laksa_wasi_clock id, uint64_t *now, uint64_t *resolution)
{
    *resolution = id == LAKSA_WASI_REALTIME ? HARNESS_SECOND : 1;
    *now =
        id == LAKSA_WASI_REALTIME ? sys_semihost_time() * HARNESS_SECOND : sys_semihost_elapsed();
    return LAKSA_WASI_SUCCESS;
}

laksa_wasi_errno laksa_wasi_hook_entropy(void *bytes, size_t size)
{
    int source = sys_semihost_open("/dev/urandom", SH_OPEN_R_B);
    uintptr_t left = sys_semihost_read(source, bytes, size);
    sys_semihost_close(source);
    return left ? LAKSA_WASI_EIO : LAKSA_WASI_SUCCESS;
}
