/* wasm2laksa runtime: the C library's heap, which a freestanding program may supply itself. */
#ifndef LAKSA_HEAP_H
#define LAKSA_HEAP_H

#include "laksa_libc.h"

#ifdef LAKSA_HAS_LIBC
#include <stdlib.h>
#else
#ifdef __cplusplus
extern "C" {
#endif
void *malloc(size_t size);
void *calloc(size_t count, size_t size);
void *realloc(void *block, size_t size);
void free(void *block);
#ifdef __cplusplus
}
#endif
#endif

#endif
