/* Counts the bytes on the heap. Link with --wrap for malloc, realloc and free. */
#ifndef TESTS_PROPOSALS_COUNTED_HEAP_H
#define TESTS_PROPOSALS_COUNTED_HEAP_H

#include <malloc.h>

static size_t heap_used, heap_peak;
static size_t heap_limit = (size_t)-1; /* an allocation that would pass it fails */

void *__real_realloc(void *block, size_t size);
void __real_free(void *block);

void *__wrap_realloc(void *block, size_t size)
{
    size_t others = heap_used - malloc_usable_size(block);
    block = others + size <= heap_limit ? __real_realloc(block, size) : NULL;
    if (block)
        heap_used = others + malloc_usable_size(block);
    if (heap_used > heap_peak)
        heap_peak = heap_used;
    return block;
}

void *__wrap_malloc(size_t size)
{
    return __wrap_realloc(NULL, size);
}

void __wrap_free(void *block)
{
    heap_used -= malloc_usable_size(block);
    __real_free(block);
}

/* Enough for a few hundred exceptions. The tests catch many thousands. */
#define EXPECT_SMALL_HEAP() EXPECT(heap_peak < 32768 ? 0 : heap_peak, 0)

#endif
