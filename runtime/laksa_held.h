/* wasm2laksa runtime: exceptions that were caught to be thrown again.
 *
 * Nothing says when the last exnref dies, so they stay on the heap until the module is released,
 * and equal ones are kept once. An exnref is a number, so no forged one leads outside.
 */
#ifndef LAKSA_HELD_H
#define LAKSA_HELD_H

#include "laksa_exception.h"
#include "laksa_heap.h"

typedef struct laksa_held {
    laksa_tag *tag;
    laksa_value *values;
    u32 hash;
    u32 next;  /* with the same bucket; these count from 1 */
    u32 first; /* of the bucket that has this one's index */
} laksa_held;

static inline size_t laksa_payload_size(const laksa_tag *tag)
{
    return (size_t)tag->i32 * sizeof(laksa_value);
}

static inline u32 laksa_hash_exception(const laksa_tag *tag)
{
    const u8 *at = (const u8 *)(tag + 1), *end = at + laksa_payload_size(tag);
    u32 hash = (u32)(uintptr_t)tag, word;
    for (; at < end; at += sizeof word) {
        memcpy(&word, at, sizeof word);
        hash = (hash ^ word) * 0x9e3779b1ul & 0xfffffffful;
        hash ^= hash >> 15;
    }
    return hash;
}

static inline void laksa_chain(laksa_holdings *holdings, u32 number)
{
    laksa_held *held = &holdings->items[number - 1];
    u32 *first = &holdings->items[held->hash & (holdings->capacity - 1)].first;
    held->next = *first;
    *first = number;
}

static inline int laksa_make_room(laksa_holdings *holdings)
{
    u32 capacity = holdings->capacity ? 2 * holdings->capacity : 4, i;
    laksa_held *items = NULL;
    if (capacity && (size_t)(capacity * sizeof *items) / sizeof *items == capacity)
        items = (laksa_held *)realloc(holdings->items, capacity * sizeof *items);
    if (!items)
        return 0;
    holdings->items = items;
    holdings->capacity = capacity;
    for (i = 0; i < capacity; i++)
        items[i].first = 0;
    for (i = 1; i <= holdings->count; i++)
        laksa_chain(holdings, i);
    return 1;
}

LAKSA_SHARED laksa_ref LAKSA_OWN(laksa_hold, laksa_holdings *holdings)
{
    laksa_tag *tag = laksa_self.thrown;
    size_t size = laksa_payload_size(tag);
    u32 hash = laksa_hash_exception(tag);
    u32 number = holdings->count ? holdings->items[hash & (holdings->capacity - 1)].first : 0;
    laksa_held *held;
    for (; number; number = held->next) {
        held = &holdings->items[number - 1];
        if (held->tag == tag && !memcmp(held->values, tag + 1, size))
            return (laksa_ref)(uintptr_t)number;
    }
    if (holdings->count == holdings->capacity && !laksa_make_room(holdings))
        trap(LAKSA_OUT_OF_MEMORY);
    held = &holdings->items[holdings->count];
    held->values = (laksa_value *)malloc(size + 1);
    if (!held->values)
        trap(LAKSA_OUT_OF_MEMORY);
    memcpy(held->values, tag + 1, size);
    held->tag = tag;
    held->hash = hash;
    laksa_chain(holdings, ++holdings->count);
    return (laksa_ref)(uintptr_t)holdings->count;
}

LAKSA_SHARED void LAKSA_OWN(laksa_rethrow, const laksa_holdings *holdings, laksa_ref exception)
{
    const laksa_held *held;
    if ((uintptr_t)exception - 1 >= holdings->count)
        trap(LAKSA_NULL_REFERENCE);
    held = &holdings->items[(uintptr_t)exception - 1];
    memcpy(held->tag + 1, held->values, laksa_payload_size(held->tag));
    throwtag(held->tag);
}

static inline void laksa_free_held(laksa_holdings *holdings)
{
    while (holdings->count)
        free(holdings->items[--holdings->count].values);
    free(holdings->items);
    holdings->items = NULL;
    holdings->capacity = 0;
}

#define holdexception() LAKSA_CALL(laksa_hold, &laksa_kept)
#define throwref(exception) LAKSA_CALL(laksa_rethrow, &laksa_kept, exception)

#endif
