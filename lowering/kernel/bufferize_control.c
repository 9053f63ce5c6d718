/* Bufferizes the tensors that pass through loops, branches and calls.
 *
 * A tensor that a loop carries, or that a block takes, has one buffer throughout, and is copied
 * into it only if it was made somewhere else. One that leaves an `if` or a `while` stays where it
 * is: the op then gives a memref, which may alias that of either branch.
 */
#include "lowering/kernel/bufferizer.h"

static uint32_t list_without_tensors(const Bufferizer *self, IrList values)
{
    IrRef *kept = arena_array(&self->fn->scratch, IrRef, values.count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < values.count; i++)
        if (!is_old_tensor(self, values.at[i]))
            kept[count++] = ir_mapped(&self->rewrite, values.at[i]);
    return ir_add_list(self->fn, kept, count);
}

/* Copies the tensors into the buffers of the arguments from `first` on, as if all at once. */
static void copy_to_arguments(const Bufferizer *self, IrList values, IrRef first)
{
    g_autoptr(GHashTable) overwritten = g_hash_table_new(NULL, NULL);
    Buffer *from = buffers_of(self, values);
    const Buffer *to = &self->buffers[first];
    for (uint32_t i = 0; i < values.count; i++) {
        if (from[i].set && from[i].memref != to[i].memref)
            g_hash_table_add(overwritten, root_of(to[i].set));
        else
            from[i].set = NULL;
    }
    for (uint32_t i = 0; i < values.count; i++)
        if (g_hash_table_contains(overwritten, root_of(from[i].set)))
            from[i] = copy_of(self, from[i]);
    for (uint32_t i = 0; i < values.count; i++)
        if (from[i].set)
            copy_into(self, from[i], to[i].memref);
}

/* Yields memrefs, and notes in the buffer of each result where its tensor is. That buffer's memref
 * stays 0 unless every branch yields the same one, from before the op. */
static void yield_memrefs(const Bufferizer *self, IrRef owner)
{
    const IrOp *op = self->rewrite.op;
    IrRef *operands = ir_mapped_operands(&self->rewrite, self->rewrite.ref);
    IrRef *memrefs = operands + (op->code == IR_CONDITION);
    IrList values = ir_listed_operands(self->old, op);
    for (uint32_t i = 0; i < values.count; i++) {
        if (!is_old_tensor(self, values.at[i]))
            continue;
        Buffer buffer = with_identity_layout(self, self->buffers[values.at[i]]);
        Buffer *result = &self->buffers[ir_owner_result(&self->regions, owner, i)];
        bool is_older = ir_is_constant(buffer.memref) || buffer.memref < self->rewrite.map[owner];
        bool is_same = !result->set || result->memref == buffer.memref;
        result->memref = is_older && is_same ? buffer.memref : 0;
        result->set = result->set ? merge_alias_sets(result->set, buffer.set) : buffer.set;
        memrefs[i] = buffer.memref;
    }
    ir_append_operands(self->fn, op->code, IR_NONE, operands, ir_operand_count(self->old, op));
}

/* Appends the result or argument `ref`, which receives a memref from yield_memrefs. */
static void receive(const Bufferizer *self, IrRef ref, Buffer noted)
{
    const IrOp *op = ir_op(self->old, ref);
    IrRef given =
        ir_append(self->fn, op->code, ir_buffer_type(self->fn->module, op->type), 0, 0, 0);
    noted.memref = noted.memref ? noted.memref : given;
    assign_buffer(self, ref, noted);
}

static void open_loop(const Bufferizer *self, IrRef ref, const IrOp *op)
{
    IrList old = ir_listed_operands(self->old, op);
    IrIterArgs carried = ir_iter_args(self->old, ref);
    Buffer *operands = buffers_of(self, old);
    const Buffer *initial = operands + old.count - carried.initial.count;
    for (uint32_t i = 0; i < old.count; i++)
        if (operands[i].set)
            make_writable(self, operands, i, true, 0);
    for (uint32_t i = 0; i < carried.initial.count; i++)
        if (initial[i].set)
            assign_buffer(self, carried.first_arg + i, initial[i]);
    self->rewrite.map[ref] =
        ir_append(self->fn, op->code, IR_NONE, list_without_tensors(self, old), op->properties, 0);
}

static void open_region(Bufferizer *self, IrRef ref)
{
    IrRef owner = self->regions.parent[ref];
    bool is_first = ref == ir_first_region(owner);
    uint32_t count = ir_region_arg_count(self->old, ref);
    uint32_t kept = count;
    for (uint32_t i = 0; is_first && i < count; i++)
        kept -= is_old_tensor(self, ir_region_arg(ref, i));
    ir_append(self->fn, IR_REGION, IR_NONE, kept, 0, 0);
    for (uint32_t i = 0; i < count; i++) {
        IrRef arg = self->rewrite.next++;
        if (!is_old_tensor(self, arg))
            ir_copy(&self->rewrite, arg);
        else if (!is_first)
            receive(self, arg, self->buffers[ir_owner_result(&self->regions, owner, i)]);
    }
    if (ir_is_if(ir_op(self->old, owner)->code) && is_first)
        ir_prepend(self->fn, &self->else_regions, self->regions.end[ref]);
    else if (ir_is_if(ir_op(self->old, owner)->code))
        self->else_regions = self->else_regions->next;
}

static void end_region(const Bufferizer *self, IrRef ref, const IrOp *op)
{
    IrRef owner = ir_owner(&self->regions, ref);
    if (op->code == IR_CONDITION || !ir_carries_values(ir_op(self->old, owner)->code)) {
        yield_memrefs(self, owner);
        return;
    }
    IrList values = ir_listed_operands(self->old, op);
    copy_to_arguments(self, values, ir_iter_args(self->old, owner).first_arg);
    ir_append(self->fn, IR_YIELD, IR_NONE, list_without_tensors(self, values), 0, 0);
}

static void close_regions(Bufferizer *self, IrRef ref)
{
    IrRef owner = self->regions.parent[ref];
    IrCode code = ir_op(self->old, owner)->code;
    ir_copy(&self->rewrite, ref);
    for (uint32_t i = 0, count = ir_result_count(self->old, ref); i < count; i++) {
        IrRef result = self->rewrite.next++;
        if (!is_old_tensor(self, result))
            ir_copy(&self->rewrite, result);
        else if (ir_is_if(code) || code == IR_WHILE)
            receive(self, result, self->buffers[result]);
        else if (code != IR_GENERIC)
            assign_buffer(self, result,
                          self->buffers[ir_iter_args(self->old, owner).first_arg + i]);
    }
}

/* The entry also allocates the buffers of all later blocks' arguments. */
static void begin_block(Bufferizer *self, uint32_t block)
{
    const IrFunc *old = self->old;
    ir_begin_block(self->fn, block);
    for (uint32_t i = 0; i < ir_arg_count(old, block); i++) {
        IrRef arg = self->rewrite.next++;
        if (!is_old_tensor(self, arg)) {
            self->rewrite.map[arg] = ir_add_arg(self->fn, block, ir_type_of(old, arg));
        } else if (block) {
            assign_buffer(self, arg, self->buffers[arg]);
        } else {
            AliasSet set = {.is_read_only =
                                ir_symbol(old->module, old->symbol)->arg_attrs[i].is_read_only};
            IrRef memref =
                ir_add_arg(self->fn, 0, ir_buffer_type(old->module, ir_type_of(old, arg)));
            assign_buffer(self, arg, (Buffer){memref, .set = new_alias_set(self, set)});
        }
    }
    for (IrRef ref = ir_label(old, 1); !block && ref < ir_op_count(old); ref++)
        if (ir_op(old, ref)->code == IR_ARG && is_old_tensor(self, ref))
            self->buffers[ref] = new_buffer(self, ir_type_of(old, ref));
}

IrEdge edge_without_tensors(void *bufferizer, uint32_t edge)
{
    const Bufferizer *self = bufferizer;
    IrList args = ir_edge_args(self->old, edge);
    for (uint32_t i = 0; i < args.count; i++)
        if (is_old_tensor(self, args.at[i]))
            return (IrEdge){self->copying_blocks[edge] = ir_new_block(self->fn), 0};
    return ir_mapped_edge(&self->rewrite, edge);
}

static void branch(const Bufferizer *self, IrRef ref, const IrOp *op)
{
    ir_copy(&self->rewrite, ref);
    IR_EACH_EDGE (edge, self->old, op) {
        if (!self->copying_blocks[edge])
            continue;
        uint32_t target = ir_edge(self->old, edge)->block;
        IrList args = ir_edge_args(self->old, edge);
        ir_begin_block(self->fn, self->copying_blocks[edge]);
        copy_to_arguments(self, args, ir_arg(self->old, target, 0));
        ir_br(self->fn, (IrEdge){target, list_without_tensors(self, args)});
    }
}

static void call(Bufferizer *self, IrRef ref, const IrOp *op)
{
    Callee *callee = &self->callees[op->call.callee];
    const IrSignature *signature = ir_signature_of(self->fn->module, op->call.callee);
    Buffer *args = buffers_of(self, ir_listed_operands(self->old, op));
    callee->was_assumed |= !callee->is_done;
    for (uint32_t i = 0; i < signature->param_count; i++) {
        if (args[i].set && ir_shape_of(self->fn, args[i].memref)->is_strided)
            move_operand(self, &args[i], true);
        else if (callee->writes[i])
            make_writable(self, args, i, true, 0);
    }
    IrRef made = append_on_buffers(self, IR_CALL, IR_NONE, args);
    ir_add_results(self->fn, signature->results, signature->result_count);
    for (uint32_t i = 0; i < signature->result_count; i++) {
        IrRef result = ir_result(self->old, ref, i);
        IrRef value = self->rewrite.map[result] = ir_result(self->fn, made, i);
        self->rewrite.next = result + 1;
        if (!is_old_tensor(self, result))
            continue;
        AliasSet *set = callee->aliases[i] ? args[callee->aliases[i] - 1].set
                                           : new_alias_set(self, (AliasSet){.is_owned = true});
        assign_buffer(self, result, (Buffer){value, .set = set});
    }
}

/* Each result must be a buffer of its own, unless it is an argument and no caller has yet assumed
 * otherwise. */
static void leave(const Bufferizer *self, const IrOp *op)
{
    Callee *callee = &self->callees[self->fn->symbol];
    bool may_alias = !callee->was_assumed && ir_block_count(self->old) == 1;
    Buffer *results = buffers_of(self, ir_listed_operands(self->old, op));
    IR_EACH_OPERAND (i, self->old, op) {
        AliasSet *set = root_of(results[i].set);
        IrRef memref = results[i].memref;
        if (set && may_alias && ir_op(self->fn, memref)->code == IR_ARG)
            callee->aliases[i] = memref - ir_arg(self->fn, 0, 0) + 1;
        else if (set && set->is_owned && !ir_shape_of(self->fn, memref)->is_strided)
            set->is_owned = false;
        else if (set)
            results[i] = copy_of(self, results[i]);
    }
    append_on_buffers(self, IR_RETURN, IR_NONE, results);
}

bool bufferize_control(Bufferizer *self)
{
    IrRef ref = self->rewrite.ref;
    const IrOp *op = self->rewrite.op;
    if (op->code == IR_LABEL)
        begin_block(self, op->label.block);
    else if (op->code == IR_REGION)
        open_region(self, ref);
    else if (op->code == IR_YIELD || op->code == IR_CONDITION)
        end_region(self, ref, op);
    else if (op->code == IR_REGIONS_END)
        close_regions(self, ref);
    else if (ir_carries_values(op->code))
        open_loop(self, ref, op);
    else if (op->code == IR_CALL)
        call(self, ref, op);
    else if (op->code == IR_RETURN)
        leave(self, op);
    else if (ir_edge_count(self->old, op))
        branch(self, ref, op);
    else
        return false;
    return true;
}
