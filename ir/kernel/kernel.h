/* How to read the ops of kernels: their properties, regions, loops and slices. */
#pragma once

#include "ir/kernel/affine.h"
#include "ir/kernel/shape.h"

enum {
    IR_MAX_LOOPS = 2 * IR_MAX_RANK, /* of one linalg op */
    IR_MAX_CHAIN = 32 /* of views or casts that a pass looks through, so that its cost is linear */
};

typedef struct {
    const int64_t *at;
    uint32_t count;
} IrIntegers;

/* Makes a copy that lives as long as the module. */
IrIntegers ir_keep_integers(IrModule *module, const int64_t *integers, uint32_t count);

/* An op's inherent attributes, which MLIR calls its properties. Copies of the op share them.
 * Formats use `lists` and `number`, and code that knows the op uses the other names. */
struct IrProperties {
    /* The name that the text gave to a buffer or to the op itself, or an assertion's message. */
    const char *name;
    /* A linalg.generic has a map for each operand, and an affine.for one for each bound. */
    const IrMap *maps;
    Bytes data; /* of a constant */
    /* clang-format off */
    union {
        IrIntegers lists[3];
        struct { IrIntegers offsets, sizes, strides; }; /* an operand gives each IR_DYNAMIC */
        IrIntegers groups; /* collapse and expand: how many dimensions each group has */
        struct { uint32_t loop_count, reduction_loops; }; /* linalg.generic; a bit for each */
    };
    union {
        int64_t number;
        int64_t input_count; /* linalg.generic */
        int64_t loop;        /* linalg.index */
        int64_t step;        /* affine.for */
        int64_t is_unsigned; /* scf.for */
        int64_t attributes;  /* a foreign op: a string, as for a symbol */
    };
    /* clang-format on */
};

const IrProperties *ir_properties(const IrFunc *fn, const IrOp *op);

typedef enum {
    IR_OTHER_OP,
    IR_TENSOR_OP, /* of the tensor dialect, or a constant tensor */
    IR_AFFINE_OP,
    IR_VIEW_OP /* a slice, a reshape or a transpose of a memref */
} IrFamily;

IrFamily ir_family(const IrOp *op);

/* The name for messages: that of the op that it was read from. NULL for a marker. */
const char *ir_op_name(const IrFunc *fn, const IrOp *op);

/* Whether the op computes one value from operands that are all in its slots, as arith's do. */
static inline bool ir_is_scalar_op(const IrOp *op)
{
    return op->type && ir_ops[op->code].arity && !ir_ops[op->code].has_list;
}

/* The value must be a tensor or a memref. */
static inline const IrShape *ir_shape_of(const IrFunc *fn, IrRef value)
{
    return ir_shape(fn->module, ir_type_of(fn, value));
}

/* The tree of regions, as arrays by op. kernel_ops.h says how the ops of a region are laid out. */
typedef struct {
    /* The IR_REGION that holds the op, or 0. For an IR_REGION or IR_REGIONS_END, their owner. */
    IrRef *parent;
    /* For an IR_REGION, the marker after its last op. For an owner, its IR_REGIONS_END. */
    IrRef *end;
} IrRegions;

IrRegions ir_find_regions(IrFunc *fn);

/* The op in whose region `ref` is, or 0. */
static inline IrRef ir_owner(const IrRegions *regions, IrRef ref)
{
    return regions->parent[regions->parent[ref]];
}

static inline IrRef ir_first_region(IrRef owner)
{
    return owner + 1;
}

static inline uint32_t ir_region_arg_count(const IrFunc *fn, IrRef region)
{
    return ir_op(fn, region)->slot[0];
}

static inline IrRef ir_region_arg(IrRef region, uint32_t index)
{
    return region + 1 + index;
}

/* An argument of the first region. That of a `for` takes the counter first. */
static inline IrRef ir_body_arg(IrRef owner, uint32_t index)
{
    return ir_region_arg(ir_first_region(owner), index);
}

static inline IrRef ir_owner_result(const IrRegions *regions, IrRef owner, uint32_t index)
{
    return regions->end[owner] + 1 + index;
}

/* Whether a later op is still within the region of `value`. */
static inline bool ir_is_visible(const IrRegions *regions, IrRef value, IrRef user)
{
    return ir_is_constant(value) || !regions->parent[value] ||
           user < regions->end[regions->parent[value]];
}

/* The first operands of an scf.for. */
typedef struct {
    IrRef from, to, step;
} IrBounds;

enum {
    IR_BOUND_COUNT = 3
};

static inline IrBounds ir_bounds_of(const IrFunc *fn, const IrOp *loop)
{
    const IrRef *operands = ir_listed_operands(fn, loop).at;
    return (IrBounds){operands[0], operands[1], operands[2]};
}

static inline bool ir_is_if(IrCode code)
{
    return code == IR_IF || code == IR_AFFINE_IF;
}

static inline bool ir_carries_values(IrCode code)
{
    return code == IR_FOR || code == IR_AFFINE_FOR || code == IR_WHILE;
}

/* What such a loop carries from trip to trip. */
typedef struct {
    IrList initial;
    IrRef first_arg;
} IrIterArgs;

IrIterArgs ir_iter_args(const IrFunc *fn, IrRef loop);

/* The arrays go by the dimensions of the whole. A reinterpret_cast has only one offset. */
typedef struct {
    uint32_t rank;
    IrRef offsets[IR_MAX_RANK], strides[IR_MAX_RANK];
    int64_t sizes[IR_MAX_RANK];
} IrSlice;

IrSlice ir_slice_of(const IrFunc *fn, const IrOp *op);
/* A bit for each dimension of the slice that `part` keeps; UINT32_MAX if their sizes differ. */
uint32_t ir_kept_dimensions(const IrSlice *slice, const IrShape *part);

/* Finds the trip count of each loop of a linalg.generic. False if its operands disagree on one. */
bool ir_loop_extents(const IrFunc *fn, const IrOp *generic, int64_t *extents);
