/* convert-to-emitc: every op becomes an operator of C or a call of the runtime. Branches stay.
 * Results after the first go through pointers. Cost: one walk. */
#include "backend/backend.h"
#include "backend/emitc/converter.h"
#include "ir/access.h"

static IrRef convert_constant(void *pass, IrRef old)
{
    const Converter *self = pass;
    IrOp constant = *ir_op(self->old, old);
    if (constant.code == IR_HANDLE_OF)
        return ir_handle(self->fn, constant.symbol);
    if (constant.code == IR_GET_GLOBAL)
        return ir_global_address(self->fn, constant.symbol);
    if (ir_has_lanes(constant.type))
        return convert_vector_constant(self, &constant);
    Numbers *converted = &self->fn->module->emitc_constants;
    uint32_t index = old & ~IR_CONSTANT_BIT;
    while (converted->count <= index)
        vec_push(converted, 0);
    if (!converted->at[index]) {
        constant.type = ir_type_at(IR_STAGE_EMITC, constant.type);
        converted->at[index] = ir_intern_constant(self->fn->module, constant);
    }
    return converted->at[index];
}

/* Calls the helper that the op table names, with the widths filled in. */
static IrRef convert_to_runtime_call(const Converter *self, const IrOp *op)
{
    char name[48];
    size_t length = 0;
    for (const char *at = ir_ops[op->code].c_spelling; *at; at++) {
        if (*at == '%' && op->type == IR_F32)
            name[length++] = 'f';
        if (*at == '%')
            continue;
        if (!strchr("#$@", *at)) {
            name[length++] = *at;
            continue;
        }
        uint32_t index = *at == '#' ? 0 : ir_operand_count(self->old, op) - 1;
        IrType type =
            *at == '@' ? op->type : ir_type_of(self->old, *ir_operand(self->old, op, index));
        const char *width = ir_is_reference(type) ? "ref"
                            : ir_is_vector(type)  ? "128"
                            : ir_bits(type) == 64 ? "64"
                                                  : "32";
        length += g_strlcpy(name + length, width, sizeof name - length);
    }
    name[length] = '\0';

    IrRef args[7];
    IR_EACH_OPERAND (i, self->old, op)
        args[i] = hide_if_libm(self, op, emitc_value(self, *ir_operand(self->old, op, i)));
    unsigned effects = ir_effects(op) & (FX_CALL | FX_GUARDED | FX_INSTANCE);
    effects |= ir_effects(op) & (FX_TRAPS | FX_UNWINDS) ? FX_INSTANCE : 0;
    IrRef result = emitc_call(self, name, ir_type_at(IR_STAGE_EMITC, op->type), effects, args,
                              ir_operand_count(self->old, op));
    return hide_if_libm(self, op, result);
}

/* Results after the first come back through variables, which all calls share. Gives them by result.
 * The entry block asks first for those of each callee, and so declares them. */
static const IrRef *result_variables(Converter *self, const IrSignature *callee)
{
    if (callee->result_count < 2)
        return NULL;
    IrFunc *fn = self->fn;
    IrRef *variables = arena_array(&fn->scratch, IrRef, callee->result_count);
    uint32_t taken[IR_SCALAR_COUNT] = {0};
    for (uint32_t i = 1; i < callee->result_count; i++) {
        IrType type = ir_symbol_type_at(fn->module, fn->stage, callee->results[i]);
        Numbers *shared = &self->result_variables[type];
        if (taken[type] == shared->count)
            vec_push(shared, ir_append(fn, IR_C_VARIABLE, type | IR_LVALUE, 0, 0, 0));
        variables[i] = shared->at[taken[type]++];
    }
    return variables;
}

static void convert_call(Converter *self, IrRef ref, const IrOp *op)
{
    IrFunc *fn = self->fn;
    const IrSignature *signature = ir_signature_of(fn->module, op->call.callee);
    IrList old_args = ir_list(self->old, op->call.args);
    uint32_t extra = MAX(signature->result_count, 1) - 1;
    IrRef *args = arena_array(&fn->scratch, IrRef, old_args.count + extra);

    for (uint32_t i = 0; i < old_args.count; i++)
        args[i] = emitc_passed(self, old_args.at[i], signature->params[i]);
    const IrRef *variables = result_variables(self, signature);
    for (uint32_t i = 1; i <= extra; i++)
        args[old_args.count + i - 1] =
            ir_append(fn, IR_C_ADDRESS_OF, ir_scalar(ir_type_of(fn, variables[i])) | IR_POINTER,
                      variables[i], 0, 0);
    IrRef call = ir_append(fn, IR_C_CALL, IR_NONE, ir_add_list(fn, args, old_args.count + extra),
                           op->call.callee, 0);
    ir_add_results(fn, signature->results, signature->result_count - extra);

    if (signature->result_count)
        self->rewrite.map[ir_result(self->old, ref, 0)] = emitc_held(self, call);
    for (uint32_t i = 1; i <= extra; i++)
        self->rewrite.map[ir_result(self->old, ref, i)] =
            emitc_held(self, ir_append(fn, IR_C_LOAD, ir_scalar(ir_type_of(fn, variables[i])),
                                       variables[i], 0, 0));
}

static void convert_return(const Converter *self, const IrOp *op)
{
    IrFunc *fn = self->fn;
    IrList results = ir_list(self->old, op->operands);
    const IrType *types = ir_signature_of(fn->module, fn->symbol)->results;
    for (uint32_t i = 1; i < results.count; i++) {
        IrRef pointer = ir_arg(fn, 0, ir_arg_count(self->old, 0) + i - 1);
        IrRef place = ir_append(fn, IR_C_DEREFERENCE,
                                ir_scalar(ir_type_of(fn, pointer)) | IR_LVALUE, pointer, 0, 0);
        ir_append(fn, IR_C_ASSIGN, IR_NONE, emitc_passed(self, results.at[i], types[i]), place, 0);
    }
    if (ir_symbol(fn->module, fn->symbol)->flags & IR_CHECKS_STACK)
        emitc_call(self, "keepframe", IR_NONE, FX_WRITES, NULL, 0);
    IrRef first = results.count ? emitc_passed(self, results.at[0], types[0]) : 0;
    ir_append_operands(fn, IR_C_RETURN, IR_NONE, &first, first != 0);
}

static void convert_entry(Converter *self)
{
    IrFunc *fn = self->fn;
    const IrSignature *own = ir_signature_of(fn->module, fn->symbol);
    ir_begin_entry(fn, 0);
    for (uint32_t i = 0; i < own->param_count; i++)
        self->rewrite.map[ir_arg(self->old, 0, i)] = emitc_held(self, ir_arg(fn, 0, i));
    IR_EACH_SYMBOL_USE (use, ir_symbol(fn->module, fn->symbol))
        if (use->calls)
            result_variables(self, ir_signature_of(fn->module, use->symbol));
}

static IrRef convert_value(Converter *self, IrRef ref, const IrOp *op)
{
    IrFunc *fn = self->fn;
    IrStorage storage = ir_storage_of(self->old, op);
    if (storage == IR_IN_MEMORY)
        return fn->module->layout.pool_size ? convert_pooled_access(self, ref)
                                            : convert_access(self, ref);
    if (storage == IR_IN_ARRAY || ir_effects(op) & FX_KERNEL || op->code == IR_C_ARRAY_AT)
        return convert_array_op(self, op);
    switch (op->code) {
    case IR_CHECK:
    case IR_ASSERT_CHECK:
        convert_check(self, ref);
        return ir_bool(fn, true);
    case IR_PROVEN:
        return ir_bool(fn, true);
    case IR_FITS:
    case IR_RUN_FITS:
    case IR_IS_ALIGNED:
        return convert_test(self, op);
    case IR_READ_SPAN:
    case IR_WRITE_SPAN:
    case IR_SNAPSHOT:
        return convert_span(self, op);
    case IR_COLD:
        self->is_cold = true;
        return emitc_call(self, "rarely", IR_NONE, FX_WRITES, NULL, 0);
    case IR_ALLOCA:
        return ir_append(fn, IR_C_VARIABLE, ir_type_at(fn->stage, ir_scalar(op->type)) | IR_LVALUE,
                         0, 0, 0);
    case IR_LOAD:
        return ir_append(fn, IR_C_LOAD, ir_type_at(fn->stage, op->type),
                         emitc_value(self, op->load.memref), 0, 0);
    case IR_STORE:
        return ir_append(fn, IR_C_ASSIGN, IR_NONE, emitc_value(self, op->store.value),
                         emitc_value(self, op->store.memref), 0);
    default:
        return ir_effects(op) & FX_VECTOR    ? convert_vector(self, op)
               : ir_ops[op->code].c_spelling ? convert_to_runtime_call(self, op)
                                             : convert_arithmetic(self, op);
    }
}

static void convert_op(Converter *self, IrRef ref, const IrOp *op)
{
    if (op->code == IR_LABEL)
        weigh_block(self, op->label.block);
    if (op->code == IR_LABEL && !op->label.block)
        convert_entry(self);
    else if (op->code == IR_CALL)
        convert_call(self, ref, op);
    else if (op->code == IR_RETURN)
        convert_return(self, op);
    else if (op->code == IR_LABEL || op->code == IR_TRAP_IF || ir_effects(op) & FX_ENDS)
        ir_copy(&self->rewrite, ref);
    else if (!(ir_effects(op) & FX_MARKER))
        self->rewrite.map[ref] = convert_value(self, ref, op);
}

void convert_to_emitc(IrFunc *fn)
{
    Converter self = {.fn = fn};
    if (fn->module->settings.goal == IR_GOAL_SIZE)
        self.cfg = ir_cfg(fn);
    self.rewrite =
        ir_rewrite_with(fn, IR_STAGE_EMITC, .constant_hook = convert_constant, .pass = &self);
    self.old = self.rewrite.from;

    find_permuted_values(&self);
    while (ir_rewrite_next(&self.rewrite))
        convert_op(&self, self.rewrite.ref, self.rewrite.op);
    for (IrType type = 0; type < IR_SCALAR_COUNT; type++)
        vec_free(&self.result_variables[type]);
}
