/* How the host, and WASI on its behalf, reads and writes a memory. */
#pragma once

#include "../core/entry.h"

#define LAKSA_REQUIRE_RANGE(self, memory, address, count)     \
    if (isabsent(self))                                       \
        return LAKSA_NO_INSTANCE;                             \
    if (!(memory) || (u32)(count) != (count) ||               \
        !laksa_within(address, (u32)(count), (memory)->size)) \
    return LAKSA_MEMORY_OUT_OF_BOUNDS

#ifdef LAKSA_WITH_POOL
static inline laksa_status laksa_host_read(app_instance *self, const laksa_memory *memory,
                                           u32 address, u8 *to, size_t size)
{
    LAKSA_REQUIRE_RANGE(self, memory, address, size);
    laksa_read_bytes(self, address, to, (u32)size);
    return LAKSA_OK;
}

static inline laksa_status laksa_host_write(app_instance *self, const laksa_memory *memory,
                                            u32 address, const u8 *from, size_t size)
{
    LAKSA_REQUIRE_RANGE(self, memory, address, size);
    if (self->paging.hooks)
        return self->paging.hooks->write(self, address, from, (u32)size);
    return laksa_write_bytes(self, address, from, (u32)size);
}
#else
/* The host's buffer may lie in the memory. That is rare, and memmove is large. */
static inline void laksa_transfer(u8 *to, const u8 *from, size_t size)
{
    uintptr_t distance = (uintptr_t)to - (uintptr_t)from;
    if (distance >= size && 0 - distance >= size) {
        if (size)
            memcpy(to, from, size);
        return;
    }
    /* Backwards, the index is the number of bytes that are left. */
    for (size_t done = 0, left = size; left--; done++) {
        size_t index = distance < size ? left : done;
        ((volatile u8 *)to)[index] = from[index];
    }
}

static inline laksa_status laksa_host_read(app_instance *self, const laksa_memory *memory,
                                           u32 address, u8 *to, size_t size)
{
    LAKSA_REQUIRE_RANGE(self, memory, address, size);
    laksa_transfer(to, memory->bytes + address, size);
    return LAKSA_OK;
}

static inline laksa_status laksa_host_write(app_instance *self, const laksa_memory *memory,
                                            u32 address, const u8 *from, size_t size)
{
    LAKSA_REQUIRE_RANGE(self, memory, address, size);
    laksa_transfer(memory->bytes + address, from, size);
    return LAKSA_OK;
}
#endif
