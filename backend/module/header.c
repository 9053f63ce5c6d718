/* The header: all that a host program sees of a module. */
#include "backend/module/c_module.h"

/* Declares the functions for the items that are WASI's, or for the others, under `heading`. */
static void print_items(const CModule *c, GString *out, const InterfaceItem *items, uint32_t count,
                        bool of_wasi, const char *heading)
{
    for (uint32_t i = 0; i < count; i++) {
        const InterfaceItem *item = &items[i];
        /* A class's method is reached through its class. */
        if (!item->c_name || item->is_wasi != of_wasi || ir_symbol(c->module, item->symbol)->owner)
            continue;
        if (heading)
            putf(out, "\n/* %s */\n", heading);
        heading = NULL;
        if (item->typed_name)
            putf(out, "#define %s(...) %s(__VA_ARGS__)\n", item->c_name, item->typed_name);
        /* An import without names leaves them to its definition. */
        bool has_names = item->is_export || ir_symbol(c->module, item->symbol)->parameters.count;
        g_auto(GStrv) names =
            has_names ? c_parameter_names(c, item->symbol, item->is_export) : NULL;
        c_put_item_prototype(c, out, item, names);
        put(out, item->is_renamed ? "; /* " : ";\n");
        if (item->is_renamed) {
            c_put_item_name(out, item);
            put(out, " */\n");
        }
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
    g_string_truncate(out, out->len - 1); /* each later part brings its own blank line */
    if (c->module->settings.linkable)
        c_emit(c, out,
               "\n/* For modules that were translated with --link MODULE=%s. */\n"
               "const laksa_linkage *app_linkage(void);\n",
               c->options.prefix);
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
    print_items(c, out, interface->exports, interface->export_count, false,
                "Exports. A function takes its arguments, then a pointer for each result.");
    print_items(c, out, interface->imports, interface->import_count, false,
                "Imports, which you define. Results after the first go through pointers.");
    print_items(c, out, interface->imports, interface->import_count, true,
                "Imports that the runtime defines, unless you do.");
    put(out, "\n#ifdef __cplusplus\n}\n");
    if (c->module->settings.classes)
        c_declare_classes(c, out);
    put(out, "#endif\n\n#endif\n");
}
