/* Reading and building the ops of kernels: their details, regions, loops and slices. */
#ifndef IR_KERNEL_KERNEL_H
#define IR_KERNEL_KERNEL_H

#include "ir/kernel/affine.h"
#include "ir/kernel/shape.h"

enum {
    IR_MOST_LOOPS = 2 * IR_MOST_DIMENSIONS /* of one linalg op */
};

typedef struct {
    const int64_t *at;
    uint32_t count;
} IrIntegers;

/* What an op of a kernel has beside its operands.
 *
 *     slices, reinterpret_cast  lists: offsets, sizes, strides
 *     collapse, expand          lists[0]: how many dimensions each group has
 *     linalg.generic            maps: by operand; number: of inputs; lists[0]: by loop, if it
 * reduces affine.for                maps: the bounds, whose operands come first; number: the step
 *     scf.for                   number: whether it compares without sign
 *     a foreign op              name: its own; number: its attributes, as a string
 */
struct IrDetail {
    const char *place; /* in the module's text */
    const char *name;  /* of a buffer, or of the op that it was read from; an assertion's message */
    IrIntegers lists[3];
    const IrMap *maps;
    Bytes data;
    int64_t number;
};

static inline const IrDetail *ir_detail(const IrFunc *fn, const IrOp *op)
{
    return fn->module->details.at[op->b];
}

/* As the text had it. NULL for a mark. */
const char *ir_op_name(const IrFunc *fn, const IrOp *op);

/* Of an op with a detail, or a yield. */
static inline IrList ir_operands(const IrFunc *fn, const IrOp *op)
{
    return ir_list(fn, op->a);
}

/* The value must be a tensor or a memref. */
static inline const IrShape *ir_shape_of(const IrFunc *fn, IrRef value)
{
    return ir_shape(fn->module, ir_type_of(fn, value));
}

static inline IrRef ir_index(const IrFunc *fn, int64_t number)
{
    return ir_number(fn->module, IR_INDEX, (uint64_t)number);
}

IrIntegers ir_keep_integers(IrModule *module, const int64_t *integers, uint32_t count);
IrRef ir_append_detailed(IrFunc *fn, IrCode code, IrType type, const IrRef *operands,
                         uint32_t count, IrDetail detail);
/* A load, a store, an extract or an insert. `stored` is 0 for one that reads. */
IrRef ir_append_access(IrFunc *fn, IrCode code, IrRef stored, IrRef shaped, const IrRef *indices,
                       const char *place);

/* The same elements as one row. The layout must be the usual one. */
IrRef ir_append_flattened(IrFunc *fn, IrRef shaped, const char *place);
/* The way back, to `type`. */
IrRef ir_append_unflattened(IrFunc *fn, IrRef row, IrType type, const char *place);

/* Gives the region's first argument; the rest follow it. */
IrRef ir_open_region(IrFunc *fn, const IrType *types, uint32_t count);
/* Gives the op's first result; the rest follow it. */
IrRef ir_close_regions(IrFunc *fn, const IrType *types, uint32_t count);
/* In the function's scratch. */
IrType *ir_types_of(IrFunc *fn, const IrRef *values, uint32_t count);

typedef struct {
    IrRef from, to, step;
} IrBounds;

/* An scf.for. Gives its counter, which the values that it carries follow. */
IrRef ir_open_for(IrFunc *fn, IrBounds bounds, const IrRef *initial, uint32_t count);
/* Gives its first result. */
IrRef ir_close_for(IrFunc *fn, const IrRef *yielded, uint32_t count);

/* By op. */
typedef struct {
    /* The IR_REGION that holds it, or 0. For an IR_REGION or IR_REGIONS_END, their op. */
    IrRef *parent;
    /* For an IR_REGION, the mark after its last op. For an op with regions, its IR_REGIONS_END. */
    IrRef *end;
} IrRegions;

IrRegions ir_find_regions(IrFunc *fn);

/* Whether a later op is still within the region of `value`. */
static inline bool ir_is_visible(const IrRegions *regions, IrRef value, IrRef user)
{
    return ir_is_constant(value) || !regions->parent[value] ||
           user < regions->end[regions->parent[value]];
}

/* By dimension of the whole. A reinterpret_cast has one offset. */
typedef struct {
    uint32_t rank;
    IrRef offsets[IR_MOST_DIMENSIONS], strides[IR_MOST_DIMENSIONS];
    int64_t sizes[IR_MOST_DIMENSIONS];
} IrSlice;

IrSlice ir_slice_of(const IrFunc *fn, const IrOp *op);
/* Which of the slice's dimensions `part` keeps, as bits; UINT32_MAX if it does not fit. */
uint32_t ir_kept_dimensions(const IrSlice *slice, const IrShape *part);
/* Numbers go into the detail, unless `all_dynamic`. */
IrRef ir_append_slice(IrFunc *fn, IrCode code, IrType type, const IrRef *shaped,
                      const IrSlice *slice, bool all_dynamic, const char *place);

/* How far each loop of a linalg.generic goes. False if its operands do not agree on one. */
bool ir_loop_extents(const IrFunc *fn, const IrOp *generic, int64_t *extents);

#endif
