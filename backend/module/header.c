/* The header: all that a host program sees of a module. */
#include "backend/module/c_module.h"
#include "ir/kernel/shape.h"

/* An array that was a result has its place among the results again. */
static void put_export_prototype(const CModule *c, GString *out, const InterfaceItem *item)
{
    const IrSignature *signature = ir_signature_of(c->module, item->symbol);
    const IrPort *ports = ir_symbol(c->module, item->symbol)->ports;
    g_auto(GStrv) parameters = c_parameter_names(c, item->symbol);
    uint32_t count = signature->param_count + signature->result_count;
    c_emit(c, out,
           count ? "laksa_status %s(app_instance *self, " : "laksa_status %s(app_instance *self)",
           item->c_name);
    for (uint32_t i = 0, next = 0, scalars = 0, arrays = 0; i < count; i++) {
        const IrPort *port = ports && next < signature->param_count ? &ports[next] : NULL;
        put(out, i ? ", " : "");
        if (next == signature->param_count ||
            (port && port->result > scalars + arrays + 1 && scalars < signature->result_count)) {
            putf(out, "%s *r%u", ir_scalars[signature->results[scalars]].c_name, scalars);
            scalars++;
        } else {
            c_put_parameter(c, out, signature->params[next], port, parameters[next]);
            arrays += port && port->result;
            next++;
        }
    }
    put(out, count ? ")" : "");
}

const char *c_global_type(const CModule *c, const IrSymbol *global)
{
    return ir_is_shaped(global->type) ? c_element_type(ir_element_of(c->module, global->type), true)
                                      : ir_scalars[global->type].c_name;
}

void c_put_item_prototype(const CModule *c, GString *out, const InterfaceItem *item, bool is_export)
{
    const IrSymbol *symbol = ir_symbol(c->module, item->symbol);
    if (symbol->kind == IR_FUNCTION && is_export)
        put_export_prototype(c, out, item);
    else if (symbol->kind == IR_FUNCTION)
        c_put_import_prototype(c, out, item->symbol, item->c_name, NULL);
    else if (symbol->kind == IR_GLOBAL)
        c_emit(c, out, "%s%s *%s(app_instance *self)", item->is_mutable ? "" : "const ",
               c_global_type(c, symbol), item->c_name);
    else
        c_emit(c, out, "laksa_%s *%s(app_instance *self)",
               symbol->kind == IR_TABLE ? "table"
               : symbol->kind == IR_TAG ? "tag"
                                        : "memory",
               item->c_name);
}

static bool keeps_its_name(const CModule *c, const InterfaceItem *item, bool is_export)
{
    g_autofree char *plain = g_strconcat(c->options.prefix, "_", is_export ? "" : item->module.data,
                                         is_export ? "" : "_", item->name.data, NULL);
    size_t size =
        strlen(c->options.prefix) + 1 + item->name.size + (is_export ? 0 : item->module.size + 1);
    return bytes_are((Bytes){plain, strlen(plain)}, item->c_name) && strlen(plain) == size;
}

static void print_item(const CModule *c, GString *out, const InterfaceItem *item, bool is_export)
{
    c_put_item_prototype(c, out, item, is_export);
    put_char(out, ';');
    if (!keeps_its_name(c, item, is_export)) {
        put(out, " /* ");
        if (!is_export) {
            c_put_quoted(out, item->module);
            put_char(out, ' ');
        }
        c_put_quoted(out, item->name);
        put(out, " */");
    }
    put_char(out, '\n');
}

static void print_life_cycle(const CModule *c, GString *out)
{
    if (c->module->settings.instances)
        c_emit(c, out,
               "/* Zero it before its first use, and do not move it. Only `user` is yours to "
               "touch. */\n"
               "typedef struct app_instance {\n    void *user;\n%s%s} app_instance;\n",
               c->fields->str, c->array_fields->str);
    runtime_print(&c->runtime, out, "core/api.h");
    if (c->module->settings.linkable)
        c_emit(c, out,
               "/* For modules that were translated with --link MODULE=%s. */\n"
               "const laksa_linkage *app_linkage(void);\n",
               c->options.prefix);
}

static void print_imports(const CModule *c, GString *out, bool of_wasi, const char *heading)
{
    for (uint32_t i = 0; i < c->interface.import_count; i++) {
        const InterfaceItem *item = &c->interface.imports[i];
        if (!item->c_name || item->is_wasi != of_wasi)
            continue;
        put(out, heading);
        heading = "";
        print_item(c, out, item, false);
    }
}

void c_print_header(CModule *c, GString *out)
{
    const Interface *interface = &c->interface;
    put(out, c_banner);
    putf(out,
         "#ifndef LAKSA_MODULE_%s\n#define LAKSA_MODULE_%s\n\n#include \"laksa.h\"\n\n"
         "#ifdef __cplusplus\nextern \"C\" {\n#endif\n\n",
         interface->prefix, interface->prefix);
    print_life_cycle(c, out);

    uint32_t shown = ir_next_symbol(c->module, 0, IR_CLASS) ? 0 : interface->export_count;
    if (shown)
        put(out,
            "\n/* Exports. A function takes its arguments, then a pointer for each result. */\n");
    for (uint32_t i = 0; i < shown; i++)
        print_item(c, out, &interface->exports[i], true);

    print_imports(
        c, out, false,
        "\n/* Imports, which you define. Results after the first go through pointers. */\n");
    print_imports(c, out, true, "\n/* Imports that the runtime defines, unless you do. */\n");
    put(out, "\n#ifdef __cplusplus\n}\n");
    if (c->module->settings.classes)
        c_declare_classes(c, out);
    put(out, "#endif\n\n#endif\n");
}
