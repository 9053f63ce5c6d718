/* wasm2laksa runtime: the types that a host program shares with translated modules. */
#ifndef LAKSA_H
#define LAKSA_H

#include <stddef.h>
#include <stdint.h>

/* An int, so that a host can end a call with a code of its own, from LAKSA_HOST_TRAP up. */
typedef int laksa_status;
enum {
    LAKSA_OK,
    LAKSA_UNREACHABLE,
    LAKSA_MEMORY_OUT_OF_BOUNDS,
    LAKSA_TABLE_OUT_OF_BOUNDS,
    LAKSA_UNDEFINED_ELEMENT,
    LAKSA_UNINITIALIZED_ELEMENT,
    LAKSA_CALL_TYPE_MISMATCH,
    LAKSA_DIVIDE_BY_ZERO,
    LAKSA_INTEGER_OVERFLOW,
    LAKSA_INVALID_CONVERSION,
    LAKSA_STACK_EXHAUSTED,
    LAKSA_OUT_OF_MEMORY,
    LAKSA_UNKNOWN_IMPORT,
    LAKSA_INCOMPATIBLE_IMPORT,
    LAKSA_NOT_LINKABLE,
    LAKSA_NO_INSTANCE,
    LAKSA_BUSY,
    LAKSA_HOST_TRAP = 64
};

/* For a trap, the words of the WebAssembly specification. */
static inline const char *laksa_status_text(laksa_status status)
{
    static const char *const texts[] = {
        "ok",
        "unreachable",
        "out of bounds memory access",
        "out of bounds table access",
        "undefined element",
        "uninitialized element",
        "indirect call type mismatch",
        "integer divide by zero",
        "integer overflow",
        "invalid conversion to integer",
        "call stack exhausted",
        "out of memory",
        "unknown import",
        "incompatible import type",
        "import from a module that was translated without --linkable",
        "no instance",
        "a call is running",
    };
    return status >= LAKSA_OK && status <= LAKSA_BUSY ? texts[status] : "ended by the host";
}

typedef const struct laksa_function *laksa_funcref;
typedef void *laksa_externref;

/* Types are spelled with one letter a value, a function's as "parameters:results". */
typedef union laksa_value {
    int32_t i32;               /* i */
    int64_t i64;               /* I */
    float f32;                 /* f */
    double f64;                /* F */
    laksa_funcref funcref;     /* r */
    laksa_externref externref; /* e */
} laksa_value;

#define LAKSA_PAGE_SIZE 65536ul
#define LAKSA_NO_MAX UINT64_MAX

typedef struct laksa_memory {
    uint8_t *bytes;   /* moves when the memory grows */
    size_t size;      /* in bytes */
    size_t capacity;  /* bytes allocated */
    uint64_t max;     /* in pages, or LAKSA_NO_MAX */
    unsigned users;   /* running calls of modules that import it */
    uint8_t on_heap;  /* else it grows only within its capacity */
    uint8_t linkable; /* others may import and grow it */
} laksa_memory;

typedef struct laksa_table {
    const void *const *elements; /* laksa_funcref or laksa_externref; NULL is the null reference */
    uint32_t size;
    uint32_t capacity; /* elements allocated on the heap */
    uint64_t max;      /* or LAKSA_NO_MAX */
    char type;         /* 'r' or 'e' */
    uint8_t linkable;  /* others may import, change and grow it */
} laksa_table;

/* What a module that was translated with --linkable offers to --link. */
typedef struct laksa_exports laksa_exports;

#endif
