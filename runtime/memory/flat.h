/* Loading and growing a memory whose bytes lie side by side. */
#pragma once

#include "checked_access.h"

#ifdef LAKSA_WITH_STATIC_MEMORY
#define laksa_grow(memory, added) ((void)(memory), (added) ? 0xffffffff : memsize / 65536)
#else
#define laksa_grow laksa_extend_memory
#endif

#define laksa_reserve(self, start, end) (void)0

/* Copies in the initial data. A piece of size 0 ends the list. */
static inline void laksa_place(app_instance *self, laksa_memory *memory, const laksa_piece *piece)
{
    for (; piece->size; piece++)
        memcpy(memory->bytes + piece->address, piece->bytes, piece->size);
}
