/* A sample, translated by wasm2c. No sample should call its imports, so each one traps. */
#include "app.h"
#include "sample.h"
#include "wasm2c_start.h"

struct w2c_env;
struct w2c_wasi__snapshot__preview1;
typedef struct w2c_wasi__snapshot__preview1 Wasi;

static w2c_app instance;

u32 w2c_wasi__snapshot__preview1_fd_close(Wasi *wasi, u32 file)
{
    wasm_rt_trap(WASM_RT_TRAP_UNREACHABLE);
}

u32 w2c_wasi__snapshot__preview1_fd_seek(Wasi *wasi, u32 file, u64 offset, u32 whence, u32 position)
{
    wasm_rt_trap(WASM_RT_TRAP_UNREACHABLE);
}

u32 w2c_wasi__snapshot__preview1_fd_write(Wasi *wasi, u32 file, u32 pieces, u32 count, u32 written)
{
    wasm_rt_trap(WASM_RT_TRAP_UNREACHABLE);
}

void w2c_env_abort(struct w2c_env *env, u32 message, u32 file, u32 line, u32 column)
{
    wasm_rt_trap(WASM_RT_TRAP_UNREACHABLE);
}

bool sample_start(void)
{
    return wasm2c_start(&instance);
}

bool sample_step(uint32_t input, uint32_t *length)
{
    if (WASM2C_TRY())
        return false;
    *length = w2c_app_step(&instance, input);
    return true;
}

bool sample_read_text(uint8_t *text, uint32_t length)
{
    if (WASM2C_TRY())
        return false;
    uint32_t address = w2c_app_text(&instance);
    memcpy(text, instance.w2c_memory.data + address, length);
    return true;
}
