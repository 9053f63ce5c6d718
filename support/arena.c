#include "support/arena.h"

enum {
    ALIGNMENT = 8,
    SMALLEST_CHUNK = 64 * 1024
};

static void add_chunk(Arena *arena, size_t size)
{
    arena->next = g_malloc(size);
    arena->left = size;
    arena->total += size;
    vec_push(&arena->chunks, arena->next);
}

void *arena_alloc(Arena *arena, size_t count, size_t size)
{
    size_t bytes = (count * size + ALIGNMENT) & ~(size_t)(ALIGNMENT - 1);
    if (bytes > arena->left)
        add_chunk(arena, MAX(MAX(bytes, arena->total / 2), SMALLEST_CHUNK));
    char *start = arena->next;
    arena->next += bytes;
    arena->left -= bytes;
    return memset(start, 0, bytes);
}

static void free_chunks(Arena *arena)
{
    while (arena->chunks.count)
        g_free(vec_pop(&arena->chunks));
    arena->total = 0;
}

void arena_reset(Arena *arena)
{
    size_t total = arena->total;
    if (arena->chunks.count == 1) {
        arena->next = arena->chunks.at[0];
        arena->left = total;
    } else if (total) {
        /* Join the chunks, so that the same work allocates nothing next time. */
        free_chunks(arena);
        add_chunk(arena, total);
    }
}

void arena_free(Arena *arena)
{
    free_chunks(arena);
    vec_free(&arena->chunks);
}
