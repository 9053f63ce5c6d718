/* Puts an instance in order after a call that trapped, or that will never return. */
#pragma once

#include "../memory/services.h"

/* Gives whether the instance's state is whole, after its task was deleted at any instruction. */
LAKSA_INLINE int laksa_mend(app_instance *self, laksa_gate found)
{
    (void)found;
#ifdef LAKSA_WITH_COLLECTOR
    /* Outside an import the collector may have been at work, so its heap cannot even be freed. */
    if (found == LAKSA_RUNNING) {
        uintptr_t serial = self->laksa_collector.serial;
        memset(&self->laksa_collector, 0, sizeof self->laksa_collector);
        self->laksa_collector.serial = serial;
        return 0;
    }
#endif
    if (self->laksa.state != LAKSA_READY || laksa_is_torn(self))
        return 0;
#ifdef LAKSA_WITH_COLLECTOR
    laksa_return_to_host(self, 0);
#endif
#ifdef LAKSA_WITH_POOL
    return laksa_mend_pool(self);
#else
    return 1;
#endif
}

/* The entries lay on a stack that may be gone, so this reads none of them. */
void app_abandon(app_instance *self)
{
    laksa_gate found = laksa_load_acquire(&self->laksa.gate);
    /* An idle instance may own a memory that another module's call was moving. */
    if (found == LAKSA_CLOSED || (found == LAKSA_OPEN && !laksa_is_torn(self)))
        return;
#ifdef LAKSA_WITH_IMPORTED_MEMORY
    if (self->laksa.uses_memory)
        laksa_stop_using_memory(self);
#endif
#ifdef LAKSA_WITH_FUEL
    laksa_pin_memories(self, 0);
#endif
#ifdef LAKSA_WITH_STACK_POINTER
    if (self->laksa.entry)
        laksa_note_lost_frames(self);
#endif
    self->laksa.entry = self->laksa.survivor = NULL;
    self->laksa.crossing = NULL;
    self->laksa.is_unwinding = 0;
    if (!laksa_mend(self, found))
        self->laksa.state = LAKSA_ABSENT;
    releasegate(self, self->laksa.state == LAKSA_READY ? LAKSA_OPEN : LAKSA_CLOSED);
}

laksa_status app_recover(app_instance *self)
{
    laksa_gate found = takegate(self);
    if (isrefusal(found))
        return refusal(found);
#ifdef LAKSA_WITH_STACK_POINTER
    u32 *unrecovered = self->laksa.unrecovered;
    if (!self->laksa.entry && unrecovered[0]) {
        LAKSA_STACK_POINTER = unrecovered[0];
        unrecovered[0] = unrecovered[1];
        unrecovered[1] = unrecovered[2];
        unrecovered[2] = 0;
    } else if (self->laksa.entry && self->laksa.survivor == self->laksa.entry) {
        LAKSA_STACK_POINTER = self->laksa.in_import;
        self->laksa.survivor = NULL;
    }
#endif
    releasegate(self, found);
#ifdef LAKSA_WITH_UNKNOWN_STACK_POINTER
    return LAKSA_UNKNOWN_STACK_POINTER;
#else
    return LAKSA_OK;
#endif
}
