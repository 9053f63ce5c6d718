/* Decides whether an op may write a tensor in place, and makes the copies where it may not.
 *
 * It may if no tensor of the same alias set is needed later. Each later use counts as a need, but
 * for two kinds: one in the other branch of an `if`, and an insert_slice that replaces the very
 * part that is being written.
 */
#include "lowering/kernel/bufferizer.h"

enum {
    /* Limits on how far the search for those two kinds goes. Giving up costs a copy at worst. */
    MAX_NESTING = 8,
    MAX_EXCUSED_USES = 64
};

typedef struct Member {
    IrRef tensor;
    struct Member *next;
} Member;

AliasSet *new_alias_set(const Bufferizer *self, AliasSet set)
{
    set.weight = 1;
    return arena_dup(&self->fn->scratch, &set, 1);
}

AliasSet *root_of(AliasSet *set)
{
    while (set && set->parent)
        set = set->parent;
    return set;
}

/* The lighter set joins the heavier, so that trees stay shallow and members rarely move. */
AliasSet *merge_alias_sets(AliasSet *left, AliasSet *right)
{
    AliasSet *into = root_of(left), *from = root_of(right);
    if (into == from)
        return into;
    if (into->weight < from->weight)
        return merge_alias_sets(from, into);
    from->parent = into;
    into->weight += from->weight;
    into->is_read_only |= from->is_read_only;
    into->is_written |= from->is_written;
    into->is_owned &= from->is_owned;
    Member **end = &from->members;
    while (*end)
        end = &(*end)->next;
    *end = into->members;
    into->members = from->members;
    return into;
}

void assign_buffer(const Bufferizer *self, IrRef tensor, Buffer buffer)
{
    AliasSet *set = root_of(buffer.set);
    set->members = arena_dup(&self->fn->scratch, (&(Member){tensor, set->members}), 1);
    set->weight++;
    self->buffers[tensor] = buffer;
    self->rewrite.map[tensor] = buffer.memref;
}

Buffer new_buffer(const Bufferizer *self, IrType type)
{
    const IrOp *op = self->rewrite.op;
    const char *name = ir_effects(op) & FX_KERNEL ? ir_properties(self->old, op)->name : NULL;
    return (Buffer){ir_allocate(self->fn, ir_buffer_type(self->fn->module, type), name),
                    .set = new_alias_set(self, (AliasSet){.is_owned = true})};
}

void copy_into(const Bufferizer *self, Buffer from, IrRef memref)
{
    IrFunc *fn = self->fn;
    IrRef splat = ir_splat_in(fn, from.memref);
    if (from.is_undefined)
        return;
    if (splat) {
        const IrShape *shape = ir_shape_of(fn, memref);
        const IrRef *counters = ir_open_nest(fn, shape->sizes, shape->rank);
        ir_access_element(fn, splat, memref, counters);
        ir_close_nest(fn, counters);
    } else {
        ir_append_operands(fn, IR_M_COPY, IR_NONE, (IrRef[]){from.memref, memref}, 2);
    }
}

Buffer copy_of(const Bufferizer *self, Buffer buffer)
{
    Buffer copy = new_buffer(self, ir_type_of(self->fn, buffer.memref));
    copy_into(self, buffer, copy.memref);
    return copy;
}

Buffer with_identity_layout(const Bufferizer *self, Buffer buffer)
{
    return ir_shape_of(self->fn, buffer.memref)->is_strided ? copy_of(self, buffer) : buffer;
}

Buffer *buffers_of(const Bufferizer *self, IrList values)
{
    Buffer *buffers = arena_array(&self->fn->scratch, Buffer, values.count);
    for (uint32_t i = 0; i < values.count; i++) {
        buffers[i] = is_old_tensor(self, values.at[i])
                         ? self->buffers[values.at[i]]
                         : (Buffer){.memref = ir_mapped(&self->rewrite, values.at[i])};
        if (buffers[i].set)
            root_of(buffers[i].set)->operand_count = 0;
    }
    for (uint32_t i = 0; i < values.count; i++)
        if (buffers[i].set)
            root_of(buffers[i].set)->operand_count++;
    return buffers;
}

IrRef append_on_buffers(const Bufferizer *self, IrCode code, IrType type, const Buffer *operands)
{
    const IrOp *op = self->rewrite.op;
    uint32_t count = ir_operand_count(self->old, op);
    IrRef *memrefs = arena_array(&self->fn->scratch, IrRef, count);
    for (uint32_t i = 0; i < count; i++)
        memrefs[i] = operands[i].memref;
    if (code == IR_LOAD || code == IR_STORE)
        return ir_append_operands(self->fn, code, type, memrefs, count);
    return ir_append(self->fn, code, type, ir_add_list(self->fn, memrefs, count), op->slot[1], 0);
}

bool puts_slice_back(const IrFunc *fn, IrRef insert, IrRef extract)
{
    const IrOp *put = ir_op(fn, insert), *taken = ir_op(fn, extract);
    if (put->code != IR_T_INSERT_SLICE || *ir_operand(fn, put, 1) != *ir_operand(fn, taken, 0))
        return false;
    IrSlice a = ir_slice_of(fn, put), b = ir_slice_of(fn, taken);
    return !memcmp(a.offsets, b.offsets, sizeof a.offsets) &&
           !memcmp(a.sizes, b.sizes, sizeof a.sizes) &&
           !memcmp(a.strides, b.strides, sizeof a.strides);
}

static bool is_in_other_branch(const Bufferizer *self, IrRef ref)
{
    const IrLink *region = self->else_regions;
    for (int i = 0; region && i < MAX_NESTING; i++, region = region->next)
        if (region->item < ref && ref < self->regions.end[region->item])
            return true;
    return false;
}

/* Whether `user` replaces the part of `tensor` that holds `slice`, without reading that part. */
static bool replaces_slice(const Bufferizer *self, IrRef user, IrRef tensor, IrRef slice)
{
    const IrFunc *old = self->old;
    for (int i = 0; slice && i < MAX_NESTING; i++) {
        IrRef whole = *ir_operand(old, ir_op(old, slice), 0);
        if (whole == tensor && puts_slice_back(old, user, slice))
            return *ir_operand(old, ir_op(old, user), 0) != tensor;
        slice = self->buffers[whole].slice;
    }
    return false;
}

bool may_overwrite(const Bufferizer *self, IrRef tensor)
{
    AliasSet *set = root_of(self->buffers[tensor].set);
    if (set->is_read_only)
        return false;
    uint32_t excused = 0;
    for (Member **link = &set->members; *link;) {
        IrRef alias = (*link)->tensor;
        uint32_t excused_before = excused;
        for (const IrLink *user = self->users[alias]; user; user = user->next, excused++) {
            IrRef until = ir_needed_until(self->loops, alias, user->item);
            if (until <= self->rewrite.ref)
                break;
            bool is_excused = is_in_other_branch(self, until) ||
                              (until == user->item &&
                               replaces_slice(self, until, alias, self->buffers[tensor].slice));
            if (!is_excused || excused > MAX_EXCUSED_USES)
                return false;
        }
        /* Ops are taken in order, so a tensor that is dead now need never be looked at again. */
        if (excused > excused_before)
            link = &(*link)->next;
        else
            *link = (*link)->next;
    }
    return true;
}

void move_operand(const Bufferizer *self, Buffer *operand, bool keeps_contents)
{
    root_of(operand->set)->operand_count--;
    operand->is_undefined |= !keeps_contents;
    *operand = copy_of(self, *operand);
}

void make_writable(const Bufferizer *self, Buffer *operands, uint32_t index, bool keeps_contents,
                   uint32_t harmless)
{
    Buffer *written = &operands[index];
    if (!may_overwrite(self, *ir_operand(self->old, self->rewrite.op, index)) ||
        root_of(written->set)->operand_count > 1 + harmless)
        move_operand(self, written, keeps_contents);
    root_of(written->set)->is_written = true;
    written->is_undefined = false;
}
