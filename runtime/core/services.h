/* The functions of the header that are alike in every module. */
#pragma once

#include "../memory/host_access.h"

static laksa_status laksa_start(app_instance *self)
{
#ifdef LAKSA_WITH_INITIALIZER_ENTRY
    LAKSA_ENTER(self);
#endif
    self->laksa.state = LAKSA_READY;
    laksa_initialize(self);
#ifdef LAKSA_WITH_INITIALIZER_ENTRY
    return laksa_end(self, LAKSA_OK);
#else
    return LAKSA_OK;
#endif
}

laksa_status app_instantiate(app_instance *self)
{
    laksa_status status = app_release(self);
    if (status != LAKSA_OK)
        return status;
#ifdef LAKSA_WITH_EXCEPTIONS
    self->laksa.thrown = NULL;
#endif
#ifdef LAKSA_WITH_TRAP_NAMES
    self->laksa_trap_site = NULL;
#endif
#ifdef LAKSA_WITH_FLOAT_MATH
    if (laksa_flushes_subnormals())
        return LAKSA_FLUSHES_SUBNORMALS;
#endif
#ifdef LAKSA_WITH_RESOLVED_IMPORTS
    LAKSA_TRY(laksa_resolve_imports(self));
#endif
    status = laksa_start(self);
    if (status != LAKSA_OK)
        self->laksa.state = status == LAKSA_OUT_OF_MEMORY ? LAKSA_ABSENT : LAKSA_FAILED;
    return status;
}

void app_trap(app_instance *self, laksa_status status)
{
    if (!self->laksa.entry)
        return;
#ifdef LAKSA_WITH_REFERENCES
    laksa_leave_callee(self);
#endif
    /* An exception has a tag, so it cannot come this way. */
    trap(status == LAKSA_OK || status == LAKSA_UNCAUGHT_EXCEPTION ? LAKSA_HOST_TRAP : status);
}

laksa_status app_memory_read(app_instance *self, uint32_t address, void *destination, size_t size)
{
    return laksa_host_read(self, LAKSA_FIRST_MEMORY, address, (u8 *)destination, size);
}

laksa_status app_memory_write(app_instance *self, uint32_t address, const void *source, size_t size)
{
#ifdef LAKSA_WITH_NOTES
    laksa_status status =
        laksa_host_write(self, LAKSA_FIRST_MEMORY, address, (const u8 *)source, size);
    if (status == LAKSA_OK)
        laksa_note_write(address, (u32)size);
    return status;
#else
    return laksa_host_write(self, LAKSA_FIRST_MEMORY, address, (const u8 *)source, size);
#endif
}

void app_set_stack_limit(app_instance *self, const void *lowest)
{
    self->laksa.has_host_limit = lowest != NULL;
    if (lowest)
        self->laksa.stack_limit =
            LAKSA_STACK_ALIGNED((uintptr_t)lowest + LAKSA_STACK_OVERSHOOT + 15);
}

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

#ifdef LAKSA_WITH_FUEL
void app_set_fuel(app_instance *self, uint64_t amount)
{
    laksa_fill_tank(&self->laksa, amount);
}

uint64_t app_fuel_left(app_instance *self)
{
    return laksa_fuel_left(&self->laksa);
}
#endif

#ifdef LAKSA_WITH_TRAP_NAMES
const char *app_trapped_in(app_instance *self)
{
    return self->laksa_trap_site;
}
#endif

#ifdef LAKSA_WITH_RAM
laksa_ram_report app_ram_report(app_instance *self)
{
    laksa_ram_report report = {0, 0, LAKSA_FIXED_RAM, 0, NULL};
#ifdef LAKSA_WITH_POOL
    laksa_measure(self, &report);
#endif
    return report;
}
#endif
