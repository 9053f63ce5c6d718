/* fold-memref-alias-ops and convert-reshaped-copy-to-loops: an access through a view becomes one of
 * the buffer underneath, with the indices worked out. A copy becomes loops of such accesses. */
#include "lowering/kernel/building.h"
#include "lowering/kernel/kernel_passes.h"

enum {
    /* What lies under more views is left to expand-strided-metadata, which is linear in them. */
    MOST_VIEWS = 32
};

static bool is_foldable(const IrFunc *fn, IrRef memref)
{
    const IrOp *op = ir_op(fn, memref);
    if (op->code < IR_M_SLICE || op->code > IR_M_SPACE_CAST)
        return false;
    /* Undoing a collapse takes a division. */
    return op->code != IR_M_COLLAPSE || !fn->module->settings.passes.is_in_sequence ||
           ir_shape_of(fn, ir_operands(fn, op).at[0])->is_strided;
}

static void through_slice(IrFunc *fn, const IrOp *view, const IrRef *inner, IrRef *outer)
{
    IrSlice slice = ir_slice_of(fn, view);
    uint32_t kept = ir_kept_dimensions(&slice, ir_shape(fn->module, view->type));
    for (uint32_t i = 0; i < slice.rank; i++)
        outer[i] = kept >> i & 1 ? add_scaled(fn, slice.offsets[i], *inner++, slice.strides[i])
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
                add_scaled(fn, inner[next], outer[group], ir_index(fn, fine->sizes[next]));
    }
}

/* Gives the buffer under the views, and changes `indices` to its own. */
static IrRef fold_views(IrFunc *fn, IrRef memref, IrRef *indices)
{
    for (int depth = 0; depth < MOST_VIEWS && is_foldable(fn, memref); depth++) {
        IrOp view = *ir_op(fn, memref);
        const IrDetail *detail = ir_detail(fn, &view);
        IrRef inner[IR_MOST_DIMENSIONS];
        uint32_t picks[IR_MOST_DIMENSIONS];
        memcpy(inner, indices, sizeof inner);
        memref = ir_operands(fn, &view).at[0];
        if (view.code == IR_M_SLICE)
            through_slice(fn, &view, inner, indices);
        else if (view.code == IR_M_COLLAPSE)
            through_collapse(fn, detail->lists[0], ir_shape_of(fn, memref), inner, indices);
        else if (view.code == IR_M_EXPAND)
            through_expand(fn, detail->lists[0], ir_shape(fn->module, view.type), inner, indices);
        else if (view.code == IR_M_TRANSPOSE && ir_map_picks(detail->maps, picks))
            for (uint32_t i = 0; i < detail->maps->result_count; i++)
                indices[picks[i]] = inner[i];
    }
    return memref;
}

static IrRef access_under_views(IrFunc *fn, IrRef stored, IrRef memref, const IrRef *given,
                                const char *place)
{
    IrRef indices[IR_MOST_DIMENSIONS] = {0};
    memcpy(indices, given, ir_shape_of(fn, memref)->rank * sizeof *given);
    memref = fold_views(fn, memref, indices);
    return ir_append_access(fn, stored ? IR_M_STORE : IR_M_LOAD, stored, memref, indices, place);
}

static bool fold_access(const IrRewrite *rewrite, IrRef ref)
{
    const IrOp *op = ir_op(rewrite->from, ref);
    bool stores = op->code == IR_M_STORE || op->code == IR_AFFINE_STORE;
    if (!stores && op->code != IR_M_LOAD && op->code != IR_AFFINE_LOAD)
        return false;
    const IrDetail *detail = ir_detail(rewrite->from, op);
    const IrRef *operands = ir_mapped_operands(rewrite, ref);
    if (!is_foldable(rewrite->to, operands[stores]))
        return false;
    IrRef applied[IR_MOST_DIMENSIONS];
    const IrRef *indices = operands + 1 + stores;
    if (detail->maps)
        ir_apply_map(rewrite->to, detail->maps, indices, applied, detail->place);
    rewrite->map[ref] = access_under_views(rewrite->to, stores ? operands[0] : 0, operands[stores],
                                           detail->maps ? applied : indices, detail->place);
    return true;
}

void fold_aliases(IrFunc *fn)
{
    rewrite_ops(fn, fold_access);
}

static bool needs_loops(const IrFunc *fn, IrRef memref)
{
    return ir_shape_of(fn, memref)->is_strided ||
           (is_foldable(fn, memref) && !fn->module->settings.passes.is_in_sequence);
}

static bool expand_copy(const IrRewrite *rewrite, IrRef ref)
{
    IrFunc *fn = rewrite->to;
    const IrOp *op = ir_op(rewrite->from, ref);
    const IrRef *ends = op->code == IR_M_COPY ? ir_mapped_operands(rewrite, ref) : NULL;
    if (!ends || !(needs_loops(fn, ends[0]) || needs_loops(fn, ends[1])))
        return false;
    const char *place = ir_detail(rewrite->from, op)->place;
    const IrShape *shape = ir_shape_of(fn, ends[0]);
    IrRef indices[IR_MOST_DIMENSIONS];
    open_nest(fn, shape->sizes, shape->rank, indices);
    access_under_views(fn, access_under_views(fn, 0, ends[0], indices, place), ends[1], indices,
                       place);
    close_nest(fn, shape->sizes, shape->rank);
    return true;
}

void copies_to_loops(IrFunc *fn)
{
    rewrite_ops(fn, expand_copy);
}
