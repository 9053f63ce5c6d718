/* Runs the initializers and the start function. Called again, it resets the module. */
laksa_status app_instantiate(app_instance *self);
laksa_status app_release(app_instance *self);
/* From inside an import: ends the running call with `status`. */
void app_trap(app_instance *self, laksa_status status);
/* After a trap: puts the module's own stack pointer back to where that call found it. */
laksa_status app_recover(app_instance *self);
/* Forgets a call that will never return, as when its task was deleted. */
void app_abandon(app_instance *self);
/* Later calls may use the native stack down to `lowest`. NULL is the default. */
void app_set_stack_limit(app_instance *self, const void *lowest);
#ifdef LAKSA_WITH_HOST_API
/* What the functions of a host API get when this instance calls them. */
laksa_caller app_caller(app_instance *self);
#endif
#ifdef LAKSA_WITH_EXCEPTIONS
/* From inside an import, which then returns: throws the values in `tag`. */
void app_throw(app_instance *self, laksa_tag *tag);
/* After LAKSA_UNCAUGHT_EXCEPTION: its tag, which holds its values. */
laksa_tag *app_thrown(app_instance *self);
#endif
#ifdef LAKSA_WITH_FUEL
/* From an interrupt, a signal or another thread: soon ends the running call, if there is one. */
void app_interrupt(app_instance *self);
#include "fuel_api.h"
#endif
#ifdef LAKSA_WITH_TRAP_NAMES
/* The name of the function that the latest trap happened in, or NULL. */
const char *app_trapped_in(app_instance *self);
/* The first address out of bounds that the latest trap was about, or LAKSA_NO_ADDRESS. */
uint64_t app_trap_address(app_instance *self);
#endif
#ifdef LAKSA_WITH_WASI
/* Its arguments, environment and exit status. */
laksa_wasi *app_wasi(app_instance *self);
#endif
#include "../memory/api.h"
