/* How to append the ops of kernels. Arrays that are returned live in the function's scratch. */
#pragma once

#include "ir/fold.h"
#include "ir/kernel/kernel.h"

/* For an op that needs no properties, ir_append_operands will do. */
IrRef ir_append_with(IrFunc *fn, IrCode code, IrType type, const IrRef *operands, uint32_t count,
                     IrProperties properties);
IrType *ir_types_of(IrFunc *fn, const IrRef *values, uint32_t count);

/* sum + index * stride */
IrRef ir_add_scaled(IrFunc *fn, IrRef sum, IrRef index, IrRef stride);
/* Extends or truncates an integer, unless it already has as many bits as `type`. */
IrRef ir_resize(IrFunc *fn, IrRef value, IrType type, bool is_signed);

/* A tensor.empty, or a memref.alloc. Messages call it by `name`, which may be NULL. */
IrRef ir_allocate(IrFunc *fn, IrType type, const char *name);
/* A load or an extract if `stored` is 0, and otherwise a store or an insert. */
IrRef ir_access_element(IrFunc *fn, IrRef stored, IrRef shaped, const IrRef *indices);
/* Gives the same elements another shape. Both must have the identity layout. */
IrRef ir_flatten(IrFunc *fn, IrRef shaped);
IrRef ir_unflatten(IrFunc *fn, IrRef flat, IrType type);
/* Offsets and strides that are numbers become static, unless `all_dynamic`. */
IrRef ir_append_slice(IrFunc *fn, IrCode code, IrType type, const IrRef *shaped,
                      const IrSlice *slice, bool all_dynamic);

/* These return the region's first argument and the op's first result. The others follow it. */
IrRef ir_open_region(IrFunc *fn, const IrType *types, uint32_t count);
IrRef ir_close_regions(IrFunc *fn, const IrType *types, uint32_t count);

IrRef ir_append_for(IrFunc *fn, IrBounds bounds, const IrRef *initial, uint32_t count);
/* Opens the body of the `for` that was just appended, and returns its counter. This and
 * ir_close_loop replace each `carried` value by the one that stands for it from there on. */
IrRef ir_open_loop_body(IrFunc *fn, IrType counter, IrRef *carried, uint32_t count);
/* Opens an scf.for, and returns its counter. A single trip needs no loop, and gets a constant. */
IrRef ir_open_loop(IrFunc *fn, int64_t from, int64_t to, int64_t step, IrRef *carried,
                   uint32_t count);
void ir_close_loop(IrFunc *fn, IrRef counter, IrRef *carried, uint32_t count);
/* Opens a loop from 0 up to each extent, the first outermost, and returns their counters and 0. */
IrRef *ir_open_nest(IrFunc *fn, const int64_t *extents, uint32_t count);
void ir_close_nest(IrFunc *fn, const IrRef *counters);

/* Opens the body of the linalg.generic that was just appended, and returns its first argument. */
IrRef ir_open_generic_body(IrFunc *fn, const IrRef *operands, uint32_t count);
/* Opens a linalg.generic that computes each element of a new tensor from scalars and from the same
 * element of other tensors, and returns its first argument. */
IrRef ir_open_elementwise(IrFunc *fn, IrType result, const IrRef *inputs, uint32_t count);
