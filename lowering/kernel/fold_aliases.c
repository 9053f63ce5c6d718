/* fold-memref-alias-ops: an access through a view becomes one of the buffer underneath, with the
 * indices worked out. convert-reshaped-copy-to-loops makes loops of such accesses of each copy from
 * or to a view.
 *
 * A translation runs fold-strided-views and convert-strided-copy-to-loops instead, which leave what
 * C does better by itself. They keep a collapse of contiguous elements, which is a cast where
 * undoing it takes a division, and a contiguous copy, which is one memmove.
 */
#include "ir/access.h"
#include "lowering/kernel/replace_ops.h"

static bool is_foldable(const IrFunc *fn, IrRef memref, bool keeps_contiguous)
{
    const IrOp *op = ir_op(fn, memref);
    if (op->code == IR_M_COLLAPSE && keeps_contiguous)
        return ir_shape_of(fn, *ir_operand(fn, op, 0))->is_strided;
    return ir_family(op) == IR_VIEW_OP || op->code == IR_M_CAST || op->code == IR_M_SPACE_CAST;
}

/* Each of these takes the `inner` indices into a view to the `outer` ones into its source. */

static void through_slice(IrFunc *fn, const IrOp *view, const IrRef *inner, IrRef *outer)
{
    IrSlice slice = ir_slice_of(fn, view);
    uint32_t kept = ir_kept_dimensions(&slice, ir_shape(fn->module, view->type));
    for (uint32_t i = 0; i < slice.rank; i++)
        outer[i] = kept >> i & 1 ? ir_add_scaled(fn, slice.offsets[i], *inner++, slice.strides[i])
                                 : slice.offsets[i];
}

static void through_collapse(IrFunc *fn, IrIntegers groups, const IrShape *fine, const IrRef *inner,
                             IrRef *outer)
{
    for (uint32_t i = 0; i < fine->rank; i++)
        outer[i] = ir_index(fn, 0);
    for (uint32_t group = 0, first = 0; group < groups.count;
         first += (uint32_t)groups.at[group++]) {
        IrRef rest = inner[group];
        for (uint32_t i = first + (uint32_t)groups.at[group]; --i > first;) {
            if (fine->sizes[i] <= 1)
                continue;
            outer[i] = ir_binary_number(fn, IR_REMUI, rest, (uint64_t)fine->sizes[i]);
            rest = ir_binary_number(fn, IR_DIVUI, rest, (uint64_t)fine->sizes[i]);
        }
        outer[first] = rest;
    }
}

static void through_expand(IrFunc *fn, IrIntegers groups, const IrShape *fine, const IrRef *inner,
                           IrRef *outer)
{
    for (uint32_t group = 0, next = 0; group < groups.count; group++) {
        outer[group] = ir_index(fn, 0);
        for (int64_t i = 0; i < groups.at[group]; i++, next++)
            outer[group] =
                ir_add_scaled(fn, inner[next], outer[group], ir_index(fn, fine->sizes[next]));
    }
}

static IrRef access_under_views(IrFunc *fn, IrRef stored, IrRef memref, const IrRef *given,
                                bool keeps_contiguous)
{
    IrRef indices[IR_MAX_RANK] = {0}, inner[IR_MAX_RANK];
    memcpy(indices, given, ir_shape_of(fn, memref)->rank * sizeof *given);
    /* What lies under more views is left to expand-strided-metadata. */
    for (int depth = 0; depth < IR_MAX_CHAIN && is_foldable(fn, memref, keeps_contiguous);
         depth++) {
        IrOp view = *ir_op(fn, memref);
        const IrProperties *properties = ir_properties(fn, &view);
        memcpy(inner, indices, sizeof inner);
        memref = *ir_operand(fn, &view, 0);
        if (view.code == IR_M_SLICE)
            through_slice(fn, &view, inner, indices);
        else if (view.code == IR_M_COLLAPSE)
            through_collapse(fn, properties->groups, ir_shape_of(fn, memref), inner, indices);
        else if (view.code == IR_M_EXPAND)
            through_expand(fn, properties->groups, ir_shape(fn->module, view.type), inner, indices);
        else if (view.code == IR_M_TRANSPOSE)
            for (uint32_t i = 0; i < properties->maps->result_count; i++)
                indices[properties->maps->picks[i]] = inner[i];
    }
    return ir_access_element(fn, stored, memref, indices);
}

/* For this and expand_copy, the rewrite's `pass` points to `keeps_contiguous`. */
static IrRef fold_access(IrRewrite *rewrite)
{
    IrFunc *fn = rewrite->to;
    const IrOp *op = rewrite->op;
    bool keeps_contiguous = *(const bool *)rewrite->pass;
    if (!ir_memref_of(op) && op->code != IR_AFFINE_LOAD && op->code != IR_AFFINE_STORE)
        return 0;
    IrRef memref = *ir_operand(rewrite->from, op, op->type ? 0 : 1);
    if (!is_foldable(fn, ir_mapped(rewrite, memref), keeps_contiguous))
        return 0;
    ElementAccess access = mapped_access(rewrite, IR_INDEX);
    return access_under_views(fn, access.stored, access.memref, access.indices, keeps_contiguous);
}

static bool needs_loops(const IrFunc *fn, IrRef memref, bool keeps_contiguous)
{
    return ir_shape_of(fn, memref)->is_strided ||
           (!keeps_contiguous && is_foldable(fn, memref, false));
}

static IrRef expand_copy(IrRewrite *rewrite)
{
    IrFunc *fn = rewrite->to;
    bool keeps_contiguous = *(const bool *)rewrite->pass;
    if (rewrite->op->code != IR_M_COPY)
        return 0;
    const IrRef *ends = ir_mapped_operands(rewrite, rewrite->ref);
    if (!needs_loops(fn, ends[0], keeps_contiguous) && !needs_loops(fn, ends[1], keeps_contiguous))
        return 0;
    const IrShape *shape = ir_shape_of(fn, ends[0]);
    const IrRef *counters = ir_open_nest(fn, shape->sizes, shape->rank);
    IrRef element = access_under_views(fn, 0, ends[0], counters, keeps_contiguous);
    IrRef store = access_under_views(fn, element, ends[1], counters, keeps_contiguous);
    ir_close_nest(fn, counters);
    return store;
}

void fold_aliases(IrFunc *fn)
{
    ir_replace_ops(fn, fold_access, &(bool){false});
}

void fold_strided_views(IrFunc *fn)
{
    ir_replace_ops(fn, fold_access, &(bool){true});
}

void copies_to_loops(IrFunc *fn)
{
    ir_replace_ops(fn, expand_copy, &(bool){false});
}

void strided_copies_to_loops(IrFunc *fn)
{
    ir_replace_ops(fn, expand_copy, &(bool){true});
}
