/* one-shot-bufferize: gives every tensor a memref, in one walk of each function, callees first.
 *
 * An op writes its destination in place, unless that is a constant, or a tensor in the same storage
 * is still needed (tenancy.c) or is another operand. Then it gets a new buffer, with a copy of the
 * old contents if it needs them. Functions take and give memrefs in the usual layout.
 */
#include "ir/analysis/call_graph.h"
#include "ir/pack.h"
#include "lowering/kernel/bufferizer.h"
#include "lowering/kernel/kernel_passes.h"

Home home_of(const Bufferizer *self, IrRef tensor)
{
    return (Home){self->rewrite.map[tensor], self->tenancy.tenants[tensor]};
}

Storage *storage_of(Bufferizer *self, IrRef tensor)
{
    return tenancy_storage(&self->tenancy, self->tenancy.tenants[tensor].storage);
}

void settle(Bufferizer *self, IrRef tensor, Home home)
{
    self->rewrite.map[tensor] = home.memref;
    tenancy_move_in(&self->tenancy, tensor, home.tenant);
}

Home new_home(Bufferizer *self, IrType type)
{
    return (Home){allocate(self->fn, type, &self->origin),
                  {.storage = tenancy_add_storage(&self->tenancy, (Storage){.is_own = true})}};
}

static void fill(const Bufferizer *self, IrRef memref, IrRef value)
{
    const IrShape *shape = ir_shape_of(self->fn, memref);
    IrRef indices[IR_MOST_DIMENSIONS];
    open_nest(self->fn, shape->sizes, shape->rank, indices);
    ir_append_access(self->fn, IR_M_STORE, value, memref, indices, self->origin.place);
    close_nest(self->fn, shape->sizes, shape->rank);
}

void copy_into(const Bufferizer *self, Home from, IrRef memref)
{
    IrRef splat = ir_splat_in(self->fn, from.memref);
    if (splat)
        fill(self, memref, splat);
    else if (!from.tenant.is_undefined)
        copy_memref(self->fn, from.memref, memref, self->origin.place);
}

Home copy_of(Bufferizer *self, Home home)
{
    Home copy = new_home(self, ir_type_of(self->fn, home.memref));
    copy_into(self, home, copy.memref);
    return copy;
}

Home in_usual_layout(Bufferizer *self, Home home)
{
    return ir_shape_of(self->fn, home.memref)->is_strided ? copy_of(self, home) : home;
}

Home *operand_homes(Bufferizer *self, IrRef ref)
{
    IrList operands = ir_operands(self->old, ir_op(self->old, ref));
    Home *homes = arena_array(&self->fn->scratch, Home, operands.count);
    for (uint32_t i = 0; i < operands.count; i++)
        homes[i] = is_old_tensor(self, operands.at[i])
                       ? home_of(self, operands.at[i])
                       : (Home){.memref = ir_mapped(&self->rewrite, operands.at[i])};
    return homes;
}

void make_writable(Bufferizer *self, IrRef ref, Home *homes, uint32_t index, bool keeps_contents,
                   uint64_t harmless)
{
    IrList operands = ir_operands(self->old, ir_op(self->old, ref));
    const Storage *storage = storage_of(self, operands.at[index]);
    bool in_place = tenancy_may_overwrite(&self->tenancy, operands.at[index], ref);
    for (uint32_t i = 0; in_place && i < operands.count; i++)
        in_place = i == index || (i < 64 && harmless >> i & 1) ||
                   tenancy_storage(&self->tenancy, homes[i].tenant.storage) != storage;
    if (!in_place)
        homes[index] = keeps_contents ? copy_of(self, homes[index])
                                      : new_home(self, ir_type_of(self->old, operands.at[index]));
    tenancy_storage(&self->tenancy, homes[index].tenant.storage)->is_written = true;
    homes[index].tenant.is_undefined = false;
}

/* Equal constants share a global. */
static void bufferize_constant(Bufferizer *self, IrRef ref, const IrOp *op)
{
    IrModule *module = self->fn->module;
    IrType type = ir_buffer_type(module, op->type);
    Bytes data = ir_detail(self->old, op)->data;
    g_autofree char *digest =
        g_compute_checksum_for_data(G_CHECKSUM_SHA256, (const guchar *)data.data, data.size);
    g_autofree char *key = g_strdup_printf("%u %s", type, digest);
    uint32_t id = GPOINTER_TO_UINT(g_hash_table_lookup(self->constants, key));
    if (!id) {
        const char *name = ir_detail(self->old, op)->name;
        id = ir_add_symbol(module, IR_GLOBAL);
        *ir_symbol(module, id) = (IrSymbol){
            .place = self->origin.place, IR_GLOBAL, IR_FIXED, .type = type, .contents = data};
        ir_name_symbol(module, id,
                       bytes_of(name && g_ascii_isalpha(name[1]) ? name + 1 : "constant"));
        g_hash_table_insert(self->constants, g_steal_pointer(&key), GUINT_TO_POINTER(id));
    }
    settle(
        self, ref,
        (Home){ir_symbol_constant(module, self->fn->stage, IR_GET_GLOBAL, id),
               {.storage = tenancy_add_storage(&self->tenancy, (Storage){.is_read_only = true})}});
}

/* As upstream works it out, where anything times 0 is 0. */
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

static IrRef subview(Bufferizer *self, const IrOp *op, IrRef memref, IrType part)
{
    IrFunc *fn = self->fn;
    /* A static offset makes a type of its own, and types are numbered. */
    bool is_dynamic = fn->module->shapes.count > 2 * IR_MOST_SHAPES;
    const IrShape *whole = ir_shape_of(fn, memref);
    IrShape shape = *ir_shape(fn->module, part);
    IrSlice slice = ir_slice_of(self->old, op);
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
                           is_dynamic, self->origin.place);
}

static void bufferize_insert_slice(Bufferizer *self, IrRef ref, const IrOp *op)
{
    Home *homes = operand_homes(self, ref);
    IrRef window = homes[0].tenant.window;
    bool is_there = window && homes[0].memref == self->rewrite.map[window] &&
                    puts_slice_back(self->old, ref, window);
    if (!is_there) {
        const IrRef *operands = ir_operands(self->old, op).at;
        if (storage_of(self, operands[0]) == storage_of(self, operands[1]) &&
            tenancy_may_overwrite(&self->tenancy, operands[1], ref))
            homes[0] = copy_of(self, homes[0]);
        make_writable(self, ref, homes, 1, true, 0);
        copy_into(self, homes[0],
                  subview(self, op, homes[1].memref, ir_type_of(self->old, operands[0])));
    }
    homes[1].tenant.is_undefined = false;
    settle(self, ref, homes[1]);
}

static IrRef append_on(Bufferizer *self, IrCode code, IrType type, const IrOp *op,
                       const Home *homes)
{
    uint32_t count = ir_operands(self->old, op).count;
    uint32_t list = ir_reserve_list(self->fn, count);
    for (uint32_t i = 0; i < count; i++)
        ir_list(self->fn, list).at[i] = homes[i].memref;
    return ir_append(self->fn, code, type, list, op->b, 0);
}

/* An input may share an out's place if each element is read just before it is written. */
static void bufferize_generic(Bufferizer *self, IrRef ref, const IrOp *op, const IrUsers *uses)
{
    const IrDetail *detail = ir_detail(self->old, op);
    Home *homes = operand_homes(self, ref);
    uint32_t inputs = (uint32_t)detail->number;
    for (uint32_t out = inputs; out < ir_operands(self->old, op).count; out++) {
        uint32_t picks[IR_MOST_DIMENSIONS];
        const IrMap *map = &detail->maps[out];
        bool is_one_to_one = ir_map_picks(map, picks) && map->result_count == map->dimension_count;
        uint64_t harmless = 0;
        for (uint32_t i = 0; is_one_to_one && i < MIN(inputs, 64); i++)
            harmless |= (uint64_t)(homes[i].memref == homes[out].memref &&
                                   ir_same_map(&detail->maps[i], map))
                        << i;
        make_writable(self, ref, homes, out, !is_one_to_one || uses[ref + 2 + out].count, harmless);
    }
    append_on(self, IR_GENERIC, IR_NONE, op, homes);
    for (uint32_t out = inputs; out < ir_operands(self->old, op).count; out++)
        settle(self, self->tenancy.nest.regions.end[ref] + 1 + out - inputs, homes[out]);
}

static bool touches_tensors(const Bufferizer *self, IrRef ref)
{
    bool touches = false;
    IR_EACH_USE (value, self->old, ir_op(self->old, ref))
        touches |= is_old_tensor(self, value);
    for (uint32_t i = 0, count = ir_result_count(self->old, ref); i < count; i++)
        touches |= is_old_tensor(self, ir_result(self->old, ref, i));
    return touches;
}

static void bufferize_op(Bufferizer *self, IrRef ref, const IrUsers *uses)
{
    const IrOp *op = ir_op(self->old, ref);
    IrModule *module = self->fn->module;
    Home *homes = ir_effects(op) & FX_KERNEL ? operand_homes(self, ref) : NULL;
    switch (op->code) {
    case IR_T_CONSTANT:
        bufferize_constant(self, ref, op);
        break;
    case IR_T_EMPTY:
        settle(self, ref, new_home(self, op->type));
        self->tenancy.tenants[ref].is_undefined = true;
        break;
    case IR_T_EXTRACT:
        self->rewrite.map[ref] = append_on(self, IR_M_LOAD, op->type, op, homes);
        break;
    case IR_T_INSERT:
        make_writable(self, ref, homes, 1, true, 0);
        append_on(self, IR_M_STORE, IR_NONE, op, homes);
        settle(self, ref, homes[1]);
        break;
    case IR_T_SLICE:
        homes[0].memref = subview(self, op, homes[0].memref, op->type);
        homes[0].tenant.window = ref;
        settle(self, ref, homes[0]);
        break;
    case IR_T_INSERT_SLICE:
        bufferize_insert_slice(self, ref, op);
        break;
    case IR_T_COLLAPSE:
    case IR_T_EXPAND:
        homes[0] = in_usual_layout(self, homes[0]);
        homes[0].memref = append_on(self, op->code == IR_T_EXPAND ? IR_M_EXPAND : IR_M_COLLAPSE,
                                    ir_buffer_type(module, op->type), op, homes);
        settle(self, ref, homes[0]);
        break;
    case IR_GENERIC:
        bufferize_generic(self, ref, op, uses);
        break;
    default:
        ir_refuse(module, self->origin.place, "%s cannot be bufferized", ir_op_name(self->old, op));
    }
}

static void bufferize_function(Bufferizer *self)
{
    IrFunc *fn = self->fn;
    const IrUsers *uses = ir_users(fn);
    self->tenancy = tenancy_new(fn);
    self->rewrite = ir_rewrite(fn, fn->stage);
    self->tenancy.fn = self->old = self->rewrite.from;
    self->origin = (IrDetail){.place = ir_symbol(fn->module, fn->symbol)->place};
    for (IrRef ref = 1; ref < ir_op_count(self->old) && !fn->module->refusal; ref++) {
        const IrOp *op = ir_op(self->old, ref);
        if (ir_effects(op) & FX_KERNEL && ir_detail(self->old, op)->place)
            self->origin = *ir_detail(self->old, op);
        if (bufferize_control(self, ref))
            continue;
        if (touches_tensors(self, ref))
            bufferize_op(self, ref, uses);
        else
            ir_copy(&self->rewrite, ref);
    }
    Callee *callee = &self->callees[fn->symbol];
    for (uint32_t i = 0; i < ir_arg_count(self->old, 0); i++)
        callee->writes[i] = storage_of(self, ir_arg(self->old, 0, i))->is_written;
    callee->is_done = true;
    tenancy_free(&self->tenancy);
    if (fn->module->refusal)
        return;
    finish_rewrite(fn);
    ir_pack(fn);
}

static Callee bufferize_signature(IrModule *module, uint32_t id, Arena *arena)
{
    IrSignature old = *ir_signature_of(module, id);
    IrType *types = arena_array(arena, IrType, old.param_count + old.result_count);
    Callee callee = {.writes = arena_array(arena, bool, old.param_count),
                     .aliases = arena_array(arena, uint32_t, old.result_count)};
    for (uint32_t i = 0; i < old.param_count + old.result_count; i++) {
        bool is_tensor = ir_is_tensor(module, old.params[i]);
        types[i] = is_tensor ? ir_buffer_type(module, old.params[i]) : old.params[i];
        if (is_tensor && i < old.param_count) {
            IrPort *port = &ir_symbol(module, id)->ports[i];
            port->is_read_only |= module->settings.passes.is_in_sequence;
            callee.writes[i] = !port->is_read_only;
        }
    }
    uint32_t signature = ir_intern_signature(module, types, old.param_count, old.result_count);
    ir_symbol(module, id)->signature = signature;
    return callee;
}

void bufferize(IrModule *module, IrFunc *fn)
{
    Arena arena = {0};
    g_autoptr(GHashTable) constants = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Bufferizer self = {fn, .callees = arena_array(&arena, Callee, module->symbols.count),
                       constants};
    IR_EACH_SYMBOL (id, module, IR_FUNCTION)
        self.callees[id] = bufferize_signature(module, id, &arena);
    IrCallGraph graph = ir_call_graph(module, &arena);
    for (const uint32_t *id = ir_callees_first(module, &graph, NULL, &arena);
         *id && !module->refusal; id++) {
        if (!ir_has_body(ir_symbol(module, *id)))
            continue;
        ir_unpack(fn, *id, module->stage);
        bufferize_function(&self);
        ir_free_scratch(fn);
    }
    arena_free(&arena);
}
