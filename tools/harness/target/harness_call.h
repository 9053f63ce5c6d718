/* How a harness calls an export of any type. C99, for hosts and boards. */
#ifndef HARNESS_CALL_H
#define HARNESS_CALL_H

#include "laksa.h"

#include <stdio.h>
#include <string.h>

#ifndef HARNESS_OUT
#define HARNESS_OUT stdout
#endif

/* What each call gets under --fuel. */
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

/* A result that the call forgets to write must not look like the last call's. */
static void harness_spoil(laksa_value *results, const char *types)
{
    memset(results, 0xa5, strlen(types) * sizeof *results);
}

static void harness_print_bits(uint64_t bits)
{
    fprintf(HARNESS_OUT, " %lx%08lx", (unsigned long)(bits >> 32),
            (unsigned long)(bits & 0xffffffff));
}

#endif
