/* The types and shapes of the ops on tensors, memrefs and arrays. */
#include "ir/verify/checks.h"

/* The op that is being verified. */
typedef struct {
    const IrFunc *fn;
    IrRef ref;
    const IrOp *op;
    uint32_t operand_count;
    const IrProperties *properties;
    const IrMap *map; /* of an affine op */
    /* The types of the first two operands; IR_NONE where there are fewer. */
    IrType types[2];
    /* Their shapes and the result's. Each is NULL unless it is of a tensor and the op is of the
     * tensor dialect, or it is of a memref and the op is not. */
    const IrShape *shapes[2], *result;
} Subject;

static bool have_same_elements(const IrShape *left, const IrShape *right)
{
    return left && right && left->element == right->element && left->space == right->space;
}

static bool has_results(const Subject *self, uint32_t count, IrType first, IrType others)
{
    bool fits = ir_result_count(self->fn, self->ref) == count;
    for (uint32_t i = 0; fits && i < count; i++)
        fits = ir_type_of(self->fn, ir_result(self->fn, self->ref, i)) == (i ? others : first);
    return fits;
}

/* Whether the operands from `first` on are just `count` indices. In the ops that text cannot hold
 * as they are, narrow-indices may have made them i32, and C takes any integer. */
static bool ends_with_indices(const Subject *self, uint32_t first, uint32_t count)
{
    bool may_be_narrow = !(ir_effects(self->op) & FX_KERNEL);
    bool fits = self->operand_count == first + count;
    for (uint32_t i = first; fits && i < self->operand_count; i++) {
        IrType type = ir_type_of(self->fn, *ir_operand(self->fn, self->op, i));
        fits = type == IR_INDEX || (may_be_narrow && type == IR_I32) ||
               (self->fn->stage == IR_STAGE_EMITC && ir_is_integer(type));
    }
    return fits;
}

static const char *check_access(const Subject *self, bool writes)
{
    const IrShape *shape = self->shapes[writes];
    const IrMap *map = self->map;
    if (!shape || (writes ? self->types[0] : self->op->type) != shape->element ||
        (writes && !has_results(self, shape->is_tensor, self->types[1], IR_NONE)))
        return WRONG_TYPES;
    return unless(
        ends_with_indices(self, 1 + writes, map ? ir_map_operand_count(map) : shape->rank) &&
            (!map || map->result_count == shape->rank),
        "needs one index for each dimension");
}

static uint32_t dynamic_count(IrIntegers list)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < list.count; i++)
        count += list.at[i] == IR_DYNAMIC;
    return count;
}

static bool is_within(int64_t offset, int64_t size, int64_t stride, int64_t whole)
{
    int64_t last = 0;
    if (offset == IR_DYNAMIC || !size)
        return true;
    return offset >= 0 && offset < whole &&
           (stride == IR_DYNAMIC ||
            (!__builtin_mul_overflow(size - 1, stride, &last) &&
             !__builtin_add_overflow(last, offset, &last) && last >= 0 && last < whole));
}

static const char *check_slice(const Subject *self)
{
    bool inserts = self->op->code == IR_T_INSERT_SLICE;
    bool reinterprets = self->op->code == IR_M_REINTERPRET;
    const IrShape *whole = self->shapes[inserts];
    const IrShape *part = inserts ? self->shapes[0] : self->result;
    IrIntegers offsets = self->properties->offsets, sizes = self->properties->sizes,
               strides = self->properties->strides;
    if (!have_same_elements(whole, part) || (inserts && self->op->type != self->types[1]))
        return WRONG_TYPES;
    if (dynamic_count(sizes))
        return "has a dynamic size; shapes must be static";
    uint32_t rank = reinterprets ? part->rank : whole->rank;
    if (offsets.count != (reinterprets ? 1 : rank) || sizes.count != rank ||
        strides.count != rank ||
        !ends_with_indices(self, 1 + inserts, dynamic_count(offsets) + dynamic_count(strides)))
        return "needs an offset, a size and a stride for each dimension";
    IrSlice slice = ir_slice_of(self->fn, self->op);
    if (ir_kept_dimensions(&slice, part) == UINT32_MAX)
        return "has sizes that differ from those of its type";
    for (uint32_t i = 0; !reinterprets && i < rank; i++)
        if (!is_within(offsets.at[i], sizes.at[i], strides.at[i], whole->sizes[i]))
            return "reaches out of bounds";
    return NULL;
}

static const char *check_reshape(const Subject *self, const IrShape *coarse, const IrShape *fine)
{
    IrIntegers groups = self->properties->groups;
    if (self->operand_count != 1 || !have_same_elements(coarse, fine))
        return WRONG_TYPES;
    bool fits = groups.count == coarse->rank && ir_element_count(coarse) == ir_element_count(fine);
    uint32_t next = 0;
    for (uint32_t group = 0; fits && group < groups.count; group++) {
        int64_t size = 1;
        fits = groups.at[group] && next + groups.at[group] <= fine->rank;
        for (int64_t i = 0; fits && i < groups.at[group]; i++)
            size *= fine->sizes[next++];
        fits &= size == coarse->sizes[group];
    }
    return unless(fits && (!groups.count || next == fine->rank),
                  "has groups whose sizes do not multiply to those of its types");
}

static const char *check_transpose(const Subject *self)
{
    const IrShape *from = self->shapes[0], *to = self->result;
    const IrMap *map = self->properties->maps;
    bool fits = self->operand_count == 1 && have_same_elements(from, to) &&
                from->rank == to->rank && map->result_count == to->rank && ir_is_permutation(map);
    for (uint32_t i = 0; fits && i < to->rank; i++)
        fits = to->sizes[i] == from->sizes[map->picks[i]];
    return unless(fits, "needs a permutation that takes the one type to the other");
}

static bool may_be_equal(int64_t left, int64_t right)
{
    return left == right || left == IR_DYNAMIC || right == IR_DYNAMIC;
}

/* For a copy or a cast, whose two memrefs have the same sizes. */
static const char *check_alike(const Subject *self, bool copies)
{
    const IrShape *from = self->shapes[0], *to = copies ? self->shapes[1] : self->result;
    bool fits = self->operand_count == 1u + copies && from && to && ir_same_sizes(from, to) &&
                from->element == to->element;
    if (!fits || copies)
        return unless(fits && has_results(self, !copies, self->op->type, IR_NONE), WRONG_TYPES);
    fits = may_be_equal(from->offset, to->offset) &&
           (from->space == to->space || self->op->code == IR_M_SPACE_CAST);
    for (uint32_t i = 0; i < to->rank; i++)
        fits &= to->sizes[i] == 1 || may_be_equal(from->strides[i], to->strides[i]);
    return unless(fits, "casts between layouts or spaces that differ");
}

static bool is_array(const IrShape *shape)
{
    return shape && !shape->is_strided;
}

/* Storage may change its type only where place-buffers has planned that. */
static const char *check_view(const Subject *self)
{
    const IrShape *shape = self->result;
    if (!is_array(shape) || !ends_with_indices(self, 1, 1))
        return WRONG_TYPES;
    const IrRef *operands = ir_listed_operands(self->fn, self->op).at;
    if (ir_op(self->fn, operands[0])->code != IR_GET_GLOBAL ||
        !(ir_symbol_at(self->fn, operands[0])->flags & IR_ARENA))
        return "can only view the arena that place-buffers makes";
    uint64_t room = ir_byte_count(ir_shape_of(self->fn, operands[0]));
    uint64_t offset = ir_is_number(self->fn, operands[1]) ? ir_number_of(self->fn, operands[1]) : 1;
    return unless(offset % IR_BUFFER_ALIGNMENT == 0 && offset <= room &&
                      ir_byte_count(shape) <= room - offset,
                  "needs a constant, aligned offset within the arena");
}

/* For the ops that can go wrong in only this way. */
static bool types_fit(const Subject *self)
{
    const IrOp *op = self->op;
    IrModule *module = self->fn->module;
    uint32_t count = self->operand_count;
    IrType first = self->types[0];
    const IrShape *source = self->shapes[0], *result = self->result;
    const IrMap *map = self->map;
    /* clang-format off */
    switch (op->code) {
    case IR_T_CONSTANT: case IR_T_EMPTY: case IR_M_ALLOC: case IR_M_ALLOCA:
        return !count && is_array(result);
    case IR_M_DEALLOC:
        return count == 1 && source && has_results(self, 0, IR_NONE, IR_NONE);
    case IR_M_METADATA:
        return count == 1 && source &&
               has_results(self, 2 + 2 * source->rank,
                           ir_intern_shape(module, (IrShape){.element = source->element, .space = source->space}),
                           IR_INDEX);
    case IR_AFFINE_APPLY: case IR_AFFINE_MIN: case IR_AFFINE_MAX:
        return op->type == IR_INDEX && map && map->result_count &&
               (op->code != IR_AFFINE_APPLY || map->result_count == 1) &&
               ends_with_indices(self, 0, ir_map_operand_count(map));
    case IR_ADD_CARRY: case IR_MULSI_WIDE: case IR_MULUI_WIDE:
        return count == 2 && ir_is_signless(first) && self->types[1] == first &&
               has_results(self, 2, first, op->code == IR_ADD_CARRY ? IR_I1 : first);
    case IR_UNREALIZED_CAST:
        return count == 1 && op->type;
    case IR_C_ARRAY_AT:
        /* Only in emitc does it also stand for a view of the arena, which has another element. */
        return is_array(source) && is_array(result) && ends_with_indices(self, 1, 1) &&
               (self->fn->stage == IR_STAGE_EMITC || have_same_elements(source, result));
    case IR_C_SUBSCRIPT:
        return source && ends_with_indices(self, 1, source->rank) && op->type == (source->element | IR_LVALUE);
    case IR_C_GET_FIELD: {
        const IrSymbol *field = ir_symbol(module, op->symbol);
        return field->kind == IR_GLOBAL && field->owner && field->type == op->type && !result;
    }
    default:
        return true;
    }
    /* clang-format on */
}

static const IrShape *shape_for(const IrModule *module, const IrOp *op, IrType type)
{
    bool fits = (ir_family(op) == IR_TENSOR_OP ? ir_is_tensor : ir_is_memref)(module, type);
    return fits ? ir_shape(module, type) : NULL;
}

const char *check_kernel_op(const IrFunc *fn, IrRef ref)
{
    const IrOp *op = ir_op(fn, ref);
    Subject self = {fn, ref, op, ir_operand_count(fn, op),
                    .result = shape_for(fn->module, op, op->type)};
    self.properties = ir_effects(op) & FX_KERNEL ? ir_properties(fn, op) : NULL;
    self.map = ir_family(op) == IR_AFFINE_OP ? self.properties->maps : NULL;
    for (uint32_t i = 0; i < MIN(self.operand_count, 2); i++) {
        self.types[i] = ir_type_of(fn, *ir_operand(fn, op, i));
        self.shapes[i] = shape_for(fn->module, op, self.types[i]);
    }
    /* clang-format off */
    switch (op->code) {
    case IR_T_EXTRACT: case IR_LOAD: case IR_AFFINE_LOAD:
        return check_access(&self, false);
    case IR_T_INSERT: case IR_STORE: case IR_AFFINE_STORE:
        return check_access(&self, true);
    case IR_T_SLICE: case IR_T_INSERT_SLICE: case IR_M_SLICE: case IR_M_REINTERPRET:
        return check_slice(&self);
    case IR_T_COLLAPSE: case IR_M_COLLAPSE:
        return check_reshape(&self, self.result, self.shapes[0]);
    case IR_T_EXPAND: case IR_M_EXPAND:
        return check_reshape(&self, self.shapes[0], self.result);
    case IR_M_TRANSPOSE:
        return check_transpose(&self);
    case IR_M_COPY: case IR_M_CAST: case IR_M_SPACE_CAST:
        return check_alike(&self, op->code == IR_M_COPY);
    case IR_M_VIEW:
        return check_view(&self);
    default:
        return unless(types_fit(&self), WRONG_TYPES);
    }
    /* clang-format on */
}
