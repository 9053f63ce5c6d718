/* How the host makes and removes maps. Nothing is lent while it does. */
#pragma once

#include "pool_maps.h"

#define LAKSA_POOL_TOP LAKSA_AT_PLACE(sizeof self->pool / LAKSA_BLOCK)

/* The translator takes a byte's home to be as aligned as its address. */
#ifdef LAKSA_WITH_ATOMICS
#define LAKSA_MAP_ALIGNMENT 8
#else
#define LAKSA_MAP_ALIGNMENT LAKSA_ALIGNMENT(4)
#endif

/* A map that has a part of a range, or NULL. */
static inline const laksa_map *laksa_map_over(app_instance *self, u32 address, u32 end)
{
    if (self->paging.mapper)
        LAKSA_EACH_MAP (map)
            if (address < map->end && map->address < end)
                return map;
    return NULL;
}

static inline void laksa_add_map(app_instance *self, u32 address, u32 end, u8 *buffer)
{
    laksa_map *map = &LAKSA_MAPS->at[LAKSA_MAPS->count++];
    map->buffer = buffer;
    map->address = map->low = address;
    map->end = map->high = end;
}

/* How many maps would be left without a range. One that has it in its middle becomes two. */
static inline size_t laksa_maps_without(app_instance *self, u32 address, u32 end)
{
    size_t count = 0;
    LAKSA_EACH_MAP (map)
        count += (size_t)(map->address < address) + (map->end > end);
    return count;
}

static inline void laksa_unmap(app_instance *self, u32 address, u32 end)
{
    for (size_t i = LAKSA_MAPS->count; i--;) {
        laksa_map old = LAKSA_MAPS->at[i];
        if (old.end <= address || old.address >= end)
            continue;
        LAKSA_MAPS->at[i] = LAKSA_MAPS->at[--LAKSA_MAPS->count];
        if (old.address < address)
            laksa_add_map(self, old.address, address, old.buffer);
        if (old.end > end)
            laksa_add_map(self, end, old.end, LAKSA_IN_BUFFER(&old, end));
    }
}

static inline int laksa_create_maps(app_instance *self)
{
    if (!laksa_set_aside(self, LAKSA_POOL_TOP, sizeof(laksa_maps)))
        return 0;
    self->paging.mapper = (laksa_mapper *)(void *)LAKSA_ABOVE_EXTENTS;
    LAKSA_MAPS->mapper.miss = laksa_miss_among_maps;
    LAKSA_MAPS->count = 0;
    return 1;
}

/* Gives the RAM of the twins and of the table back to the extents. */
static inline void laksa_free_maps(app_instance *self)
{
    self->paging.mapper = NULL;
    self->paging.free_blocks += (u32)(LAKSA_POOL_TOP - LAKSA_ABOVE_EXTENTS) / LAKSA_BLOCK;
    LAKSA_TABLE_END->place = sizeof self->pool / LAKSA_BLOCK;
}

static inline laksa_status laksa_replace_maps(app_instance *self, u32 address, u32 end, u8 *buffer)
{
    if (!self->paging.mapper && !laksa_create_maps(self)) {
        laksa_run_out(self, address);
        return LAKSA_OUT_OF_RAM;
    }
    if (laksa_maps_without(self, address, end) + (buffer != NULL) > LAKSA_MOST_MAPS)
        return LAKSA_TOO_MANY_MAPS;
    laksa_unmap(self, address, end);
    if (buffer) {
        laksa_discard(self, address, end);
        laksa_add_map(self, address, end, buffer);
    }
    return LAKSA_OK;
}

/* Makes `buffer` the home of a range that is in bounds. NULL gives the range back to the pool. */
static inline laksa_status laksa_map_range(app_instance *self, u32 address, u32 end, u8 *buffer)
{
    laksa_leave_pool(self);
    if (address == end || (!buffer && !self->paging.mapper))
        return LAKSA_OK;
    if (buffer && ((uintptr_t)buffer - address) % LAKSA_MAP_ALIGNMENT)
        return LAKSA_MISALIGNED_BUFFER;
    /* Bytes of the pool move, so a pointer from app_memory_at is no buffer. */
    if ((uintptr_t)buffer - (uintptr_t)self->pool < sizeof self->pool)
        return LAKSA_NOT_MAPPABLE;
    laksa_begin_change(self);
    laksa_status status = laksa_replace_maps(self, address, end, buffer);
    if (!self->paging.mapper || !LAKSA_MAPS->count)
        laksa_free_maps(self);
    laksa_note_size(self);
    laksa_index(self);
    laksa_end_change(self);
    return status;
}
