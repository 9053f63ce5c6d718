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
 * The module defines `mem`, `pool`, `paging`, `buckets`, `windows`, `holds`, `laksa_image` and
 * `laksa_pieces` above.
 */
#pragma once

#include "words.h"

#define LAKSA_LENGTH(array) (sizeof(array) / sizeof *(array))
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

/* The addresses up to the last extent are cut into equal buckets, each of which knows the extent at
 * its start. So there is little left to search, however many extents there are. */
LAKSA_INLINE laksa_extent *laksa_extent_at(app_instance *self, u32 address)
{
    const u32 *bucket =
        self->buckets + laksa_least(address >> self->paging.shift, LAKSA_LENGTH(self->buckets) - 2);
    return self->pool + laksa_search(self->pool, bucket[0], bucket[1], address);
}

/* After any change of the table. It also closes the windows. */
LAKSA_SHARED void laksa_index(app_instance *self, laksa_extent *extent)
{
    size_t i, last = LAKSA_LENGTH(self->buckets) - 1;
    unsigned shift = 0;
    self->paging.first = extent;
    while (LAKSA_LAST(self->pool)[-1].address >> shift >= last)
        shift++;
    self->paging.shift = (u8)shift;
    /* Among many extents, the few that were seen last are not worth a look. */
    self->paging.recent_limit = LAKSA_LAST(self->pool) - extent < 32 ? LAKSA_RECENT : 0;
    self->paging.recent_count = self->paging.oldest = 0;
    for (i = 0; i <= last; i++) {
        while (extent + 1 != LAKSA_LAST(self->pool) && (extent[1].address - 1) >> shift < i)
            extent++;
        self->buckets[i] = (u32)(extent - self->pool);
    }
    for (i = 0; i < LAKSA_LENGTH(self->windows); i++)
        self->windows[i].read_limit = self->windows[i].write_limit = 0;
}

/* Opens the window on the bytes around `address`, which is in bounds. Gives how many of them lie at
 * and after it. */
LAKSA_INLINE u32 laksa_open(app_instance *self, u32 address, laksa_window *window)
{
    const laksa_extent *extent = laksa_extent_at(self, address);
    u32 start = extent->address, end = LAKSA_END_OF(extent), may_write = 0xfffffffful;
    const u8 *home = LAKSA_POOL + extent->offset;
    if (address >= end) {
        const laksa_extent *piece = laksa_piece_at(address);
        start = end > piece->address ? end : piece->address;
        end = LAKSA_END_OF(piece);
        if (address < end) {
            home = laksa_image + (piece->offset + (start - piece->address));
        } else {
            start = address & ~(u32)(LAKSA_SHORT_SPAN - 1);
            end = laksa_least(start + LAKSA_ZEROS_SIZE, piece[1].address);
            home = LAKSA_ZEROS;
        }
        end = laksa_least(end, extent[1].address);
        may_write = 0;
    }
    end = laksa_least(end, memsize);
    window->read_limit = end - start - (LAKSA_SHORT_SPAN - 1);
    window->start = start;
    window->write_limit = window->read_limit & may_write;
    window->home = (u8 *)(uintptr_t)home;
    return end - address;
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
