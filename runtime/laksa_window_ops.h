/* wasm2laksa runtime: what laksa_bulk.h does, for a memory in windows. A range that lies in one
 * window moves at once; any other, byte by byte. */
#ifndef LAKSA_WINDOW_OPS_H
#define LAKSA_WINDOW_OPS_H

#include "laksa_windows.h"

/* Most ranges are short, and the inline tests for one width then do for them. */
#define LAKSA_RANGE(p, count, writes)                                                     \
    (LAKSA_LIKELY((count) <= 64 && (range = laksa_span((u32)mem.capacity, p, 0, 64, 1, 0, \
                                                       LAKSA_THEN_ALL, writes)) != NULL)  \
         ? (u8 *)range                                                                    \
         : laksa_find_span(p, count, writes))

static inline laksa_status LAKSA_OWN(laksa_write_bytes, u32 target, const u8 *from, u32 count)
{
    u8 *to = laksa_find_span(target, count, 1);
    laksa_status status = LAKSA_OK;
    if (to && count)
        memcpy(to, from, count);
    for (; !to && count && status == LAKSA_OK; count--)
        status = laksa_write_byte(target++, *from++);
    return status;
}

LAKSA_SHARED void LAKSA_OWN(laksa_copy, laksa_memory *to, laksa_memory *from, u32 target,
                            u32 source, u32 count)
{
    laksa_ref range;
    u8 *destination = LAKSA_RANGE(target, count, 1);
    const u8 *bytes = LAKSA_RANGE(source, count, 0);
    u32 i;
    (void)to, (void)from;
    if (destination && bytes) {
        LAKSA_PAY_FOR_ITEMS(count);
        laksa_move_bytes(destination, bytes, count);
        return;
    }
    checkfar(target, count);
    checkfar(source, count);
    LAKSA_PAY_FOR_ITEMS(count);
    for (i = 0; i < count; i++) {
        u32 at = target > source ? count - 1 - i : i;
        laksa_run_out(laksa_write_byte(target + at, laksa_read_byte(source + at)));
    }
}

LAKSA_SHARED void LAKSA_OWN(laksa_fill, laksa_memory *memory, u32 target, u32 value, u32 count)
{
    laksa_ref range;
    u8 *destination = LAKSA_RANGE(target, count, 1);
    (void)memory;
    if (destination) {
        LAKSA_PAY_FOR_ITEMS(count);
        laksa_fill_bytes(destination, (u8)value, count);
        return;
    }
    checkfar(target, count);
    LAKSA_PAY_FOR_ITEMS(count);
    while (count--)
        laksa_run_out(laksa_write_byte(target++, (u8)value));
}

LAKSA_SHARED void LAKSA_OWN(laksa_init, laksa_memory *memory, const laksa_segment *data, u32 target,
                            u32 source, u32 count)
{
    (void)memory;
    checkfar(target, count);
    if (!laksa_within(source, count, data->size))
        laksa_out_of_bounds();
    LAKSA_PAY_FOR_ITEMS(count);
    if (count)
        laksa_run_out(
            LAKSA_CALL(laksa_write_bytes, target, (const u8 *)data->items + source, count));
}

static inline laksa_status LAKSA_OWN(laksa_host_write, const laksa_memory *memory, u32 address,
                                     const u8 *from, size_t size)
{
    LAKSA_REQUIRE_RANGE(memory, address, size);
    return LAKSA_CALL(laksa_write_bytes, address, from, (u32)size);
}

static inline laksa_status LAKSA_OWN(laksa_host_read, const laksa_memory *memory, u32 address,
                                     u8 *to, size_t size)
{
    const u8 *from;
    LAKSA_REQUIRE_RANGE(memory, address, size);
    from = laksa_find_span(address, (u32)size, 0);
    if (from && size)
        memcpy(to, from, size);
    while (!from && size--)
        *to++ = laksa_read_byte(address++);
    return LAKSA_OK;
}

/* Growth costs no RAM. */
LAKSA_SHARED u32 LAKSA_OWN(laksa_grow_windows, laksa_memory *memory, u32 added)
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
#define laksa_grow laksa_grow_windows

static inline void LAKSA_OWN0(laksa_clear_windows)
{
    memset(membytes, 0, sizeof membytes);
    memset(linetags, 0, sizeof linetags);
    laksa_self.ram_fault = LAKSA_OK;
    laksa_self.fault_address = 0;
    mem.size = 0;
}

/* Data outside the windows of RAM is read from where it is. */
static inline void LAKSA_OWN(laksa_place, laksa_memory *memory, const laksa_piece *piece)
{
    u32 i;
    (void)memory;
    for (; piece->size; piece++) {
        for (i = 0; i < piece->size; i++) {
            u8 *home = laksa_find_span(piece->address + i, 1, 1);
            if (home)
                *home = (u8)piece->bytes[i];
        }
    }
}

#endif
