/* expand-strided-metadata: each slice, reshape or transpose of a memref becomes a reinterpret_cast
 * of its buffer, with the offset and the strides worked out by arith. */
#include "lowering/kernel/replace_ops.h"

/* Returns the buffer under the memref, and sets the offset and the strides of `layout`. */
static IrRef find_layout(IrFunc *fn, IrRef memref, IrSlice *layout)
{
    for (int i = 0; i < IR_MAX_CHAIN && ir_op(fn, memref)->code == IR_M_CAST; i++)
        memref = *ir_operand(fn, ir_op(fn, memref), 0);
    if (ir_op(fn, memref)->code == IR_M_REINTERPRET) {
        *layout = ir_slice_of(fn, ir_op(fn, memref));
        return *ir_operand(fn, ir_op(fn, memref), 0);
    }
    const IrShape *shape = ir_shape_of(fn, memref);
    IrType base =
        ir_intern_shape(fn->module, (IrShape){.element = shape->element, .space = shape->space});
    ir_append_operands(fn, IR_M_METADATA, IR_NONE, &memref, 1);
    IrRef buffer = ir_append(fn, IR_RESULT, base, 0, 0, 0);
    for (uint32_t i = 0; i < 1 + 2 * shape->rank; i++)
        ir_append(fn, IR_RESULT, IR_INDEX, 0, 0, 0);
    IrRef offset = buffer + 1, first_stride = offset + 1 + shape->rank;
    layout->offsets[0] = shape->offset == IR_DYNAMIC ? offset : ir_index(fn, shape->offset);
    for (uint32_t i = 0; i < shape->rank; i++)
        layout->strides[i] =
            shape->strides[i] == IR_DYNAMIC ? first_stride + i : ir_index(fn, shape->strides[i]);
    return buffer;
}

static void slice_layout(const IrRewrite *rewrite, const IrOp *op, const IrRef *strides,
                         IrSlice *result)
{
    IrFunc *fn = rewrite->to;
    IrSlice slice = ir_slice_of(rewrite->from, op);
    uint32_t kept = ir_kept_dimensions(&slice, ir_shape(fn->module, op->type));
    for (uint32_t i = 0, next = 0; i < slice.rank; i++) {
        result->offsets[0] =
            ir_add_scaled(fn, result->offsets[0], ir_mapped(rewrite, slice.offsets[i]), strides[i]);
        if (kept >> i & 1)
            result->strides[next++] =
                ir_binary(fn, IR_MULI, ir_mapped(rewrite, slice.strides[i]), strides[i]);
    }
}

/* Returns false if constant strides show that a group's elements are not evenly spaced. */
static bool collapse_layout(IrFunc *fn, IrIntegers groups, const IrShape *fine,
                            const IrRef *strides, IrSlice *result)
{
    bool is_even = true;
    for (uint32_t group = 0, first = 0; group < groups.count;
         first += (uint32_t)groups.at[group++]) {
        uint32_t end = first + (uint32_t)groups.at[group];
        uint64_t inside = 1;
        result->strides[group] = strides[end - 1];
        for (uint32_t i = end; i-- > first; inside *= (uint64_t)fine->sizes[i]) {
            if (fine->sizes[i] <= 1)
                continue;
            if (inside == 1)
                result->strides[group] = strides[i];
            IrRef expected = ir_binary_number(fn, IR_MULI, result->strides[group], inside);
            is_even &=
                !ir_is_constant(expected) || !ir_is_constant(strides[i]) || expected == strides[i];
        }
    }
    return is_even;
}

static void expand_layout(IrFunc *fn, IrIntegers groups, const IrRef *strides, IrSlice *result)
{
    for (uint32_t i = 0; i < result->rank; i++)
        result->strides[i] = ir_index(fn, 1);
    for (uint32_t group = 0, first = 0; group < groups.count;
         first += (uint32_t)groups.at[group++]) {
        uint64_t inside = 1;
        for (uint32_t i = first + (uint32_t)groups.at[group]; i-- > first;
             inside *= (uint64_t)result->sizes[i])
            result->strides[i] = ir_binary_number(fn, IR_MULI, strides[group], inside);
    }
}

IrRef expand_strided_metadata(IrRewrite *rewrite)
{
    IrFunc *fn = rewrite->to;
    const IrOp *op = rewrite->op;
    if (ir_family(op) != IR_VIEW_OP)
        return 0;
    const IrProperties *properties = ir_properties(fn, op);
    const IrShape *shape = ir_shape(fn->module, op->type);
    IrRef source = ir_mapped(rewrite, *ir_operand(rewrite->from, op, 0));
    IrSlice from = {0};
    IrRef buffer = find_layout(fn, source, &from);
    IrSlice result = {shape->rank, .offsets = {from.offsets[0]}};
    memcpy(result.sizes, shape->sizes, sizeof result.sizes);
    if (op->code == IR_M_SLICE)
        slice_layout(rewrite, op, from.strides, &result);
    else if (op->code == IR_M_EXPAND)
        expand_layout(fn, properties->groups, from.strides, &result);
    else if (op->code == IR_M_TRANSPOSE)
        for (uint32_t i = 0; i < shape->rank; i++)
            result.strides[i] = from.strides[properties->maps->picks[i]];
    else if (!collapse_layout(fn, properties->groups, ir_shape_of(fn, source), from.strides,
                              &result))
        ir_refuse(fn->module, fn->location,
                  "memref.collapse_shape: the dimensions of a group must be contiguous");
    /* Any stride will do for a single element, and upstream wants the one that the type has. */
    for (uint32_t i = 0; i < shape->rank; i++)
        if (shape->sizes[i] <= 1 && shape->strides[i] != IR_DYNAMIC)
            result.strides[i] = ir_index(fn, shape->strides[i]);
    return ir_append_slice(fn, IR_M_REINTERPRET, op->type, &buffer, &result, false);
}
