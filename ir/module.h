/* A module: its symbols, and the constants, signatures and strings that its code shares. */
#pragma once

#include "ir/layout.h"
#include "ir/op.h"
#include "support/arena.h"
#include "support/bytes.h"

enum {
    IR_PAGE_SIZE = 65536,
    /* One page short of 4 GiB: a size fits 32 bits, and no address within a page of one that is
     * in bounds can wrap around to be in bounds again. */
    IR_MAX_PAGES = 65535,
    IR_MAX_STATIC_PAGES = 1024
};

typedef enum {
    IR_ANY_SYMBOL,
    IR_FUNCTION,
    IR_TABLE,
    IR_MEMORY,
    IR_GLOBAL,
    IR_TAG,
    IR_CLASS, /* of C++ */
    IR_ELEMENTS,
    IR_DATA,
    IR_KIND_COUNT
} IrSymbolKind;

/* A symbol's flags. Where a pass has not set one, the worst case is assumed. */
enum {
    IR_IMPORTED = 1 << 0,
    IR_EXPORTED = 1 << 1,
    IR_MUTABLE = 1 << 2, /* global */
    IR_HAS_MAX = 1 << 3,
    IR_DECLARED = 1 << 4,    /* element segment that only declares references */
    IR_INITIALIZER = 1 << 5, /* function that instantiation calls, in the order of symbols */
    IR_PLACED = 1 << 6,      /* data that is in bounds at a known offset, and needs no code */
    IR_FIXED = 1 << 7,       /* memory that never grows; table or global that never changes */
    IR_REFERENCED = 1 << 8,  /* function with a funcref; table or segment whose handle is used */
    IR_INDIRECT = 1 << 9,    /* function that may be called from outside or through a table */
    IR_NEVER_GROWS = 1 << 10,
    IR_NEVER_TRAPS = 1 << 11,
    IR_CHECKS_STACK = 1 << 12,
    IR_LARGE_FRAME = 1 << 13,  /* function whose frame may be larger than IR_STACK_ALLOWANCE */
    IR_NEVER_CALLED = 1 << 14, /* an import, or a fixed table's element, that has no code */
    IR_REMOVED = 1 << 15,
    IR_BUSY = 1 << 16, /* function that map-spans saw called in a loop, or by itself */

    IR_IN_INSTANCE = 1 << 17,   /* a field of the caller's struct */
    IR_BYTE_PAGES = 1 << 18,    /* memory whose page is one byte */
    IR_NEVER_THROWS = 1 << 19,  /* function, while it is raised */
    IR_NEVER_INLINED = 1 << 20, /* function whose frame must not join an untested one */
    IR_ARENA = 1 << 21,         /* global that a kernel's buffers share */
    IR_STACK_POINTER = 1 << 22, /* global that points to the module's own stack */
    IR_LINKED = 1 << 23,        /* import that --link supplies */
    IR_IN_HOST_API = 1 << 24,   /* imported function that --host-api shares with other modules */

    /* What a pass asks the pipeline to do to a function next, in this order. */
    IR_THEN_MEM2REG = 1 << 28,
    IR_THEN_CANONICALIZE = 1 << 29,
    IR_THEN_REPEAT = 1 << 30 /* the pass that asks */
};

/* Where an op came from: 1 + an offset in the module's binary or text. 0 is nowhere. */
typedef uint32_t IrLocation;

/* A symbol that a body names, and how. */
typedef struct {
    uint32_t symbol;
    bool calls;
    bool changes; /* it writes or grows the symbol; for a function, it takes a reference to it */
} IrSymbolUse;

/* A function's code in packed form, with what passes on the whole module need to know. */
typedef struct {
    IrSymbolUse *uses; /* one allocation: the packed ops follow these */
    uint32_t use_count;
    uint32_t op_count;
    uint32_t size;        /* the ops that are not erased, which is all that text holds */
    unsigned effects;     /* of all its ops but calls */
    uint32_t plain_bytes; /* its size if it is a plain copy; 0 if it is packed */
} IrBody;

/* The attributes of a parameter or a result of a kernel's function. */
typedef struct {
    uint32_t attributes; /* a string, as for a symbol */
    uint32_t result;     /* for a parameter that was a result: which, from 1 */
    bool is_read_only;
} IrArgAttrs;

/* The functions that the passes of lowering/abi/ build between calling conventions. */
typedef enum {
    IR_NO_SHIM,
    IR_SHIM_IMPORT,
    IR_SHIM_DISPATCHER,
    IR_SHIM_MISS, /* traps for the dispatchers of a fixed table */
    IR_SHIM_THUNK,
    IR_SHIM_WRAPPER
} IrShimKind;

typedef struct {
    IrShimKind kind;
    uint32_t callee_signature;
    uint32_t export_index; /* of a wrapper */
} IrShim;

/* The tag of a fixed table's element. Higher ones stand for the types that dispatchers call. */
enum {
    IR_TAG_NULL,
    IR_TAG_NEVER_CALLED
};

/* The fields of the other kinds are zero. */
typedef struct {
    const char *name;
    IrLocation location; /* in the module's text, if it has one */
    IrSymbolKind kind;
    uint32_t flags;
    Bytes module, field; /* of an import */
    IrBody body;         /* in wasmssa, also the code of an initial value or of an offset */
    IrType type;         /* of a global, or of the elements of a table or a segment */
    uint32_t refinement; /* a string, as for a signature */
    uint32_t space;      /* a number that --section can map */
    uint32_t section;    /* a string; 0 is the usual one */
    uint32_t owner;      /* the class that it is a member of; its name then begins "Class::" */
    /* A string: those of other dialects, as text. Each memref type in it is a number between the
     * bytes 1 and 2, so that it follows what passes do to the type. */
    uint32_t attributes;

    struct { /* a function; a tag has only the signature */
        uint32_t signature;
        /* Of a dispatcher: it calls the element of this table that its last argument picks. */
        uint32_t dispatch_table;
        /* The bytes of native stack that it may take before it meets a test. If it has a test of
         * its own, those that its calls may take. */
        uint32_t frame;
        IrShim shim;
        Numbers parameters;    /* strings that name them; 0 is unnamed */
        IrArgAttrs *arg_attrs; /* in a kernel: its parameters, then its results */
    };
    struct {                /* a global */
        IrRef value;        /* the initial one, if it is a number */
        uint32_t alignment; /* every value that it takes is a multiple of this */
        Bytes dense;        /* the initial value of an array, unless it is uninitialized */
    };
    struct { /* a table or a memory */
        uint32_t min, max;
        uint32_t *tags; /* of a fixed table that has dispatchers: one for each item */
    };
    struct {             /* a segment */
        uint32_t target; /* the table or memory that it fills, if it is active */
        IrRef offset;    /* if that is a number */
        Bytes bytes;
    };
    Numbers items;   /* of an element segment or a fixed table: functions and globals; 0 is null */
    Numbers members; /* of a class, or of a driver of tail calls until it is built */
} IrSymbol;

typedef struct {
    uint32_t param_count, result_count;
    const IrType *params, *results;
    const char *letters; /* "iI:f" */
    /* A string for what the letters leave out, such as the types of references. It only tells
     * types apart, where modules link and where a call goes through a table. */
    uint32_t refinement;
} IrSignature;

typedef struct {
    Bytes name;
    uint32_t symbol;
} IrExport;

/* What callers tell a function, for passes that take callers first. */
typedef struct IrCallFacts IrCallFacts;

typedef struct IrShape IrShape;
typedef struct IrProperties IrProperties;

enum {
    IR_RECENT_CONSTANTS = 1024
};

/* Index 0 of symbols, signatures, constants and strings means none. */
typedef struct {
    IrStage stage;
    uint32_t
        version; /* IR_TEXT_VERSION, or that of the `optimized` or `emitc` text that was read */
    uint32_t worst_frame; /* bytes of native stack; the largest that any function may have */
    IrSettings settings;
    IrLayout layout;
    const struct IrProfile *profile; /* to use; NULL if there is none */
    Bytes source;                    /* the binary or the text that locations are in */
    const char *refusal;             /* why a pass cannot go on */
    IrLocation refusal_location;
    const char *text;      /* the MLIR that it was read from, which outlives it */
    bool tracks_locations; /* each op has an IrLocation */
    bool keeps_locations;  /* to the end, and not only for a profile */
    bool is_kernel;        /* not from wasm: it has shaped types, and the ops of kernel_ops.h */
    uint32_t attributes;   /* as for a symbol */
    bool float_math, vectors, unwinds, holds_exceptions, atomics, bulk_memory, bit_counts;
    bool reserves;   /* a profile may have given it an IR_RESERVE */
    uint32_t start;  /* function */
    uint32_t memory; /* the one that passes optimise; any other is secondary */
    VEC(IrSymbol) symbols;
    VEC(uint8_t) kinds; /* of the symbols again, so that a search for one kind reads little */
    VEC(IrExport) exports;
    VEC(IrSignature) signatures;
    VEC(IrOp) constants;
    VEC(const char *) strings;
    VEC(IrShape *) shapes;
    VEC(IrProperties *) properties;
    Numbers emitc_constants; /* by constant: what convert-to-emitc has made of it, or 0 */
    uint32_t windows_given;  /* while spans are mapped */
    IrCallFacts *call_facts; /* by symbol, while checks are being dropped */

    size_t plain_bytes; /* of all bodies; one that is dropped still counts */
    Arena arena;
    GHashTable *symbol_names, *name_repeats, *signature_ids, *string_ids, *shape_ids, *dispatchers;
    Numbers constant_slots;
    /* A cache in front of those two, which in a large module miss the processor's cache. */
    struct IrRecentConstant {
        IrOp op;
        IrRef ref;
    } recent_constants[IR_RECENT_CONSTANTS];
} IrModule;

void ir_module_init(IrModule *module);
void ir_module_free(IrModule *module);
/* Keeps an earlier refusal. The pipeline stops once the pass is done with its function. */
void ir_refuse(IrModule *module, IrLocation location, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* A wasm module's symbols keep their wasm types, which each stage spells in its own way. */
static inline IrType ir_symbol_type_at(const IrModule *module, IrStage stage, IrType type)
{
    return module->is_kernel ? type : ir_type_at(stage, type);
}

/* Adding a symbol invalidates the pointer. */
static inline IrSymbol *ir_symbol(const IrModule *module, uint32_t id)
{
    return &module->symbols.at[id];
}

#define IR_EACH_SYMBOL(id, module, wanted)                    \
    for (uint32_t id = ir_next_symbol(module, 0, wanted); id; \
         id = ir_next_symbol(module, id, wanted))

#define IR_EACH_SYMBOL_USE(use, symbol)                \
    for (const IrSymbolUse *use = (symbol)->body.uses; \
         use && use < (symbol)->body.uses + (symbol)->body.use_count; use++)

/* The first symbol of that kind after `after` that has not been removed, or 0. */
uint32_t ir_next_symbol(const IrModule *module, uint32_t after, IrSymbolKind kind);
/* Whether some symbol of this kind has one of the `flags`. */
bool ir_has_symbol(const IrModule *module, IrSymbolKind kind, uint32_t flags);
uint32_t ir_add_symbol(IrModule *module, IrSymbolKind kind);
uint32_t ir_add_function(IrModule *module, uint32_t signature, const char *name_format, ...)
    G_GNUC_PRINTF(3, 4);
uint32_t ir_find_symbol(const IrModule *module, const char *name);
/* Without the name of its class. */
const char *ir_own_name(const IrModule *module, uint32_t id);
/* Adds a suffix if the name is taken. */
void ir_name_symbol(IrModule *module, uint32_t id, Bytes name);
void ir_add_export(IrModule *module, Bytes name, uint32_t symbol);
void ir_drop_body(IrSymbol *symbol);

static inline bool ir_has_body(const IrSymbol *symbol)
{
    return symbol->body.op_count != 0;
}

static inline bool ir_is_segment(const IrSymbol *symbol)
{
    return symbol->kind == IR_ELEMENTS || symbol->kind == IR_DATA;
}

/* Whether its object lies in the instance. All instances share a constant array. */
static inline bool ir_is_field(const IrSymbol *symbol)
{
    return symbol->flags & IR_IN_INSTANCE &&
           !(symbol->flags & IR_FIXED && ir_is_shaped(symbol->type));
}

/* Whether code that we do not see may change it. */
bool ir_is_open(const IrModule *module, const IrSymbol *symbol);

/* Whether an export is `_initialize`, by which a WASI reactor runs its constructors. Instantiation
 * calls it, and a call by the host does nothing more. */
bool ir_is_reactor_initializer(const IrModule *module, Bytes name, uint32_t symbol);

/* Whether a call from the host needs an entry: to return to on a trap, or to hold on to an
 * imported memory. */
bool ir_needs_entry(const IrModule *module, uint32_t function);

/* Whether a global can change, and has the type of an address. */
bool ir_may_be_stack_pointer(const IrModule *module, uint32_t global);
/* The global that find-stack-pointer has marked, or 0. */
uint32_t ir_stack_pointer(const IrModule *module);

/* Picks module->memory, once all are declared. */
void ir_choose_memory(IrModule *module);
bool ir_has_secondary_memory(const IrModule *module);
/* The least and the most bytes that a memory has while any code runs. */
uint32_t ir_memory_least(const IrSymbol *memory);
uint32_t ir_memory_most(const IrSymbol *memory);
/* Where module->memory lives. It may change until the last summary and plan-ram are done. */
typedef enum {
    IR_NO_MEMORY,
    IR_STATIC_MEMORY, /* one array, whose address the linker knows */
    IR_HEAP_MEMORY,   /* one allocation, ours or the host's, which moves if it grows */
    IR_POOLED_MEMORY  /* under --ram: see ir/layout.h */
} IrMemoryMode;

IrMemoryMode ir_memory_mode(const IrModule *module);
/* Under --ram, the elements that a changeable table has room for. */
uint32_t ir_static_table_size(const IrSymbol *table);
/* At most, the bytes of RAM that the module takes beside its memory. */
uint64_t ir_bookkeeping(const IrModule *module);
/* Whether an element segment has items that only instantiation can fill in. */
bool ir_holds_globals(const IrModule *module, const IrSymbol *segment);

/* `types` are the parameters, then the results. Equal signatures get the same id. */
uint32_t ir_intern_signature(IrModule *module, const IrType *types, uint32_t param_count,
                             uint32_t result_count);

uint32_t ir_refine_signature(IrModule *module, uint32_t plain, uint32_t refinement);
/* The plain signature with the first `kept` parameters of `model` and then `last_param`, and with
 * `first_result` before its results. Either type may be IR_NONE. */
uint32_t ir_derive_signature(IrModule *module, IrSignature model, uint32_t kept, IrType last_param,
                             IrType first_result);

static inline const IrSignature *ir_signature_of(const IrModule *module, uint32_t function)
{
    return &module->signatures.at[ir_symbol(module, function)->signature];
}

/* The signature of the functions that `dispatcher` calls: its own, less the index. */
uint32_t ir_dispatched_signature(IrModule *module, uint32_t dispatcher);

/* The empty string is 0. */
uint32_t ir_intern_string(IrModule *module, const char *text);
Bytes ir_keep_bytes(IrModule *module, Bytes bytes);

IrRef ir_intern_constant(IrModule *module, IrOp op);
IrRef ir_number(IrModule *module, IrType type, uint64_t bits);
/* The constant that stands for a symbol: IR_HANDLE_OF, IR_FUNCTION_REF or a global's address. */
IrRef ir_symbol_constant(IrModule *module, IrStage stage, IrCode code, uint32_t symbol);
IrRef ir_float(IrModule *module, IrType type, double value);
/* Zero, or the null reference. */
IrRef ir_zero(IrModule *module, IrType type);

static inline bool ir_is_constant(IrRef ref)
{
    return ref & IR_CONSTANT_BIT;
}

static inline const IrOp *ir_constant(const IrModule *module, IrRef ref)
{
    return &module->constants.at[ref & ~IR_CONSTANT_BIT];
}

static inline uint64_t ir_bits_of(const IrOp *number)
{
    return (uint64_t)number->number.high << 32 | number->number.low;
}

static inline double ir_float_of(const IrOp *number)
{
    uint64_t bits = ir_bits_of(number);
    float narrow;
    double wide;
    memcpy(&narrow, &number->number.low, sizeof narrow);
    memcpy(&wide, &bits, sizeof wide);
    return number->type == IR_F32 ? narrow : wide;
}

/* Whether any value is an f32, an f64 or a v128, be it only loaded and stored. */
bool ir_has_values_of(const IrModule *module, IrType type);
