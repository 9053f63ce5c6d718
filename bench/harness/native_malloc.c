/* The heap of native code on a board: a free list for each power of two.
 *
 * picolibc's malloc clears every block and searches one list, which would make native code look
 * up to ten times slower than it is. This one is quicker than the allocator inside the modules.
 */
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct Header {
    struct Header *next_free;
    unsigned order; /* the block holds 2^order bytes after its header */
} Header;

static Header *free_lists[32];

void *malloc(size_t size)
{
    if (size > 1u << 30)
        return NULL;
    unsigned order = size <= 8 ? 3 : 32 - (unsigned)__builtin_clz(size - 1);
    Header *block = free_lists[order];
    if (block) {
        free_lists[order] = block->next_free;
    } else {
        block = sbrk((ptrdiff_t)(sizeof *block + (1u << order)));
        if ((intptr_t)block == -1)
            return NULL;
        block->order = order;
    }
    return block + 1;
}

void free(void *bytes)
{
    if (!bytes)
        return;
    Header *block = (Header *)bytes - 1;
    block->next_free = free_lists[block->order];
    free_lists[block->order] = block;
}

void *calloc(size_t count, size_t size)
{
    void *bytes = __builtin_mul_overflow(count, size, &size) ? NULL : malloc(size);
    /* Keeps the compiler from fusing malloc and memset into a call of this very function. */
    __asm__("" : "+r"(bytes));
    return bytes ? memset(bytes, 0, size) : NULL;
}

void *realloc(void *bytes, size_t size)
{
    size_t capacity = bytes ? 1u << ((Header *)bytes - 1)->order : 0;
    if (size <= capacity)
        return bytes;
    void *larger = malloc(size);
    if (larger && bytes) {
        memcpy(larger, bytes, capacity);
        free(bytes);
    }
    return larger;
}
