#ifndef WASM2C_START_H
#define WASM2C_START_H

#include "app.h"
#include "wasm2c_try.h"

/* What app_instantiate does on our side. Returns false after a trap. */
static bool wasm2c_start(w2c_app *instance)
{
    wasm_rt_init();
    if (WASM2C_TRY())
        return false;
    wasm2c_app_instantiate(instance);
#ifdef IS_REACTOR
    w2c_app_0x5Finitialize(instance);
#endif
    return true;
}

#endif
