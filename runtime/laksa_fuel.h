/* wasm2laksa runtime: --fuel. The count runs up towards overflow, so that zero is a full tank. */
#ifndef LAKSA_FUEL_H
#define LAKSA_FUEL_H

#include "laksa_instance.h"

LAKSA_COLD LAKSA_NORETURN void LAKSA_OWN0(laksa_out_of_fuel)
{
    laksa_self.fuel_spent = UINT64_MAX;
    trap(LAKSA_OUT_OF_FUEL);
}

LAKSA_INLINE void LAKSA_OWN(spend, u32 amount)
{
#if LAKSA_GNU && (__GNUC__ >= 5 || defined(__clang__))
    if (__builtin_add_overflow(laksa_self.fuel_spent, (u64)amount, &laksa_self.fuel_spent))
#else
    if ((laksa_self.fuel_spent += amount) < amount)
#endif
        laksa_out_of_fuel();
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
