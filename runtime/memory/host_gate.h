/* Keeps the host away from a memory that another context may be moving. A memory that stays where
 * it is needs no gate. */
#pragma once

#include "../core/entry.h"

#ifdef LAKSA_WITH_MOVING_MEMORY
#ifdef LAKSA_WITH_CALLBACKS
/* Whether the import that was called with the stack pointer `import` cannot return while the caller
 * runs. Unlike a callback, the caller may be below the stack limit, or be an interrupt handler. */
LAKSA_INLINE int laksa_holds_up(app_instance *self, uintptr_t import)
{
    uintptr_t context = laksa_context();
    /* A handler's number is that of its exception. */
    if (LAKSA_CORTEX_M && context - 1 < 511)
        return 1;
    return context == laksa_load_relaxed(&self->laksa.context) && laksa_stack_pointer() <= import;
}
#else
#define laksa_holds_up(self, import) 0
#endif

/* As takegate. Gives LAKSA_CLOSED if the memory can do without the gate. */
LAKSA_SMALL laksa_gate laksa_lock_memory(app_instance *self)
{
    laksa_gate found = laksa_load_acquire(&self->laksa.gate);
    if (found == LAKSA_CLOSED)
        return LAKSA_NO_INSTANCE;
#ifdef LAKSA_WITH_IMPORTED_MEMORY
    /* It grows only within the host's buffer. */
    if (self->importmem && !((laksa_memory *)self->importmem)->reserve)
        return LAKSA_CLOSED;
#endif
    if (found != LAKSA_OPEN && (LAKSA_IS_HELD(found) || !laksa_holds_up(self, found)))
        return LAKSA_BUSY;
    if (!laksa_compare_exchange(&self->laksa.gate, found, LAKSA_COPYING))
        return LAKSA_BUSY;
    return found;
}

LAKSA_INLINE void laksa_unlock_memory(app_instance *self, laksa_gate found)
{
#ifdef LAKSA_WITH_IMPORTED_MEMORY
    if (found == LAKSA_CLOSED)
        return;
#endif
    releasegate(self, found);
}
#else
#define laksa_lock_memory(self) LAKSA_CLOSED
#define laksa_unlock_memory(self, found) (void)(found)
#endif
