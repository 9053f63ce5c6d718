/* Calls through references. The host, or another module, knows a function's type only at run time,
 * so such a call passes its arguments and results in an array of laksa_value. The caller packs the
 * array, and the callee's thunk unpacks it:
 *
 *     thunk(code, values):    values[0].f32 = code(values[0].i32, values[1].i32)
 *
 * build-thunks adds one for each type of the functions that have a reference. Under --instances
 * there are none, since a reference does not say which instance to enter.
 */
#include "ir/kernel/shape.h"
#include "lowering/abi/shim.h"
#include "lowering/passes.h"

/* The runtime's helper that sets a laksa_value of this type. Without "set", it gets one. */
static const char *setter_of(IrType type)
{
    static const char *const setters[IR_SCALAR_COUNT] = {
        [IR_U32] = "setvalue32",  [IR_U64] = "setvalue64",       [IR_F32] = "setvaluef32",
        [IR_F64] = "setvaluef64", [IR_C_VECTOR] = "setvalue128", [IR_C_REF] = "setvalueref"};
    return setters[ir_type_at(IR_STAGE_EMITC, type)];
}

static IrRef get_value(const Shim *shim, IrRef values, uint32_t index, IrType type)
{
    return SHIM_HELPER(shim, setter_of(type) + strlen("set"),
                       ir_symbol_type_at(shim->module, IR_STAGE_EMITC, type), FX_READS, values,
                       ir_number(shim->module, IR_U32, index));
}

static void set_value(const Shim *shim, IrRef values, uint32_t index, IrRef value)
{
    SHIM_HELPER(shim, setter_of(ir_type_of(shim->fn, value)), IR_NONE, FX_WRITES, values,
                ir_number(shim->module, IR_U32, index), value);
}

void shim_return_foreign_call(const Shim *shim, IrRef function)
{
    const IrSignature *callee = &shim->callee;
    uint32_t count = MAX(MAX(callee->param_count, callee->result_count), 1);
    IrRef values = ir_append(shim->fn, IR_C_VARIABLE,
                             ir_row_type(shim->module, IR_C_VALUE, count, 0), 0, 0, 0);
    /* An exception leaves the results unwritten. */
    if (shim->module->unwinds)
        SHIM_HELPER(shim, "clearvalues", IR_NONE, FX_WRITES, values);
    for (uint32_t i = 0; i < callee->param_count; i++)
        set_value(shim, values, i, shim->args[i]);
    shim_pin_arguments(shim);
    SHIM_HELPER(shim, "laksa_call_foreign", IR_NONE, FX_CALL | FX_INSTANCE, function,
                shim_part(shim, IR_C_HANDLE, shim->fn->symbol, IR_PART_TYPE_NAME), values);
    for (uint32_t i = 1; i < callee->result_count; i++) {
        IrRef place = shim_dereference(shim, shim->args[callee->param_count + i - 1]);
        ir_append(shim->fn, IR_C_ASSIGN, IR_NONE, get_value(shim, values, i, callee->results[i]),
                  place, 0);
    }
    shim_return(shim, callee->result_count ? get_value(shim, values, 0, callee->results[0]) : 0);
}

static void build_thunk(IrFunc *fn, uint32_t signature)
{
    static const IrType parameters[] = {IR_C_CODE, IR_C_VALUE | IR_POINTER};
    uint32_t id = shim_add(fn->module, "thunk", fn->module->signatures.at[signature].letters,
                           parameters, 2, 0);
    Shim shim = shim_begin(fn, id, (IrShim){IR_SHIM_THUNK, .callee_signature = signature});
    const IrSignature *callee = &shim.callee;
    IrRef values = ir_arg(fn, 0, 1);
    IrRef *result_pointers = shim.args + callee->param_count;
    for (uint32_t i = 1; i < callee->result_count; i++) {
        IrType type = ir_type_at(IR_STAGE_EMITC, callee->results[i]);
        IrRef variable = ir_append(fn, IR_C_VARIABLE, type | IR_LVALUE, 0, 0, 0);
        result_pointers[i - 1] = ir_append(fn, IR_C_ADDRESS_OF, type | IR_POINTER, variable, 0, 0);
    }
    for (uint32_t i = 0; i < callee->param_count; i++)
        shim.args[i] = get_value(&shim, values, i, callee->params[i]);
    IrRef first = shim_call_code(&shim, ir_arg(fn, 0, 0));
    for (uint32_t i = 0; i < callee->result_count; i++) {
        IrRef result = i ? shim_load(&shim, result_pointers[i - 1]) : first;
        set_value(&shim, values, i, result);
        shim_pin(&shim, callee->results[i], result);
    }
    shim_return(&shim, 0);
    ir_end_function(fn);
}

void build_thunks(IrModule *module, IrFunc *fn)
{
    if (module->settings.instances)
        return;
    g_autofree bool *has_thunk = g_new0(bool, module->signatures.count);
    IR_EACH_SYMBOL (id, module, IR_FUNCTION) {
        uint32_t signature = ir_symbol(module, id)->signature;
        if (ir_symbol(module, id)->flags & IR_REFERENCED && !has_thunk[signature]) {
            has_thunk[signature] = true;
            build_thunk(fn, signature);
        }
    }
}
