/* A memory after the first, or one with pages of a byte. Every access reads
 * its size and place anew. */
#pragma once

#include "words.h"

static inline void laksa_create_secondary(app_instance *self, laksa_memory *memory, u32 pages,
                                          u64 max, u8 byte_pages, u8 linkable)
{
    laksa_status status = laksa_memory_new(memory, 0, max);
    memory->byte_pages = byte_pages;
    memory->linkable = linkable;
    if (status != LAKSA_OK || laksa_extend_memory(memory, pages) == LAKSA_NO_ROOM)
        trap(LAKSA_OUT_OF_MEMORY);
}

LAKSA_INLINE u64 laksa_read_bytes(const u8 *at, u32 count)
{
    return count == 1   ? laksa_gather8(at)
           : count == 2 ? laksa_gather16(at)
           : count == 4 ? laksa_gather32(at)
                        : laksa_gather64(at);
}

LAKSA_INLINE void laksa_write_bytes(u8 *at, u32 count, u64 value)
{
    if (count == 1)
        laksa_scatter8(at, (u8)value);
    else if (count == 2)
        laksa_scatter16(at, (u16)value);
    else if (count == 4)
        laksa_scatter32(at, (u32)value);
    else
        laksa_scatter64(at, value);
}

/* The translator has made sure that offset + count fits 32 bits. */
static inline u8 *laksa_far(app_instance *self, const laksa_memory *memory, u32 p, u32 offset,
                            u32 count)
{
    if (!laksa_within(p, offset + count, memory->size))
        laksa_fault(self, p, offset, memory->size);
    return memory->bytes + p + offset;
}

#define farload64(self, memory, p, offset, count) \
    laksa_read_bytes(laksa_far(self, memory, p, offset, count), count)
#define farstore64(self, memory, p, offset, count, x) \
    laksa_write_bytes(laksa_far(self, memory, p, offset, count), count, x)
#define farload128(self, memory, p, offset, count) \
    laksa_get128(laksa_far(self, memory, p, offset, count))
#define farstore128(self, memory, p, offset, count, x) \
    laksa_put128(laksa_far(self, memory, p, offset, count), x)
#define farsize(memory) ((memory)->size >> laksa_page_shift(memory))
#define fargrow(memory, added) \
    ((memory)->bytes ? laksa_extend_memory(memory, added) : (u32)LAKSA_NO_ROOM)
