/* buffer-results-to-out-params: a memref that a function gave becomes one that it takes, after its
 * other parameters. Where the function made that buffer itself, once, it uses the caller's instead;
 * any other is copied. Public functions change too. */
#include "ir/kernel/builder.h"
#include "ir/rewrite.h"
#include "lowering/passes.h"

typedef struct {
    IrRewrite rewrite;
    IrRef *parameter_of; /* by result: the parameter that it became, or 0 */
    uint32_t *result_of; /* by buffer that gives way to the caller's: 1 + the result that it is */
    bool *is_hoisted;    /* by result: whether it is such a buffer */
} Mover;

static bool may_have_strides_of(const IrShape *shape, const IrShape *identity)
{
    bool fits = !shape->offset || shape->offset == IR_DYNAMIC;
    for (uint32_t i = 0; i < shape->rank; i++)
        fits &= shape->strides[i] == IR_DYNAMIC || shape->strides[i] == identity->strides[i];
    return fits;
}

static void change_signature(IrModule *module, uint32_t id)
{
    IrSignature old = *ir_signature_of(module, id);
    IrSymbol *function = ir_symbol(module, id);
    uint32_t count = old.param_count + old.result_count;
    g_autofree IrType *types = g_new(IrType, count + 1);
    IrArgAttrs *arg_attrs = arena_array(&module->arena, IrArgAttrs, count);
    uint32_t param_count = old.param_count;
    for (uint32_t i = 0; i < old.result_count; i++)
        param_count += ir_is_memref(module, old.results[i]);
    for (uint32_t i = 0, next_param = 0, next_result = param_count; i < count; i++) {
        bool moves = i >= old.param_count && ir_is_memref(module, old.params[i]);
        uint32_t to = i < old.param_count || moves ? next_param++ : next_result++;
        arg_attrs[to] = function->arg_attrs[i];
        types[to] = moves ? ir_buffer_type(module, old.params[i]) : old.params[i];
        if (!moves)
            continue;
        arg_attrs[to].result = i - old.param_count + 1;
        if (!may_have_strides_of(ir_shape(module, old.params[i]), ir_shape(module, types[to])))
            ir_refuse(module, function->location, "a result of @%s is not in the usual layout",
                      function->name);
    }
    function->arg_attrs = arg_attrs;
    function->signature = ir_intern_signature(module, types, param_count, count - param_count);
}

/* A buffer is made exactly once if it is made in the entry block, outside any region. */
static void find_hoisted(IrFunc *fn, const Mover *self)
{
    IrRegions regions = ir_find_regions(fn);
    IrRef *made = ir_per_op(fn, IrRef); /* by op: such a buffer, if the op is all of it */
    uint32_t returns = 0;
    IrList values = {0};
    IR_EACH_OP (ref, fn) {
        const IrOp *op = ir_op(fn, ref);
        if (op->code == IR_RETURN && !returns++)
            values = ir_listed_operands(fn, op);
        else if (op->code == IR_M_COLLAPSE || op->code == IR_M_EXPAND || op->code == IR_M_CAST)
            made[ref] = ir_is_constant(*ir_operand(fn, op, 0)) ? 0 : made[*ir_operand(fn, op, 0)];
        else if ((op->code == IR_M_ALLOC || op->code == IR_CALL) && ref < ir_label(fn, 1) &&
                 !regions.parent[ref])
            for (uint32_t i = ir_result_count(fn, ref); i--;)
                made[ir_result(fn, ref, i)] = ir_result(fn, ref, i);
    }
    for (uint32_t i = 0; returns == 1 && i < values.count; i++) {
        IrRef buffer = ir_is_constant(values.at[i]) ? 0 : made[values.at[i]];
        self->is_hoisted[i] =
            ir_is_memref(fn->module, ir_type_of(fn, buffer)) && !self->result_of[buffer];
        if (self->is_hoisted[i])
            self->result_of[buffer] = i + 1;
    }
}

/* The caller's buffer in the shape of the old value, or a new one. */
static IrRef buffer_for(const Mover *self, IrRef old)
{
    IrFunc *fn = self->rewrite.to;
    IrType type = ir_buffer_type(fn->module, ir_type_of(self->rewrite.from, old));
    if (!self->result_of[old])
        return ir_allocate(fn, type, NULL);
    IrRef out = self->parameter_of[self->result_of[old] - 1];
    if (ir_type_of(fn, out) == type)
        return out;
    const IrShape *shape = ir_shape(fn->module, type);
    IrSlice whole = {shape->rank, .offsets = {ir_index(fn, 0)}};
    for (uint32_t i = 0; i < shape->rank; i++) {
        whole.sizes[i] = shape->sizes[i];
        whole.strides[i] = ir_index(fn, shape->strides[i]);
    }
    return ir_append_slice(fn, IR_M_REINTERPRET, type, &out, &whole, false);
}

static void move_call(const Mover *self, IrRef ref, const IrOp *op)
{
    IrFunc *fn = self->rewrite.to;
    const IrFunc *old = self->rewrite.from;
    IrRef *results = self->rewrite.map + ir_result(old, ref, 0);
    const IrSignature *signature = ir_signature_of(fn->module, op->call.callee);
    IrRef *args = arena_array(&fn->scratch, IrRef, signature->param_count);
    uint32_t count = ir_operand_count(old, op), result_count = ir_result_count(old, ref);
    memcpy(args, ir_mapped_operands(&self->rewrite, ref), count * sizeof *args);
    for (uint32_t i = 0; i < result_count; i++) {
        IrType type = ir_type_of(old, ir_result(old, ref, i));
        if (!ir_is_memref(fn->module, type))
            continue;
        results[i] = args[count++] = buffer_for(self, ir_result(old, ref, i));
        if (ir_type_of(fn, results[i]) != type)
            results[i] = ir_append_operands(fn, IR_M_CAST, type, &results[i], 1);
    }
    IrRef call = ir_append(fn, IR_CALL, IR_NONE, ir_add_list(fn, args, count), op->call.callee, 0);
    ir_add_results(fn, signature->results, signature->result_count);
    for (uint32_t i = 0, next = 0; i < result_count; i++)
        results[i] = results[i] ? results[i] : ir_result(fn, call, next++);
}

static void move_return(const Mover *self, IrRef ref, const IrOp *op)
{
    IrFunc *fn = self->rewrite.to;
    IrRef *values = ir_mapped_operands(&self->rewrite, ref);
    uint32_t count = 0;
    IR_EACH_OPERAND (i, self->rewrite.from, op) {
        if (!self->parameter_of[i])
            values[count++] = values[i];
        else if (!self->is_hoisted[i])
            ir_append_operands(fn, IR_M_COPY, IR_NONE, (IrRef[]){values[i], self->parameter_of[i]},
                               2);
    }
    ir_append_operands(fn, IR_RETURN, IR_NONE, values, count);
}

void move_results_to_parameters(IrFunc *fn)
{
    const IrSignature *signature = ir_signature_of(fn->module, fn->symbol);
    const IrArgAttrs *arg_attrs = ir_symbol(fn->module, fn->symbol)->arg_attrs;
    uint32_t count = signature->param_count + signature->result_count;
    Mover self = {.parameter_of = arena_array(&fn->scratch, IrRef, count),
                  ir_per_op(fn, uint32_t),
                  arena_array(&fn->scratch, bool, count)};
    find_hoisted(fn, &self);
    IrRewrite *rewrite = &self.rewrite;
    for (*rewrite = ir_rewrite(fn, fn->stage); ir_rewrite_next(rewrite);) {
        IrRef ref = rewrite->ref;
        if (rewrite->op->code == IR_CALL)
            move_call(&self, ref, rewrite->op);
        else if (rewrite->op->code == IR_RETURN)
            move_return(&self, ref, rewrite->op);
        else if (rewrite->op->code == IR_M_ALLOC && self.result_of[ref])
            rewrite->map[ref] = buffer_for(&self, ref);
        else if (!rewrite->map[ref])
            ir_copy(rewrite, ref);
        if (ref == ir_label(rewrite->from, 0))
            for (uint32_t i = ir_arg_count(fn, 0); i < signature->param_count; i++)
                self.parameter_of[arg_attrs[i].result - 1] =
                    ir_add_arg(fn, 0, signature->params[i]);
    }
    ir_erase_unused(fn);
}

void add_result_parameters(IrModule *module, IrFunc *fn G_GNUC_UNUSED)
{
    IR_EACH_SYMBOL (id, module, IR_FUNCTION)
        change_signature(module, id);
}
