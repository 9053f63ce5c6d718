/* The header: all that a host program sees of a module. */
#include "backend/module/c_module.h"

static void print_item(const CModule *c, GString *out, const InterfaceItem *item)
{
    g_auto(GStrv) parameters = item->is_export ? c_parameter_names(c, item->symbol, true) : NULL;
    c_put_item_prototype(c, out, item, parameters);
    put(out, item->is_renamed ? "; /* " : ";\n");
    if (item->is_renamed) {
        c_put_item_name(out, item);
        put(out, " */\n");
    }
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
        print_item(c, out, item);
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
        print_item(c, out, &interface->exports[i]);

    print_imports(
        c, out, false,
        "\n/* Imports, which you define. Results after the first go through pointers. */\n");
    print_imports(c, out, true, "\n/* Imports that the runtime defines, unless you do. */\n");
    put(out, "\n#ifdef __cplusplus\n}\n");
    if (c->module->settings.classes)
        c_declare_classes(c, out);
    put(out, "#endif\n\n#endif\n");
}
