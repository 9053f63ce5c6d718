/* wasm2laksa runtime: the C library's functions on bytes, which a freestanding program may have
 * without their header. */
#ifndef LAKSA_LIBC_H
#define LAKSA_LIBC_H

#include <stddef.h>

#if __STDC_HOSTED__ || !defined(__STDC_HOSTED__)
#define LAKSA_HAS_LIBC
#elif defined(__has_include)
#if __has_include(<string.h>)
#define LAKSA_HAS_LIBC
#endif
#endif

#ifdef LAKSA_HAS_LIBC
#include <string.h>
#else
#ifdef __cplusplus
extern "C" {
#endif
void *memcpy(void *to, const void *from, size_t size);
void *memmove(void *to, const void *from, size_t size);
void *memset(void *to, int byte, size_t size);
int memcmp(const void *left, const void *right, size_t size); /* for held exceptions */
size_t strlen(const char *text);                              /* for WASI's arguments */
#ifdef __cplusplus
}
#endif
#endif

#endif
