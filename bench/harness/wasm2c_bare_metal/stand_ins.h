/* Included first in wasm2c's output and runtime on a board: the cheapest form of what they ask of
 * an operating system. */
#ifndef STAND_INS_H
#define STAND_INS_H

#include <setjmp.h>
#include <stdlib.h>

#define __thread
#define sigsetjmp(buffer, save_mask) setjmp(buffer)
#define siglongjmp longjmp

#ifdef MEMORY_IS_FIXED
/* A module that never grows needs no heap with us, so wasm2c is not charged for malloc either.
 * Each file of its runtime has its own arena, as large as the largest such memory: Emscripten's. */
static inline void *arena_calloc(size_t count, size_t size)
{
    static unsigned long long arena[(6 << 20) / 8];
    static size_t used;
    void *start = arena + used;
    used += (count * size + 7) / 8;
    return used <= sizeof arena / sizeof *arena ? start : NULL;
}
#define calloc arena_calloc
#endif

#endif
