/* A bump allocator: memory is handed out in order and taken back all at once. */
#pragma once

#include "support/vec.h"

#include <string.h>

typedef struct {
    char *next;
    size_t left, total;
    VEC(void *) chunks;
} Arena;

/* The memory is zeroed. */
void *arena_alloc(Arena *arena, size_t count, size_t size) __attribute__((returns_nonnull));
#define arena_array(arena, type, count) ((type *)arena_alloc(arena, count, sizeof(type)))

/* `items` may be NULL if there are none. */
static inline void *arena_copy(Arena *arena, const void *items, size_t count, size_t size)
{
    return memcpy(arena_alloc(arena, count, size), count ? items : "", count * size);
}

#define arena_dup(arena, items, count) arena_copy(arena, items, count, sizeof *(items))

void arena_reset(Arena *arena);
void arena_free(Arena *arena);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Arena, arena_free)
