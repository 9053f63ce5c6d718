/* The heap of exceptions that were caught to be thrown again, and the mark and
 * sweep collector that frees them.
 *
 * Only catchref collects, and nothing moves. An exception survives if it is reached, through any
 * chain of payloads, from one of these roots:
 *
 *   - the exception that is being caught;
 *   - a global or a table of exnrefs, or a tag that the host can read;
 *   - the shadow stack, where each function puts the references that it needs after a collection;
 *   - a pinned exception: one whose exnref the host may have seen. It stays until the release.
 *
 * An exnref is a number that is looked up, never a pointer. So the collector may try any value as
 * one, and a forged or stale one finds nothing. Exceptions never change, so equal ones are shared.
 *
 * A catch takes constant time on average, whatever the module does, which is what --fuel counts on.
 * Where that takes room which the heap refuses, the module pays for the extra scans instead.
 */
#pragma once

#include "exception.h"

/* A module can choose values whose hashes collide, so the search for an equal exception gives up
 * after this many. */
#define LAKSA_LONGEST_SEARCH 16

typedef struct laksa_held {
    /* The next in its bucket. A collection uses it for the lists of those to scan and to keep. */
    struct laksa_held *next;
    laksa_tag *tag;
    uintptr_t id;
    u32 hash;
    u16 value_count;
    u8 is_marked, is_pinned;
    laksa_value values[1]; /* the others follow it */
} laksa_held;

/* An entry of two hash tables: one finds an exception by its id, and one by its contents. Each id
 * is chosen for a free slot, so only `bucket` is a list. */
typedef struct laksa_slot {
    laksa_held *by_id, *bucket;
} laksa_slot;

/* Elements that the module has written, in a table that the host can read. */
typedef struct laksa_write {
    const laksa_table *table;
    u32 start, count;
} laksa_write;

/* The module's C defines these. The first marks what its globals and tables hold. The second runs
 * whenever the host is about to, and pins what the host can read in globals, tables and tags. */
static inline void laksa_mark_state(app_instance *self);
static inline void laksa_pin_state(app_instance *self);

static inline laksa_slot *laksa_slot_of(const laksa_exception_heap *heap, uintptr_t key)
{
    return &heap->slots[key & (heap->capacity - 1)];
}

static inline laksa_held *laksa_find_held(const laksa_exception_heap *heap, laksa_ref reference)
{
    laksa_held *held = heap->count ? laksa_slot_of(heap, (uintptr_t)reference)->by_id : NULL;
    return held && held->id == (uintptr_t)reference ? held : NULL;
}

static inline void laksa_insert_held(laksa_exception_heap *heap, laksa_held *held)
{
    laksa_slot *slot = laksa_slot_of(heap, held->hash);
    held->next = slot->bucket;
    slot->bucket = laksa_slot_of(heap, held->id)->by_id = held;
}

/* Gives an array at least twice the room. On failure it gives NULL, and changes nothing. */
static inline void *laksa_enlarge(void *array, size_t *capacity, size_t item_size)
{
    size_t larger = *capacity ? 2 * *capacity : 8;
    array = larger <= (size_t)-1 / item_size ? realloc(array, larger * item_size) : NULL;
    if (array)
        *capacity = larger;
    return array;
}

/* Collecting. The exceptions to scan form a list, so that nothing recurses or allocates. */

static inline void laksa_mark(laksa_exception_heap *heap, laksa_ref reference)
{
    laksa_held *held = laksa_find_held(heap, reference);
    if (!held || held->is_marked)
        return;
    held->is_marked = 1;
    held->next = heap->unscanned;
    heap->unscanned = held;
}

static inline void laksa_mark_roots(laksa_exception_heap *heap, const laksa_ref *roots,
                                    size_t count)
{
    heap->roots_marked += count + 1; /* An empty table takes time too. */
    while (count--)
        laksa_mark(heap, roots[count]);
}

static inline void laksa_mark_payload(laksa_exception_heap *heap, const laksa_value *values,
                                      size_t count)
{
    while (count--)
        laksa_mark(heap, values[count].externref);
}

static inline void laksa_mark_tag(laksa_exception_heap *heap, const laksa_tag *tag)
{
    heap->roots_marked += (size_t)tag->i32;
    laksa_mark_payload(heap, tag + 1, (size_t)tag->i32);
}

static inline void laksa_mark_reachable(app_instance *self, laksa_exception_heap *heap)
{
    heap->roots_marked = 0;
    laksa_mark_tag(heap, self->laksa.thrown);
    laksa_mark_state(self);
    laksa_mark_roots(heap, heap->stack, heap->depth);
    for (size_t i = 0; heap->has_pinned && i < heap->capacity; i++)
        if (heap->slots[i].by_id && heap->slots[i].by_id->is_pinned)
            laksa_mark(heap, (laksa_ref)heap->slots[i].by_id->id);
    while (heap->unscanned) {
        laksa_held *held = heap->unscanned;
        heap->unscanned = held->next;
        laksa_mark_payload(heap, held->values, held->value_count);
    }
}

/* Frees what is not marked, and gives a list of the rest. The slots are out of date afterwards. */
static inline laksa_held *laksa_sweep(laksa_exception_heap *heap)
{
    laksa_held *survivors = NULL;
    for (size_t i = 0; i < heap->capacity; i++) {
        laksa_held *held = heap->slots[i].by_id;
        if (held && held->is_marked) {
            held->is_marked = 0;
            held->next = survivors;
            survivors = held;
        } else if (held) {
            free(held);
            heap->count--;
        }
    }
    return survivors;
}

static inline size_t laksa_most_held(const laksa_exception_heap *heap)
{
    return heap->capacity / 4 * 3;
}

/* Whether as many exceptions fit as have survived, and one more for every 16 roots. The next
 * collection then takes constant time for each exception that is caught before it. */
static inline int laksa_has_ample_room(const laksa_exception_heap *heap)
{
    return laksa_most_held(heap) > 2 * heap->count + heap->roots_marked / 16;
}

LAKSA_SHARED void laksa_collect(app_instance *self, laksa_exception_heap *heap)
{
    void *slots;
    int is_early = heap->count < laksa_most_held(heap); /* because malloc has failed */
    laksa_mark_reachable(self, heap);
    laksa_held *survivors = laksa_sweep(heap);
    while (!laksa_has_ample_room(heap) &&
           (slots = laksa_enlarge(heap->slots, &heap->capacity, sizeof(laksa_slot))) != NULL)
        heap->slots = (laksa_slot *)slots;
    if (heap->slots)
        memset(heap->slots, 0, heap->capacity * sizeof(laksa_slot));
    for (laksa_held *held; (held = survivors) != NULL;) {
        survivors = held->next;
        laksa_insert_held(heap, held);
    }
    if (heap->count >= laksa_most_held(heap))
        trap(LAKSA_OUT_OF_MEMORY);
    if (is_early || !laksa_has_ample_room(heap))
        LAKSA_PAY_FOR_ITEMS(self, (u32)(heap->roots_marked + heap->capacity));
}

/* Catching and throwing. */

static inline u32 laksa_hash_exception(const laksa_tag *tag, size_t size)
{
    const u8 *at = (const u8 *)(tag + 1), *end = at + size;
    u32 hash = (u32)(uintptr_t)tag, word;
    for (; at < end; at += sizeof word) {
        memcpy(&word, at, sizeof word);
        hash = (hash ^ word) * 0x9e3779b1ul & 0xfffffffful;
        hash ^= hash >> 15;
    }
    return hash;
}

/* Gives an id whose slot is free, and that an exnref from elsewhere is unlikely to have:
 *
 *   - The serial number outlasts a release. Its step is odd, so it visits each slot in turn, and
 *     takes all values before it repeats one.
 *   - The heap's address tells instances apart.
 *   - The hash, where a pointer has room for it, tells apart two instances that began from zero at
 *     the same address. */
static inline uintptr_t laksa_new_id(laksa_exception_heap *heap, u32 hash)
{
    uintptr_t id;
    do {
        heap->serial += (uintptr_t)0x9e3779b97f4a7c15ull;
        id = (heap->serial + (uintptr_t)heap) ^ (uintptr_t)((u64)hash << 32);
    } while (!id || laksa_slot_of(heap, id)->by_id);
    return id;
}

LAKSA_SHARED laksa_ref catchref(app_instance *self)
{
    laksa_exception_heap *heap = &self->laksa_collector;
    laksa_tag *tag = self->laksa.thrown;
    size_t size = (size_t)tag->i32 * sizeof(laksa_value);
    size_t whole_size = offsetof(laksa_held, values) + (size ? size : sizeof *tag);
    u32 hash = laksa_hash_exception(tag, size);
    laksa_held *held = heap->count ? laksa_slot_of(heap, hash)->bucket : NULL;
    for (int tries = 0; held && tries < LAKSA_LONGEST_SEARCH; held = held->next, tries++)
        if (held->hash == hash && held->tag == tag && held->value_count == (u32)tag->i32 &&
            !memcmp(held->values, tag + 1, size))
            return (laksa_ref)held->id;

    held = heap->count < laksa_most_held(heap) ? (laksa_held *)malloc(whole_size) : NULL;
    if (!held) {
        laksa_collect(self, heap);
        held = (laksa_held *)malloc(whole_size);
    }
    if (!held)
        trap(LAKSA_OUT_OF_MEMORY);
    memcpy((u8 *)held + offsetof(laksa_held, values), tag + 1, size);
    held->tag = tag;
    held->id = laksa_new_id(heap, hash);
    held->hash = hash;
    held->value_count = (u16)tag->i32;
    held->is_marked = held->is_pinned = 0;
    laksa_insert_held(heap, held);
    heap->count++;
    return (laksa_ref)held->id;
}

LAKSA_SHARED void throwref(app_instance *self, laksa_ref exception)
{
    const laksa_held *held = laksa_find_held(&self->laksa_collector, exception);
    if (!held)
        trap(LAKSA_NULL_REFERENCE);
    memcpy(held->tag + 1, held->values, held->value_count * sizeof(laksa_value));
    throwtag(self, held->tag);
}

/* The shadow stack. A function's `frame` is 0 until it sets its first root, and then one more than
 * the index of its first slot. The frame of the function that runs is on top, so it can grow. */

LAKSA_SHARED u32 setroot(app_instance *self, u32 frame, u32 slot, laksa_ref reference)
{
    laksa_exception_heap *heap = &self->laksa_collector;
    frame = frame ? frame : (u32)heap->depth + 1;
    if (heap->depth < frame + slot)
        LAKSA_PAY_FOR_ITEMS(self, (u32)(frame + slot - heap->depth));
    while (heap->depth < frame + slot) {
        void *stack = heap->depth < heap->stack_capacity
                          ? heap->stack
                          : laksa_enlarge(heap->stack, &heap->stack_capacity, sizeof reference);
        if (!stack || frame + slot > INT32_MAX)
            trap(LAKSA_OUT_OF_MEMORY);
        heap->stack = (laksa_ref *)stack;
        heap->stack[heap->depth++] = NULL;
    }
    heap->stack[frame - 1 + slot] = reference;
    return frame;
}

LAKSA_INLINE void droproots(app_instance *self, u32 frame)
{
    if (frame)
        self->laksa_collector.depth = (size_t)(frame - 1);
}

/* Pinning the exceptions that the host can see. */

static inline void laksa_pin(laksa_exception_heap *heap, laksa_ref reference)
{
    laksa_held *held = laksa_find_held(heap, reference);
    if (held)
        held->is_pinned = heap->has_pinned = 1;
}

#define pinref(self, reference) laksa_pin(&self->laksa_collector, reference)

static inline void laksa_pin_payload(laksa_exception_heap *heap, const laksa_tag *tag)
{
    for (int32_t i = 1; i <= tag->i32; i++)
        laksa_pin(heap, tag[i].externref);
}

static inline void laksa_pin_elements(laksa_exception_heap *heap, const laksa_table *table,
                                      u32 start, u32 count)
{
    for (; count && start < table->size; count--)
        laksa_pin(heap, table->elements[start++]);
}

/* With a log of writes, whole tables need no scan each time that the host runs. The log ends at as
 * many entries as the tables had elements: a scan then costs no more than the writes did. */
LAKSA_SHARED void logwrite(app_instance *self, const laksa_table *table, u32 start, u32 count)
{
    laksa_exception_heap *heap = &self->laksa_collector;
    void *log = heap->log;
    if (heap->log_count >= heap->log_limit)
        log = NULL;
    else if (heap->log_count == heap->log_capacity)
        log = laksa_enlarge(log, &heap->log_capacity, sizeof(laksa_write));
    if (!log) {
        heap->log_overflowed = 1;
        /* This is 0 unless the heap has cut the log short. */
        LAKSA_PAY_FOR_ITEMS(self, (u32)(heap->log_limit - heap->log_count));
        heap->log_limit = heap->log_count;
        return;
    }
    heap->log = (laksa_write *)log;
    heap->log[heap->log_count].table = table;
    heap->log[heap->log_count].start = start;
    heap->log[heap->log_count++].count = count;
}

/* Pins the elements that were written since the last call. A NULL ends `tables`. */
static inline void laksa_pin_tables(laksa_exception_heap *heap, const laksa_table *const *tables)
{
    while (heap->log_count) {
        const laksa_write *write = &heap->log[--heap->log_count];
        laksa_pin_elements(heap, write->table, write->start, write->count);
    }
    if (!heap->log_overflowed)
        return;
    heap->log_overflowed = 0;
    for (heap->log_limit = 0; *tables; tables++) {
        heap->log_limit += (*tables)->size;
        laksa_pin_elements(heap, *tables, 0, (*tables)->size);
    }
}

/* Runs as a call from the host ends. A trap may have skipped the frames above `depth`. */
static inline void laksa_return_to_host(app_instance *self, size_t depth)
{
    self->laksa_collector.depth = depth;
    if (self->laksa.is_unwinding)
        laksa_pin_payload(&self->laksa_collector, self->laksa.thrown);
    laksa_pin_state(self);
}

static inline void laksa_free_held(laksa_exception_heap *heap)
{
    uintptr_t serial = heap->serial;
    laksa_sweep(heap);
    free(heap->slots);
    free(heap->stack);
    free(heap->log);
    memset(heap, 0, sizeof *heap);
    heap->serial = serial;
}
