/* The functions of the header that are alike in every module. */
#pragma once

#include "../memory/services.h"
#include "recovery.h"
#ifdef LAKSA_WITH_FUEL
#include "fuel_services.h"
#endif
#ifdef LAKSA_WITH_HOST_API
#include "caller_services.h"
#endif

/* Takes the gate, unless a call has it, and frees the instance. */
LAKSA_INLINE laksa_status laksa_vacate(app_instance *self)
{
    laksa_gate found = laksa_load_acquire(&self->laksa.gate);
    if (found > LAKSA_OPEN || laksa_is_lent(self) ||
        !laksa_compare_exchange(&self->laksa.gate, found, LAKSA_RUNNING))
        return LAKSA_BUSY;
    self->laksa.state = LAKSA_ABSENT;
    laksa_free(self);
    return LAKSA_OK;
}

laksa_status app_release(app_instance *self)
{
    laksa_status status = laksa_vacate(self);
    if (status == LAKSA_OK)
        releasegate(self, LAKSA_CLOSED);
    return status;
}

static laksa_status laksa_start(app_instance *self)
{
#ifdef LAKSA_WITH_EXCEPTIONS
    self->laksa.thrown = NULL;
#endif
#ifdef LAKSA_WITH_TRAP_NAMES
    self->laksa_trap_site = NULL;
    self->laksa_trap_fault = 0;
#endif
#ifdef LAKSA_WITH_STACK_POINTER
    self->laksa.unrecovered[0] = 0;
#endif
#ifdef LAKSA_WITH_FLOAT_MATH
    if (laksa_flushes_subnormals())
        return LAKSA_FLUSHES_SUBNORMALS;
#endif
#ifdef LAKSA_WITH_RESOLVED_IMPORTS
    LAKSA_TRY(laksa_resolve_imports(self));
#endif
#ifdef LAKSA_WITH_INITIALIZER_ENTRY
    LAKSA_ENTER(self, LAKSA_CLOSED);
#endif
    self->laksa.state = LAKSA_STARTING;
    laksa_initialize(self);
#ifdef LAKSA_WITH_INITIALIZER_ENTRY
    return laksa_pop_entry(self, LAKSA_OK);
#else
    return LAKSA_OK;
#endif
}

laksa_status app_instantiate(app_instance *self)
{
    laksa_status status = laksa_vacate(self);
    return status == LAKSA_OK ? laksa_end_start(self, laksa_start(self)) : status;
}

void app_trap(app_instance *self, laksa_status status)
{
    if (!self->laksa.entry)
        return;
    laksa_end_callbacks(self);
#ifdef LAKSA_WITH_REFERENCES
    laksa_leave_callee(self);
#endif
    /* An exception has a tag, so it cannot come this way. */
    trap(status == LAKSA_OK || status == LAKSA_UNCAUGHT_EXCEPTION ? LAKSA_HOST_TRAP : status);
}

void app_set_stack_limit(app_instance *self, const void *lowest)
{
    laksa_store_relaxed(&self->laksa.host_limit, (uintptr_t)lowest);
}

#ifdef LAKSA_WITH_FUEL
/* The serial is read before the gate. If the call ends after that, the request goes with it, and
 * must not replace one that another context has made for the next call. */
void app_interrupt(app_instance *self)
{
    uintptr_t request, serial;
    do {
        request = laksa_load_acquire(&self->laksa.interrupted);
        serial = laksa_load_acquire(&self->laksa.serial);
    } while (laksa_load_acquire(&self->laksa.gate) > LAKSA_LEAVING &&
             !laksa_compare_exchange(&self->laksa.interrupted, request, serial + 1));
}
#endif

#ifdef LAKSA_WITH_EXCEPTIONS
void app_throw(app_instance *self, laksa_tag *tag)
{
    if (self->laksa.entry)
        throwtag(self, tag);
}

laksa_tag *app_thrown(app_instance *self)
{
    return self->laksa.thrown;
}
#endif

#ifdef LAKSA_WITH_TRAP_NAMES
const char *app_trapped_in(app_instance *self)
{
    return self->laksa_trap_site;
}

uint64_t app_trap_address(app_instance *self)
{
    return self->laksa_trap_fault - 1;
}
#endif
