/* Bulk ops, growth and loading for a memory in windows. A range that lies in one
 * window moves at once; any other, byte by byte. */
#pragma once

#include "move_bytes.h"
#include "windows.h"

/* Most ranges are short, and the inline tests for one width then do for them. */
#define LAKSA_RANGE(p, count, writes)                                                              \
    (LAKSA_LIKELY((count) <= 64 && (range = laksa_span(self, (u32)self->mem.capacity, p, 0, 64, 1, \
                                                       0, LAKSA_THEN_ALL, writes)) != NULL)        \
         ? (u8 *)range                                                                             \
         : laksa_find_span(self, p, count, writes))

static inline laksa_status laksa_write_bytes(app_instance *self, u32 target, const u8 *from,
                                             u32 count)
{
    u8 *to = laksa_find_span(self, target, count, 1);
    laksa_status status = LAKSA_OK;
    if (to && count)
        memcpy(to, from, count);
    for (; !to && count && status == LAKSA_OK; count--)
        status = laksa_write_byte(self, target++, *from++);
    return status;
}

LAKSA_SHARED void laksa_copy(app_instance *self, laksa_memory *to, laksa_memory *from, u32 target,
                             u32 source, u32 count)
{
    laksa_ref range;
    u8 *destination = LAKSA_RANGE(target, count, 1);
    const u8 *bytes = LAKSA_RANGE(source, count, 0);
    u32 i;
    (void)to, (void)from;
    if (destination && bytes) {
        LAKSA_PAY_FOR_ITEMS(self, count);
        laksa_move_bytes(destination, bytes, count);
        return;
    }
    checkfar(view, target, count);
    checkfar(view, source, count);
    LAKSA_PAY_FOR_ITEMS(self, count);
    for (i = 0; i < count; i++) {
        u32 at = target > source ? count - 1 - i : i;
        laksa_run_out(self,
                      laksa_write_byte(self, target + at, laksa_read_byte(self, source + at)));
    }
}

LAKSA_SHARED void laksa_fill(app_instance *self, laksa_memory *memory, u32 target, u32 value,
                             u32 count)
{
    laksa_ref range;
    u8 *destination = LAKSA_RANGE(target, count, 1);
    (void)memory;
    if (destination) {
        LAKSA_PAY_FOR_ITEMS(self, count);
        laksa_fill_bytes(destination, (u8)value, count);
        return;
    }
    checkfar(view, target, count);
    LAKSA_PAY_FOR_ITEMS(self, count);
    while (count--)
        laksa_run_out(self, laksa_write_byte(self, target++, (u8)value));
}

LAKSA_SHARED void laksa_init(app_instance *self, laksa_memory *memory, const laksa_segment *data,
                             u32 target, u32 source, u32 count)
{
    (void)memory;
    checkfar(view, target, count);
    if (!laksa_within(source, count, data->size))
        laksa_out_of_bounds(self);
    LAKSA_PAY_FOR_ITEMS(self, count);
    if (count)
        laksa_run_out(self,
                      laksa_write_bytes(self, target, (const u8 *)data->items + source, count));
}

/* Growth costs no RAM. */
LAKSA_SHARED u32 laksa_grow(laksa_memory *memory, u32 added)
{
    u32 pages = laksa_memory_pages(memory);
    u32 admitted;
    if (added > 65535 - pages || pages + added > memory->max)
        return 0xffffffff;
    memory->size = (u32)((pages + added) * LAKSA_PAGE_SIZE);
    admitted = memory->size > LAKSA_MAIN_START ? memory->size - LAKSA_MAIN_START : 0;
    admitted = admitted < LAKSA_MAIN_SIZE ? admitted : LAKSA_MAIN_SIZE;
    memory->capacity = admitted > LAKSA_WIDEST_SPAN ? admitted - LAKSA_WIDEST_SPAN : 0;
    return pages;
}

static inline void laksa_clear_windows(app_instance *self)
{
    memset(self->membytes, 0, sizeof self->membytes);
    memset(self->linetags, 0, sizeof self->linetags);
    self->laksa.ram_fault = LAKSA_OK;
    self->laksa.fault_address = 0;
    self->mem.size = 0;
}

/* Data outside the windows of RAM is read from where it is. */
static inline void laksa_place(app_instance *self, laksa_memory *memory, const laksa_piece *piece)
{
    u32 i;
    (void)memory;
    for (; piece->size; piece++) {
        for (i = 0; i < piece->size; i++) {
            u8 *home = laksa_find_span(self, piece->address + i, 1, 1);
            if (home)
                *home = (u8)piece->bytes[i];
        }
    }
}
