/* Ops on tables. Each checks its whole range before it writes. */
#pragma once

#include "entry.h"

static inline void laksa_check_elements(app_instance *self, u32 start, u32 count, u32 size)
{
    if (!laksa_within(start, count, size))
        trap(LAKSA_TABLE_OUT_OF_BOUNDS);
}

static inline u32 laksa_size_table(const laksa_table *table)
{
    return table->size;
}

static inline laksa_ref laksa_get_table(app_instance *self, const laksa_table *table, u32 index)
{
    laksa_check_elements(self, index, 1, table->size);
    return table->elements[index];
}

static inline void laksa_set_table(app_instance *self, laksa_table *table, u32 index,
                                   laksa_ref value)
{
    laksa_check_elements(self, index, 1, table->size);
    table->elements[index] = value;
}

/* Checks a range that is to be written, and pays for it. A refill may let others change a shared
 * table, so the caller must then look at it afresh. */
LAKSA_INLINE void laksa_pay_for_elements(app_instance *self, const laksa_table *table, u32 target,
                                         u32 size, u32 source, u32 count)
{
#ifdef LAKSA_WITH_FUEL
    laksa_check_elements(self, target, count, table->size);
    laksa_check_elements(self, source, count, size);
    laksa_pay_for_items(self, count);
#else
    (void)table, (void)target, (void)size, (void)source, (void)count;
#endif
}

static inline void laksa_fill_table(app_instance *self, laksa_table *table, u32 target,
                                    laksa_ref value, u32 count)
{
    laksa_pay_for_elements(self, table, target, count, 0, count);
    laksa_check_elements(self, target, count, table->size);
    for (u32 step; count; count -= step) {
        step = LAKSA_NEXT_PIECE(self, count);
        for (u32 i = 0; i < step; i++)
            table->elements[target++] = value;
    }
}

LAKSA_SHARED void laksa_move_elements(app_instance *self, laksa_table *table, u32 target,
                                      const void *items, u32 size, u32 source, u32 count)
{
    laksa_check_elements(self, target, count, table->size);
    laksa_check_elements(self, source, count, size);
    for (int goes_down = target > source; count;) {
        u32 step = LAKSA_NEXT_PIECE(self, count), skip = goes_down ? count - step : 0;
        memmove(table->elements + target + skip, (const laksa_ref *)items + source + skip,
                step * sizeof(laksa_ref));
        count -= step;
        if (!goes_down)
            target += step, source += step;
    }
}

static inline void laksa_copy_table(app_instance *self, laksa_table *to, const laksa_table *from,
                                    u32 target, u32 source, u32 count)
{
    laksa_pay_for_elements(self, to, target, from->size, source, count);
    laksa_move_elements(self, to, target, from->elements, from->size, source, count);
}

static inline void laksa_init_table(app_instance *self, laksa_table *table,
                                    const laksa_segment *elements, u32 target, u32 source,
                                    u32 count)
{
    laksa_pay_for_elements(self, table, target, elements->size, source, count);
    laksa_move_elements(self, table, target, elements->items, elements->size, source, count);
}

/* Sets an element that comes from a global. Such a segment's items are not const. */
static inline void laksa_capture(laksa_segment *elements, u32 index, laksa_ref value)
{
    ((laksa_ref *)(uintptr_t)elements->items)[index] = value;
}

/* Gives the reference that call_indirect finds in a table that can change. */
LAKSA_INLINE laksa_function *laksa_callee(app_instance *self, const laksa_table *table, u32 index)
{
    if (index >= table->size)
        trap(LAKSA_UNDEFINED_ELEMENT);
    return (laksa_function *)table->elements[index];
}

static inline void laksa_describe_table(laksa_table *table, const void *elements, u32 size,
                                        u32 capacity, u64 max, char type, u8 linkable)
{
    table->elements = (laksa_ref *)(uintptr_t)elements;
    table->size = size;
    table->capacity = capacity;
    table->max = max;
    table->type = type;
    table->linkable = linkable;
}

#ifdef LAKSA_WITH_RAM
/* The table grows within the elements that --ram has set aside. */
static inline u32 laksa_grow_table(app_instance *self, laksa_table *table, laksa_ref value,
                                   u32 added)
{
    u32 size = table->size;
    if (added > 0xffffffff - size || size + added > table->max)
        return 0xffffffff;
    if (size + added > table->capacity)
        trap(LAKSA_OUT_OF_RAM);
    while (added--)
        table->elements[table->size++] = value;
    return size;
}
#else
#define laksa_grow_table(self, ...) laksa_extend_table(__VA_ARGS__)
#endif

#define laksa_create_table(self, table, size) \
    (laksa_grow_table(self, table, NULL, size) == 0xffffffff ? trap(LAKSA_OUT_OF_MEMORY) : (void)0)
