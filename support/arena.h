/* A bump allocator: memory is handed out in order and taken back all at once. */
#pragma once

#include "support/vec.h"

typedef struct {
    char *next;
    size_t left, total;
    VEC(void *) chunks;
} Arena;

/* The memory is zeroed. */
void *arena_alloc(Arena *arena, size_t count, size_t size) __attribute__((returns_nonnull));
#define arena_array(arena, type, count) ((type *)arena_alloc(arena, count, sizeof(type)))

void arena_reset(Arena *arena);
void arena_free(Arena *arena);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Arena, arena_free)
