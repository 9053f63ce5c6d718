/* Making, growing and freeing memories and tables. A host uses these functions to supply one that a
 * module imports. */
#pragma once

#include "../core/libc.h"
#include "../core/types.h"

/* One page short of 4 GiB, so that every size fits 32 bits. Bounds checks rely on it. */
#define LAKSA_MOST_PAGES 65535ul
#define LAKSA_MOST_ELEMENTS 10000000ul
/* What memory.grow and table.grow give when they fail. */
#define LAKSA_NO_ROOM 0xfffffffful

static inline int laksa_memory_may_grow(const laksa_memory *memory, uint32_t added)
{
    unsigned shift = laksa_page_shift(memory);
    uint32_t pages = memory->size >> shift;
    return added <= (LAKSA_MOST_PAGES * LAKSA_PAGE_SIZE >> shift) - pages &&
           pages + added <= memory->max;
}

static inline int laksa_table_may_grow(const laksa_table *table, uint32_t added)
{
    return added <= LAKSA_MOST_ELEMENTS - table->size && table->size + added <= table->max;
}

/* A block is out of its memory or table while it moves or is freed. If the task is deleted just
 * then, app_abandon finds a null pointer, and not a dangling one. */
static inline uint8_t *laksa_swap_bytes(laksa_memory *memory, uint8_t *bytes)
{
    uint8_t *old = memory->bytes;
    ((volatile laksa_memory *)memory)->bytes = bytes;
    return old;
}

static inline laksa_ref *laksa_swap_elements(laksa_table *table, laksa_ref *elements)
{
    laksa_ref *old = table->elements;
    ((volatile laksa_table *)table)->elements = elements;
    return old;
}

#define laksa_is_memory_torn(memory) ((memory).reserve && !(memory).bytes)
#define laksa_is_table_torn(table) ((table).capacity && !(table).elements)

static inline int laksa_reserve_on_heap(laksa_memory *memory, size_t size)
{
    uint8_t *old = laksa_swap_bytes(memory, NULL), *bytes;
    /* A system with virtual memory clears a large block lazily. A small one must grow in place. */
    if (!old || (sizeof(void *) > 4 && size / 2 > memory->size)) {
        bytes = (uint8_t *)calloc(size ? size : 1, 1);
        if (bytes && old) {
            memcpy(bytes, old, memory->size);
            free(old);
        }
    } else {
        bytes = (uint8_t *)realloc(old, size);
        if (bytes)
            memset(bytes + memory->size, 0, size - memory->size);
    }
    if (!bytes) {
        laksa_swap_bytes(memory, old);
        return 0;
    }
    laksa_swap_bytes(memory, bytes);
    memory->capacity = size;
    return 1;
}

/* A memory of `pages` in the host's own `buffer`, which is zero, aligned to 8 bytes, and holds
 * `capacity` bytes. It grows only within those. `max` is in pages, or LAKSA_NO_MAX. */
static inline laksa_status laksa_memory_wrap(laksa_memory *memory, void *buffer, size_t capacity,
                                             uint32_t pages, uint64_t max)
{
    if (pages > LAKSA_MOST_PAGES || pages > max || pages > capacity / LAKSA_PAGE_SIZE)
        return LAKSA_OUT_OF_MEMORY;
    memory->bytes = (uint8_t *)buffer;
    memory->size = (uint32_t)(pages * LAKSA_PAGE_SIZE);
    memory->users = memory->pins = 0;
    memory->max = max;
    memory->capacity = capacity;
    memory->linkable = 1;
    memory->byte_pages = 0;
    memory->reserve = NULL;
    return LAKSA_OK;
}

/* Gives the old size in pages, or LAKSA_NO_ROOM. */
static inline uint32_t laksa_extend_memory(laksa_memory *memory, uint32_t added)
{
    unsigned shift = laksa_page_shift(memory);
    uint32_t pages = memory->size >> shift;
    uint32_t size;
    if (!laksa_memory_may_grow(memory, added))
        return LAKSA_NO_ROOM;
    size = (pages + added) << shift;
    if ((size_t)size != size || (size > memory->capacity && (memory->pins || !memory->reserve ||
                                                             !memory->reserve(memory, size))))
        return LAKSA_NO_ROOM;
    memory->size = size;
    return pages;
}

/* A memory of `pages` on the heap. */
static inline laksa_status laksa_memory_new(laksa_memory *memory, uint32_t pages, uint64_t max)
{
    laksa_memory_wrap(memory, NULL, 0, 0, max);
    memory->reserve = laksa_reserve_on_heap;
    if (pages ? laksa_extend_memory(memory, pages) == LAKSA_NO_ROOM
              : !laksa_reserve_on_heap(memory, 0))
        return LAKSA_OUT_OF_MEMORY;
    return LAKSA_OK;
}

/* As memory.grow, for the host: only a linkable memory grows. */
static inline uint32_t laksa_memory_grow(laksa_memory *memory, uint32_t added)
{
    return memory->linkable && memory->bytes ? laksa_extend_memory(memory, added) : LAKSA_NO_ROOM;
}

/* Frees a memory that the host made. */
static inline laksa_status laksa_memory_free(laksa_memory *memory)
{
    if (memory->users || memory->pins)
        return LAKSA_BUSY;
    if (memory->reserve)
        free(laksa_swap_bytes(memory, NULL));
    memory->bytes = NULL;
    memory->size = 0;
    memory->capacity = 0;
    return LAKSA_OK;
}

/* Gives the old size, or LAKSA_NO_ROOM. */
static inline uint32_t laksa_extend_table(laksa_table *table, laksa_ref value, uint32_t added)
{
    uint32_t size = table->size;
    if (!laksa_table_may_grow(table, added))
        return LAKSA_NO_ROOM;
    if (size + added > table->capacity) {
        uint32_t capacity = size + added + size / 2;
        laksa_ref *old = laksa_swap_elements(table, NULL), *elements = NULL;
        if ((size_t)(capacity * sizeof *elements) / sizeof *elements == capacity)
            elements = (laksa_ref *)realloc(old, capacity * sizeof *elements);
        if (!elements) {
            laksa_swap_elements(table, old);
            return LAKSA_NO_ROOM;
        }
        laksa_swap_elements(table, elements);
        table->capacity = capacity;
    }
    while (table->size < size + added)
        table->elements[table->size++] = value;
    return size;
}

/* A table of `size` nulls on the heap. `type` is 'r' or 'e'. */
static inline laksa_status laksa_table_new(laksa_table *table, char type, uint32_t size,
                                           uint64_t max)
{
    table->elements = NULL;
    table->size = table->capacity = 0;
    table->max = max;
    table->type = type;
    table->linkable = 1;
    return laksa_extend_table(table, NULL, size) == LAKSA_NO_ROOM ? LAKSA_OUT_OF_MEMORY : LAKSA_OK;
}

/* As table.grow and table.set, for the host: only a linkable table changes. */
static inline uint32_t laksa_table_grow(laksa_table *table, laksa_ref value, uint32_t added)
{
    return table->linkable ? laksa_extend_table(table, value, added) : LAKSA_NO_ROOM;
}

static inline laksa_status laksa_table_set(laksa_table *table, uint32_t index, laksa_ref value)
{
    if (!table->linkable)
        return LAKSA_NOT_LINKABLE;
    if (index >= table->size)
        return LAKSA_TABLE_OUT_OF_BOUNDS;
    table->elements[index] = value;
    return LAKSA_OK;
}

/* Frees a table that the host made. */
static inline void laksa_table_free(laksa_table *table)
{
    free(laksa_swap_elements(table, NULL));
    table->size = table->capacity = 0;
}
