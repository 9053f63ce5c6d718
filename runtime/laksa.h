/* wasm2laksa runtime: what a host program shares with translated modules. This file is the same for
 * every module. */
#ifndef LAKSA_H
#define LAKSA_H

#ifdef __cplusplus
#define LAKSA_EXTERN extern "C"
#else
#define LAKSA_EXTERN extern
#endif

#include "core/caller.h"
#include "core/fuel_types.h"
#include "core/types.h"
#include "memory/pool_types.h"
#include "memory/storage.h"
#include "wasi/host.h"

/* To run more than one thread, define these two macros as the names of your own functions. */
#ifdef LAKSA_WAIT
/* Gives 0 once notified, 1 if the `size` bytes at `address` differ from `expected`, and 2 after
 * `timeout` nanoseconds, which never pass if they are negative. */
LAKSA_EXTERN uint32_t LAKSA_WAIT(void *address, uint32_t size, uint64_t expected, int64_t timeout);
/* Wakes up to `count` of the threads that wait at `address`, and gives their number. */
LAKSA_EXTERN uint32_t LAKSA_NOTIFY(void *address, uint32_t count);
#endif

/* Under an RTOS, define this as the name of your function that gives the running task. */
#ifdef LAKSA_TASK
LAKSA_EXTERN const void *LAKSA_TASK(void);
#endif

#endif
