#include "lowering/abi/shim.h"

#include "ir/exnref.h"

uint32_t shim_add(IrModule *module, const char *owner, const char *role, const IrType *types,
                  uint32_t param_count, uint32_t result_count)
{
    /* Wasm has no letters for these types, so the signature is not interned. */
    uint32_t count = param_count + result_count;
    IrType *kept = arena_dup(&module->arena, types, count);
    vec_push(&module->signatures,
             ((IrSignature){param_count, result_count, kept, kept + param_count, .letters = ""}));

    uint32_t id = ir_add_function(module, module->signatures.count - 1, "%s::%s", owner, role);
    if (module->is_kernel)
        ir_symbol(module, id)->arg_attrs = arena_array(&module->arena, IrArgAttrs, count);
    return id;
}

Shim shim_begin(IrFunc *fn, uint32_t id, IrShim description)
{
    IrModule *module = fn->module;
    const IrSignature *own = ir_signature_of(module, id);
    IrSignature callee = module->signatures.at[description.callee_signature];
    ir_symbol(module, id)->shim = description;
    ir_func_begin(fn, id, IR_STAGE_EMITC);
    ir_begin_entry(fn, ir_new_block(fn));

    uint32_t count = callee.param_count + MAX(callee.result_count, 1) - 1;
    Shim shim = {
        fn,
        module,
        callee,
        arena_array(&fn->scratch, IrRef, count),
        count,
        ir_symbol_type_at(module, fn->stage, callee.result_count ? callee.results[0] : IR_NONE)};
    for (uint32_t i = 0; i < MIN(own->param_count, callee.param_count); i++)
        shim.args[i] = ir_arg(fn, 0, i);
    for (uint32_t i = 1; i < own->result_count; i++)
        shim.args[callee.param_count + i - 1] = ir_arg(fn, 0, own->param_count + i - 1);
    return shim;
}

void shim_return(const Shim *shim, IrRef value)
{
    ir_append_operands(shim->fn, IR_C_RETURN, IR_NONE, &value,
                       value && ir_type_of(shim->fn, value));
}

IrRef shim_call(const Shim *shim, uint32_t function)
{
    return ir_append(shim->fn, IR_C_CALL, shim->result,
                     ir_add_list(shim->fn, shim->args, shim->arg_count), function, 0);
}

IrRef shim_call_code(const Shim *shim, IrRef code)
{
    return ir_append(shim->fn, IR_C_CALL_CODE, shim->result, code,
                     ir_add_list(shim->fn, shim->args, shim->arg_count), shim->fn->symbol);
}

IrRef shim_part(const Shim *shim, IrType type, uint32_t symbol, IrPart part)
{
    return ir_append(shim->fn, IR_C_PART, type, symbol, part, 0);
}

IrRef shim_dereference(const Shim *shim, IrRef pointer)
{
    IrType type = ir_scalar(ir_type_of(shim->fn, pointer));
    return ir_append(shim->fn, IR_C_DEREFERENCE, type | IR_LVALUE, pointer, 0, 0);
}

IrRef shim_load(const Shim *shim, IrRef pointer)
{
    return ir_append(shim->fn, IR_C_LOAD, ir_scalar(ir_type_of(shim->fn, pointer)),
                     shim_dereference(shim, pointer), 0, 0);
}

IrRef shim_call_helper(const Shim *shim, const char *name, IrType type, unsigned effects,
                       const IrRef *args)
{
    uint32_t count = 0;
    while (args[count])
        count++;
    return ir_append(shim->fn, IR_C_CALL_OPAQUE, type, ir_add_list(shim->fn, args, count),
                     ir_intern_string(shim->module, name), effects);
}

void shim_pin(const Shim *shim, IrType type, IrRef value)
{
    if (shim->module->holds_exceptions && type == IR_EXTERNREF &&
        ir_mentions_exnref(shim->module, shim->callee.refinement))
        SHIM_HELPER(shim, "pinref", IR_NONE, FX_WRITES | FX_INSTANCE, value);
}

void shim_pin_state(const Shim *shim)
{
    if (shim->module->holds_exceptions)
        SHIM_HELPER(shim, "laksa_pin_state", IR_NONE, FX_WRITES | FX_INSTANCE, 0);
}

void shim_pin_arguments(const Shim *shim)
{
    for (uint32_t i = 0; i < shim->callee.param_count; i++)
        shim_pin(shim, shim->callee.params[i], shim->args[i]);
    shim_pin_state(shim);
}
