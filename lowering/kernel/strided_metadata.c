/* expand-strided-metadata: each slice, reshape or transpose of a memref becomes a reinterpret_cast
 * of its buffer, with the offset and the strides worked out by arith. */
#include "lowering/kernel/building.h"
#include "lowering/kernel/kernel_passes.h"

typedef struct {
    IrRef buffer;
    IrSlice slice; /* as for a reinterpret_cast */
} Layout;

static Layout layout_of(IrFunc *fn, IrRef memref, const char *place)
{
    while (ir_op(fn, memref)->code == IR_M_CAST)
        memref = ir_operands(fn, ir_op(fn, memref)).at[0];
    const IrOp *op = ir_op(fn, memref);
    if (op->code == IR_M_REINTERPRET)
        return (Layout){ir_operands(fn, op).at[0], ir_slice_of(fn, op)};

    const IrShape *shape = ir_shape_of(fn, memref);
    IrType types[2 + 2 * IR_MOST_DIMENSIONS] = {
        ir_intern_shape(fn->module, (IrShape){.element = shape->element, .space = shape->space})};
    for (size_t i = 1; i < G_N_ELEMENTS(types); i++)
        types[i] = IR_INDEX;
    IrRef first =
        ir_append_detailed(fn, IR_M_METADATA, IR_NONE, &memref, 1, (IrDetail){.place = place}) + 1;
    ir_add_results(fn, types, 2 + 2 * shape->rank);
    Layout layout = {
        first,
        {.offsets = {shape->offset == IR_DYNAMIC ? first + 1 : ir_index(fn, shape->offset)}}};
    for (uint32_t i = 0; i < shape->rank; i++)
        layout.slice.strides[i] = shape->strides[i] == IR_DYNAMIC ? first + 2 + shape->rank + i
                                                                  : ir_index(fn, shape->strides[i]);
    return layout;
}

static void slice_layout(const IrRewrite *rewrite, const IrOp *op, const IrRef *strides,
                         IrSlice *result)
{
    IrFunc *fn = rewrite->to;
    IrSlice slice = ir_slice_of(rewrite->from, op);
    uint32_t kept = ir_kept_dimensions(&slice, ir_shape(fn->module, op->type));
    for (uint32_t i = 0, next = 0; i < slice.rank; i++) {
        result->offsets[0] =
            add_scaled(fn, result->offsets[0], ir_mapped(rewrite, slice.offsets[i]), strides[i]);
        if (kept >> i & 1)
            result->strides[next++] =
                ir_binary(fn, IR_MULI, ir_mapped(rewrite, slice.strides[i]), strides[i]);
    }
}

/* False if a group's elements are seen not to be evenly spaced. */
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

/* Upstream wants what the type states to be stated, and the stride of a single element is free. */
static void agree_with_type(IrFunc *fn, const IrShape *shape, IrSlice *result)
{
    for (uint32_t i = 0; i < shape->rank; i++)
        if (shape->sizes[i] <= 1 && shape->strides[i] != IR_DYNAMIC)
            result->strides[i] = ir_index(fn, shape->strides[i]);
}

static bool expand_view(const IrRewrite *rewrite, IrRef ref)
{
    IrFunc *fn = rewrite->to;
    const IrOp *op = ir_op(rewrite->from, ref);
    if (op->code < IR_M_SLICE || op->code > IR_M_TRANSPOSE)
        return false;
    const IrDetail *detail = ir_detail(rewrite->from, op);
    const IrShape *shape = ir_shape(fn->module, op->type);
    IrRef source = ir_mapped(rewrite, ir_operands(rewrite->from, op).at[0]);
    Layout from = layout_of(fn, source, detail->place);
    IrSlice result = {shape->rank, .offsets = {from.slice.offsets[0]}};
    uint32_t picks[IR_MOST_DIMENSIONS];
    memcpy(result.sizes, shape->sizes, sizeof result.sizes);
    if (op->code == IR_M_SLICE) {
        slice_layout(rewrite, op, from.slice.strides, &result);
    } else if (op->code == IR_M_EXPAND) {
        expand_layout(fn, detail->lists[0], from.slice.strides, &result);
    } else if (op->code == IR_M_TRANSPOSE) {
        ir_map_picks(detail->maps, picks);
        for (uint32_t i = 0; i < shape->rank; i++)
            result.strides[i] = from.slice.strides[picks[i]];
    } else if (!collapse_layout(fn, detail->lists[0], ir_shape_of(fn, source), from.slice.strides,
                                &result)) {
        ir_refuse(fn->module, detail->place,
                  "memref.collapse_shape: the dimensions of a group must be contiguous");
    }
    agree_with_type(fn, shape, &result);
    rewrite->map[ref] = ir_append_slice(fn, IR_M_REINTERPRET, op->type, &from.buffer, &result,
                                        false, detail->place);
    return true;
}

void expand_strided_metadata(IrFunc *fn)
{
    rewrite_ops(fn, expand_view);
}
