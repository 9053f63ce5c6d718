/* Fuel. The count runs up towards overflow, so that zero is a full tank. */
#pragma once

#include "entry.h"

/* The most units that running functions owe at once. The translator has a copy of this. */
#define LAKSA_FUEL_DEBT 256u
/* The bytes or elements of a bulk op that a unit buys. The translator has a copy of this too. */
#define LAKSA_FUEL_CHUNK 256u

LAKSA_COLD LAKSA_NORETURN void laksa_out_of_fuel(app_instance *self)
{
    self->laksa_fuel.spent[0] = self->laksa_fuel.spent[1] = UINT32_MAX;
    trap(LAKSA_OUT_OF_FUEL);
}

LAKSA_INLINE void spend(app_instance *self, u32 amount)
{
#if LAKSA_GNU && (__GNUC__ >= 5 || defined(__clang__))
    if (LAKSA_LIKELY(
            !__builtin_add_overflow(self->laksa_fuel.spent[0], amount, &self->laksa_fuel.spent[0])))
#else
    if ((self->laksa_fuel.spent[0] += amount) >= amount)
#endif
        return;
    if (!++self->laksa_fuel.spent[1])
        laksa_out_of_fuel(self);
}

static inline void laksa_fill_tank(app_instance *self, u64 amount)
{
    self->laksa_fuel.spent[0] = (u32)~amount;
    self->laksa_fuel.spent[1] = (u32)(~amount >> 32);
}

static inline u64 laksa_fuel_left(app_instance *self)
{
    return ~((u64)self->laksa_fuel.spent[1] << 32 | self->laksa_fuel.spent[0]);
}

/* Counts a trip of a loop, and gives how many are left until the next payment. */
LAKSA_INLINE u32 trip(app_instance *self, u32 left, u32 batch)
{
    if (LAKSA_LIKELY(--left))
        return left;
    spend(self, batch);
    return batch;
}

/* A trap loses the count of what is owed, so it pays the most that can be. */
static inline void laksa_pay_for_trap(app_instance *self)
{
    u64 left = laksa_fuel_left(self);
    laksa_fill_tank(self, left > LAKSA_FUEL_DEBT ? left - LAKSA_FUEL_DEBT : 0);
}

/* A bulk op calls this between its checks and its first write. Loading the segments is free, so
 * that a module whose tank is empty can be reset. */
static inline void laksa_pay_for_items(app_instance *self, u32 count)
{
    if (count >= LAKSA_FUEL_CHUNK && self->laksa.state != LAKSA_LOADING)
        spend(self, count / LAKSA_FUEL_CHUNK);
}

/* Gives the price of `count` bytes or elements if the tank holds it, but takes nothing. */
static inline u32 laksa_afford(app_instance *self, u32 count)
{
    u32 price = count / LAKSA_FUEL_CHUNK;
    if (laksa_fuel_left(self) < price)
        laksa_out_of_fuel(self);
    return price;
}

static inline u32 memoryprice(app_instance *self, const laksa_memory *memory, u32 added)
{
    u32 bytes = added << laksa_page_shift(memory);
    int is_in_buffer = memory->bytes && !memory->reserve;
    if (!laksa_memory_may_grow(memory, added) ||
        (is_in_buffer && memory->size + bytes > memory->capacity))
        return 0;
    return laksa_afford(self, bytes);
}

static inline u32 tableprice(app_instance *self, const laksa_table *table, u32 added)
{
    return laksa_table_may_grow(table, added) ? laksa_afford(self, added) : 0;
}
