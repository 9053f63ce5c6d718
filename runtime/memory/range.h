/* A checked range of any memory. */
#pragma once

#include "words.h"

#ifdef LAKSA_WITH_POOL
/* For the atomics. Such a range lies within one block. */
static inline u8 *laksa_range(app_instance *self, const laksa_memory *memory, u32 start, u32 count);
#else
static inline u8 *laksa_range(app_instance *self, const laksa_memory *memory, u32 start, u32 count)
{
    if (!laksa_within(start, count, memory->size))
        laksa_fault(self, start, 0, memory->size);
    return memory->bytes + start;
}
#endif
