/* Calls one export of calls.wat CALLS times. The build defines CALLS, and CALL_EMPTY, CALL_LOAD or
 * CALL_NOTHING for the cost of the loop. The digest is 1 if just the right call traps.
 */
#include "app.h"
#include "harness.h"

#ifdef WASM_RT_H_
#include "wasm2c_try.h"

static w2c_app instance;

static bool instantiate(void)
{
    wasm_rt_init();
    wasm2c_app_instantiate(&instance);
    return true;
}

static inline int call_empty(void)
{
    w2c_app_empty(&instance);
    return 0;
}

static inline int call_load(int32_t address, int32_t *byte)
{
    if (WASM2C_TRY())
        return 1;
    *byte = (int32_t)w2c_app_load(&instance, (uint32_t)address);
    return 0;
}
#else
static bool instantiate(void)
{
    return app_instantiate() == LAKSA_OK;
}

#define call_empty app_empty
#define call_load app_load
#endif

bool side_load(const void *input, uint32_t size)
{
    (void)input;
    (void)size;
    return instantiate();
}

bool side_run(uint32_t *digest)
{
    int32_t byte;
    for (int32_t left = CALLS; left > 0; left--) {
#if defined CALL_EMPTY
        call_empty();
#elif defined CALL_LOAD
        call_load(0, &byte);
#endif
        __asm__ volatile("");
    }
    *digest = call_empty() == 0 && call_load(0, &byte) == 0 && call_load(65536, &byte) != 0;
    return true;
}
