/* Finding imports, and checking their types. */
#pragma once

#include "entry.h"

typedef struct laksa_export {
    const char *name;
    size_t name_size;
    /* Such as "ii:i", "constant i", "global i", "table r", "memory" or "tag i:". A "/" and a
     * refinement may follow. */
    const char *type;
    void *address;
    void *const *imported; /* holds the address, if the module passes on an import */
} laksa_export;

struct laksa_linkage {
    const laksa_instance *instance;
    const laksa_export *exports; /* sorted by the size of the name, then by its bytes */
    size_t count;
};

/* These two are written out, so that a freestanding program needs neither memcmp nor strstr. */
static inline int laksa_compare_name(const laksa_export *offer, const char *name, size_t size)
{
    size_t i = 0;
    if (offer->name_size != size)
        return offer->name_size < size ? -1 : 1;
    while (i < size && offer->name[i] == name[i])
        i++;
    return i == size ? 0 : (u8)offer->name[i] - (u8)name[i];
}

static inline int laksa_mentions_exn(const char *type)
{
    while (*type && !(type[0] == 'e' && type[1] == 'x' && type[2] == 'n'))
        type++;
    return *type;
}

/* A constant reference may be of a narrower type than the import asks for. */
static inline int laksa_type_matches(const char *offered, const char *wanted)
{
    const size_t plain = sizeof "constant r" - 1;
    if (laksa_same_text(offered, wanted))
        return 1;
    if (*wanted != 'c' || *offered != 'c' || offered[plain - 1] != wanted[plain - 1] ||
        !offered[plain] || laksa_mentions_exn(offered))
        return 0;
    offered += plain + 1;
    wanted += plain + (wanted[plain] != 0);
    if (*wanted == '!' && *offered != '!')
        return 0;
    wanted += *wanted == '!';
    return !*wanted || laksa_same_text(offered + (*offered == '!'), wanted);
}

static inline const laksa_export *laksa_export_named(const laksa_linkage *linkage, const char *name,
                                                     size_t size)
{
    size_t first = 0, end = linkage->count;
    while (first < end) {
        size_t middle = first + (end - first) / 2;
        int order = laksa_compare_name(&linkage->exports[middle], name, size);
        if (!order)
            return &linkage->exports[middle];
        if (order < 0)
            first = middle + 1;
        else
            end = middle;
    }
    return NULL;
}

LAKSA_SHARED laksa_status laksa_find(void **import, const laksa_linkage *linkage, const char *name,
                                     size_t name_size, const char *type)
{
    const laksa_export *offer = laksa_export_named(linkage, name, name_size);
    if (!offer)
        return LAKSA_UNKNOWN_IMPORT;
    if (!laksa_type_matches(offer->type, type))
        return LAKSA_INCOMPATIBLE_IMPORT;
    if (linkage->instance->state < LAKSA_STARTING)
        return LAKSA_NO_INSTANCE;
    *import = offer->imported ? *offer->imported : offer->address;
    return LAKSA_OK;
}

static inline laksa_status laksa_take(void **import, const void *supplied)
{
    *import = (void *)(uintptr_t)supplied;
    return supplied ? LAKSA_OK : LAKSA_UNKNOWN_IMPORT;
}

static inline laksa_status laksa_match_memory(const laksa_memory *memory, u8 byte_pages, u32 min,
                                              u64 max)
{
    if (!memory->bytes)
        return LAKSA_NO_INSTANCE;
    if (memory->byte_pages != byte_pages || memory->size >> laksa_page_shift(memory) < min ||
        memory->max > max || (uintptr_t)memory->bytes % 8)
        return LAKSA_INCOMPATIBLE_IMPORT;
    return memory->linkable ? LAKSA_OK : LAKSA_NOT_LINKABLE;
}

static inline laksa_status laksa_match_table(const laksa_table *table, char type, u32 min, u64 max)
{
    if (table->type != type || table->size < min || table->max > max)
        return LAKSA_INCOMPATIBLE_IMPORT;
    return table->linkable ? LAKSA_OK : LAKSA_NOT_LINKABLE;
}

static inline laksa_status laksa_match_tag(const laksa_tag *tag, int32_t count)
{
    return tag->i32 == count ? LAKSA_OK : LAKSA_INCOMPATIBLE_IMPORT;
}

#define LAKSA_TRY(step)                \
    do {                               \
        laksa_status problem = (step); \
        if (problem != LAKSA_OK)       \
            return problem;            \
    } while (0)
