/* Statuses, values, memories and tables. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#if !defined(UINT8_MAX) || !defined(UINT16_MAX) || !defined(UINT32_MAX) || !defined(UINT64_MAX) || \
    (defined(__SIZEOF_LONG_LONG__) && __SIZEOF_LONG_LONG__ < 8)
#error "WebAssembly needs integers of exactly 8, 16, 32 and 64 bits, and this target lacks one"
#endif

/* Each status, and its description. For a trap, that is in the specification's words. */
/* clang-format off */
#define LAKSA_STATUSES(X)                                                                          \
    X(LAKSA_OK,                    "ok")                                                           \
    X(LAKSA_UNREACHABLE,           "unreachable")                                                  \
    X(LAKSA_MEMORY_OUT_OF_BOUNDS,  "out of bounds memory access")                                  \
    X(LAKSA_TABLE_OUT_OF_BOUNDS,   "out of bounds table access")                                   \
    X(LAKSA_UNDEFINED_ELEMENT,     "undefined element")                                            \
    X(LAKSA_UNINITIALIZED_ELEMENT, "uninitialized element")                                        \
    X(LAKSA_CALL_TYPE_MISMATCH,    "indirect call type mismatch")                                  \
    X(LAKSA_DIVIDE_BY_ZERO,        "integer divide by zero")                                       \
    X(LAKSA_INTEGER_OVERFLOW,      "integer overflow")                                             \
    X(LAKSA_INVALID_CONVERSION,    "invalid conversion to integer")                                \
    X(LAKSA_NULL_REFERENCE,        "null reference")                                               \
    X(LAKSA_NULL_FUNCTION,         "null function reference")                                      \
    X(LAKSA_UNALIGNED_ATOMIC,      "unaligned atomic")                                             \
    X(LAKSA_NOT_SHARED,            "expected shared memory")                                       \
    X(LAKSA_STACK_EXHAUSTED,       "call stack exhausted")                                         \
    X(LAKSA_UNCAUGHT_EXCEPTION,    "uncaught exception")                                           \
    X(LAKSA_WAITS_FOREVER,         "wait that nothing can end")                                    \
    X(LAKSA_OUT_OF_MEMORY,         "out of memory")                                                \
    X(LAKSA_OUT_OF_RAM,            "out of RAM")                                                   \
    X(LAKSA_OUT_OF_FUEL,           "out of fuel")                                                  \
    X(LAKSA_UNKNOWN_IMPORT,        "unknown import")                                               \
    X(LAKSA_INCOMPATIBLE_IMPORT,   "incompatible import type")                                     \
    X(LAKSA_NOT_LINKABLE,          "import from a module that was translated without --linkable")  \
    X(LAKSA_NO_INSTANCE,           "no instance")                                                  \
    X(LAKSA_BUSY,                  "a call is running")                                            \
    X(LAKSA_ASSERTION_FAILED,      "assertion failed")                                             \
    X(LAKSA_FLUSHES_SUBNORMALS,    "the FPU flushes subnormals: link without -ffast-math and -Ofast") \
    X(LAKSA_INTERRUPTED,           "interrupted")                                                  \
    X(LAKSA_UNKNOWN_STACK_POINTER, "cannot tell which global is the module's stack pointer")        \
    X(LAKSA_STRING_TOO_LONG,       "the string does not fit the buffer")                           \
    X(LAKSA_NOT_MAPPABLE,          "the memory is one array: translate with --mappable")           \
    X(LAKSA_MISALIGNED_BUFFER,     "the buffer is not aligned as its address is")                  \
    X(LAKSA_TOO_MANY_MAPS,         "too many maps: raise LAKSA_MOST_MAPS")
/* clang-format on */
#define LAKSA_STATUS_NAME(name, text) name,
#define LAKSA_STATUS_TEXT(name, text) text,

/* An int, so that a host can end a call with a code of its own, from LAKSA_HOST_TRAP up. */
typedef int laksa_status;
enum {
    LAKSA_STATUSES(LAKSA_STATUS_NAME) LAKSA_HOST_TRAP = 64
};

static inline const char *laksa_status_text(laksa_status status)
{
    static const char *const texts[] = {LAKSA_STATUSES(LAKSA_STATUS_TEXT)};
    return (size_t)status < sizeof texts / sizeof *texts ? texts[status] : "ended by the host";
}

/* NULL is the null reference. An externref is any pointer of the host's; a funcref is only ever
 * one that a module gave out. */
typedef void *laksa_ref;
typedef laksa_ref laksa_funcref;
typedef laksa_ref laksa_externref;

/* A vector as it lies in linear memory, on any host: lane 0 first, and each lane little-endian. */
typedef union laksa_v128 {
    uint8_t bytes[16];
    uint32_t alignment;
} laksa_v128;

/* Types are spelled with one letter a value, a function's as "parameters:results". */
typedef union laksa_value {
    int32_t i32;               /* i */
    int64_t i64;               /* I */
    float f32;                 /* f */
    double f64;                /* F */
    laksa_v128 v128;           /* v */
    laksa_funcref funcref;     /* r */
    laksa_externref externref; /* e */
} laksa_value;

/* A tag is an array: an i32 that counts its values, then those of its latest exception. */
typedef laksa_value laksa_tag;

#define LAKSA_PAGE_SIZE 65536ul
#define LAKSA_NO_MAX UINT64_MAX
#define LAKSA_NO_ADDRESS UINT64_MAX

/* The host may read and write `size` bytes at `bytes`, and leaves the fields alone. */
typedef struct laksa_memory {
    uint8_t *bytes;     /* moves when the memory grows; NULL if --ram has put it in a pool */
    uint32_t size;      /* in bytes */
    unsigned users;     /* running calls of modules that import it */
    unsigned pins;      /* calls that hold on to `bytes` while they wait for fuel */
    uint64_t max;       /* in pages, or LAKSA_NO_MAX */
    size_t capacity;    /* bytes allocated */
    uint8_t linkable;   /* others may import and grow it */
    uint8_t byte_pages; /* its page is one byte, not LAKSA_PAGE_SIZE */
    /* Makes `size` bytes available and zero, or is NULL where `capacity` is all there is. */
    int (*reserve)(struct laksa_memory *memory, size_t size);
} laksa_memory;

static inline unsigned laksa_page_shift(const laksa_memory *memory)
{
    return memory->byte_pages ? 0 : 16;
}

/* The host may read `size` elements, and leaves the fields alone. */
typedef struct laksa_table {
    laksa_ref *elements;
    uint32_t size;
    uint32_t capacity; /* elements allocated */
    uint64_t max;      /* or LAKSA_NO_MAX */
    char type;         /* 'r' or 'e' */
    uint8_t linkable;  /* others may import, change and grow it */
} laksa_table;

/* What a module that was translated with --ram has used of it. Sizes are in bytes. */
typedef struct laksa_ram_report {
    uint32_t pool_used, pool_size;
    uint32_t enough; /* the --ram that would have done so far */
    uint32_t fault_address;
    const char *advice; /* NULL unless a call has run out of RAM */
} laksa_ram_report;

/* What a module that was translated with --linkable offers to --link. */
typedef struct laksa_linkage laksa_linkage;

/* The types below belong to the runtime. They are here because an instance contains them. */
typedef uintptr_t laksa_gate;

typedef struct laksa_instance {
    laksa_gate gate;
    uint8_t state;
    struct laksa_entry *entry; /* NULL unless a call that may trap is running */
    uintptr_t stack_limit;     /* of the running call */
    uintptr_t host_limit;      /* as given to app_set_stack_limit */
    uintptr_t context;         /* that made the running call */
    laksa_status trap;
    uint32_t stack_pointer;       /* the module's own, as the running call found it */
    uint32_t unrecovered[3];      /* the same for the calls that trapped, latest first, or 0 */
    struct laksa_entry *survivor; /* the call whose running import has had a callback trap */
    uint32_t in_import;           /* the stack pointer as that callback found it */
    uint8_t uses_memory; /* the running call is counted among its imported memory's users */
    uint8_t is_unwinding;
    struct laksa_crossing *crossing; /* the latest unfinished call of another module */
    laksa_tag *thrown;
    uintptr_t serial;      /* an even number for the running or next call */
    uintptr_t interrupted; /* one more than that, if the call is to stop */
} laksa_instance;

/* The exceptions that exnrefs refer to, and the state of their garbage collector. */
typedef struct laksa_exception_heap {
    struct laksa_slot *slots;
    size_t count, capacity; /* exceptions, and slots: a power of two */
    uintptr_t serial;
    struct laksa_held *unscanned; /* during a collection */
    size_t roots_marked;          /* during a collection */
    laksa_ref *stack;
    size_t depth, stack_capacity;
    struct laksa_write *log;
    size_t log_count, log_capacity, log_limit;
    uint8_t log_overflowed, has_pinned;
} laksa_exception_heap;

/* Data or elements that code can copy from, until it drops them. */
typedef struct laksa_segment {
    const void *items;
    uint32_t size;
} laksa_segment;

typedef void (*laksa_code)(void);
/* Calls `code` with the arguments in `values`, and leaves its results there. */
typedef void (*laksa_thunk)(laksa_code code, laksa_value *values);

/* A function type. Each module has its own copy, so equal addresses mean the same module too. */
typedef struct laksa_type {
    const char *letters;
    laksa_thunk thunk;
    laksa_status (*enter)(laksa_thunk thunk, laksa_code code, laksa_value *values,
                          laksa_instance *caller);
} laksa_type;

typedef struct laksa_function {
    const laksa_type *type;
    laksa_code code;
} laksa_function;

static inline int laksa_same_text(const char *left, const char *right)
{
    for (; *left && *left == *right; left++)
        right++;
    return *left == *right;
}

static inline laksa_status laksa_call_from(laksa_instance *caller, laksa_funcref reference,
                                           const char *type, laksa_value *values)
{
    const laksa_function *function = (const laksa_function *)reference;
    if (!function)
        return LAKSA_UNINITIALIZED_ELEMENT;
    if (!laksa_same_text(function->type->letters, type))
        return LAKSA_CALL_TYPE_MISMATCH;
    if (!function->type->enter)
        return LAKSA_NOT_LINKABLE;
    return function->type->enter(function->type->thunk, function->code, values, caller);
}

/* Calls a function of `type`, such as "ii:f". `values` holds its arguments, then its results. */
static inline laksa_status laksa_call(laksa_funcref function, const char *type, laksa_value *values)
{
    return laksa_call_from(NULL, function, type, values);
}
