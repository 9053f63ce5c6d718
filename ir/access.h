/* IR_LOAD and IR_STORE. Their memref says what they touch: a variable, a global, an array or the
 * memory.
 *
 * An access of the memory has three indices: its pointer, its guard, and a constant that holds its
 * offset and alignment. The guard is the value after which the access is known to be in bounds, so
 * no pass may move the access above it:
 *
 *     a check        that covers it
 *     IR_PROVEN      where the proof rests on the branches and traps that led there
 *     `true`         if it is safe anywhere
 */
#pragma once

#include "ir/func.h"

typedef enum {
    IR_NO_STORAGE,
    IR_IN_VARIABLE,
    IR_IN_GLOBAL,
    IR_IN_ARRAY, /* of a kernel, with an index for each dimension */
    IR_IN_MEMORY
} IrStorage;

/* 0 unless the op is a load or a store. */
static inline IrRef ir_memref_of(const IrOp *op)
{
    return op->code == IR_LOAD ? op->load.memref : op->code == IR_STORE ? op->store.memref : 0;
}

/* For a load or a store. */
static inline IrRef *ir_memref_slot(IrOp *op)
{
    return op->code == IR_STORE ? &op->store.memref : &op->load.memref;
}

/* What a load reads, or a store writes. */
static inline IrStorage ir_storage_of(const IrFunc *fn, const IrOp *op)
{
    IrRef memref = ir_memref_of(op);
    return !memref                                ? IR_NO_STORAGE
           : ir_type_of(fn, memref) == IR_BYTES   ? IR_IN_MEMORY
           : ir_is_shaped(ir_type_of(fn, memref)) ? IR_IN_ARRAY
           : ir_is_constant(memref)               ? IR_IN_GLOBAL
                                                  : IR_IN_VARIABLE;
}

/* The symbol, if the op is a `code` of a global, and otherwise 0. */
static inline uint32_t ir_accessed_global(const IrFunc *fn, const IrOp *op, IrCode code)
{
    bool matches = op->code == code && ir_storage_of(fn, op) == IR_IN_GLOBAL;
    return matches ? ir_op(fn, ir_memref_of(op))->symbol : 0;
}

/* These three are for a variable or a global. */
static inline IrRef ir_variable(IrFunc *fn, IrType type)
{
    return ir_append(fn, IR_ALLOCA, type | IR_MEMREF, 0, 0, 0);
}

static inline IrRef ir_load(IrFunc *fn, IrRef memref)
{
    return ir_append(fn, IR_LOAD, ir_scalar(ir_type_of(fn, memref)), memref, 0, 0);
}

static inline IrRef ir_store(IrFunc *fn, IrRef value, IrRef memref)
{
    return ir_append(fn, IR_STORE, IR_NONE, value, memref, 0);
}

/* How often an access runs. */
typedef enum {
    IR_UNKNOWN_HEAT,
    IR_NEVER_RUN,
    IR_WARM,
    IR_HOT /* worth flash to make it faster */
} IrHeat;

typedef struct {
    IrType type;
    IrRef memory, pointer, guard;
    IrRef stored; /* 0 for a load */
    uint32_t offset;
    uint16_t alignment; /* of the pointer plus the offset, as proven */
    uint16_t hint;      /* the same as the module claims it, which may be false */
    /* Advice, which no result rests on. Each is 0 until a profile or map-spans gives it. */
    uint8_t window; /* of a memory in a pool */
    uint8_t heat;
    uint8_t trips; /* that its loop makes each time, up to IR_MOST_TRIPS */
} IrAccess;

enum {
    IR_ACCESS_INDICES = 3,
    IR_MOST_TRIPS = 63
};

static inline IrRef *ir_indices_of(const IrFunc *fn, const IrOp *op)
{
    return ir_list(fn, op->code == IR_LOAD ? op->load.indices : op->store.indices).at;
}

/* For an op that touches the memory. These three are inline, since passing an IrAccess through
 * memory stalls the processor. */
G_ALWAYS_INLINE static inline IrAccess ir_access(const IrFunc *fn, const IrOp *op)
{
    const IrRef *indices = ir_indices_of(fn, op);
    IrRef stored = op->code == IR_STORE ? op->store.value : 0;
    uint64_t memarg = ir_number_of(fn, indices[2]);
    return (IrAccess){stored ? ir_type_of(fn, stored) : op->type,
                      ir_memref_of(op),
                      indices[0],
                      indices[1],
                      stored,
                      .offset = (uint32_t)memarg,
                      .alignment = (uint8_t)(memarg >> 32),
                      .hint = (uint8_t)(memarg >> 40),
                      .window = (uint8_t)(memarg >> 48),
                      .heat = memarg >> 56 & 3,
                      .trips = (uint8_t)(memarg >> 58)};
}

/* Changes such an op in place. */
G_ALWAYS_INLINE static inline void ir_set_access(IrFunc *fn, IrOp *op, IrAccess access)
{
    uint64_t memarg = access.offset | (uint64_t)access.alignment << 32 |
                      (uint64_t)access.hint << 40 | (uint64_t)access.window << 48 |
                      (uint64_t)(access.heat & 3) << 56 | (uint64_t)access.trips << 58;
    IrRef *indices = ir_indices_of(fn, op);
    indices[0] = access.pointer;
    indices[1] = access.guard;
    if (!indices[2] || ir_number_of(fn, indices[2]) != memarg)
        indices[2] = ir_number(fn->module, IR_I64, memarg);
}

G_ALWAYS_INLINE static inline IrRef ir_build_access(IrFunc *fn, IrAccess access)
{
    uint32_t indices = ir_add_list(fn, (IrRef[IR_ACCESS_INDICES]){0}, IR_ACCESS_INDICES);
    IrRef ref = access.stored
                    ? ir_append(fn, IR_STORE, IR_NONE, access.stored, access.memory, indices)
                    : ir_append(fn, IR_LOAD, access.type, access.memory, indices, 0);
    ir_set_access(fn, ir_op(fn, ref), access);
    return ref;
}

static inline uint32_t ir_width(IrAccess access)
{
    return ir_bits(access.type) / 8;
}

static inline uint16_t ir_capped_alignment(uint32_t alignment)
{
    return (uint16_t)MIN(alignment, 128);
}

/* No processor wants more than this of an access. */
static inline uint16_t ir_useful_alignment(IrAccess access)
{
    return (uint16_t)MIN(ir_width(access), 4);
}

static inline bool ir_is_guard(const IrOp *op)
{
    return op->code == IR_CHECK || op->code == IR_ASSERT_CHECK || op->code == IR_PROVEN;
}

/* Of two guards that both dominate an access. */
static inline IrRef ir_later_guard(IrRef first, IrRef second)
{
    return ir_is_constant(first) ? second : ir_is_constant(second) ? first : MAX(first, second);
}

/* By the summary. A secondary memory may be the first under another name, and a hook for `wait`
 * or `notify` may call the module. */
static inline bool ir_may_grow_memory(const IrFunc *fn, const IrOp *op)
{
    const IrModule *module = fn->module;
    bool may_grow = op->code == IR_CALL
                        ? !(ir_symbol(module, op->call.callee)->flags & IR_NEVER_GROWS)
                        : op->code == IR_MEMORY_GROW || op->code == IR_SECONDARY_GROW ||
                              op->code == IR_WAIT || op->code == IR_NOTIFY;
    return may_grow && !(ir_symbol(module, module->memory)->flags & IR_FIXED);
}

/* The guard for `reach` bytes from `pointer`: a check, unless that is needless or switched off. */
IrRef ir_build_check(IrFunc *fn, IrRef memory, IrRef pointer, uint32_t reach);

/* The access that can do the work of `check`: it is next to run, and touches its last bytes. */
IrRef ir_fusable_access(const IrFunc *fn, IrRef check);
