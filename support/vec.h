/* A typed, growing array that keeps its capacity when emptied. A zeroed one is empty. */
#pragma once

#include <glib.h>
#include <stdint.h>

#define VEC(type)                 \
    struct {                      \
        type *at;                 \
        uint32_t count, capacity; \
    }

typedef VEC(uint32_t) Numbers;

/* Out of line, so that a push is small enough to be inlined. */
__attribute__((noinline, unused)) static void *vec_grown(void *items, uint32_t *capacity,
                                                         size_t needed, size_t item_size)
{
    size_t roomy = needed + needed / 2 + 16;
    if (roomy > INT32_MAX)
        g_error("the input is too large");
    *capacity = (uint32_t)roomy;
    return g_realloc_n(items, roomy, item_size);
}

/* Makes room for `extra` more items. This may move the array. */
#define vec_reserve(vec, extra)                                                             \
    (G_UNLIKELY((size_t)(vec)->count + (extra) > (vec)->capacity)                           \
         ? (void)((vec)->at = vec_grown((vec)->at, &(vec)->capacity,                        \
                                        (size_t)(vec)->count + (extra), sizeof *(vec)->at)) \
         : (void)0)

/* The expression `item` must not read or change the array. */
#define vec_push(vec, item) (vec_reserve(vec, 1), (void)((vec)->at[(vec)->count++] = (item)))
#define vec_pop(vec) ((vec)->at[--(vec)->count])
#define vec_last(vec) ((vec)->at[(vec)->count - 1])
/* Most arrays of a small function are never used, and the test saves their calls. */
#define vec_free(vec) ((vec)->at ? g_free((vec)->at) : (void)0)

#define VEC_EACH(index, vec) for (uint32_t index = 0; index < (vec)->count; index++)
