/* The prototypes of the module's own functions, and of its imports and exports. */
#include "backend/module/c_module.h"
#include "ir/kernel/shape.h"

/* Prints a parameter with the host's type. `name` may be "", and `attrs` NULL. */
static void put_host_parameter(const CModule *c, GString *out, IrType type, const IrArgAttrs *attrs,
                               const char *name)
{
    if (!ir_is_shaped(type)) {
        put(out, ir_scalars[type].c_name);
        put(out, *name ? " " : "");
        put(out, name);
        return;
    }
    put(out, attrs && attrs->is_read_only ? "const " : "");
    c_put_array(out, ir_shape(c->module, type), name, true);
}

/* Prints the name, and what precedes the first of `count` parameters. */
static void open_parameters(const CModule *c, GString *out, const char *name, uint32_t count)
{
    put(out, name);
    put_char(out, '(');
    if (c->module->settings.instances) {
        put(out, c->options.prefix);
        put(out, count ? "_instance *self, " : "_instance *self");
    } else if (!count) {
        put(out, "void");
    }
}

static void put_prototype(const CModule *c, GString *out, const IrSignature *signature,
                          const char *name, const IrSymbol *import, char *const *parameters)
{
    uint32_t count = signature->param_count + MAX(signature->result_count, 1) - 1;
    if (import) {
        put(out, c_host_result_type(signature));
        put_char(out, ' ');
    } else {
        c_put_result_type(c, out, signature);
    }
    open_parameters(c, out, name, count);
    for (uint32_t i = 0; i < count; i++) {
        bool is_result = i >= signature->param_count;
        IrType type = signature->params[i + is_result];
        const char *own_name = parameters && !is_result ? parameters[i] : "";
        put(out, i ? ", " : "");
        if (import) {
            put_host_parameter(c, out, type, import->arg_attrs ? &import->arg_attrs[i] : NULL,
                               own_name);
        } else if (ir_is_shaped(type)) {
            c_put_array(out, ir_shape(c->module, type), own_name, false);
        } else {
            put(out, c_type(ir_symbol_type_at(c->module, IR_STAGE_EMITC, type)));
            put(out, ir_wrapper(type) == IR_POINTER ? " *" : *own_name ? " " : "");
            put(out, own_name);
        }
        put(out, is_result ? " *" : "");
        if (parameters && is_result)
            putf(out, "r%u", i + 1 - signature->param_count);
    }
    put_char(out, ')');
}

void c_put_prototype(const CModule *c, GString *out, const IrSignature *signature, const char *name,
                     char *const *parameters)
{
    put_prototype(c, out, signature, name, NULL, parameters);
}

void c_put_import_prototype(const CModule *c, GString *out, uint32_t import, const char *name,
                            char *const *parameters)
{
    put_prototype(c, out, ir_signature_of(c->module, import), name, ir_symbol(c->module, import),
                  parameters);
}

/* An array that buffer-results-to-out-params made a parameter goes back among the results. */
static void put_export_prototype(const CModule *c, GString *out, const InterfaceItem *item)
{
    const IrSignature *signature = ir_signature_of(c->module, item->symbol);
    const IrArgAttrs *arg_attrs = ir_symbol(c->module, item->symbol)->arg_attrs;
    g_auto(GStrv) parameters = c_parameter_names(c, item->symbol);
    uint32_t count = signature->param_count + signature->result_count;
    put(out, "laksa_status ");
    open_parameters(c, out, item->c_name, count);
    for (uint32_t i = 0, next = 0, scalars = 0, arrays = 0; i < count; i++) {
        const IrArgAttrs *attrs =
            arg_attrs && next < signature->param_count ? &arg_attrs[next] : NULL;
        put(out, i ? ", " : "");
        if (next == signature->param_count ||
            (attrs && attrs->result > scalars + arrays + 1 && scalars < signature->result_count)) {
            put_host_parameter(c, out, signature->results[scalars], NULL, "*r");
            put_unsigned(out, scalars++);
        } else {
            put_host_parameter(c, out, signature->params[next], attrs, parameters[next]);
            arrays += attrs && attrs->result;
            next++;
        }
    }
    put_char(out, ')');
}

const char *c_object_type(const CModule *c, const IrSymbol *symbol)
{
    if (symbol->kind != IR_GLOBAL)
        return symbol->kind == IR_TABLE ? "laksa_table"
               : symbol->kind == IR_TAG ? "laksa_tag"
                                        : "laksa_memory";
    return ir_is_shaped(symbol->type) ? c_element_type(ir_element_of(c->module, symbol->type), true)
                                      : ir_scalars[symbol->type].c_name;
}

void c_put_item_prototype(const CModule *c, GString *out, const InterfaceItem *item, bool is_export)
{
    const IrSymbol *symbol = ir_symbol(c->module, item->symbol);
    if (symbol->kind == IR_FUNCTION && is_export)
        put_export_prototype(c, out, item);
    else if (symbol->kind == IR_FUNCTION)
        c_put_import_prototype(c, out, item->symbol, item->c_name, NULL);
    else
        c_emit(c, out, "%s%s *%s(app_instance *self)",
               symbol->kind == IR_GLOBAL && !item->is_mutable ? "const " : "",
               c_object_type(c, symbol), item->c_name);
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
        put_export_prototype(c, out, item);
        return;
    }
    put(out, c_function_storage(c, function));
    c_put_prototype(c, out, ir_signature_of(c->module, id), c->names[id], parameters);
}

void c_put_callee_pointer_type(const CModule *c, GString *out, uint32_t shim)
{
    c_put_prototype(c, out,
                    &c->module->signatures.at[ir_symbol(c->module, shim)->shim.callee_signature],
                    "(*)", NULL);
}
