/* What the pool knows of the host's pins and maps. It reaches their code only through pointers, so
 * the linker drops that code from a program that never asks for either. */
#pragma once

#include "words.h"

/* These are set while the host has pinned a range, or while a map has lent bytes to the pool. */
typedef struct laksa_pool_hooks {
    void (*leave)(app_instance *self);
    laksa_status (*write)(app_instance *self, u32 address, const u8 *from, u32 count);
} laksa_pool_hooks;

/* Runs whenever the module's code hands over to the host. No span may be in use. */
LAKSA_SMALL void laksa_leave_pool(app_instance *self)
{
    if (!LAKSA_LIKELY(!self->paging.hooks))
        self->paging.hooks->leave(self);
}

/* The head of the table of maps, which lies in the pool. */
typedef struct LAKSA_ATTRIBUTE(may_alias) laksa_mapper {
    u8 *(*miss)(app_instance *self, u32 p, laksa_window *window, u32 how);
} laksa_mapper;
