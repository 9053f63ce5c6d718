/* The types and shapes of the ops on tensors, memrefs and arrays. */
#include "ir/verify/kernel.h"

#include "ir/kernel/kernel.h"

static const char wrong_types[] = "has operands or a result of the wrong type";

typedef struct {
    const IrFunc *fn;
    IrRef ref;
    const IrOp *op;
    IrList operands;
    const IrDetail *detail;
    bool on_tensors;
} Subject;

static const char *unless(bool holds, const char *problem)
{
    return holds ? NULL : problem;
}

static IrType operand_type(const Subject *self, uint32_t index)
{
    return index < self->operands.count ? ir_type_of(self->fn, self->operands.at[index]) : IR_NONE;
}

/* NULL unless it is of the kind that the op's dialect works on. */
static const IrShape *shape_of(const Subject *self, IrType type)
{
    return ir_is_shaped(type) && ir_is_tensor(self->fn->module, type) == self->on_tensors
               ? ir_shape(self->fn->module, type)
               : NULL;
}

/* Whether the operands from `first` on are just `count` indices. */
static bool ends_with_indices(const Subject *self, uint32_t first, uint32_t count)
{
    bool fits = self->operands.count == first + count;
    for (uint32_t i = first; fits && i < self->operands.count; i++)
        fits = operand_type(self, i) == IR_INDEX;
    return fits;
}

static const char *check_access(const Subject *self, bool writes, const IrMap *map)
{
    const IrShape *shape = shape_of(self, operand_type(self, writes));
    if (!shape || (writes ? operand_type(self, 0) : self->op->type) != shape->element ||
        (writes && self->op->type != (self->on_tensors ? operand_type(self, 1) : IR_NONE)))
        return wrong_types;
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
    const IrShape *whole = shape_of(self, operand_type(self, inserts));
    const IrShape *part = shape_of(self, inserts ? operand_type(self, 0) : self->op->type);
    const IrIntegers *lists = self->detail->lists;
    if (!whole || !part || whole->element != part->element || whole->space != part->space ||
        (inserts && self->op->type != operand_type(self, 1)))
        return wrong_types;
    if (dynamic_count(lists[1]))
        return "has a dynamic size; shapes must be static";
    uint32_t rank = reinterprets ? part->rank : whole->rank;
    if (lists[0].count != (reinterprets ? 1 : rank) || lists[1].count != rank ||
        lists[2].count != rank ||
        !ends_with_indices(self, 1 + inserts, dynamic_count(lists[0]) + dynamic_count(lists[2])))
        return "needs an offset, a size and a stride for each dimension";
    IrSlice slice = ir_slice_of(self->fn, self->op);
    if (ir_kept_dimensions(&slice, part) == UINT32_MAX)
        return "has sizes that differ from those of its type";
    for (uint32_t i = 0; !reinterprets && i < rank; i++)
        if (!is_within(lists[0].at[i], lists[1].at[i], lists[2].at[i], whole->sizes[i]))
            return "reaches out of bounds";
    return NULL;
}

static const char *check_reshape(const Subject *self, IrType coarse_type, IrType fine_type)
{
    const IrShape *coarse = shape_of(self, coarse_type);
    const IrShape *fine = shape_of(self, fine_type);
    IrIntegers groups = self->detail->lists[0];
    if (self->operands.count != 1 || !coarse || !fine || coarse->element != fine->element ||
        coarse->space != fine->space)
        return wrong_types;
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
    const IrShape *from = shape_of(self, operand_type(self, 0));
    const IrShape *to = shape_of(self, self->op->type);
    const IrMap *map = self->detail->maps;
    uint32_t picks[IR_MOST_DIMENSIONS];
    bool fits = self->operands.count == 1 && from && to && from->element == to->element &&
                from->space == to->space && from->rank == to->rank &&
                map->dimension_count == to->rank && map->result_count == to->rank &&
                ir_map_picks(map, picks);
    for (uint32_t i = 0; fits && i < to->rank; i++)
        fits = to->sizes[i] == from->sizes[picks[i]];
    return unless(fits, "needs a permutation that takes the one type to the other");
}

static bool may_be_equal(int64_t left, int64_t right)
{
    return left == right || left == IR_DYNAMIC || right == IR_DYNAMIC;
}

static const char *check_alike(const Subject *self, IrType other_type)
{
    const IrShape *from = shape_of(self, operand_type(self, 0));
    const IrShape *to = shape_of(self, other_type);
    bool copies = self->op->code == IR_M_COPY;
    bool fits = self->operands.count == 1u + copies && from && to && ir_same_sizes(from, to) &&
                from->element == to->element;
    if (!fits || copies)
        return unless(fits, wrong_types);
    fits = may_be_equal(from->offset, to->offset) &&
           (from->space == to->space || self->op->code == IR_M_SPACE_CAST);
    for (uint32_t i = 0; i < to->rank; i++)
        fits &= to->sizes[i] == 1 || may_be_equal(from->strides[i], to->strides[i]);
    return unless(fits, "casts between layouts or spaces that differ");
}

static bool has_results(const Subject *self, uint32_t count, IrType first, IrType others)
{
    bool fits = ir_result_count(self->fn, self->ref) == count;
    for (uint32_t i = 0; fits && i < count; i++)
        fits = ir_type_of(self->fn, ir_result(self->fn, self->ref, i)) == (i ? others : first);
    return fits;
}

static bool metadata_fits(const Subject *self)
{
    const IrShape *shape = shape_of(self, operand_type(self, 0));
    return shape && self->operands.count == 1 &&
           has_results(self, 2 + 2 * shape->rank,
                       ir_intern_shape(self->fn->module,
                                       (IrShape){.element = shape->element, .space = shape->space}),
                       IR_INDEX);
}

/* C lets storage change its type only where the arena's plan says so. */
static const char *check_view(const Subject *self)
{
    const IrShape *shape = shape_of(self, self->op->type);
    if (!shape || shape->is_strided || !ends_with_indices(self, 1, 1))
        return wrong_types;
    const IrRef *operands = self->operands.at;
    if (ir_op(self->fn, operands[0])->code != IR_GET_GLOBAL ||
        !(ir_symbol_at(self->fn, operands[0])->flags & IR_ARENA))
        return "can only view the arena that promote-buffers-to-stack makes";
    uint64_t room = ir_byte_count(ir_shape_of(self->fn, operands[0]));
    uint64_t offset = ir_is_number(self->fn, operands[1]) ? ir_number_of(self->fn, operands[1]) : 1;
    return unless(offset % IR_BUFFER_ALIGNMENT == 0 && offset <= room &&
                      ir_byte_count(shape) <= room - offset,
                  "needs a constant, aligned offset within the arena");
}

static bool types_fit(const Subject *self)
{
    const IrOp *op = self->op;
    uint32_t count = self->operands.count;
    IrType first = operand_type(self, 0);
    switch (op->code) {
    case IR_T_CONSTANT:
    case IR_T_EMPTY:
    case IR_M_ALLOC:
    case IR_M_ALLOCA:
        return !count && shape_of(self, op->type) && !shape_of(self, op->type)->is_strided;
    case IR_M_DEALLOC:
        return count == 1 && shape_of(self, first) && !op->type;
    case IR_M_METADATA:
        return metadata_fits(self);
    case IR_AFFINE_APPLY:
    case IR_AFFINE_MIN:
    case IR_AFFINE_MAX:
        return op->type == IR_INDEX && self->detail->maps->result_count &&
               (op->code != IR_AFFINE_APPLY || self->detail->maps->result_count == 1) &&
               ends_with_indices(self, 0, ir_map_operand_count(self->detail->maps));
    case IR_LOOP_INDEX:
        return !count && op->type == IR_INDEX;
    case IR_ASSERT:
        return count == 1 && first == IR_I1 && !op->type;
    case IR_ADD_CARRY:
    case IR_MULSI_WIDE:
    case IR_MULUI_WIDE:
        return count == 2 && ir_is_signless(first) && operand_type(self, 1) == first &&
               has_results(self, 2, first, op->code == IR_ADD_CARRY ? IR_I1 : first);
    case IR_UNREALIZED_CAST:
        return count == 1 && op->type;
    default:
        return true;
    }
}

static bool array_op_fits(const IrFunc *fn, const IrOp *op)
{
    if (op->code == IR_C_GET_FIELD) {
        const IrSymbol *field = ir_symbol(fn->module, op->a);
        return field->kind == IR_GLOBAL && field->owner && field->type == op->type &&
               !ir_is_shaped(op->type);
    }
    IrType array = ir_type_of(fn, op->a);
    bool fits = ir_is_shaped(array);
    IR_EACH_OPERAND (i, fn, op)
        fits &= !i || ir_is_integer(ir_type_of(fn, *ir_operand(fn, op, i)));
    if (op->code == IR_C_ARRAY_AT)
        return fits && ir_is_shaped(op->type);
    return fits && ir_list(fn, op->b).count == ir_shape(fn->module, array)->rank &&
           op->type == (ir_shape(fn->module, array)->element | IR_LVALUE);
}

const char *ir_verify_kernel_op(const IrFunc *fn, IrRef ref)
{
    const IrOp *op = ir_op(fn, ref);
    if (!(ir_effects(op) & FX_KERNEL))
        return unless(array_op_fits(fn, op), wrong_types);
    Subject self = {fn,
                    ref,
                    op,
                    ir_operands(fn, op),
                    ir_detail(fn, op),
                    op->code >= IR_T_CONSTANT && op->code <= IR_T_EXPAND};
    bool may_have_several = op->code == IR_M_METADATA || op->code >= IR_ADD_CARRY;
    if (!may_have_several && ir_result_count(fn, ref) > 1)
        return wrong_types;
    switch (op->code) {
    case IR_T_EXTRACT:
    case IR_M_LOAD:
    case IR_AFFINE_LOAD:
        return check_access(&self, false, self.detail->maps);
    case IR_T_INSERT:
    case IR_M_STORE:
    case IR_AFFINE_STORE:
        return check_access(&self, true, self.detail->maps);
    case IR_T_SLICE:
    case IR_T_INSERT_SLICE:
    case IR_M_SLICE:
    case IR_M_REINTERPRET:
        return check_slice(&self);
    case IR_T_COLLAPSE:
    case IR_M_COLLAPSE:
        return check_reshape(&self, op->type, operand_type(&self, 0));
    case IR_T_EXPAND:
    case IR_M_EXPAND:
        return check_reshape(&self, operand_type(&self, 0), op->type);
    case IR_M_TRANSPOSE:
        return check_transpose(&self);
    case IR_M_COPY:
        return op->type ? wrong_types : check_alike(&self, operand_type(&self, 1));
    case IR_M_CAST:
    case IR_M_SPACE_CAST:
        return check_alike(&self, op->type);
    case IR_M_VIEW:
        return check_view(&self);
    default:
        return unless(types_fit(&self), wrong_types);
    }
}
