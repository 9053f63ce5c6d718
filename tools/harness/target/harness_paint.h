/* Measures the native stack that a call uses, if HARNESS_WATCHES_STACK is defined: the stack is
 * painted before the call, and searched for the deepest change after it. */
#ifndef HARNESS_PAINT_H
#define HARNESS_PAINT_H

#ifdef HARNESS_WATCHES_STACK
#include "laksa_stack.h"

#define HARNESS_PAINT 0xa5c3e187u
/* A board says where its stack ends. */
#ifndef HARNESS_STACK_END
#define HARNESS_STACK_END (harness_stack_top - (2 * LAKSA_STACK_SIZE + 0x4000) / 4 * 4)
#endif

static uintptr_t harness_stack_top;

/* Both are macros, and call nothing, since a frame of their own would lie in the paint. */
#define HARNESS_PAINT_STACK()                                                              \
    do {                                                                                   \
        harness_stack_top = laksa_stack_pointer() / 4 * 4;                                 \
        for (uintptr_t word = harness_stack_top - 4; word >= HARNESS_STACK_END; word -= 4) \
            *(volatile uint32_t *)word = HARNESS_PAINT;                                    \
    } while (0)

#define HARNESS_MEASURE_STACK(used)                                                     \
    do {                                                                                \
        uintptr_t word = HARNESS_STACK_END;                                             \
        while (word < harness_stack_top && *(volatile uint32_t *)word == HARNESS_PAINT) \
            word += 4;                                                                  \
        (used) = harness_stack_top - word;                                              \
    } while (0)
#else
#define HARNESS_PAINT_STACK() (void)0
#define HARNESS_MEASURE_STACK(used) (void)((used) = 0)
#endif

#endif
