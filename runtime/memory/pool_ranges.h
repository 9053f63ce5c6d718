/* Ranges of any length in a pool: for the host, the bulk ops and the atomics. None of these runs
 * while a span is held. */
#pragma once

#include "move_bytes.h"
#include "range.h"
#include "spans.h"

#define LAKSA_TARGET (&self->windows[0])
#define LAKSA_SOURCE (&self->windows[1])

/* How many of the `count` bytes from `address` LAKSA_TARGET shows in RAM; 0 if it has run out. */
LAKSA_SHARED u32 laksa_open_target(app_instance *self, u32 address, u32 count)
{
    u32 lack;

    while ((lack = laksa_lack(self, address, address + count, LAKSA_TARGET, 1)) == address)
        if (!laksa_claim(self, address, address + count))
            break;
    return lack - address;
}

static inline void laksa_read_bytes(app_instance *self, u32 address, u8 *to, u32 count)
{
    for (u32 step; count; address += step, to += step, count -= step) {
        step = laksa_least(laksa_look(self, address, LAKSA_SOURCE), count);
        memcpy(to, LAKSA_THROUGH(LAKSA_SOURCE, address), step);
    }
}

static inline laksa_status laksa_write_bytes(app_instance *self, u32 address, const u8 *from,
                                             u32 count)
{
    LAKSA_WATCH(laksa_watch_write(self, address, count));
    for (u32 step; count; address += step, from += step, count -= step) {
        if (!(step = laksa_open_target(self, address, count)))
            return LAKSA_OUT_OF_RAM;
        memcpy(LAKSA_THROUGH(LAKSA_TARGET, address), from, step);
    }
    return LAKSA_OK;
}

LAKSA_SHARED void laksa_copy(app_instance *self, laksa_memory *to, laksa_memory *from, u32 target,
                             u32 source, u32 count)
{
    u32 step = count, skip = 0;
    int is_shown = LAKSA_SHOWS(LAKSA_TARGET, target, count, write_limit) &&
                   LAKSA_SHOWS(LAKSA_SOURCE, source, count, read_limit);
    (void)to, (void)from;
    LAKSA_WATCH(laksa_watch_write(self, target, count));
    if (!is_shown)
        checkfar(view, target, count), checkfar(view, source, count);
    LAKSA_PAY_FOR_ITEMS(self, count);
    for (; count; count -= step) {
        /* Where the ranges overlap it goes from the end, by pieces that lie within blocks. */
        int goes_down = target - source < count;
        if (!is_shown) {
            step = goes_down ? 1 + laksa_least((target + count - 1) % LAKSA_BLOCK,
                                               (source + count - 1) % LAKSA_BLOCK)
                             : count;
            /* The edge of a map may cut even such a piece. */
            for (skip = count - laksa_least(step, count);; skip += step) {
                if (!(step = laksa_open_target(self, target + skip, count - skip)))
                    trap(LAKSA_OUT_OF_RAM);
                step = laksa_least(laksa_look(self, source + skip, LAKSA_SOURCE), step);
                if (!goes_down || skip + step == count)
                    break;
            }
        }
#ifdef LAKSA_WITH_FUEL
        step = laksa_least(is_shown ? count : step, LAKSA_NEXT_PIECE(self, count));
        skip = goes_down ? count - step : 0;
#endif
        laksa_move_bytes(LAKSA_THROUGH(LAKSA_TARGET, target + skip),
                         LAKSA_THROUGH(LAKSA_SOURCE, source + skip), step);
        if (!goes_down)
            target += step, source += step;
    }
}

LAKSA_SHARED void laksa_fill(app_instance *self, laksa_memory *memory, u32 target, u32 value,
                             u32 count)
{
    int is_shown = LAKSA_SHOWS(LAKSA_TARGET, target, count, write_limit);
    (void)memory;
    LAKSA_WATCH(laksa_watch_write(self, target, count));
    if (!is_shown)
        checkfar(view, target, count);
    LAKSA_PAY_FOR_ITEMS(self, count);
    for (u32 step = count; count; target += step, count -= step) {
        if (!is_shown) {
            step = laksa_least(laksa_look(self, target, LAKSA_TARGET), count);
            /* A range that may never be used need not have RAM to be cleared. */
            if (!(u8)value && LAKSA_TARGET->home == LAKSA_ZEROS && count > laksa_room(self) / 4)
                continue;
            if (!(step = laksa_open_target(self, target, count)))
                trap(LAKSA_OUT_OF_RAM);
        }
#ifdef LAKSA_WITH_FUEL
        step = laksa_least(step, LAKSA_NEXT_PIECE(self, count));
#endif
        laksa_fill_bytes(LAKSA_THROUGH(LAKSA_TARGET, target), (u8)value, step);
    }
}

LAKSA_SHARED void laksa_init(app_instance *self, laksa_memory *memory, const laksa_segment *data,
                             u32 target, u32 source, u32 count)
{
    (void)memory;
    checkfar(view, target, count);
    if (!laksa_within(source, count, data->size))
        laksa_out_of_bounds(self);
    LAKSA_PAY_FOR_ITEMS(self, count);
    for (u32 step; count; target += step, source += step, count -= step) {
        step = LAKSA_NEXT_PIECE(self, count);
        if (laksa_write_bytes(self, target, (const u8 *)data->items + source, step))
            trap(LAKSA_OUT_OF_RAM);
    }
}

static inline u8 *laksa_range(app_instance *self, const laksa_memory *memory, u32 start, u32 count)
{
    (void)memory;
    /* An atomic must reach a mapped buffer itself, and not bytes that it has lent. */
    laksa_leave_pool(self);
    return wspan(self, start, count, 0);
}
