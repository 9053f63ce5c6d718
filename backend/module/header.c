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
    c_emit(c, out, count ? "laksa_status %s(@" : "laksa_status %s(@)", item->c_name);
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
        c_emit(c, out, "%s%s *%s(@)", item->is_mutable ? "" : "const ", c_global_type(c, symbol),
               item->c_name);
    else
        c_emit(c, out, "laksa_%s *%s(@)",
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
    const IrSettings *settings = &c->module->settings;
    if (settings->instances)
        c_emit(c, out,
               "/* Zero it before its first use, and do not move it. Only `user` is yours to "
               "touch. */\n"
               "typedef struct $_instance {\n    void *user;\n    laksa_instance laksa;\n%s%s%s} "
               "$_instance;\n\n",
               c->interface.uses_wasi ? "    laksa_wasi wasi;\n" : "", c->fields->str,
               c->array_fields->str);
    c_emit(
        c, out,
        "/* Runs the initializers and the start function. Called again, it resets the module. */\n"
        "laksa_status $_instantiate(@);\n"
        "laksa_status $_release(@);\n"
        "/* From inside an import: ends the running call with `status`. */\n"
        "void $_trap(@laksa_status status);\n"
        "laksa_status $_memory_read(@uint32_t address, void *destination, size_t size);\n"
        "laksa_status $_memory_write(@uint32_t address, const void *source, size_t size);\n");
    c_emit(c, out,
           "/* Later calls may use the native stack down to `lowest`. NULL is the default. */\n"
           "void %s(@const void *lowest);\n",
           c->set_stack_limit);
    if (c->module->unwinds)
        c_emit(c, out,
               "/* From inside an import, which then returns: throws the values in `tag`. */\n"
               "void $_throw(@laksa_tag *tag);\n"
               "/* After LAKSA_UNCAUGHT_EXCEPTION: its tag, which holds its values. */\n"
               "laksa_tag *$_thrown(@);\n");
    if (settings->fuel)
        c_emit(
            c, out,
            "/* In trips of loops, roughly. It is unlimited until set, and a reset keeps it. */\n"
            "void $_set_fuel(@uint64_t amount);\nuint64_t $_fuel_left(@);\n");
    if (c->options.trap_names)
        c_emit(c, out,
               "/* The name of the function that the latest trap happened in, or NULL. */\n"
               "const char *$_trapped_in(@);\n");
    if (settings->ram)
        c_emit(c, out, "laksa_ram_report $_ram_report(@);\n");
    if (c->interface.uses_wasi)
        c_emit(c, out,
               "/* Its arguments, environment and exit status. */\nlaksa_wasi *$_wasi(@);\n");
    if (settings->linkable)
        c_emit(c, out,
               "/* For modules that were translated with --link MODULE=$. */\n"
               "const laksa_linkage *$_linkage(void);\n");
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
    c_emit(c, out,
           "#ifndef LAKSA_MODULE_$\n#define LAKSA_MODULE_$\n\n#include \"%s.h\"\n\n"
           "#ifdef __cplusplus\nextern \"C\" {\n#endif\n\n",
           interface->uses_wasi ? "laksa_wasi" : "laksa");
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
