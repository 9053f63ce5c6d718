/* one-shot-bufferize: gives every tensor a memref, in one walk of each function, callees first.
 *
 * An op writes its destination in place, unless that is read-only, or an alias of it is still
 * needed (in_place.c) or is another operand. Then it gets a new buffer, with a copy of the old
 * contents if it needs them. Functions take and give memrefs with the identity layout.
 *
 * protect-tensor-arguments comes first in a translation, so that the host may pass constant data.
 */
#include "ir/analysis/call_graph.h"
#include "ir/analysis/users.h"
#include "ir/pack.h"
#include "lowering/kernel/bufferizer.h"
#include "lowering/passes.h"

enum {
    MAX_SHARING_INPUTS = 64 /* of a linalg op; later ones never share the buffer of an out */
};

/* Equal constants share a global. */
static Buffer constant_buffer(const Bufferizer *self, const IrOp *op)
{
    IrModule *module = self->fn->module;
    IrType type = ir_buffer_type(module, op->type);
    Bytes data = ir_properties(self->old, op)->data;
    g_autofree char *digest =
        g_compute_checksum_for_data(G_CHECKSUM_SHA256, (const guchar *)data.data, data.size);
    g_autofree char *key = g_strdup_printf("%u %s", type, digest);
    uint32_t id = GPOINTER_TO_UINT(g_hash_table_lookup(self->constants, key));
    if (!id) {
        const char *name = ir_properties(self->old, op)->name;
        id = ir_add_symbol(module, IR_GLOBAL);
        *ir_symbol(module, id) = (IrSymbol){.location = self->fn->location,
                                            .kind = IR_GLOBAL,
                                            .flags = IR_FIXED,
                                            .type = type,
                                            .dense = data};
        ir_name_symbol(module, id,
                       bytes_of(name && g_ascii_isalpha(name[1]) ? name + 1 : "constant"));
        g_hash_table_insert(self->constants, g_steal_pointer(&key), GUINT_TO_POINTER(id));
    }
    return (Buffer){ir_global_address(self->fn, id),
                    .set = new_alias_set(self, (AliasSet){.is_read_only = true})};
}

/* A product in a layout, as upstream computes it: 0 times a dynamic value is 0. */
static int64_t scaled(IrFunc *fn, IrRef factor, int64_t stride, bool is_dynamic)
{
    int64_t number =
        ir_is_number(fn, factor) && !is_dynamic ? (int64_t)ir_number_of(fn, factor) : IR_DYNAMIC;
    if (!number || !stride)
        return 0;
    return number == IR_DYNAMIC || stride == IR_DYNAMIC
               ? IR_DYNAMIC
               : (int64_t)((uint64_t)number * (uint64_t)stride);
}

/* The part of the memref that the current op slices, where `part` is the slice's tensor type. */
static IrRef subview(const Bufferizer *self, IrRef memref, IrType part)
{
    IrFunc *fn = self->fn;
    /* Each static offset makes a new type, and the numbers for types must not run out. */
    bool is_dynamic = fn->module->shapes.count > 2 * IR_MAX_SHAPES;
    const IrShape *whole = ir_shape_of(fn, memref);
    IrShape shape = *ir_shape(fn->module, part);
    IrSlice slice = ir_slice_of(self->old, self->rewrite.op);
    uint32_t kept = ir_kept_dimensions(&slice, &shape);
    shape.is_tensor = false;
    shape.is_strided = true;
    shape.space = whole->space;
    shape.offset = whole->offset;
    for (uint32_t i = 0, next = 0; i < slice.rank; i++) {
        slice.offsets[i] = ir_mapped(&self->rewrite, slice.offsets[i]);
        slice.strides[i] = ir_mapped(&self->rewrite, slice.strides[i]);
        int64_t skipped = scaled(fn, slice.offsets[i], whole->strides[i], is_dynamic);
        shape.offset = skipped == IR_DYNAMIC || shape.offset == IR_DYNAMIC
                           ? IR_DYNAMIC
                           : (int64_t)((uint64_t)shape.offset + (uint64_t)skipped);
        if (kept >> i & 1)
            shape.strides[next++] = scaled(fn, slice.strides[i], whole->strides[i], is_dynamic);
    }
    return ir_append_slice(fn, IR_M_SLICE, ir_intern_shape(fn->module, shape), &memref, &slice,
                           is_dynamic);
}

/* There is nothing to copy if the part was computed in place, in a slice of the whole. */
static Buffer insert_slice(const Bufferizer *self, Buffer *operands)
{
    const IrRef *old = ir_listed_operands(self->old, self->rewrite.op).at;
    Buffer *part = &operands[0], *whole = &operands[1];
    if (!part->slice || part->memref != self->rewrite.map[part->slice] ||
        !puts_slice_back(self->old, self->rewrite.ref, part->slice)) {
        if (root_of(part->set) == root_of(whole->set) && may_overwrite(self, old[1]))
            move_operand(self, part, true);
        make_writable(self, operands, 1, true, 0);
        copy_into(self, *part, subview(self, whole->memref, ir_type_of(self->old, old[0])));
    }
    whole->is_undefined = false;
    return *whole;
}

/* An input may share the buffer of an out if each element is read just before it is written. */
static void bufferize_generic(const Bufferizer *self, IrRef ref, Buffer *operands)
{
    const IrProperties *generic = ir_properties(self->old, self->rewrite.op);
    uint32_t inputs = (uint32_t)generic->input_count;
    uint32_t count = ir_operand_count(self->old, self->rewrite.op);
    for (uint32_t out = inputs; out < count; out++) {
        const IrMap *map = &generic->maps[out];
        bool writes_once = ir_is_permutation(map);
        uint32_t harmless = 0;
        for (uint32_t i = 0; writes_once && i < MIN(inputs, MAX_SHARING_INPUTS); i++)
            harmless +=
                operands[i].memref == operands[out].memref &&
                root_of(operands[i].set) == root_of(operands[out].set) &&
                !memcmp(generic->maps[i].picks, map->picks, map->result_count * sizeof *map->picks);
        bool is_read = !writes_once || self->users[ir_body_arg(ref, out)];
        make_writable(self, operands, out, is_read, harmless);
    }
    append_on_buffers(self, IR_GENERIC, IR_NONE, operands);
    for (uint32_t out = inputs; out < count; out++)
        assign_buffer(self, ir_owner_result(&self->regions, ref, out - inputs), operands[out]);
}

/* For an op of the tensor dialect that gives a tensor. */
static Buffer result_buffer(const Bufferizer *self, const IrOp *op, Buffer *operands)
{
    Buffer result;
    switch (op->code) {
    case IR_T_CONSTANT:
        return constant_buffer(self, op);
    case IR_T_EMPTY:
        result = new_buffer(self, op->type);
        result.is_undefined = true;
        return result;
    case IR_T_INSERT:
        make_writable(self, operands, 1, true, 0);
        append_on_buffers(self, IR_STORE, IR_NONE, operands);
        return operands[1];
    case IR_T_SLICE:
        return (Buffer){subview(self, operands->memref, op->type), operands->set, self->rewrite.ref,
                        operands->is_undefined};
    case IR_T_INSERT_SLICE:
        return insert_slice(self, operands);
    default:
        result = with_identity_layout(self, operands[0]);
        result.memref =
            append_on_buffers(self, op->code == IR_T_EXPAND ? IR_M_EXPAND : IR_M_COLLAPSE,
                              ir_buffer_type(self->fn->module, op->type), &result);
        return result;
    }
}

static void bufferize_op(const Bufferizer *self, IrRef ref, const IrOp *op)
{
    bool has_tensors = false;
    IR_EACH_USE (value, self->old, op)
        has_tensors |= is_old_tensor(self, value);
    for (uint32_t i = ir_result_count(self->old, ref); i--;)
        has_tensors |= is_old_tensor(self, ir_result(self->old, ref, i));
    if (!has_tensors) {
        ir_copy(&self->rewrite, ref);
        return;
    }
    if (ir_family(op) != IR_TENSOR_OP && op->code != IR_GENERIC) {
        ir_refuse(self->fn->module, self->fn->location, "%s cannot be bufferized",
                  ir_op_name(self->old, op));
        return;
    }
    Buffer *operands = buffers_of(self, ir_listed_operands(self->old, op));
    if (op->code == IR_GENERIC)
        bufferize_generic(self, ref, operands);
    else if (op->code == IR_T_EXTRACT)
        self->rewrite.map[ref] = append_on_buffers(self, IR_LOAD, op->type, operands);
    else
        assign_buffer(self, ref, result_buffer(self, op, operands));
}

static void bufferize_function(IrFunc *fn, Callee *callees, GHashTable *constants)
{
    Bufferizer self = {fn,
                       callees,
                       constants,
                       .regions = ir_find_regions(fn),
                       ir_loops(fn),
                       ir_user_lists(fn),
                       ir_per_op(fn, Buffer),
                       .copying_blocks = arena_array(&fn->scratch, uint32_t, fn->code.edges.count)};
    self.rewrite = ir_rewrite_with(fn, fn->stage, .edge_hook = edge_without_tensors, .pass = &self);
    self.old = self.rewrite.from;
    while (ir_rewrite_next(&self.rewrite)) {
        if (!bufferize_control(&self))
            bufferize_op(&self, self.rewrite.ref, self.rewrite.op);
        if (fn->module->refusal)
            return;
    }
    for (uint32_t i = 0; i < ir_arg_count(self.old, 0); i++) {
        const AliasSet *set = root_of(self.buffers[ir_arg(self.old, 0, i)].set);
        callees[fn->symbol].writes[i] = set && set->is_written;
    }
    callees[fn->symbol].is_done = true;
    ir_erase_unused(fn);
    ir_pack(fn);
}

static Callee bufferize_signature(IrModule *module, uint32_t id, Arena *arena)
{
    IrSymbol *function = ir_symbol(module, id);
    IrSignature old = *ir_signature_of(module, id);
    IrType *types = arena_array(arena, IrType, old.param_count + old.result_count);
    Callee callee = {.writes = arena_array(arena, bool, old.param_count + old.result_count),
                     .aliases = arena_array(arena, uint32_t, old.result_count)};
    for (uint32_t i = 0; i < old.param_count + old.result_count; i++) {
        bool is_tensor = ir_is_tensor(module, old.params[i]);
        types[i] = is_tensor ? ir_buffer_type(module, old.params[i]) : old.params[i];
        callee.writes[i] = is_tensor && !function->arg_attrs[i].is_read_only;
    }
    function->signature = ir_intern_signature(module, types, old.param_count, old.result_count);
    return callee;
}

void bufferize(IrModule *module, IrFunc *fn)
{
    g_auto(Arena) arena = {0};
    g_autoptr(GHashTable) constants = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Callee *callees = arena_array(&arena, Callee, module->symbols.count);
    IR_EACH_SYMBOL (id, module, IR_FUNCTION)
        callees[id] = bufferize_signature(module, id, &arena);
    IrCallGraph graph = ir_call_graph(module, &arena);
    for (const uint32_t *id = ir_callees_first(module, &graph, NULL, &arena); *id; id++)
        if (ir_visit_function(fn, *id))
            bufferize_function(fn, callees, constants);
}

void protect_tensor_arguments(IrModule *module, IrFunc *fn G_GNUC_UNUSED)
{
    IR_EACH_SYMBOL (id, module, IR_FUNCTION) {
        const IrSignature *signature = ir_signature_of(module, id);
        for (uint32_t i = 0; i < signature->param_count; i++)
            if (ir_is_tensor(module, signature->params[i]))
                ir_symbol(module, id)->arg_attrs[i].is_read_only = true;
    }
}
