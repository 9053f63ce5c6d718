/* The prototypes of the module's own functions, and of its imports and exports. */
#include "backend/module/c_module.h"
#include "ir/kernel/shape.h"

const char *c_host_result_type(const IrSignature *signature)
{
    return ir_scalars[signature->result_count ? signature->results[0] : IR_NONE].c_name;
}

void c_put_result_type(const CModule *c, GString *out, const IrSignature *signature)
{
    IrType result = signature->result_count ? signature->results[0] : IR_NONE;
    put(out, c_type(ir_symbol_type_at(c->module, IR_STAGE_EMITC, result)));
    put(out, ir_is_float(result) ? " LAKSA_KEEPS_NAN " : " ");
}

/* `item` is NULL for one of the module's own functions. In an export, an array that
 * buffer-results-to-out-params made a parameter goes back among the results. */
static void put_parameters(const CModule *c, GString *out, const IrSignature *signature,
                           const InterfaceItem *item, char *const *names)
{
    const IrArgAttrs *arg_attrs = item ? ir_symbol(c->module, item->symbol)->arg_attrs : NULL;
    bool is_export = item && item->is_export;
    uint32_t count = signature->param_count, next = 0, result = !is_export, arrays = 0;
    bool is_shared = item && item->typed_name;
    bool is_first = !is_shared && !c->module->settings.instances;
    put_char(out, '(');
    if (is_shared)
        put(out, "laksa_caller caller");
    else if (!is_first)
        putf(out, "%s_instance *self", c->options.prefix);
    for (; next < count || result < signature->result_count; is_first = false) {
        IrArgAttrs attrs = arg_attrs && next < count ? arg_attrs[next] : (IrArgAttrs){0};
        bool is_result = next == count || (is_export && attrs.result > result + arrays + 1 &&
                                           result < signature->result_count);
        uint32_t index = is_result ? count + result++ : next++;
        IrType type = signature->params[index];
        type = item ? type : ir_symbol_type_at(c->module, IR_STAGE_EMITC, type);
        arrays += !is_result && attrs.result;
        put(out, is_first ? "" : ", ");
        put(out, !is_result && attrs.is_read_only && ir_is_shaped(type) ? "const " : "");
        c_put_declaration(c, out, is_result ? type | IR_POINTER : type,
                          names ? names[index - (is_result && !is_export)] : "", item != NULL);
    }
    put(out, is_first ? "void)" : ")");
}

void c_put_prototype(const CModule *c, GString *out, const IrSignature *signature, const char *name,
                     char *const *parameters)
{
    c_put_result_type(c, out, signature);
    put(out, name);
    put_parameters(c, out, signature, NULL, parameters);
}

const char *c_object_type(const CModule *c, const IrSymbol *symbol)
{
    static const char *const types[] = {[IR_TABLE] = "laksa_table",
                                        [IR_MEMORY] = "laksa_memory",
                                        [IR_TAG] = "laksa_tag",
                                        [IR_ELEMENTS] = "laksa_segment",
                                        [IR_DATA] = "laksa_segment"};
    if (symbol->kind != IR_GLOBAL)
        return types[symbol->kind];
    return ir_is_shaped(symbol->type) ? c_element_type(ir_element_of(c->module, symbol->type), true)
                                      : ir_scalars[symbol->type].c_name;
}

void c_put_item_prototype(const CModule *c, GString *out, const InterfaceItem *item,
                          char *const *parameters)
{
    const IrSymbol *symbol = ir_symbol(c->module, item->symbol);
    const IrSignature *signature = ir_signature_of(c->module, item->symbol);
    if (symbol->kind == IR_FUNCTION) {
        putf(out, "%s %s", item->is_export ? "laksa_status" : c_host_result_type(signature),
             item->c_name);
        put_parameters(c, out, signature, item, parameters);
    } else {
        c_emit(c, out, "%s%s *%s(app_instance *self)",
               symbol->kind == IR_GLOBAL && !item->is_mutable ? "const " : "",
               c_object_type(c, symbol), item->c_name);
    }
}

const char *c_function_storage(const CModule *c, const IrSymbol *function)
{
    if (function->shim.kind == IR_SHIM_MISS)
        return "LAKSA_COLD LAKSA_NORETURN ";
    bool is_inline =
        function->shim.kind == IR_SHIM_THUNK || (function->shim.kind && !c->options.shared_header);
    return is_inline ? "static inline " : c->storage;
}

void c_put_definition_head(const CModule *c, GString *out, uint32_t id, char *const *parameters)
{
    const IrSymbol *function = ir_symbol(c->module, id);
    if (function->shim.kind == IR_SHIM_WRAPPER) {
        const InterfaceItem *item = &c->interface.exports[function->shim.export_index];
        put(out, ir_symbol(c->module, item->symbol)->owner ? "static " : "");
        c_put_item_prototype(c, out, item, parameters);
    } else {
        put(out, c_function_storage(c, function));
        c_put_prototype(c, out, ir_signature_of(c->module, id), c->names[id], parameters);
    }
}
