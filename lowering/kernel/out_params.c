/* buffer-results-to-out-params: a memref that a function gave becomes one that it takes, after its
 * other parameters. Where the function made that buffer itself, once, it uses the caller's instead;
 * any other is copied. Public functions change too. */
#include "ir/pack.h"
#include "lowering/kernel/building.h"
#include "lowering/kernel/kernel_passes.h"

typedef struct {
    IrFunc *fn;
    const IrFunc *old;
    IrRewrite rewrite;
    IrRef *out_of;    /* by result: its parameter, or 0 */
    uint32_t *is_out; /* by op: the result that it is the storage of, from 1 */
    bool *is_hoisted; /* by result */
} Mover;

static bool is_usual_or_unknown(const IrModule *module, IrType type, IrType usual)
{
    const IrShape *shape = ir_shape(module, type);
    bool fits = !shape->offset || shape->offset == IR_DYNAMIC;
    for (uint32_t i = 0; i < shape->rank; i++)
        fits &= shape->strides[i] == IR_DYNAMIC ||
                shape->strides[i] == ir_shape(module, usual)->strides[i];
    return fits;
}

static void change_signature(IrModule *module, uint32_t id)
{
    IrSignature old = *ir_signature_of(module, id);
    IrSymbol *function = ir_symbol(module, id);
    uint32_t count = old.param_count + old.result_count;
    g_autofree IrType *types = g_new(IrType, count + 1);
    IrPort *ports = arena_array(&module->arena, IrPort, count);
    uint32_t next = 0;
    uint32_t param_count = 0;
    for (int are_taken = 1; are_taken >= 0; are_taken--) {
        param_count = next;
        for (uint32_t i = 0; i < count; i++) {
            bool moves = i >= old.param_count && ir_is_memref(module, old.params[i]);
            if ((i < old.param_count || moves) != are_taken)
                continue;
            ports[next] = function->ports[i];
            ports[next].result = moves ? i - old.param_count + 1 : ports[next].result;
            types[next++] = moves ? ir_buffer_type(module, old.params[i]) : old.params[i];
            if (moves && !is_usual_or_unknown(module, old.params[i], types[next - 1]))
                ir_refuse(module, function->place, "a result of @%s is not in the usual layout",
                          function->name);
        }
    }
    function->ports = ports;
    function->signature = ir_intern_signature(module, types, param_count, count - param_count);
}

static bool is_call_result(const IrFunc *fn, IrRef value)
{
    while (ir_op(fn, value)->code == IR_RESULT)
        value--;
    return ir_op(fn, value)->code == IR_CALL;
}

static void find_hoisted(Mover *self, const IrRegions *regions)
{
    const IrFunc *old = self->old;
    uint32_t returns = 0;
    IrList values = {0};
    IR_EACH_OP (ref, old)
        if (ir_op(old, ref)->code == IR_RETURN && !returns++)
            values = ir_operands(old, ir_op(old, ref));
    for (uint32_t i = 0; returns == 1 && i < values.count; i++) {
        IrRef value = values.at[i];
        for (const IrOp *op; (op = ir_op(old, value))->code == IR_M_COLLAPSE ||
                             op->code == IR_M_EXPAND || op->code == IR_M_CAST;)
            value = ir_operands(old, op).at[0];
        if (ir_is_constant(value) || !ir_is_memref(old->module, ir_type_of(old, value)) ||
            value >= ir_label(old, 1) || regions->parent[value] || self->is_out[value] ||
            (ir_op(old, value)->code != IR_M_ALLOC && !is_call_result(old, value)))
            continue;
        self->is_out[value] = i + 1;
        self->is_hoisted[i] = true;
    }
}

static IrRef buffer_for(const Mover *self, IrRef old, const IrDetail *origin)
{
    IrFunc *fn = self->fn;
    IrType type = ir_buffer_type(fn->module, ir_type_of(self->old, old));
    if (!self->is_out[old])
        return allocate(fn, type, origin);
    IrRef out = self->out_of[self->is_out[old] - 1];
    if (ir_type_of(fn, out) == type)
        return out;
    const IrShape *shape = ir_shape(fn->module, type);
    IrSlice whole = {shape->rank, .offsets = {ir_index(fn, 0)}};
    for (uint32_t i = 0; i < shape->rank; i++) {
        whole.sizes[i] = shape->sizes[i];
        whole.strides[i] = ir_index(fn, shape->strides[i]);
    }
    return ir_append_slice(fn, IR_M_REINTERPRET, type, &out, &whole, false, origin->place);
}

static void move_call(const Mover *self, IrRef ref, const IrOp *op)
{
    IrFunc *fn = self->fn;
    const IrSignature *signature = ir_signature_of(fn->module, op->b);
    IrDetail origin = {.place = ir_symbol(fn->module, op->b)->place};
    IrRef *args = arena_array(&fn->scratch, IrRef, signature->param_count);
    uint32_t count = ir_operands(self->old, op).count;
    uint32_t result_count = ir_result_count(self->old, ref);
    memcpy(args, ir_mapped_operands(&self->rewrite, ref), count * sizeof *args);
    for (uint32_t i = 0; i < result_count; i++) {
        IrRef result = ir_result(self->old, ref, i);
        IrType type = ir_type_of(self->old, result);
        if (!ir_is_memref(fn->module, type))
            continue;
        IrRef buffer = args[count++] = buffer_for(self, result, &origin);
        self->rewrite.map[result] =
            ir_type_of(fn, buffer) == type
                ? buffer
                : ir_append_detailed(fn, IR_M_CAST, type, &buffer, 1, origin);
    }
    IrRef call = ir_append(fn, IR_CALL, IR_NONE, ir_add_list(fn, args, count), op->b, 0);
    ir_add_results(fn, signature->results, signature->result_count);
    for (uint32_t i = 0, next = 0; i < result_count; i++)
        if (!self->rewrite.map[ir_result(self->old, ref, i)])
            self->rewrite.map[ir_result(self->old, ref, i)] = ir_result(fn, call, next++);
}

static void move_return(const Mover *self, IrRef ref, const IrOp *op)
{
    IrRef *values = ir_mapped_operands(&self->rewrite, ref);
    uint32_t count = 0;
    for (uint32_t i = 0; i < ir_operands(self->old, op).count; i++) {
        if (!self->out_of[i])
            values[count++] = values[i];
        else if (!self->is_hoisted[i])
            copy_memref(self->fn, values[i], self->out_of[i],
                        ir_symbol(self->fn->module, self->fn->symbol)->place);
    }
    ir_append_operands(self->fn, IR_RETURN, IR_NONE, values, count);
}

static void move_results(IrFunc *fn)
{
    const IrSignature *signature = ir_signature_of(fn->module, fn->symbol);
    uint32_t most = signature->param_count + signature->result_count;
    IrRegions regions = ir_find_regions(fn);
    Mover self = {fn, .out_of = arena_array(&fn->scratch, IrRef, most), ir_per_op(fn, uint32_t),
                  arena_array(&fn->scratch, bool, most)};
    self.rewrite = ir_rewrite(fn, fn->stage);
    self.old = self.rewrite.from;
    find_hoisted(&self, &regions);
    ir_copy(&self.rewrite, 1);
    for (uint32_t i = ir_arg_count(self.old, 0); i < signature->param_count; i++)
        self.out_of[ir_symbol(fn->module, fn->symbol)->ports[i].result - 1] =
            ir_add_arg(fn, 0, signature->params[i]);
    for (IrRef ref = 2; ref < ir_op_count(self.old); ref++) {
        const IrOp *op = ir_op(self.old, ref);
        if (op->code == IR_CALL)
            move_call(&self, ref, op);
        else if (op->code == IR_RETURN)
            move_return(&self, ref, op);
        else if (op->code == IR_M_ALLOC && self.is_out[ref])
            self.rewrite.map[ref] = buffer_for(&self, ref, ir_detail(self.old, op));
        else if (!self.rewrite.map[ref])
            ir_copy(&self.rewrite, ref);
    }
    finish_rewrite(fn);
}

void results_to_parameters(IrModule *module, IrFunc *fn)
{
    IR_EACH_SYMBOL (id, module, IR_FUNCTION)
        change_signature(module, id);
    ir_change_functions(fn, move_results);
}
