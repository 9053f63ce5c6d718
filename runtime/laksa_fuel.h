/* wasm2laksa runtime: --fuel. The count runs up towards overflow, so that zero is a full tank. */
#ifndef LAKSA_FUEL_H
#define LAKSA_FUEL_H

#include "laksa_instance.h"
#include "laksa_limits.h"

/* The translator has copies of these two. The most units that running functions owe at once: */
#define LAKSA_FUEL_DEBT 256u
/* The bytes or elements of a bulk op that a unit buys: */
#define LAKSA_FUEL_CHUNK 256u

LAKSA_COLD LAKSA_NORETURN void LAKSA_OWN0(laksa_out_of_fuel)
{
    laksa_self.fuel_spent[0] = laksa_self.fuel_spent[1] = UINT32_MAX;
    trap(LAKSA_OUT_OF_FUEL);
}

LAKSA_INLINE void LAKSA_OWN(spend, u32 amount)
{
#if LAKSA_GNU && (__GNUC__ >= 5 || defined(__clang__))
    if (LAKSA_LIKELY(
            !__builtin_add_overflow(laksa_self.fuel_spent[0], amount, &laksa_self.fuel_spent[0])))
#else
    if ((laksa_self.fuel_spent[0] += amount) >= amount)
#endif
        return;
    if (!++laksa_self.fuel_spent[1])
        laksa_out_of_fuel();
}

static inline void laksa_fill_tank(laksa_instance *instance, u64 amount)
{
    instance->fuel_spent[0] = (u32)~amount;
    instance->fuel_spent[1] = (u32)(~amount >> 32);
}

static inline u64 laksa_fuel_left(const laksa_instance *instance)
{
    return ~((u64)instance->fuel_spent[1] << 32 | instance->fuel_spent[0]);
}

/* Counts a trip of a loop, and gives how many are left until the next payment. */
LAKSA_INLINE u32 LAKSA_OWN(trip, u32 left, u32 batch)
{
    if (LAKSA_LIKELY(--left))
        return left;
    spend(batch);
    return batch;
}

/* A trap loses the count of what is owed, so it pays the most that can be. */
static inline void laksa_pay_for_trap(laksa_instance *instance)
{
    u64 left = laksa_fuel_left(instance);
    laksa_fill_tank(instance, left > LAKSA_FUEL_DEBT ? left - LAKSA_FUEL_DEBT : 0);
}

/* A bulk op calls this between its checks and its first write. Loading the segments is free, so
 * that a module whose tank is empty can be reset. */
static inline void LAKSA_OWN(laksa_pay_for_items, u32 count)
{
    if (count >= LAKSA_FUEL_CHUNK && laksa_self.state != LAKSA_LOADING)
        spend(count / LAKSA_FUEL_CHUNK);
}

/* Gives the price of `count` bytes or elements if the tank holds it, but takes nothing. */
static inline u32 LAKSA_OWN(laksa_afford, u32 count)
{
    u32 price = count / LAKSA_FUEL_CHUNK;
    if (laksa_fuel_left(&laksa_self) < price)
        laksa_out_of_fuel();
    return price;
}

static inline u32 LAKSA_OWN(laksa_memory_price, const laksa_memory *memory, u32 added)
{
    u32 bytes = added << laksa_page_shift(memory);
    int is_in_buffer = memory->bytes && !memory->reserve;
    if (!laksa_memory_may_grow(memory, added) ||
        (is_in_buffer && memory->size + bytes > memory->capacity))
        return 0;
    return LAKSA_CALL(laksa_afford, bytes);
}

static inline u32 LAKSA_OWN(laksa_table_price, const laksa_table *table, u32 added)
{
    return laksa_table_may_grow(table, added) ? LAKSA_CALL(laksa_afford, added) : 0;
}

#define memoryprice(memory, added) LAKSA_CALL(laksa_memory_price, memory, added)
#define tableprice(table, added) LAKSA_CALL(laksa_table_price, table, added)

#endif
