/* wasm2laksa runtime: ops on ranges of memory. Each checks its whole range before it writes. */
#ifndef LAKSA_BULK_H
#define LAKSA_BULK_H

#include "laksa_instance.h"

#include <string.h>

static inline u8 *laksa_range(const laksa_memory *memory, u32 start, u32 count)
{
    if (!laksa_within(start, count, memory->size))
        trap(LAKSA_MEMORY_OUT_OF_BOUNDS);
    return memory->bytes + start;
}

LAKSA_INLINE u32 laksa_memory_pages(const laksa_memory *memory)
{
    return (u32)(memory->size / LAKSA_PAGE_SIZE);
}

LAKSA_SHARED void laksa_copy(laksa_memory *to, laksa_memory *from, u32 target, u32 source,
                             u32 count)
{
    u8 *destination = laksa_range(to, target, count);
    const u8 *bytes = laksa_range(from, source, count);
    /* Small C libraries tune only memcpy. */
    if (target - source >= count && source - target >= count)
        memcpy(destination, bytes, count);
    else
        memmove(destination, bytes, count);
}

LAKSA_SHARED void laksa_fill(laksa_memory *memory, u32 target, u32 value, u32 count)
{
    memset(laksa_range(memory, target, count), (u8)value, count);
}

LAKSA_SHARED void laksa_init(laksa_memory *memory, const laksa_segment *data, u32 target,
                             u32 source, u32 count)
{
    u8 *bytes = laksa_range(memory, target, count);
    if (!laksa_within(source, count, data->size))
        trap(LAKSA_MEMORY_OUT_OF_BOUNDS);
    if (count)
        memcpy(bytes, (const u8 *)data->items + source, count);
}

/* Initial data. A piece is short, because C99 promises strings of only 4095 bytes. */
typedef struct laksa_piece {
    u32 address, size;
    const char *bytes;
} laksa_piece;

/* Up to a piece of size 0. */
static inline void laksa_place(laksa_memory *memory, const laksa_piece *piece)
{
    for (; piece->size; piece++)
        memcpy(memory->bytes + piece->address, piece->bytes, piece->size);
}

/* For the host, so it gives a status. One of `to` and `from` is NULL, for the memory. */
static inline laksa_status laksa_transfer(const laksa_memory *memory, u32 address, u8 *to,
                                          const u8 *from, size_t size)
{
    LAKSA_REQUIRE_INSTANCE();
    if (!memory || (u32)size != size || !laksa_within(address, (u32)size, memory->size))
        return LAKSA_MEMORY_OUT_OF_BOUNDS;
    to = to ? to : memory->bytes + address;
    from = from ? from : memory->bytes + address;
    /* The host's buffer may lie in the memory. That is rare, and memmove is large. */
    if ((uintptr_t)to - (uintptr_t)from < size)
        while (size--)
            ((volatile u8 *)to)[size] = from[size];
    else if ((uintptr_t)from - (uintptr_t)to < size)
        while (size--)
            *(volatile u8 *)to++ = *from++;
    else
        memcpy(to, from, size);
    return LAKSA_OK;
}

#endif
