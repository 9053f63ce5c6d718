/* wasm2laksa runtime: ops on ranges of memory. Each checks its whole range before it writes. */
#ifndef LAKSA_BULK_H
#define LAKSA_BULK_H

#include "laksa_words.h"

static inline u8 *LAKSA_OWN(laksa_range, const laksa_memory *memory, u32 start, u32 count)
{
    if (!laksa_within(start, count, memory->size))
        trap(LAKSA_MEMORY_OUT_OF_BOUNDS);
    return memory->bytes + start;
}

LAKSA_SHARED void LAKSA_OWN(laksa_copy, laksa_memory *to, laksa_memory *from, u32 target,
                            u32 source, u32 count)
{
    u8 *destination = laksa_range(to, target, count);
    const u8 *bytes = laksa_range(from, source, count);
    LAKSA_PAY_FOR_ITEMS(count);
    laksa_move_bytes(destination, bytes, count);
}

LAKSA_SHARED void LAKSA_OWN(laksa_fill, laksa_memory *memory, u32 target, u32 value, u32 count)
{
    u8 *destination = laksa_range(memory, target, count);
    LAKSA_PAY_FOR_ITEMS(count);
    laksa_fill_bytes(destination, (u8)value, count);
}

LAKSA_SHARED void LAKSA_OWN(laksa_init, laksa_memory *memory, const laksa_segment *data, u32 target,
                            u32 source, u32 count)
{
    u8 *bytes = laksa_range(memory, target, count);
    if (!laksa_within(source, count, data->size))
        trap(LAKSA_MEMORY_OUT_OF_BOUNDS);
    LAKSA_PAY_FOR_ITEMS(count);
    if (count)
        memcpy(bytes, (const u8 *)data->items + source, count);
}

/* Up to a piece of size 0. */
static inline void LAKSA_OWN(laksa_place, laksa_memory *memory, const laksa_piece *piece)
{
    for (; piece->size; piece++)
        memcpy(memory->bytes + piece->address, piece->bytes, piece->size);
}

/* The host's buffer may lie in the memory. That is rare, and memmove is large. */
static inline void laksa_transfer(u8 *to, const u8 *from, size_t size)
{
    if ((uintptr_t)to - (uintptr_t)from < size)
        while (size--)
            ((volatile u8 *)to)[size] = from[size];
    else if ((uintptr_t)from - (uintptr_t)to < size)
        while (size--)
            *(volatile u8 *)to++ = *from++;
    else if (size)
        memcpy(to, from, size);
}

static inline laksa_status LAKSA_OWN(laksa_host_read, const laksa_memory *memory, u32 address,
                                     u8 *to, size_t size)
{
    LAKSA_REQUIRE_RANGE(memory, address, size);
    laksa_transfer(to, memory->bytes + address, size);
    return LAKSA_OK;
}

static inline laksa_status LAKSA_OWN(laksa_host_write, const laksa_memory *memory, u32 address,
                                     const u8 *from, size_t size)
{
    LAKSA_REQUIRE_RANGE(memory, address, size);
    laksa_transfer(memory->bytes + address, from, size);
    return LAKSA_OK;
}

#endif
