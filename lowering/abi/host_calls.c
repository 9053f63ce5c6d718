/* The calls between a module and its host, whose integers are signed and whose vectors are bytes.
 *
 * build-import-shims gives each import a body, which calls the host's function, or the reference
 * that --link has found.
 *
 * build-export-wrappers adds the function that the header declares for each exported one. It takes
 * the instance's gate, and unless the call can never trap, it begins an entry for a trap to
 * jump back to. It returns a status, and writes each result through a pointer.
 */
#include "ir/stack.h"
#include "lowering/abi/shim.h"
#include "lowering/passes.h"

/* As the host spells a wasm type. A kernel already has the host's types. */
static IrType host_type(IrType type)
{
    return ir_is_reference(type) ? IR_C_REF : type;
}

/* `code` is IR_C_TO_HOST or IR_C_FROM_HOST. */
static IrRef convert(const Shim *shim, IrCode code, IrType type, IrRef value)
{
    return ir_type_of(shim->fn, value) == type ? value
                                               : ir_append(shim->fn, code, type, value, 0, 0);
}

/* Converts the arguments for a call of `function`. Only the host sees an array as const. */
static void convert_arguments(const Shim *shim, IrCode code, uint32_t function)
{
    const IrArgAttrs *arg_attrs = ir_symbol(shim->module, function)->arg_attrs;
    for (uint32_t i = 0; i < shim->arg_count; i++) {
        bool is_result = i >= shim->callee.param_count;
        IrType type = shim->callee.params[i + is_result];
        type = code == IR_C_TO_HOST ? host_type(type)
                                    : ir_symbol_type_at(shim->module, IR_STAGE_EMITC, type);
        shim->args[i] =
            ir_is_shaped(type) && arg_attrs[i].is_read_only
                ? ir_append(shim->fn, code, type, shim->args[i], 0, 0)
                : convert(shim, code, is_result ? type | IR_POINTER : type, shim->args[i]);
    }
}

/* A function of a host API takes its caller first. */
static IrRef call_host(const Shim *shim, IrType type, uint32_t import)
{
    IrFunc *fn = shim->fn;
    uint32_t args = ir_add_list(fn, shim->args, shim->arg_count);
    if (ir_symbol(shim->module, import)->flags & IR_IN_HOST_API)
        args = ir_insert_in_list(fn, args, 0,
                                 SHIM_HELPER(shim, "thiscaller", IR_C_CALLER, FX_INSTANCE, 0));
    return ir_append(fn, IR_C_CALL_HOST, type, args, import, 0);
}

void build_import_shims(IrModule *module, IrFunc *fn)
{
    IR_EACH_SYMBOL (id, module, IR_FUNCTION) {
        const IrSymbol *import = ir_symbol(module, id);
        if ((import->flags & (IR_IMPORTED | IR_NEVER_CALLED)) != IR_IMPORTED)
            continue;
        if (import->flags & IR_LINKED && strchr(ir_signature_of(module, id)->letters, '?')) {
            ir_refuse(module, import->location,
                      "--link cannot supply @%s, since wasm lacks one of its types", import->name);
            return;
        }
        Shim shim =
            shim_begin(fn, id, (IrShim){IR_SHIM_IMPORT, .callee_signature = import->signature});
        if (import->flags & IR_LINKED) {
            shim_return_foreign_call(&shim, shim_part(&shim, IR_C_REF, id, IR_PART_IMPORT));
        } else {
            shim_pin_arguments(&shim);
            convert_arguments(&shim, IR_C_TO_HOST, id);
            IrType type = shim.result ? host_type(shim.callee.results[0]) : IR_NONE;
            SHIM_HELPER(&shim, "callout", IR_NONE, FX_WRITES | FX_INSTANCE, 0);
            IrRef result = call_host(&shim, type, id);
            SHIM_HELPER(&shim, "comeback", IR_NONE, FX_WRITES | FX_TRAPS | FX_INSTANCE, 0);
            shim_return(&shim, convert(&shim, IR_C_FROM_HOST, shim.result, result));
        }
        ir_end_function(fn);
    }
}

static IrRef literal(const Shim *shim, const char *text)
{
    return ir_append(shim->fn, IR_C_LITERAL, IR_U32, ir_intern_string(shim->module, text), 0, 0);
}

/* Returns if the gate cannot be taken. Gives what it held. */
static IrRef take_gate(const Shim *shim)
{
    IrRef found = SHIM_HELPER(shim, "takegate", IR_C_GATE, FX_READS | FX_WRITES | FX_INSTANCE, 0);
    uint32_t rest = ir_if(shim->fn, SHIM_HELPER(shim, "isrefusal", IR_I1, 0, found));
    shim_return(shim, SHIM_HELPER(shim, "refusal", IR_U32, 0, found));
    ir_begin_block(shim->fn, rest);
    return found;
}

static void end_entry(const Shim *shim, IrRef status)
{
    shim_return(shim,
                SHIM_HELPER(shim, "laksa_end", IR_U32, FX_READS | FX_WRITES | FX_INSTANCE, status));
}

/* Takes the gate, and then the steps of the runtime's LAKSA_ENTER. */
static void begin_entry(const Shim *shim)
{
    IrFunc *fn = shim->fn;
    IrRef entry = ir_append(fn, IR_C_VARIABLE, IR_C_ENTRY | IR_LVALUE, 0, 0, 0);
    IrRef address = ir_append(fn, IR_C_ADDRESS_OF, IR_C_ENTRY | IR_POINTER, entry, 0, 0);
    IrRef refusal =
        SHIM_HELPER(shim, "laksa_begin", IR_U32, FX_READS | FX_WRITES | FX_INSTANCE, address);
    uint32_t begun = ir_if(
        shim->fn, ir_append(fn, IR_C_CMP, IR_I1, refusal, ir_zero(shim->module, IR_U32), IR_C_NE));
    shim_return(shim, refusal);
    ir_begin_block(fn, begun);
    SHIM_HELPER(shim, "LAKSA_SAVE_FPU", IR_NONE, FX_WRITES, 0);
    /* C allows a setjmp only as the whole of a condition, so nothing may come between these. */
    uint32_t running =
        ir_if(shim->fn, SHIM_HELPER(shim, "LAKSA_TRAPPED", IR_I1, FX_READS | FX_WRITES, entry));
    end_entry(shim, SHIM_HELPER(shim, "trapstatus", IR_U32, FX_READS | FX_INSTANCE, 0));
    ir_begin_block(fn, running);
}

/* Passing on the arguments may take more of the stack than an untested frame is allowed. */
static void test_room_for_arguments(const Shim *shim, uint32_t function)
{
    uint32_t depth = ir_depth_before_test(&shim->callee);
    if (depth <= IR_STACK_ALLOWANCE ||
        !(ir_symbol(shim->module, function)->flags & IR_CHECKS_STACK))
        return;
    IrRef needed = ir_append(shim->fn, IR_C_MUL, IR_U32,
                             ir_number(shim->module, IR_U32, depth - IR_STACK_ALLOWANCE),
                             literal(shim, "LAKSA_FRAME_SCALE"), 0);
    SHIM_HELPER(shim, "checkstack", IR_NONE, FX_TRAPS | FX_INSTANCE, needed);
}

/* The function itself writes the results after the first, and only as it returns. */
static void call_export(const Shim *shim, uint32_t function)
{
    IrFunc *fn = shim->fn;
    const IrSignature *callee = &shim->callee;
    for (uint32_t i = callee->param_count; i < shim->arg_count; i++)
        shim->args[i] = ir_arg(fn, 0, i + 1);
    test_room_for_arguments(shim, function);
    convert_arguments(shim, IR_C_FROM_HOST, function);
    IrRef first = shim_call(shim, function);
    if (shim->result) {
        IrRef result = convert(shim, IR_C_TO_HOST, host_type(callee->results[0]), first);
        ir_append(fn, IR_C_ASSIGN, IR_NONE, result,
                  shim_dereference(shim, ir_arg(fn, 0, callee->param_count)), 0);
    }
    for (uint32_t i = 0; shim->module->holds_exceptions && i < callee->result_count; i++)
        shim_pin(shim, callee->results[i], shim_load(shim, ir_arg(fn, 0, callee->param_count + i)));
}

static uint32_t add_wrapper(IrModule *module, uint32_t function)
{
    const IrSignature *callee = ir_signature_of(module, function);
    uint32_t count = callee->param_count + callee->result_count;
    g_autofree IrType *types = g_new(IrType, count + 1);
    for (uint32_t i = 0; i < count; i++) {
        types[i] = host_type(callee->params[i]);
        /* A signature's plain i32 would stand for the module's ui32. An lvalue keeps its type. */
        if (i >= callee->param_count)
            types[i] |= IR_POINTER;
        else if (ir_symbol_type_at(module, IR_STAGE_EMITC, types[i]) != types[i])
            types[i] |= IR_LVALUE;
    }
    types[count] = IR_U32;
    return shim_add(module, ir_symbol(module, function)->name, "wrapper", types, count, 1);
}

static void build_wrapper(IrFunc *fn, uint32_t index)
{
    IrModule *module = fn->module;
    IrExport export = module->exports.at[index];
    uint32_t id = add_wrapper(module, export.symbol);
    Shim shim = shim_begin(
        fn, id, (IrShim){IR_SHIM_WRAPPER, ir_symbol(module, export.symbol)->signature, index});
    /* Instantiation has run `_initialize`, and it must not run twice. */
    bool calls = !ir_is_reactor_initializer(module, export.name, export.symbol);
    bool needs_entry = calls && ir_needs_entry(module, export.symbol);
    IrRef found = 0;
    if (needs_entry)
        begin_entry(&shim);
    else
        found = take_gate(&shim);
    if (calls)
        call_export(&shim, export.symbol);
    if (needs_entry) {
        end_entry(&shim, literal(&shim, "LAKSA_OK"));
    } else {
        shim_pin_state(&shim); /* as ending an entry does */
        SHIM_HELPER(&shim, "releasegate", IR_NONE, FX_WRITES | FX_INSTANCE, found);
        shim_return(&shim, literal(&shim, "LAKSA_OK"));
    }
    ir_end_function(fn);
}

void build_export_wrappers(IrModule *module, IrFunc *fn)
{
    VEC_EACH (i, &module->exports)
        if (ir_symbol(module, module->exports.at[i].symbol)->kind == IR_FUNCTION)
            build_wrapper(fn, i);
}
