/* Recovering a pool whose user was stopped for good, at any instruction. */
#pragma once

#include "pool_moves.h"

/* Gives 0 if it was stopped while bytes or entries moved, as some may then be lost. At any other
 * time, only the caches can be half written. */
static inline int laksa_mend_pool(app_instance *self)
{
    if (self->paging.changes)
        return 0;
    laksa_note_size(self);
    laksa_tidy_table(self);
    laksa_leave_pool(self);
    return 1;
}
