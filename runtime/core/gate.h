/* The gate, which lets one context at a time into an instance. A call takes it, and on release puts
 * back what it found. */
#pragma once

#include "contexts.h"

/* An instance's state, which only the holder of the gate may touch. */
enum {
    LAKSA_ABSENT,
    LAKSA_FAILED,  /* instantiation trapped, but may have put its functions in a shared table */
    LAKSA_LOADING, /* under --fuel: instantiation is copying in the segments */
    LAKSA_STARTING,
    LAKSA_READY
};

/* What the gate holds. While an import runs, it holds the stack pointer of that import's caller. */
enum {
    LAKSA_CLOSED,  /* there is no instance */
    LAKSA_OPEN,    /* there is one, and it is idle */
    LAKSA_LEAVING, /* a call has ended, and is past being interrupted */
    LAKSA_COPYING  /* the host is reading or writing the memory */
};
/* The module's code runs. This value is in a register already. */
#define LAKSA_RUNNING ((laksa_gate)(&self->laksa.gate))

#define LAKSA_IS_HELD(gate) \
    ((gate) == LAKSA_RUNNING || (gate) == LAKSA_LEAVING || (gate) == LAKSA_COPYING)

/* Taking the gate gives what it held, or else one of these statuses. */
#define isrefusal(found) ((found) == LAKSA_NO_INSTANCE || (found) == LAKSA_BUSY)
#define refusal(found) ((laksa_status)(found))

#ifdef LAKSA_WITH_CALLBACKS
#define laksa_is_callback(found) ((found) > LAKSA_OPEN)
#else
#define laksa_is_callback(found) 0
#endif

LAKSA_INLINE void releasegate(app_instance *self, laksa_gate found)
{
#ifdef LAKSA_WITH_FUEL
    /* A request names its call by the serial, so one that comes late cannot stop the next. */
    if (!laksa_is_callback(found)) {
        laksa_store_relaxed(&self->laksa.gate, LAKSA_LEAVING);
        laksa_store_release(&self->laksa.serial, self->laksa.serial + 2);
        laksa_store_relaxed(&self->laksa.interrupted, 0);
    }
#endif
    laksa_store_release(&self->laksa.gate, found);
}

#ifdef LAKSA_WITH_CALLBACKS
/* Whether the caller is inside the import that was called with the stack pointer `import`. */
LAKSA_INLINE int laksa_is_inside(app_instance *self, uintptr_t import)
{
    uintptr_t here = laksa_stack_pointer();
    if (laksa_load_relaxed(&self->laksa.context) != laksa_context() || here > import)
        return 0;
#ifdef LAKSA_TASK
    return 1;
#else
    return here + LAKSA_LIMIT_MARGIN >= laksa_load_relaxed(&self->laksa.stack_limit) ||
           (!laksa_load_relaxed(&self->laksa.host_limit) && laksa_share_thread_stack(here, import));
#endif
}

/* Takes a gate that need not be open, of an instance whose state is at least `least`. */
LAKSA_SHARED laksa_gate laksa_take_any_gate(app_instance *self, int least)
{
    laksa_gate found = laksa_load_acquire(&self->laksa.gate);
    if (found == LAKSA_CLOSED && least > LAKSA_FAILED)
        return LAKSA_NO_INSTANCE;
    if (LAKSA_IS_HELD(found) || (laksa_is_callback(found) && !laksa_is_inside(self, found)) ||
        !laksa_compare_exchange(&self->laksa.gate, found, LAKSA_RUNNING))
        return LAKSA_BUSY;
    if (self->laksa.state >= least)
        return found;
    releasegate(self, found);
    return LAKSA_NO_INSTANCE;
}
#endif

LAKSA_INLINE laksa_gate takegate(app_instance *self)
{
    if (LAKSA_LIKELY(laksa_compare_exchange(&self->laksa.gate, LAKSA_OPEN, LAKSA_RUNNING)))
        return LAKSA_OPEN;
#ifdef LAKSA_WITH_CALLBACKS
    return laksa_take_any_gate(self, LAKSA_STARTING);
#else
    return laksa_load_relaxed(&self->laksa.gate) == LAKSA_CLOSED ? LAKSA_NO_INSTANCE : LAKSA_BUSY;
#endif
}

#ifdef LAKSA_WITH_FUEL
#define laksa_is_interrupted(self) \
    (laksa_load_relaxed(&self->laksa.interrupted) == self->laksa.serial + 1)
#endif
