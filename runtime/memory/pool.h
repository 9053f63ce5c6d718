/* A memory under --ram. It keeps its addresses and its size, and RAM goes only to the blocks that
 * are written. Any other block is read from the image in flash, or from a block of zeros.
 *
 * An extent is a run of blocks that are in RAM. The extents lie at the bottom of the pool, in the
 * order of their addresses and with no gaps, and their table lies at its top:
 *
 *     | extent | extent | extent |      free      | entry entry entry end |
 *
 * The pieces of the image have a table of the same form.
 *
 * The module defines `mem`, `pool`, `paging`, `hints`, `windows`, `holds`, `laksa_image` and
 * `laksa_pieces` above.
 */
#pragma once

#include "words.h"

#define LAKSA_LENGTH(array) (sizeof(array) / sizeof *(array))
#define LAKSA_LEAST_SHIFT 7
#define LAKSA_POOL ((u8 *)self->pool)
/* A table's first entry is for address 0, even if that is empty. Its last only marks the end. */
#define LAKSA_LAST(table) ((table) + LAKSA_LENGTH(table) - 1)
#define LAKSA_SIZE_OF(extent) ((extent)[1].offset - (extent)->offset)
#define LAKSA_END_OF(extent) ((extent)->address + LAKSA_SIZE_OF(extent))
#define LAKSA_ZEROS (laksa_image + LAKSA_LAST(laksa_pieces)->offset)
#define LAKSA_WHOLE_BLOCKS(size) ((u32)(size) & ~(u32)(LAKSA_BLOCK - 1))

/* See pool_watch.h. The harness defines the tallies. */
#ifdef LAKSA_WITH_POOL_WATCH
#define LAKSA_WATCH(step) (void)(step)
LAKSA_EXTERN u64 laksa_accesses, laksa_misses, laksa_swept_bytes, laksa_pool_needed,
    laksa_pool_taken;
#else
#define LAKSA_WATCH(step) (void)0
#endif

LAKSA_INLINE u32 laksa_least(u32 left, u32 right)
{
    return left < right ? left : right;
}

/* The last of the entries from `low` to `high` that starts at or below `address`. */
LAKSA_INLINE size_t laksa_search(const laksa_extent *table, size_t low, size_t high, u32 address)
{
    while (low != high) {
        size_t middle = (low + high + 1) / 2;
        if (table[middle].address <= address)
            low = middle;
        else
            high = middle - 1;
    }
    return low;
}

LAKSA_SMALL const laksa_extent *laksa_piece_at(u32 address)
{
    return laksa_pieces + laksa_search(laksa_pieces, 0, LAKSA_LENGTH(laksa_pieces) - 2, address);
}

/* After any change of the table. It closes the windows, and picks a size for the hints' pages that
 * spreads the middle three quarters of the extents over all the hints. */
LAKSA_SHARED void laksa_index(app_instance *self, laksa_extent *first)
{
    size_t i, count = (size_t)(LAKSA_LAST(self->pool) - first), outliers = count / 8 + (count > 2);
    u32 spread = first[count - 1 - outliers].address - first[outliers].address;
    /* A hint may be stale, but must stay within the table. */
    for (i = 0; first > self->paging.first && i < LAKSA_LENGTH(self->hints); i++)
        self->hints[i] = 1;
    self->paging.first = first;
    self->paging.shift = LAKSA_LEAST_SHIFT;
    while (spread >> self->paging.shift >= LAKSA_LENGTH(self->hints))
        self->paging.shift++;
    for (i = 0; i < LAKSA_LENGTH(self->windows); i++)
        self->windows[i].read_limit = self->windows[i].write_limit = 0;
}

/* The last extent that starts at or below `address`. A page's hint counts back from the table's end
 * to the first extent that it may need, so that there is seldom a search, however many there are.
 */
LAKSA_INLINE laksa_extent *laksa_extent_at(app_instance *self, u32 address)
{
    u16 *hint = &self->hints[(address >> self->paging.shift) % LAKSA_LENGTH(self->hints)];
    laksa_extent *extent = LAKSA_LAST(self->pool) - *hint;
    if (LAKSA_LIKELY(extent[1].address <= address ? (++extent)[1].address > address
                                                  : extent->address <= address))
        return extent;
    extent = self->paging.first;
    extent += laksa_search(extent, 0, (size_t)(LAKSA_LAST(self->pool) - extent) - 1, address);
    *hint = (u16)laksa_least((u32)(LAKSA_LAST(self->pool) - extent) +
                                 (extent != self->paging.first &&
                                  (extent->address ^ address) >> self->paging.shift == 0),
                             0xffff);
    return extent;
}

/* Where an address is that the window shows. */
#define LAKSA_THROUGH(window, address) (window->home + (u32)((address)-window->start))

/* Growth costs no RAM. */
LAKSA_SHARED u32 laksa_grow(laksa_memory *memory, u32 added)
{
    u32 pages = laksa_memory_pages(memory);
    if (added > 65535 - pages || pages + added > memory->max)
        return 0xffffffff;
    memory->size = (u32)((pages + added) * LAKSA_PAGE_SIZE);
    return pages;
}
