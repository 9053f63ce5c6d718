/* flatten-memrefs: leaves only memrefs that are arrays of C, which have the identity layout, a
 * dimension, an element and no memory space.
 *
 * A view with the identity layout becomes a laksa.array_at of its buffer. Any other view is only a
 * set of strides, with which each access indexes the buffer as one row.
 *
 * Needs: no views but casts and reinterpret_cast.
 */
#include "ir/access.h"
#include "lowering/kernel/replace_ops.h"

typedef struct {
    IrRef array;
    int64_t bias; /* the offset that the memref's type gives to the array's first element */
    IrRef offset, strides[IR_MAX_RANK];
} View;

typedef struct {
    IrFunc *fn;
    const IrFunc *old;
    IrRewrite rewrite;
    View **views; /* by op; NULL unless it is a view */
} Flattener;

/* A strided memref becomes a row from its first element to its last. */
static IrType array_type_for(IrModule *module, IrType type, IrLocation location)
{
    if (!ir_is_shaped(type))
        return type;
    IrShape shape = *ir_shape(module, type);
    int64_t extent = 1;
    bool fits = ir_byte_count(&shape) <= INT32_MAX;
    for (uint32_t i = 0; i < shape.rank; i++) {
        if (shape.is_strided && shape.sizes[i] > 1 && shape.strides[i] < 0)
            ir_refuse(module, location,
                      "a memref with a dynamic or negative stride cannot be passed on: "
                      "give it the identity layout");
        shape.sizes[i] = MAX(shape.sizes[i], 1);
        fits &= !shape.is_strided || shape.sizes[i] == 1 || shape.strides[i] <= INT32_MAX;
        if (fits && !module->refusal)
            extent = shape.is_strided ? extent + (shape.sizes[i] - 1) * shape.strides[i]
                                      : extent * shape.sizes[i];
        fits &= extent <= INT32_MAX / ir_element_size(shape.element);
    }
    if (shape.is_tensor)
        ir_refuse(module, location,
                  "a tensor was not converted: it needs one-shot-bufferize first");
    if (!fits)
        ir_refuse(module, location, "a buffer can have 2 GiB at most");
    shape.space = 0;
    return shape.is_strided || !shape.rank ? ir_row_type(module, shape.element, extent, 0)
                                           : ir_intern_shape(module, shape);
}

static void flatten_signature(IrModule *module, uint32_t id)
{
    IrSymbol *function = ir_symbol(module, id);
    IrSignature old = *ir_signature_of(module, id);
    g_autofree IrType *types = g_new(IrType, old.param_count + old.result_count + 1);
    for (uint32_t i = 0; i < old.param_count + old.result_count; i++) {
        types[i] = array_type_for(module, old.params[i], function->location);
        if (i >= old.param_count && ir_is_shaped(types[i]))
            ir_refuse(module, function->location,
                      "a function of C cannot give an array: it needs buffer-results-to-out-params "
                      "first");
    }
    function->signature = ir_intern_signature(module, types, old.param_count, old.result_count);
}

void flatten_symbols(IrModule *module, IrFunc *fn G_GNUC_UNUSED)
{
    IR_EACH_SYMBOL (id, module, IR_FUNCTION)
        flatten_signature(module, id);
    IR_EACH_SYMBOL (id, module, IR_GLOBAL) {
        IrSymbol *global = ir_symbol(module, id);
        if (ir_shape(module, global->type)->space)
            global->space = ir_shape(module, global->type)->space;
        global->type = array_type_for(module, global->type, global->location);
    }
}

static IrRef array_at(IrFunc *fn, IrRef array, IrRef offset, IrType type)
{
    if (ir_type_of(fn, array) == type && offset == ir_index(fn, 0))
        return array;
    return ir_append(fn, IR_C_ARRAY_AT, type, array, offset, 0);
}

/* A global's address has the global's type, which flatten_symbols has changed. */
static IrRef retype_constant(void *pass, IrRef old)
{
    const IrFunc *fn = pass;
    IrOp constant = *ir_op(fn, old);
    return constant.code == IR_GET_GLOBAL ? ir_global_address(fn, constant.symbol) : old;
}

static View view_of(const Flattener *self, IrRef old)
{
    IrFunc *fn = self->fn;
    if (!ir_is_constant(old) && self->views[old])
        return *self->views[old];
    const IrShape *shape = ir_shape_of(self->old, old);
    int64_t offset = shape->offset == IR_DYNAMIC ? 0 : shape->offset;
    View view = {ir_mapped(&self->rewrite, old), offset, .offset = ir_index(fn, offset)};
    for (uint32_t i = 0; i < shape->rank; i++)
        view.strides[i] = ir_index(fn, shape->strides[i]);
    return view;
}

/* Makes the old value `result` the same view as the operand of the current op. */
static View *derive_view(const Flattener *self, IrRef result)
{
    View view = view_of(self, *ir_operand(self->old, self->rewrite.op, 0));
    return self->views[result] = arena_dup(&self->fn->scratch, &view, 1);
}

static IrRef first_element(IrFunc *fn, const View *view)
{
    return ir_binary_number(fn, IR_SUBI, view->offset, (uint64_t)view->bias);
}

static bool has_strides_of(const IrFunc *fn, const View *view, const IrShape *shape)
{
    bool same = true;
    for (uint32_t i = 0; i < shape->rank; i++)
        same &= shape->sizes[i] <= 1 || view->strides[i] == ir_index(fn, shape->strides[i]);
    return same;
}

/* The array for a user that knows only the memref's type, such as a call or a branch. */
static IrRef materialize(const Flattener *self, IrRef old)
{
    IrFunc *fn = self->fn;
    IrType type = ir_type_of(self->old, old);
    const IrShape *shape = ir_shape(fn->module, type);
    View view = view_of(self, old);
    IrType array = array_type_for(fn->module, type, fn->location);
    if (!has_strides_of(fn, &view, shape))
        ir_refuse(fn->module, fn->location, "a memref does not have the strides of its type");
    IrRef offset = ir_element_count(shape) ? first_element(fn, &view) : ir_index(fn, 0);
    return array_at(fn, view.array, offset, array);
}

static void copy_with_arrays(const Flattener *self, IrRef ref, const IrOp *op)
{
    IrFunc *fn = self->fn;
    IrRef *map = self->rewrite.map;
    IR_EACH_USE (value, self->old, op)
        if (!ir_is_constant(value) && self->views[value])
            map[value] = materialize(self, value);
    ir_copy(&self->rewrite, ref);
    if (ir_is_shaped(op->type))
        ir_op(fn, map[ref])->type = array_type_for(fn->module, op->type, fn->location);
}

static void reinterpret(const Flattener *self, IrRef ref)
{
    IrFunc *fn = self->fn;
    View *view = derive_view(self, ref);
    IrSlice slice = ir_slice_of(self->old, self->rewrite.op);
    view->offset = ir_mapped(&self->rewrite, slice.offsets[0]);
    for (uint32_t i = 0; i < slice.rank; i++)
        view->strides[i] = ir_mapped(&self->rewrite, slice.strides[i]);
    /* A reshape of the whole array is cast once, here, and not at each access. */
    const IrShape *shape = ir_shape_of(self->old, ref);
    if (!shape->is_strided && first_element(fn, view) == ir_index(fn, 0) &&
        has_strides_of(fn, view, shape) &&
        ir_element_count(shape) == ir_element_count(ir_shape_of(fn, view->array)))
        view->array = materialize(self, ref);
}

/* The results are the buffer, the offset, the sizes and the strides. */
static void extract_metadata(Flattener *self, IrRef ref)
{
    const IrShape *shape = ir_shape_of(self->old, *ir_operand(self->old, self->rewrite.op, 0));
    IrRef buffer = ir_result(self->old, ref, 0);
    View *view = derive_view(self, buffer);
    IrRef *result = &self->rewrite.map[buffer];
    result[1] = view->offset;
    for (uint32_t i = 0; i < shape->rank; i++) {
        result[2 + i] = ir_index(self->fn, shape->sizes[i]);
        result[2 + shape->rank + i] = view->strides[i];
    }
    view->offset = ir_index(self->fn, 0);
    self->rewrite.next += ir_result_count(self->old, ref);
}

static IrRef load_or_store(const Flattener *self, IrRef memref)
{
    IrFunc *fn = self->fn;
    ElementAccess access = mapped_access(&self->rewrite, IR_INDEX);
    const IrShape *shape = ir_shape_of(self->old, memref);
    View view = view_of(self, memref);
    if (!ir_element_count(shape))
        ir_trap_if(fn, ir_number(fn->module, IR_I1, 1), IR_TRAP_OUT_OF_BOUNDS);
    if (shape->rank && !shape->is_strided && has_strides_of(fn, &view, shape))
        return ir_access_element(fn, access.stored, materialize(self, memref), access.indices);
    IrRef position = first_element(fn, &view);
    for (uint32_t i = 0; i < shape->rank; i++)
        position = ir_add_scaled(fn, position, access.indices[i], view.strides[i]);
    int64_t count = ir_element_count(ir_shape_of(fn, view.array));
    IrType row = ir_row_type(fn->module, shape->element, count, 0);
    return ir_access_element(fn, access.stored, array_at(fn, view.array, ir_index(fn, 0), row),
                             &position);
}

static bool does_nothing(const IrFunc *fn, const IrOp *op)
{
    return op->code == IR_M_DEALLOC ||
           (op->code == IR_M_COPY && !ir_element_count(ir_shape_of(fn, *ir_operand(fn, op, 0))));
}

void flatten_memrefs(IrFunc *fn)
{
    Flattener self = {fn, .views = ir_per_op(fn, View *)};
    IrRewrite *rewrite = &self.rewrite;
    *rewrite = ir_rewrite_with(fn, fn->stage, .constant_hook = retype_constant, .pass = fn);
    self.old = rewrite->from;
    while (ir_rewrite_next(rewrite)) {
        const IrOp *op = rewrite->op;
        IrRef ref = rewrite->ref;
        if (op->code == IR_M_CAST || op->code == IR_M_SPACE_CAST)
            derive_view(&self, ref);
        else if (op->code == IR_M_REINTERPRET)
            reinterpret(&self, ref);
        else if (op->code == IR_M_METADATA)
            extract_metadata(&self, ref);
        else if (ir_storage_of(self.old, op) == IR_IN_ARRAY)
            rewrite->map[ref] = load_or_store(&self, ir_memref_of(op));
        else if (!does_nothing(self.old, op))
            copy_with_arrays(&self, ref, op);
    }
    ir_erase_unused(fn);
}
