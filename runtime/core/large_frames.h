/* Keeps a function with a large frame from storing anything in it before its stack test. */
#pragma once

#include "stack.h"

/* Unoptimised, a frame also has a temporary for each vector. Clang for Thumb-1 may keep those
 * even as it optimises, and then stores their addresses before any test. */
#if defined(__OPTIMIZE__) && !(defined(__clang__) && defined(__thumb__) && !defined(__thumb2__))
#define LAKSA_BY_OPTIMIZATION(optimized, unoptimized) (optimized)
#else
#define LAKSA_BY_OPTIMIZATION(optimized, unoptimized) (unoptimized)
#endif

/* `receive` stands after the stack test, for each parameter. A compiler that keeps a parameter in
 * the frame stores it there first of all, when the frame may yet prove to lie past the limit. A
 * trip through a named register ends the parameter's life, and begins a value that may be kept.
 * `position` counts the words before the parameter, so that it is mostly in that register already.
 */
#if defined(LAKSA_SP) && defined(__OPTIMIZE__)
#define LAKSA_PASS_THROUGH(n)                                         \
    if (position % 4 == n) {                                          \
        register uintptr_t passing __asm__(LAKSA_ARGUMENT(n)) = word; \
        __asm__ volatile("" : "+r"(passing));                         \
        word = passing;                                               \
    }

LAKSA_INLINE void laksa_receive_word(u8 *bytes, size_t size, unsigned position)
{
    uintptr_t word = 0;
    __builtin_memcpy(&word, bytes, size);
    if (__builtin_constant_p(word))
        return;
    LAKSA_PASS_THROUGH(0)
    LAKSA_PASS_THROUGH(1)
    LAKSA_PASS_THROUGH(2)
    LAKSA_PASS_THROUGH(3)
    __builtin_memcpy(bytes, &word, size);
}

/* A parameter has at most two words, since vectors come packed. */
LAKSA_INLINE void laksa_receive(void *parameter, size_t size, unsigned position)
{
    const size_t word = sizeof(uintptr_t);
    laksa_receive_word((u8 *)parameter, size < word ? size : word, position);
    if (size > word)
        laksa_receive_word((u8 *)parameter + word, word, position + 1);
}
/* The comma keeps compilers from warning that an array parameter has the size of a pointer. */
#define receive(parameter, position) \
    laksa_receive(&(parameter), sizeof((void)0, (parameter)), position)
#else
#define receive(parameter, position) (void)0
#endif
