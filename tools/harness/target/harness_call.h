/* How a harness calls an export of any type, and measures the call. C99, for hosts and boards. */
#include "laksa.h"

#include <stdio.h>
#include <string.h>

#ifndef HARNESS_OUT
#define HARNESS_OUT stdout
#endif

/* The fuel that each call gets under --fuel. */
#define HARNESS_FUEL 1000000000u

typedef void (*harness_function)(void);

typedef struct {
    /* Casts `function` back to its type. `values` holds the arguments, then the results. */
    laksa_status (*call)(harness_function function, laksa_value *values);
    harness_function function;
    const char *type;
} harness_entry;

/* Floats go in and out as integers, so that no NaN is changed on the way. */
static void harness_set(laksa_value *value, char type, uint64_t bits)
{
    uint32_t narrow = (uint32_t)bits;
    if (type == 'i' || type == 'f')
        memcpy(value, &narrow, sizeof narrow);
    else if (type == 'I' || type == 'F')
        memcpy(value, &bits, sizeof bits);
    else if (type == 'e')
        value->externref = (laksa_externref)(uintptr_t)bits;
    else
        value->funcref = NULL;
}

static uint64_t harness_get(const laksa_value *value, char type)
{
    if (type == 'i' || type == 'f')
        return (uint32_t)value->i32;
    if (type == 'I' || type == 'F')
        return (uint64_t)value->i64;
    return type == 'e' ? (uintptr_t)value->externref : value->funcref != NULL;
}

/* Poisons the results, so that one that the call forgets to write is not the last call's. */
static void harness_poison(laksa_value *results, const char *types)
{
    memset(results, 0xa5, strlen(types) * sizeof *results);
}

static void harness_print_bits(uint64_t bits)
{
    fprintf(HARNESS_OUT, " %lx%08lx", (unsigned long)(bits >> 32),
            (unsigned long)(bits & 0xffffffff));
}

/* To measure a call's native stack, the stack is painted before it, and searched for the deepest
 * change after it. */
#ifdef HARNESS_WATCHES_STACK
#ifndef LAKSA_STACK_OVERSHOOT /* The probe of `diff` is in the module's C, which has this already. \
                               */
#include "stack.h"
#endif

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
