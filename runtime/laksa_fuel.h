/* wasm2laksa runtime: --fuel. The count runs up towards overflow, so that zero is a full tank. */
#ifndef LAKSA_FUEL_H
#define LAKSA_FUEL_H

#include "laksa_instance.h"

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

#endif
