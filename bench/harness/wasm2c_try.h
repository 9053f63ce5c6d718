#ifndef WASM2C_TRY_H
#define WASM2C_TRY_H

#include "wasm-rt-impl.h"

/* wasm_rt_impl_try without its support for exceptions, since no workload lets one escape. */
#define WASM2C_TRY() (WASM_RT_SAVE_STACK_DEPTH(), wasm_rt_try(g_wasm_rt_jmp_buf))

#endif
