/* Leaves no memref but arrays of C. A view in the usual layout is its buffer, cast to another array
 * at some offset. Any other is only a set of strides, by which each access picks from its buffer as
 * one row. An op that an earlier pass should have lowered is refused. */
#include "lowering/kernel/building.h"
#include "lowering/kernel/kernel_passes.h"

typedef struct {
    IrRef array;
    int64_t bias; /* the offset that the array's first element has, by the memref's type */
    IrRef offset, strides[IR_MOST_DIMENSIONS];
} View;

typedef struct {
    IrFunc *fn;
    const IrFunc *old;
    IrRewrite rewrite;
    View **views; /* by op, for one that is a view */
    const char *place;
} Flattener;

IrType array_type_for(IrModule *module, IrType type, const char *place)
{
    if (!ir_is_shaped(type))
        return type;
    IrShape shape = *ir_shape(module, type);
    int64_t extent = 1;
    bool fits = ir_byte_count(&shape) <= INT32_MAX;
    for (uint32_t i = 0; i < shape.rank; i++) {
        if (shape.is_strided && shape.sizes[i] > 1 && shape.strides[i] < 0)
            ir_refuse(module, place,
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
        ir_refuse(module, place, "a tensor was not converted: it needs one-shot-bufferize first");
    if (!fits)
        ir_refuse(module, place, "a buffer can have 2 GiB at most");
    shape.space = 0;
    return shape.is_strided || !shape.rank ? ir_row_type(module, shape.element, extent, 0)
                                           : ir_intern_shape(module, shape);
}

static IrRef array_at(const Flattener *self, IrRef array, IrRef offset, IrType type)
{
    if (ir_type_of(self->fn, array) == type && offset == ir_index(self->fn, 0))
        return array;
    return ir_append(self->fn, IR_C_ARRAY_AT, type, array, offset, 0);
}

static View view_of(const Flattener *self, IrRef old)
{
    if (!ir_is_constant(old) && self->views[old])
        return *self->views[old];
    const IrShape *shape = ir_shape_of(self->old, old);
    int64_t offset = shape->offset == IR_DYNAMIC ? 0 : shape->offset;
    View view = {ir_is_constant(old) ? ir_symbol_constant(self->fn->module, self->fn->stage,
                                                          IR_GET_GLOBAL, ir_op(self->old, old)->a)
                                     : self->rewrite.map[old],
                 offset, .offset = ir_index(self->fn, offset)};
    for (uint32_t i = 0; i < shape->rank; i++)
        view.strides[i] = ir_index(self->fn, shape->strides[i]);
    return view;
}

static IrRef first_element(const Flattener *self, const View *view)
{
    return ir_binary_number(self->fn, IR_SUBI, view->offset, (uint64_t)view->bias);
}

static bool has_strides_of(const Flattener *self, const View *view, const IrShape *shape)
{
    bool same = true;
    for (uint32_t i = 0; i < shape->rank; i++)
        same &= shape->sizes[i] <= 1 || view->strides[i] == ir_index(self->fn, shape->strides[i]);
    return same;
}

/* As it is passed to another function or block, which knows only its type. */
static IrRef passed(const Flattener *self, IrRef old)
{
    IrType type = ir_type_of(self->old, old);
    if (!ir_is_shaped(type))
        return ir_mapped(&self->rewrite, old);
    View view = view_of(self, old);
    IrType array = array_type_for(self->fn->module, type, self->place);
    if (!has_strides_of(self, &view, ir_shape_of(self->old, old)))
        ir_refuse(self->fn->module, self->place, "a memref does not have the strides of its type");
    bool is_empty = !ir_element_count(ir_shape_of(self->old, old));
    return array_at(self, view.array, is_empty ? ir_index(self->fn, 0) : first_element(self, &view),
                    array);
}

static void set_view(const Flattener *self, IrRef old, View view)
{
    self->views[old] = arena_array(&self->fn->scratch, View, 1);
    *self->views[old] = view;
}

static void reinterpret(const Flattener *self, IrRef ref, const IrOp *op)
{
    View view = view_of(self, ir_operands(self->old, op).at[0]);
    IrSlice slice = ir_slice_of(self->old, op);
    view.offset = ir_mapped(&self->rewrite, slice.offsets[0]);
    for (uint32_t i = 0; i < slice.rank; i++)
        view.strides[i] = ir_mapped(&self->rewrite, slice.strides[i]);
    set_view(self, ref, view);
    /* A reshape of the whole is cast once, here, and not at each access. */
    const IrShape *shape = ir_shape_of(self->old, ref);
    if (!shape->is_strided && first_element(self, &view) == ir_index(self->fn, 0) &&
        has_strides_of(self, &view, shape) &&
        ir_element_count(shape) == ir_element_count(ir_shape_of(self->fn, view.array)))
        self->views[ref]->array = passed(self, ref);
}

static void read_metadata(const Flattener *self, IrRef ref, const IrOp *op)
{
    IrRef source = ir_operands(self->old, op).at[0];
    const IrShape *shape = ir_shape_of(self->old, source);
    View view = view_of(self, source);
    IrRef *results = &self->rewrite.map[ref + 1];
    results[1] = view.offset;
    for (uint32_t i = 0; i < shape->rank; i++) {
        results[2 + i] = ir_index(self->fn, shape->sizes[i]);
        results[2 + shape->rank + i] = view.strides[i];
    }
    view.offset = ir_index(self->fn, 0);
    set_view(self, ref + 1, view);
    results[0] = view.array;
}

static IrRef load_or_store(const Flattener *self, IrRef ref, const IrOp *op)
{
    IrFunc *fn = self->fn;
    bool stores = op->code == IR_M_STORE;
    IrRef memref = ir_operands(self->old, op).at[stores];
    const IrShape *shape = ir_shape_of(self->old, memref);
    IrRef *operands = ir_mapped_operands(&self->rewrite, ref);
    IrRef *indices = operands + 1 + stores;
    View view = view_of(self, memref);
    if (!ir_element_count(shape))
        ir_append(fn, IR_TRAP_IF, IR_NONE, ir_number(fn->module, IR_I1, 1), IR_TRAP_OUT_OF_BOUNDS,
                  0);
    if (shape->rank && !shape->is_strided && has_strides_of(self, &view, shape)) {
        view.array = passed(self, memref);
    } else {
        IrRef linear = first_element(self, &view);
        for (uint32_t i = 0; i < shape->rank; i++)
            linear = add_scaled(fn, linear, indices[i], view.strides[i]);
        indices[0] = linear;
        view.array = array_at(self, view.array, ir_index(fn, 0),
                              ir_row_type(fn->module, shape->element,
                                          ir_element_count(ir_shape_of(fn, view.array)), 0));
    }
    return ir_append_access(fn, op->code, stores ? operands[0] : 0, view.array, indices,
                            self->place);
}

static uint32_t passed_list(const Flattener *self, uint32_t old_list)
{
    IrList old = ir_list(self->old, old_list);
    IrRef *values = arena_array(&self->fn->scratch, IrRef, old.count);
    for (uint32_t i = 0; i < old.count; i++)
        values[i] = passed(self, old.at[i]);
    return ir_add_list(self->fn, values, old.count);
}

static IrEdge passed_edge(void *pass, uint32_t old_edge)
{
    const Flattener *self = pass;
    const IrEdge *old = ir_edge(self->old, old_edge);
    return (IrEdge){old->block, passed_list(self, old->args)};
}

static void copy_with_arrays(const Flattener *self, IrRef ref, const IrOp *old)
{
    IrFunc *fn = self->fn;
    const IrOpInfo *info = &ir_ops[old->code];
    IrOp op = *old;
    for (uint32_t i = 0; i < info->arity; i++)
        op.slot[i] = passed(self, op.slot[i]);
    if (info->has_list)
        op.slot[info->arity] = passed_list(self, op.slot[info->arity]);
    if (ir_edge_count(self->old, old))
        ir_copy(&self->rewrite, ref);
    else
        self->rewrite.map[ref] = ir_append(
            fn, op.code, array_type_for(fn->module, op.type, self->place), op.a, op.b, op.c);
}

static bool is_convertible(const IrFunc *fn, const IrOp *op)
{
    const IrRef *operands = ir_operands(fn, op).at;
    if (op->code == IR_M_COPY)
        return !ir_shape_of(fn, operands[0])->is_strided &&
               !ir_shape_of(fn, operands[1])->is_strided;
    if (op->code == IR_UNREALIZED_CAST)
        return ir_is_integer(op->type) && ir_is_integer(ir_type_of(fn, operands[0])) &&
               ir_bits(op->type) == ir_bits(ir_type_of(fn, operands[0]));
    return (op->code >= IR_FOR && op->code <= IR_IF) ||
           (op->code >= IR_M_ALLOCA && op->code <= IR_M_STORE) ||
           (op->code >= IR_M_CAST && op->code <= IR_ASSERT);
}

void refuse_unconverted_ops(const IrFunc *fn)
{
    IR_EACH_OP (ref, fn) {
        const IrOp *op = ir_op(fn, ref);
        if (ir_effects(op) & FX_KERNEL && !is_convertible(fn, op))
            ir_refuse(fn->module, ir_detail(fn, op)->place,
                      "%s was not converted: C has nothing for it, and no earlier pass lowered it",
                      ir_op_name(fn, op));
    }
}

static void flatten_op(Flattener *self, IrRef ref, const IrOp *op)
{
    IrFunc *fn = self->fn;
    switch (op->code) {
    case IR_LABEL:
        ir_begin_block(fn, op->a);
        for (IrRef arg = ref + 1; arg <= ref + op->b; arg++)
            self->rewrite.map[arg] = ir_add_arg(
                fn, op->a, array_type_for(fn->module, ir_type_of(self->old, arg), self->place));
        break;
    case IR_NOP:
    case IR_M_DEALLOC:
        break;
    case IR_M_CAST:
    case IR_M_SPACE_CAST:
        set_view(self, ref, view_of(self, ir_operands(self->old, op).at[0]));
        break;
    case IR_M_REINTERPRET:
        reinterpret(self, ref, op);
        break;
    case IR_M_METADATA:
        read_metadata(self, ref, op);
        break;
    case IR_M_LOAD:
    case IR_M_STORE:
        self->rewrite.map[ref] = load_or_store(self, ref, op);
        break;
    default:
        if (!self->rewrite.map[ref] &&
            (op->code != IR_M_COPY ||
             ir_element_count(ir_shape_of(self->old, ir_operands(self->old, op).at[0]))))
            copy_with_arrays(self, ref, op);
    }
}

void flatten_views(IrFunc *fn)
{
    Flattener self = {fn, .views = ir_per_op(fn, View *), ir_symbol(fn->module, fn->symbol)->place};
    self.rewrite = ir_rewrite(fn, fn->stage);
    self.rewrite.edge_hook = passed_edge;
    self.rewrite.pass = &self;
    self.old = self.rewrite.from;
    IR_EACH_OP (ref, self.old) {
        const IrOp *op = ir_op(self.old, ref);
        if (ir_effects(op) & FX_KERNEL && ir_detail(self.old, op)->place)
            self.place = ir_detail(self.old, op)->place;
        flatten_op(&self, ref, op);
    }
    finish_rewrite(fn);
}
