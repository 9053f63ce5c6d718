/* Fuel. Code spends from a small slice of the tank, which a loop may keep in a variable. Only when
 * that runs out does it look at the rest of the tank, the interrupt and the refill. */
#pragma once

#include "entry.h"

#define LAKSA_FUEL_SLICE 256u
/* The bytes or elements of a bulk op that a unit buys. The translator has a copy of this. */
#define LAKSA_FUEL_CHUNK 256u
/* The most that a bulk op writes without looking for an interrupt. */
#define LAKSA_FUEL_PIECE 16384u

typedef uint64_t (*laksa_refill)(app_instance *self);

/* Takes up to `most` units from outside the slice, and gives how many. */
LAKSA_INLINE u32 laksa_draw(app_instance *self, u32 most)
{
    u64 rest = ~self->laksa_fuel.drawn;
    u32 units = rest < most ? (u32)rest : most;
    self->laksa_fuel.drawn += units;
    return units;
}

LAKSA_INLINE void laksa_poll(app_instance *self)
{
    if (laksa_is_interrupted(self))
        trap(LAKSA_INTERRUPTED);
}

#ifdef LAKSA_WITH_SHARED_MEMORIES
static inline void laksa_count_pins(app_instance *self, unsigned step);

/* During a refill, another module may grow a memory that the waiting code has pointers into. */
static inline void laksa_pin_memories(app_instance *self, int is_pinning)
{
    if (self->laksa_fuel.is_pinning == is_pinning)
        return;
    /* The flag never claims a count that was not made, wherever the task may be deleted. */
    self->laksa_fuel.is_pinning = 0;
    LAKSA_COMPILER_BARRIER();
    laksa_count_pins(self, is_pinning ? 1 : ~0u);
    LAKSA_COMPILER_BARRIER();
    self->laksa_fuel.is_pinning = (u8)is_pinning;
}
#else
#define laksa_pin_memories(self, is_pinning) (void)0
#endif

/* Adds what the refill gives, as far as it fits, to what the refill may have set. */
LAKSA_INLINE int laksa_ask_for_fuel(app_instance *self)
{
    laksa_refill refill = (laksa_refill)self->laksa_fuel.refill;
    if (!refill)
        return 0;
    laksa_pin_memories(self, 1);
    u64 units = refill(self), drawn = self->laksa_fuel.drawn;
    laksa_pin_memories(self, 0);
    self->laksa_fuel.drawn = drawn > units ? drawn - units : 0;
    return units != 0;
}

/* Pays what the slice is overdrawn by, and gives a new slice. */
LAKSA_COLD u32 laksa_refuel(app_instance *self, u32 overdrawn)
{
    u32 owed = 0 - overdrawn;
    self->laksa_fuel.slice = 0;
    for (int has_fuel = 1;; has_fuel = laksa_ask_for_fuel(self)) {
        laksa_poll(self);
        if (!has_fuel)
            trap(LAKSA_OUT_OF_FUEL);
        u32 units = laksa_draw(self, owed + LAKSA_FUEL_SLICE);
        if (units >= owed)
            return self->laksa_fuel.slice = units - owed;
        owed -= units;
    }
}

/* The usual case, whose many calls are shorter for having no argument. */
LAKSA_COLD u32 laksa_refuel_trip(app_instance *self)
{
    return laksa_refuel(self, UINT32_MAX);
}

#if LAKSA_GNU
#define LAKSA_IS_ONE_TRIP(units) (__builtin_constant_p(units) && (units) == 1)
#else
#define LAKSA_IS_ONE_TRIP(units) 0
#endif

#define loadfuel(self) (self->laksa_fuel.slice)
#define storefuel(self, left) (void)(self->laksa_fuel.slice = (left))

/* Takes `units`, which are below 2^31, from a slice of `left`. Gives the slice that remains. */
LAKSA_INLINE u32 charge(app_instance *self, u32 left, u32 units)
{
    left -= units;
    if (LAKSA_LIKELY((s32)left >= 0))
        return left;
    return LAKSA_IS_ONE_TRIP(units) ? laksa_refuel_trip(self) : laksa_refuel(self, left);
}

/* A call is shorter than this code, which matters only on a small core. */
#if UINTPTR_MAX > 0xffffffff
#define LAKSA_FUEL_ROUTINE LAKSA_INLINE
#else
#define LAKSA_FUEL_ROUTINE LAKSA_SHARED
#endif

LAKSA_FUEL_ROUTINE void spend(app_instance *self, u32 units)
{
    storefuel(self, charge(self, loadfuel(self), units));
}

/* A trap loses the slice that was in a variable, so it pays for a whole one. A call runs out or
 * is interrupted only where the tank is up to date. */
static inline void laksa_pay_for_trap(app_instance *self, laksa_status status)
{
    laksa_pin_memories(self, 0);
    if (status == LAKSA_OUT_OF_FUEL || status == LAKSA_INTERRUPTED)
        return;
    laksa_draw(self, LAKSA_FUEL_SLICE - self->laksa_fuel.slice);
    self->laksa_fuel.slice = 0;
}

/* A bulk op calls this between its checks and its first write. Loading the segments is free, so
 * that a module whose tank is empty can be reset. */
static inline void laksa_pay_for_items(app_instance *self, u32 count)
{
    if (count >= LAKSA_FUEL_CHUNK && self->laksa.state != LAKSA_LOADING)
        spend(self, count / LAKSA_FUEL_CHUNK);
}

/* Gives how many of the `count` items that a bulk op has left it may write now. */
static inline u32 laksa_next_piece(app_instance *self, u32 count)
{
    if (LAKSA_LIKELY(count <= LAKSA_FUEL_PIECE))
        return count;
    laksa_poll(self);
    return LAKSA_FUEL_PIECE;
}

/* Gives the price of `count` bytes or elements once the tank holds it, but takes nothing. */
static inline u32 laksa_afford(app_instance *self, u32 count)
{
    u32 price = count / LAKSA_FUEL_CHUNK;
    spend(self, price);
    /* A refill may have left no room for all of it. */
    u64 room = self->laksa_fuel.drawn - self->laksa_fuel.slice;
    self->laksa_fuel.drawn -= room < price ? room : price;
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
