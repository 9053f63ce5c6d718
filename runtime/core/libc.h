/* The C library's heap and its functions on bytes. A freestanding program may lack their headers,
 * and needs only those functions that it uses. */
#pragma once

#include <stddef.h>

#if __STDC_HOSTED__ || !defined(__STDC_HOSTED__)
#define LAKSA_HAS_LIBC
#elif defined(__has_include)
#if __has_include(<stdlib.h>) && __has_include(<string.h>)
#define LAKSA_HAS_LIBC
#endif
#endif

#ifdef LAKSA_HAS_LIBC
#include <stdlib.h>
#include <string.h>
#else
LAKSA_EXTERN void *malloc(size_t size);
LAKSA_EXTERN void *calloc(size_t count, size_t size);
LAKSA_EXTERN void *realloc(void *block, size_t size);
LAKSA_EXTERN void free(void *block);
LAKSA_EXTERN void *memcpy(void *to, const void *from, size_t size);
LAKSA_EXTERN void *memmove(void *to, const void *from, size_t size);
LAKSA_EXTERN void *memset(void *to, int byte, size_t size);
LAKSA_EXTERN int memcmp(const void *left, const void *right, size_t size);
LAKSA_EXTERN size_t strlen(const char *text);
#endif
