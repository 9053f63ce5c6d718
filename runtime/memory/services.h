/* The functions of the header that reach the memory. */
#pragma once

#include "host_access.h"
#include "host_gate.h"
#ifdef LAKSA_WITH_POOL
#include "pool_mapping.h"
#include "pool_mend.h"
#include "pool_pins.h"
#endif

laksa_status app_memory_read(app_instance *self, uint32_t address, void *destination, size_t size)
{
    laksa_gate found = laksa_lock_memory(self);
    if (isrefusal(found))
        return refusal(found);
    laksa_status status =
        laksa_host_read(self, LAKSA_FIRST_MEMORY, address, (u8 *)destination, size);
    laksa_unlock_memory(self, found);
    return status;
}

laksa_status app_memory_write(app_instance *self, uint32_t address, const void *source, size_t size)
{
    laksa_gate found = laksa_lock_memory(self);
    if (isrefusal(found))
        return refusal(found);
    laksa_status status =
        laksa_host_write(self, LAKSA_FIRST_MEMORY, address, (const u8 *)source, size);
#ifdef LAKSA_WITH_NOTES
    if (status == LAKSA_OK)
        laksa_note_write(address, (u32)size);
#endif
    laksa_unlock_memory(self, found);
    return status;
}

/* The buffer is not empty, and holds a string throughout. */
static inline laksa_status laksa_host_string(app_instance *self, const laksa_memory *memory,
                                             u32 address, char *buffer, size_t capacity)
{
    for (u32 step;; address += step) {
        LAKSA_REQUIRE_RANGE(self, memory, address, 1);
#ifdef LAKSA_WITH_POOL
        step = laksa_look(self, address, LAKSA_SOURCE);
        const u8 *bytes = LAKSA_THROUGH(LAKSA_SOURCE, address);
#else
        step = memory->size - address;
        const u8 *bytes = memory->bytes + address;
#endif
        for (u32 i = 0; i < step; i++) {
            char letter = (char)bytes[i];
            if (!letter)
                return LAKSA_OK;
            if (!--capacity)
                return LAKSA_STRING_TOO_LONG;
            *buffer++ = letter;
            *buffer = 0;
        }
    }
}

laksa_status app_memory_string(app_instance *self, uint32_t address, char *buffer, size_t capacity)
{
    if (!capacity)
        return LAKSA_STRING_TOO_LONG;
    *buffer = 0;
    laksa_gate found = laksa_lock_memory(self);
    if (isrefusal(found))
        return refusal(found);
    laksa_status status = laksa_host_string(self, LAKSA_FIRST_MEMORY, address, buffer, capacity);
    laksa_unlock_memory(self, found);
    return status;
}

static inline laksa_status laksa_host_find(app_instance *self, const laksa_memory *memory,
                                           u32 address, size_t size, u8 **home)
{
    LAKSA_REQUIRE_RANGE(self, memory, address, size);
#ifdef LAKSA_WITH_POOL
    u32 end = address + (u32)size;
    const laksa_map *map = laksa_map_over(self, address, end);
    if (!map)
        *home = size ? laksa_pin_range(self, address, end) : LAKSA_AT_PLACE(0);
    else if (address >= map->address && end <= map->end)
        *home = LAKSA_IN_BUFFER(map, address);
#else
    *home = memory->bytes + address;
#endif
    return LAKSA_OK;
}

void *app_memory_at(app_instance *self, uint32_t address, size_t size)
{
    u8 *home = NULL;
    laksa_gate found = laksa_lock_memory(self);
    if (isrefusal(found))
        return NULL;
    laksa_host_find(self, LAKSA_FIRST_MEMORY, address, size, &home);
    laksa_unlock_memory(self, found);
    return home;
}

#ifdef LAKSA_WITH_RAM
static inline laksa_status laksa_host_map(app_instance *self, const laksa_memory *memory,
                                          u32 address, u8 *buffer, size_t size)
{
    LAKSA_REQUIRE_RANGE(self, memory, address, size);
#ifdef LAKSA_WITH_POOL
    return laksa_map_range(self, address, address + (u32)size, buffer);
#else
    /* The code reaches an array without looking, so no byte of it can live elsewhere. */
    return buffer && size ? LAKSA_NOT_MAPPABLE : LAKSA_OK;
#endif
}

laksa_status app_memory_map(app_instance *self, uint32_t address, void *buffer, size_t size)
{
    laksa_gate found = laksa_lock_memory(self);
    if (isrefusal(found))
        return refusal(found);
    laksa_status status = laksa_host_map(self, LAKSA_FIRST_MEMORY, address, (u8 *)buffer, size);
    laksa_unlock_memory(self, found);
    return status;
}

laksa_ram_report app_ram_report(app_instance *self)
{
    laksa_ram_report report = {0, 0, LAKSA_FIXED_RAM, 0, NULL};
#ifdef LAKSA_WITH_POOL
    laksa_measure(self, &report);
#endif
    return report;
}
#endif
