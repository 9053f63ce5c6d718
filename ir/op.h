/* An op, and what the op table says about each kind. */
#pragma once

#include "ir/op_table.h"
#include "ir/type.h"

/* An op's index in its function, which is also its value, or a constant of the module. */
typedef uint32_t IrRef;
#define IR_CONSTANT_BIT 0x80000000u

typedef enum {
#define X(id, text, syntax, types, effects, c) IR_##id,
    IR_OPS(X)
#undef X
    IR_OP_COUNT
} IrCode;

/* Values come first in the slots, then the list, if there is one. Code that goes by the op table
 * reads `slot`, and code that knows the kind of op reads that kind's names. Initialise an op
 * through `slot`, which also zeroes the unused ones: equal ops must be equal in every slot. */
typedef struct {
    uint16_t code;
    IrType type; /* IR_NONE also for several results, which follow as IR_RESULT ops */
    /* clang-format off */
    union {
        uint32_t slot[3];
        IrRef operand;   /* of an op with one value, such as a cast */
        uint32_t symbol; /* of a handle, a function's reference or a global's address */
        struct { IrRef lhs, rhs; uint32_t predicate; };
        struct { uint32_t operands, properties; }; /* a list; with FX_KERNEL, see ir_properties */
        struct { uint32_t low, high; } number;
        struct { uint32_t block, arg_count; } label;
        struct { IrRef condition, if_true, if_false; } select;
        struct { IrRef condition; uint32_t kind; } trap_if;
        struct { IrRef selector; uint32_t first_edge, cases; } branch;
        struct { uint32_t args, callee, effects; } call; /* `effects` of an opaque one */
        struct { IrRef memory, pointer; uint32_t reach; } check;
        struct { IrRef memref; uint32_t indices; } load; /* see ir/access.h */
        struct { IrRef value, memref; uint32_t indices; } store;
        struct { uint32_t operands, offset, hint; } address; /* also of wasmssa's accesses */
        struct { IrRef local, value; } local;
        struct { IrRef value; uint32_t symbol; } global_set;
        struct { IrRef instance; uint32_t symbol; } member;
        struct { uint32_t values, level; } br;                  /* of wasmssa */
        struct { IrRef selector; uint32_t values, level; } br_if; /* a list of levels, in a br_table */
        struct { uint32_t operands, instruction, lane; } simd;
    };
    /* clang-format on */
} IrOp;

enum {
    FX_NONE = 0,
    /* These six are also the `laksa.effects` of an opaque call, as docs/ir.md lists them. */
    FX_READS = 1 << 0,
    FX_WRITES = 1 << 1,
    FX_TRAPS = 1 << 2,
    FX_GUARDED = 1 << 3,   /* defined only after the traps that precede it */
    FX_BOUNDS = 1 << 4,    /* a load whose only trap is "out of bounds", so two may swap */
    FX_INSTANCE = 1 << 5,  /* its helper takes the instance first, as all do that trap or unwind */
    FX_ENDS = 1 << 6,      /* a terminator */
    FX_PINNED = 1 << 7,    /* two equal ones are still two */
    FX_CONSTANT = 1 << 8,  /* lives in the module */
    FX_MARKER = 1 << 9,    /* structure, not computation */
    FX_FLOAT = 1 << 10,    /* needs IEEE 754 from the C compiler */
    FX_COMMUTES = 1 << 11, /* with its two operands swapped */
    FX_OF_FIRST = 1 << 12, /* changes the first symbol that it names */
    FX_VECTOR = 1 << 13,   /* a SIMD op; of a body: some value in it is a vector */
    FX_TAIL = 1 << 14,     /* a tail call */
    FX_UNWINDS = 1 << 15,  /* has to do with exceptions */
    FX_THROWS = 1 << 16,
    FX_HOLDS = 1 << 17, /* needs the store of held exceptions */
    FX_ATOMIC = 1 << 18,
    FX_HAS_F32 = 1 << 19, /* of a body: some value in it has that type */
    FX_HAS_F64 = 1 << 20,
    FX_KERNEL = 1 << 21,  /* has properties: see ir/kernel/kernel_ops.h */
    FX_REGIONS = 1 << 22, /* of a kernel: regions follow, up to an IR_REGIONS_END */
    FX_NESTS = 1 << 26,   /* of wasmssa: regions follow, up to an IR_REGION_END */

    /* Kinds of arith ops on integers. */
    FX_BINARY = 1 << 23,
    FX_SHIFT = 1 << 24,
    FX_RESIZES = 1 << 25, /* extends or truncates */

    FX_SHIFTS = FX_BINARY | FX_SHIFT,
    FX_DIVIDES = FX_BINARY | FX_GUARDED,
    FX_SYMMETRIC = FX_BINARY | FX_COMMUTES,
    FX_IN_SHIM = 1 << 27, /* only lowering/abi/ builds it */
    FX_BULK = 1 << 28,    /* writes a range of a memory */
    FX_COUNTS_BITS = 1 << 29,
    FX_HAS_REFERENCE = 1 << 30, /* of a body: some value in it is one */

    FX_CHANGES = FX_WRITES | FX_OF_FIRST,
    FX_MAY_READ = FX_READS | FX_TRAPS,
    FX_MAY_WRITE = FX_WRITES | FX_TRAPS,
    FX_MAY_CHANGE = FX_CHANGES | FX_TRAPS,
    FX_CALL = FX_READS | FX_WRITES | FX_TRAPS,
    FX_TAIL_CALL = FX_CALL | FX_ENDS | FX_TAIL,
    FX_THROW = FX_CALL | FX_UNWINDS | FX_THROWS,
    FX_NEEDED = FX_WRITES | FX_TRAPS | FX_ENDS, /* must run even if nothing uses its value */
};

typedef enum {
    SLOT_NONE,
    SLOT_VALUE,
    SLOT_LIST,    /* values, in the function's pool */
    SLOT_NUMBERS, /* numbers, in the function's pool */
    SLOT_EDGES,   /* the first of the op's edges */
    SLOT_BLOCK,
    SLOT_NUMBER,
    SLOT_WORD, /* a number that prints as one of `words` */
    SLOT_SYMBOL,
    SLOT_LANES, /* of a shuffle, from ir_intern_lanes */
    SLOT_STRING
} IrSlotKind;

typedef struct {
    IrSlotKind kind;
    const char *name; /* as an attribute */
    const char *const *words;
} IrSlot;

typedef struct {
    const char *format;
    IrSlot slots[3];
} IrSyntax;

typedef struct {
    uint32_t effects;
    uint8_t arity; /* slots that are values */
    uint8_t has_list;
    uint8_t symbol_slot; /* index + 1 of the slot that is a symbol; 0 if none is */
    uint8_t kinds[3];    /* IrSlotKind, here too because every pass reads them */
    const char *name;
    const IrSyntax *syntax;
    const char *types;
    const char *c_spelling;
} IrOpInfo;

extern const IrOpInfo ir_ops[IR_OP_COUNT];

/* Whether a function at `stage` may hold the op. */
bool ir_op_belongs(IrCode code, IrStage stage, bool in_kernel);

/* In upstream's order. */
typedef enum {
    IR_EQ,
    IR_NE,
    IR_SLT,
    IR_SLE,
    IR_SGT,
    IR_SGE,
    IR_ULT,
    IR_ULE,
    IR_UGT,
    IR_UGE
} IrPredicate;

/* The comparisons of C, which are also the only ones that wasm has for floats. */
typedef enum {
    IR_C_EQ,
    IR_C_NE,
    IR_C_LT,
    IR_C_LE,
    IR_C_GT,
    IR_C_GE
} IrRelation;

/* The other comparisons of floats, which a kernel may have until arith-expand. */
enum {
    IR_F_FALSE = IR_C_GE + 1,
    IR_F_TRUE,
    IR_F_ONE,
    IR_F_UEQ,
    IR_F_ORD,
    IR_F_UNO,
    IR_F_UGE, /* these four negate IR_C_LT to IR_C_GE */
    IR_F_UGT,
    IR_F_ULE,
    IR_F_ULT
};

typedef enum {
#define X(id, text, c) IR_TRAP_##id,
    IR_TRAPS(X)
#undef X
} IrTrap;

/* What the C defines beside a symbol. */
typedef enum {
    IR_PART_IMPORT,    /* of a linked import: the reference that instantiation has found */
    IR_PART_TAGS,      /* of a fixed table: an array with a tag for the type of each element */
    IR_PART_CODE,      /* of a fixed table: an array with the code of each element */
    IR_PART_TYPE,      /* of a shim: the address of the module's record of its callee's type */
    IR_PART_TYPE_NAME, /* of a shim: that type as a string */
} IrPart;

/* Each ends with NULL. */
extern const char *const ir_simd_names[], *const ir_part_names[];
extern const char *const ir_cmpi_names[], *const ir_cmpf_names[], *const ir_c_cmp_names[],
                                                                      *const ir_trap_names[];

typedef struct {
    IrPredicate negated, swapped;
    IrRelation relation;
    bool is_signed;
} IrPredicateInfo;

extern const IrPredicateInfo ir_predicates[];

/* Builds an op that a hot path passes by value. One that is written by slots and read back whole
 * stalls the processor, whereas a vector is written whole. */
G_ALWAYS_INLINE static inline IrOp ir_whole_op(uint32_t code, uint32_t type, uint32_t first,
                                               uint32_t second, uint32_t third)
{
    uint32_t head = G_BYTE_ORDER == G_LITTLE_ENDIAN ? code | type << 16 : code << 16 | type;
    union {
        uint32_t words __attribute__((vector_size(sizeof(IrOp))));
        IrOp op;
    } whole = {{head, first, second, third}};
    return whole.op;
}

static inline bool ir_ops_equal(const IrOp *left, const IrOp *right)
{
    return left->slot[0] == right->slot[0] && left->slot[1] == right->slot[1] &&
           left->slot[2] == right->slot[2] && left->code == right->code &&
           left->type == right->type;
}

static inline uint32_t ir_hash_op(const IrOp *op)
{
    uint32_t kind = ((uint32_t)op->code << 8 | op->type) + op->slot[2];
    uint64_t key = (op->slot[0] ^ (uint64_t)op->slot[1] * 0x85ebca6bu) + ((uint64_t)kind << 40);
    return (uint32_t)((key ^ key >> 32) * UINT64_C(0x9e3779b97f4a7c15) >> 32);
}

static inline unsigned ir_effects(const IrOp *op)
{
    return ir_ops[op->code].effects;
}

static inline bool ir_is_branch(const IrOp *op)
{
    return ir_ops[op->code].kinds[1] == SLOT_EDGES;
}

/* The same as ir_effects, except that an opaque call has just the effects that it declares. */
static inline unsigned ir_own_effects(const IrOp *op)
{
    return op->code == IR_C_CALL_OPAQUE ? op->call.effects : ir_effects(op);
}
