/* A memory under --ram. It keeps its addresses and its size, and RAM goes only to the blocks that
 * are written. Any other block is read from the image in flash, or from a block of zeros.
 *
 * An extent is a run of blocks that are in RAM, and a hole is what lies between two. The extents
 * lie in the pool in the order of their addresses, above their table. A gap is free RAM:
 *
 *     | head entry entry entry end | gap | extent | extent | gap | extent |    gap    |
 *
 * The head and the end have no blocks. The head's address is 0, and the end's is beyond any memory.
 * Their places are the first above the table and the first above the pool.
 *
 * The module defines `mem`, `pool`, `paging`, `hints`, `windows`, `holds`, `laksa_image` and
 * `laksa_pieces` above.
 */
#pragma once

#include "pool_hooks.h"

#define LAKSA_LENGTH(array) (sizeof(array) / sizeof *(array))
#define LAKSA_LEAST_SHIFT 6
#define LAKSA_WHOLE_BLOCKS(size) ((u32)(size) & ~(u32)(LAKSA_BLOCK - 1))

#ifdef LAKSA_WITH_LARGE_POOL
typedef laksa_large_extent laksa_extent;
typedef u32 laksa_blocks;
#else
typedef laksa_small_extent laksa_extent;
typedef u16 laksa_blocks;
#endif

#define LAKSA_TABLE_END (self->pool + self->paging.count)
#define LAKSA_AT_PLACE(place) ((u8 *)self->pool + (size_t)(place)*LAKSA_BLOCK)
#define LAKSA_HOME_OF(extent) LAKSA_AT_PLACE((extent)->place)
#define LAKSA_SIZE_OF(extent) ((u32)(extent)->blocks * LAKSA_BLOCK)
#define LAKSA_END_OF(extent) ((extent)->address + LAKSA_SIZE_OF(extent))

/* The first piece is for address 0, even if it is empty. The last only marks where the zeros are.
 */
#define LAKSA_END_OF_PIECE(piece) ((piece)->address + ((piece)[1].offset - (piece)->offset))
#define LAKSA_IN_PIECE(piece, at) (laksa_image + ((piece)->offset + ((at) - (piece)->address)))
#define LAKSA_ZEROS (laksa_image + laksa_pieces[LAKSA_LENGTH(laksa_pieces) - 1].offset)

/* See pool_watch.h. The harness defines the tallies. */
#ifdef LAKSA_WITH_POOL_WATCH
#define LAKSA_WATCH(step) (void)(step)
LAKSA_EXTERN u64 laksa_accesses, laksa_misses, laksa_swept_bytes, laksa_pool_needed,
    laksa_pool_written;
#else
#define LAKSA_WATCH(step) (void)0
#endif

LAKSA_INLINE u32 laksa_least(u32 left, u32 right)
{
    return left < right ? left : right;
}

/* Moves `entry` to the last of the `count` from it that starts at or below `at`. */
#define LAKSA_SEARCH(entry, count, at)                                 \
    for (size_t left = (count), half; (half = left / 2); left -= half) \
    entry += entry[half].address <= (at) ? half : 0

LAKSA_SMALL const laksa_image_piece *laksa_piece_at(u32 address)
{
    const laksa_image_piece *piece = laksa_pieces;
    LAKSA_SEARCH(piece, LAKSA_LENGTH(laksa_pieces) - 1, address);
    return piece;
}

/* Where the initial bytes are, from `address` to the end of its block. */
LAKSA_INLINE const u8 *laksa_initial(u32 address)
{
    const laksa_image_piece *piece = laksa_piece_at(address);
    return address < LAKSA_END_OF_PIECE(piece) ? LAKSA_IN_PIECE(piece, address) : LAKSA_ZEROS;
}

LAKSA_INLINE int laksa_is_in_ram(const u8 *home)
{
    return (uintptr_t)home - (uintptr_t)laksa_image >= sizeof laksa_image;
}

/* Between these two, the pool cannot be mended if its user is stopped. */
LAKSA_INLINE void laksa_begin_change(app_instance *self)
{
    self->paging.changes++;
    LAKSA_COMPILER_BARRIER();
}

LAKSA_INLINE void laksa_end_change(app_instance *self)
{
    LAKSA_COMPILER_BARRIER();
    self->paging.changes--;
}

/* The last extent that starts at or below `address`, or else the table's head. */
LAKSA_SHARED laksa_extent *laksa_find_extent(app_instance *self, u32 address)
{
    laksa_extent *extent = self->pool;
    LAKSA_SEARCH(extent, self->paging.count, address);
    return extent;
}

/* The same, for an address in bounds. Each stretch of 2^shift addresses has a hint: an entry that
 * was once found there. So there is seldom a search, however many extents there are. To remove an
 * entry leaves a copy of the table's end behind, so a stale hint is still safe. */
LAKSA_INLINE laksa_extent *laksa_extent_at(app_instance *self, u32 address, u32 shift)
{
    u16 *hint = &self->hints[(address >> shift) % LAKSA_LENGTH(self->hints)];
    laksa_extent *extent = self->pool + *hint;
    if (address < extent->address
            ? (--extent)->address > address
            : address >= extent[1].address && (++extent)[1].address <= address) {
        extent = laksa_find_extent(self, address);
        *hint = (u16)(extent - self->pool);
    }
    return extent;
}

/* After any change of the table. It closes the windows, and picks a shift that spreads the
 * extents over all the hints. It leaves out the lowest and highest few, which may lie far away. */
LAKSA_SHARED void laksa_index(app_instance *self)
{
    size_t count = self->paging.count, outliers = count / 8 + (count > 2) + (count > 4);
    u32 spread = self->pool[count - 1 - outliers].address - self->pool[outliers].address;
    u8 shift = LAKSA_LEAST_SHIFT;
    while (spread >> shift >= LAKSA_LENGTH(self->hints))
        shift++;
    self->paging.shift = shift;
    for (size_t i = 0; i < LAKSA_LENGTH(self->windows); i++)
        self->windows[i].read_limit = self->windows[i].write_limit = 0;
}

/* Where an address is that the window shows. */
#define LAKSA_THROUGH(window, address) (window->home + (u32)((address)-window->start))

LAKSA_INLINE void laksa_note_size(app_instance *self)
{
    self->paging.plain_size = self->paging.mapper ? 0 : memsize;
}

/* Growth costs no RAM. */
#define laksa_grow(memory, added) laksa_grow_pooled(self, memory, added)
LAKSA_SHARED u32 laksa_grow_pooled(app_instance *self, laksa_memory *memory, u32 added)
{
    u32 pages = laksa_memory_pages(memory);
    if (added > 65535 - pages || pages + added > memory->max)
        return 0xffffffff;
    memory->size = (u32)((pages + added) * LAKSA_PAGE_SIZE);
    laksa_note_size(self);
    return pages;
}
