/* A sample, translated by wasm2laksa. No sample should call its imports, so each one traps. */
#include "app.h"
#include "sample.h"

#include <stdio.h>

static int32_t refuse(void)
{
    app_trap(LAKSA_HOST_TRAP);
    return 0;
}

int32_t app_wasi_snapshot_preview1_fd_close(int32_t file)
{
    return refuse();
}

int32_t app_wasi_snapshot_preview1_fd_seek(int32_t file, int64_t offset, int32_t whence,
                                           int32_t position)
{
    return refuse();
}

int32_t app_wasi_snapshot_preview1_fd_write(int32_t file, int32_t pieces, int32_t count,
                                            int32_t written)
{
    return refuse();
}

void app_env_abort(int32_t message, int32_t file, int32_t line, int32_t column)
{
    refuse();
}

static bool succeeded(laksa_status status)
{
    if (status == LAKSA_OK)
        return true;
    puts(laksa_status_text(status));
#ifdef HAS_RAM
    laksa_ram_report ram = app_ram_report();
    if (ram.advice)
        printf("at address %#lx: %s\n", (unsigned long)ram.fault_address, ram.advice);
#endif
    return false;
}

bool sample_start(void)
{
    return succeeded(app_instantiate());
}

bool sample_step(uint32_t input, uint32_t *length)
{
    return succeeded(app_step((int32_t)input, (int32_t *)length));
}

bool sample_read_text(uint8_t *text, uint32_t length)
{
    int32_t address;
    return succeeded(app_text(&address)) &&
           succeeded(app_memory_read((uint32_t)address, text, length));
}
