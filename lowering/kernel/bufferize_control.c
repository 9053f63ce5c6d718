/* Tensors that pass through loops, branches and calls.
 *
 * A tensor that a loop carries, or that a block takes, has one buffer throughout, and is copied
 * into it only if it was made somewhere else. One that leaves a branch stays where it is: the op
 * then gives a memref, whose storage is that of either branch.
 */
#include "lowering/kernel/bufferizer.h"

static bool carries(IrCode code)
{
    return code == IR_FOR || code == IR_AFFINE_FOR || code == IR_WHILE;
}

static bool branches(IrCode code)
{
    return code == IR_IF || code == IR_AFFINE_IF;
}

static uint32_t list_without_tensors(const Bufferizer *self, IrList values)
{
    IrRef *kept = arena_array(&self->fn->scratch, IrRef, values.count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < values.count; i++)
        if (!is_old_tensor(self, values.at[i]))
            kept[count++] = ir_mapped(&self->rewrite, values.at[i]);
    return ir_add_list(self->fn, kept, count);
}

/* Copies the tensors into the buffers of the arguments from `first` on, all at once. */
static void carry(Bufferizer *self, IrList values, IrRef first)
{
    g_autoptr(GHashTable) overwritten = g_hash_table_new(NULL, NULL);
    Home *homes = arena_array(&self->fn->scratch, Home, values.count);
    const Storage *all = self->tenancy.storages.at;
    for (uint32_t i = 0; i < values.count; i++) {
        if (!is_old_tensor(self, values.at[i]) ||
            self->rewrite.map[values.at[i]] == self->rewrite.map[first + i])
            continue;
        homes[i] = home_of(self, values.at[i]);
        g_hash_table_add(overwritten, GSIZE_TO_POINTER(storage_of(self, first + i) - all));
    }
    for (uint32_t i = 0; i < values.count; i++)
        if (homes[i].memref &&
            g_hash_table_contains(overwritten, GSIZE_TO_POINTER(storage_of(self, values.at[i]) -
                                                                self->tenancy.storages.at)))
            homes[i] = copy_of(self, homes[i]);
    for (uint32_t i = 0; i < values.count; i++)
        if (homes[i].memref)
            copy_into(self, homes[i], self->rewrite.map[first + i]);
}

/* Notes in each result from `first` on where its tensor is. The result's memref is 0 if that
 * depends on the way taken. */
static uint32_t hand_over(Bufferizer *self, IrList values, IrRef first, IrRef owner, bool is_second)
{
    IrRef *memrefs = arena_array(&self->fn->scratch, IrRef, values.count);
    for (uint32_t i = 0; i < values.count; i++) {
        memrefs[i] = ir_mapped(&self->rewrite, values.at[i]);
        if (!is_old_tensor(self, values.at[i]))
            continue;
        Home home = in_usual_layout(self, home_of(self, values.at[i]));
        Tenant *result = &self->tenancy.tenants[first + i];
        IrRef *same = &self->rewrite.map[first + i];
        memrefs[i] = home.memref;
        bool is_from_before = ir_is_constant(home.memref) || home.memref < self->rewrite.map[owner];
        *same = is_from_before && (!is_second || *same == home.memref) ? home.memref : 0;
        result->storage = is_second
                              ? tenancy_merge(&self->tenancy, result->storage, home.tenant.storage)
                              : home.tenant.storage;
    }
    return ir_add_list(self->fn, memrefs, values.count);
}

/* A result or an argument, where `noted` is what hand_over noted it in. */
static void receive(Bufferizer *self, IrRef ref, IrRef noted)
{
    const IrOp *op = ir_op(self->old, ref);
    Home home = home_of(self, noted);
    IrRef given =
        ir_append(self->fn, op->code, ir_buffer_type(self->fn->module, op->type), 0, 0, 0);
    home.memref = home.memref ? home.memref : given;
    settle(self, ref, home);
}

static IrRef first_carried(const Bufferizer *self, IrRef owner)
{
    return owner + 2 + (ir_op(self->old, owner)->code != IR_WHILE);
}

static void open_loop(Bufferizer *self, IrRef ref, const IrOp *op)
{
    IrList operands = ir_operands(self->old, op);
    Home *homes = operand_homes(self, ref);
    /* The last operands go to the last arguments. */
    IrRef after = ref + 2 + ir_op(self->old, ref + 1)->a;
    for (uint32_t i = 0; i < operands.count; i++)
        if (is_old_tensor(self, operands.at[i]))
            make_writable(self, ref, homes, i, true, 0);
    for (uint32_t i = 0; i < operands.count; i++)
        if (is_old_tensor(self, operands.at[i]))
            settle(self, after - operands.count + i, homes[i]);
    self->rewrite.map[ref] =
        ir_append(self->fn, op->code, IR_NONE, list_without_tensors(self, operands), op->b, 0);
}

static void open_region(Bufferizer *self, IrRef ref)
{
    const IrRegions *regions = &self->tenancy.nest.regions;
    IrRef owner = regions->parent[ref];
    bool is_first = ref == owner + 1;
    IrRef mark = ir_append(self->fn, IR_REGION, IR_NONE, 0, 0, 0);
    for (uint32_t i = 0; i < ir_op(self->old, ref)->a; i++) {
        if (!is_old_tensor(self, ref + 1 + i))
            ir_copy(&self->rewrite, ref + 1 + i);
        else if (!is_first)
            receive(self, ref + 1 + i, regions->end[owner] + 1 + i);
    }
    ir_op(self->fn, mark)->a = ir_op_count(self->fn) - mark - 1;
    if (branches(ir_op(self->old, owner)->code) && is_first)
        vec_push(&self->tenancy.branches, regions->end[ref]);
    else if (branches(ir_op(self->old, owner)->code))
        self->tenancy.branches.count--;
}

static void end_region(Bufferizer *self, IrRef ref, const IrOp *op)
{
    const IrRegions *regions = &self->tenancy.nest.regions;
    IrRef owner = regions->parent[regions->parent[ref]];
    IrRef results = regions->end[owner] + 1;
    IrList values = ir_list(self->old, op->code == IR_YIELD ? op->a : op->b);
    if (op->code == IR_CONDITION) {
        uint32_t list = hand_over(self, values, results, owner, false);
        ir_append(self->fn, IR_CONDITION, IR_NONE, ir_mapped(&self->rewrite, op->a), list, 0);
    } else if (carries(ir_op(self->old, owner)->code)) {
        carry(self, values, first_carried(self, owner));
        ir_append(self->fn, IR_YIELD, IR_NONE, list_without_tensors(self, values), 0, 0);
    } else {
        uint32_t list = hand_over(self, values, results, owner, ref + 2 == results);
        ir_append(self->fn, IR_YIELD, IR_NONE, list, 0, 0);
    }
}

static void close_regions(Bufferizer *self, IrRef ref)
{
    IrRef owner = self->tenancy.nest.regions.parent[ref];
    IrCode code = ir_op(self->old, owner)->code;
    ir_copy(&self->rewrite, ref);
    for (uint32_t i = 0, count = ir_result_count(self->old, ref); i < count; i++) {
        if (!is_old_tensor(self, ref + 1 + i))
            ir_copy(&self->rewrite, ref + 1 + i);
        else if (branches(code) || code == IR_WHILE)
            receive(self, ref + 1 + i, ref + 1 + i);
        else if (carries(code))
            settle(self, ref + 1 + i, home_of(self, first_carried(self, owner) + i));
    }
}

static void begin_function(Bufferizer *self)
{
    const IrFunc *old = self->old;
    const IrPort *ports = ir_symbol(old->module, old->symbol)->ports;
    const IrType *types = ir_signature_of(old->module, old->symbol)->params;
    for (uint32_t i = 0; i < ir_arg_count(old, 0); i++) {
        IrRef arg = ir_arg(old, 0, i);
        self->rewrite.map[arg] = ir_add_arg(self->fn, 0, types[i]);
        if (is_old_tensor(self, arg))
            tenancy_move_in(
                &self->tenancy, arg,
                (Tenant){.storage = tenancy_add_storage(
                             &self->tenancy, (Storage){.is_read_only = ports[i].is_read_only})});
    }
    for (IrRef ref = ir_label(old, 1); ref < ir_op_count(old); ref++) {
        if (ir_op(old, ref)->code != IR_ARG || !is_old_tensor(self, ref))
            continue;
        Home home = new_home(self, ir_type_of(old, ref));
        self->rewrite.map[ref] = home.memref;
        self->tenancy.tenants[ref] = home.tenant;
    }
}

static void begin_block(Bufferizer *self, uint32_t block)
{
    ir_begin_block(self->fn, block);
    for (uint32_t i = 0; block && i < ir_arg_count(self->old, block); i++) {
        IrRef arg = ir_arg(self->old, block, i);
        if (is_old_tensor(self, arg))
            settle(self, arg, home_of(self, arg));
        else
            self->rewrite.map[arg] = ir_add_arg(self->fn, block, ir_type_of(self->old, arg));
    }
    if (!block)
        begin_function(self);
}

typedef struct {
    const IrEdge *edges;
    uint32_t first;
} PreparedEdges;

static IrEdge prepared_edge(void *pass, uint32_t old_edge)
{
    const PreparedEdges *prepared = pass;
    return prepared->edges[old_edge - prepared->first];
}

/* An edge that passes tensors gets a block of its own to copy them in. */
static void branch(Bufferizer *self, const IrOp *op)
{
    IrFunc *fn = self->fn;
    uint32_t count = ir_edge_count(self->old, op);
    IrEdge *edges = arena_array(&fn->scratch, IrEdge, 2 * (size_t)count);
    IrEdge *onward = edges + count;
    for (uint32_t i = 0; i < count; i++) {
        IrList args = ir_edge_args(self->old, op->b + i);
        onward[i] =
            (IrEdge){ir_edge(self->old, op->b + i)->block, list_without_tensors(self, args)};
        edges[i] = ir_list(fn, onward[i].args).count == args.count ? onward[i]
                                                                   : (IrEdge){ir_new_block(fn), 0};
    }
    self->rewrite.edge_hook = prepared_edge;
    self->rewrite.pass = &(PreparedEdges){edges, op->branch.first_edge};
    ir_copy(&self->rewrite, (IrRef)(op - self->old->code.ops.at));
    for (uint32_t i = 0; i < count; i++) {
        if (edges[i].block == onward[i].block)
            continue;
        ir_begin_block(fn, edges[i].block);
        carry(self, ir_edge_args(self->old, op->b + i), ir_arg(self->old, onward[i].block, 0));
        ir_br(fn, onward[i]);
    }
}

static void call(Bufferizer *self, IrRef ref, const IrOp *op)
{
    Callee *callee = &self->callees[op->b];
    const IrSignature *signature = ir_signature_of(self->fn->module, op->b);
    Home *homes = operand_homes(self, ref);
    IrRef *args = arena_array(&self->fn->scratch, IrRef, signature->param_count);
    callee->was_assumed |= !callee->is_done;
    for (uint32_t i = 0; i < signature->param_count; i++) {
        if (homes[i].tenant.storage && ir_shape_of(self->fn, homes[i].memref)->is_strided)
            homes[i] = copy_of(self, homes[i]);
        else if (homes[i].tenant.storage && callee->writes[i])
            make_writable(self, ref, homes, i, true, 0);
        args[i] = homes[i].memref;
    }
    IrRef made = ir_append(self->fn, IR_CALL, IR_NONE,
                           ir_add_list(self->fn, args, signature->param_count), op->b, 0);
    ir_add_results(self->fn, signature->results, signature->result_count);
    for (uint32_t i = 0; i < signature->result_count; i++) {
        IrRef result = ir_result(self->old, ref, i);
        self->rewrite.map[result] = ir_result(self->fn, made, i);
        if (!is_old_tensor(self, result))
            continue;
        uint32_t storage = callee->aliases[i]
                               ? homes[callee->aliases[i] - 1].tenant.storage
                               : tenancy_add_storage(&self->tenancy, (Storage){.is_own = true});
        tenancy_move_in(&self->tenancy, result, (Tenant){.storage = storage});
    }
}

/* A result is new storage, unless it is an argument and callers can still be told so. */
static void leave(Bufferizer *self, IrRef ref, const IrOp *op)
{
    Callee *callee = &self->callees[self->fn->symbol];
    IrList values = ir_operands(self->old, op);
    bool may_alias = !callee->was_assumed && ir_block_count(self->old) == 1;
    IrRef *results = ir_mapped_operands(&self->rewrite, ref);
    for (uint32_t i = 0; i < values.count; i++) {
        if (!is_old_tensor(self, values.at[i]))
            continue;
        Storage *storage = storage_of(self, values.at[i]);
        if (may_alias && ir_op(self->fn, results[i])->code == IR_ARG)
            callee->aliases[i] = results[i] - ir_arg(self->fn, 0, 0) + 1;
        else if (storage->is_own && !ir_shape_of(self->fn, results[i])->is_strided)
            storage->is_own = false;
        else
            results[i] = copy_of(self, home_of(self, values.at[i])).memref;
    }
    ir_append_operands(self->fn, IR_RETURN, IR_NONE, results, values.count);
}

bool bufferize_control(Bufferizer *self, IrRef ref)
{
    const IrOp *op = ir_op(self->old, ref);
    if (op->code == IR_LABEL)
        begin_block(self, op->a);
    else if (op->code == IR_REGION)
        open_region(self, ref);
    else if (op->code == IR_YIELD || op->code == IR_CONDITION)
        end_region(self, ref, op);
    else if (op->code == IR_REGIONS_END)
        close_regions(self, ref);
    else if (carries(op->code))
        open_loop(self, ref, op);
    else if (op->code == IR_CALL)
        call(self, ref, op);
    else if (op->code == IR_RETURN)
        leave(self, ref, op);
    else if (ir_edge_count(self->old, op))
        branch(self, op);
    else if (op->code == IR_RESULT)
        /* Those of a call or of regions are done. */
        return self->rewrite.map[ref] != 0 || is_old_tensor(self, ref);
    else
        return ir_effects(op) & FX_MARKER;
    return true;
}
