/* wasm2laksa runtime: finding imports, and checking their types. */
#ifndef LAKSA_LINK_H
#define LAKSA_LINK_H

#include "laksa_instance.h"

typedef struct laksa_export {
    const char *name;
    size_t name_size;
    /* "ii:i", "constant i", "global i", "table r", "memory" or "tag i:"; then "/" and a refinement
     */
    const char *type;
    void *address;
    void *const *imported; /* holds the address, if the module passes on an import */
} laksa_export;

struct laksa_linkage {
    const laksa_instance *instance;
    const laksa_export *exports;
    size_t count;
};

/* These two spare a freestanding program memcmp and strstr. */
static inline int laksa_same_bytes(const char *left, const char *right, size_t size)
{
    while (size && left[size - 1] == right[size - 1])
        size--;
    return !size;
}

static inline int laksa_mentions_exn(const char *type)
{
    while (*type && !(type[0] == 'e' && type[1] == 'x' && type[2] == 'n'))
        type++;
    return *type;
}

/* A constant reference may be of a narrower type than the import asks for. */
static inline int laksa_type_serves(const char *offered, const char *wanted)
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

LAKSA_SHARED laksa_status laksa_find(void **import, const laksa_linkage *linkage, const char *name,
                                     size_t name_size, const char *type)
{
    size_t i;
    for (i = 0; i < linkage->count; i++) {
        const laksa_export *offer = &linkage->exports[i];
        if (offer->name_size != name_size || !laksa_same_bytes(offer->name, name, name_size))
            continue;
        if (!laksa_type_serves(offer->type, type))
            return LAKSA_INCOMPATIBLE_IMPORT;
        if (linkage->instance->state != LAKSA_READY)
            return LAKSA_NO_INSTANCE;
        *import = offer->imported ? *offer->imported : offer->address;
        return LAKSA_OK;
    }
    return LAKSA_UNKNOWN_IMPORT;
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

#define LAKSA_TRY(step)                \
    do {                               \
        laksa_status problem = (step); \
        if (problem != LAKSA_OK)       \
            return problem;            \
    } while (0)

#endif
