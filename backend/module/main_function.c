/* What --main adds: a program that runs the module as a command. */
#include "backend/module/c_module.h"

void c_put_string_list(GString *out, const char *name, char *const *strings)
{
    /* As arrays, since C99 promises only short string literals, and those of C++ are const. */
    g_autoptr(GString) list = g_string_new(NULL);
    for (size_t i = 0; strings[i]; i++) {
        putf(out, "static char %s_%zu[] = {", name, i);
        for (const char *at = strings[i]; *at; at++)
            putf(out, g_ascii_isalnum(*at) ? "'%c', " : "'\\%o', ", (unsigned char)*at);
        put(out, "0};\n");
        putf(list, "%s_%zu, ", name, i);
    }
    putf(out, "static char *const %s[] = {%sNULL};\n", name, list->str);
}

static const InterfaceItem *find_start(const Interface *interface)
{
    for (uint32_t i = 0; i < interface->export_count; i++) {
        const InterfaceItem *item = &interface->exports[i];
        if (bytes_are(item->name, "_start") && !strcmp(item->type, ":"))
            return item;
    }
    return NULL;
}

bool c_print_main(const CModule *c, GString *out)
{
    const InterfaceItem *start = find_start(&c->interface);
    bool uses_wasi = c->interface.uses_wasi;
    if (!start)
        return false;
    put(out, "\n#include <stdio.h>\n\n");
    if (uses_wasi)
        c_put_string_list(out, "laksa_environment", c->options.environment);
    put(out, "int main(int argc, char **argv)\n{\n");
    if (c->module->settings.instances)
        c_emit(c, out, "\tstatic $_instance instance;\n\t$_instance *self = &instance;\n");
    if (uses_wasi)
        c_emit(c, out,
               "\t$_wasi(^)->arguments = argc ? argv : NULL;\n"
               "\t$_wasi(^)->environment = laksa_environment;\n");
    c_emit(c, out,
           "\tlaksa_status status = $_instantiate(^);\n"
           "\tif (status == LAKSA_OK)\n\t\tstatus = %s(^);\n\t$_release(^);\n",
           start->c_name);
    if (uses_wasi)
        c_emit(c, out,
               "\tif (status == LAKSA_WASI_EXITED)\n\t\treturn (int)$_wasi(^)->exit_status;\n");
    if (c->options.trap_names)
        c_emit(
            c, out,
            "\tif (status != LAKSA_OK && $_trapped_in(^)) {\n"
            "\t\tfprintf(stderr, \"%%s: trap: %%s (in function %%s)\\n\", argc ? argv[0] : \"$\", "
            "laksa_status_text(status), $_trapped_in(^));\n\t\treturn 1;\n\t}\n");
    c_emit(c, out,
           "\tif (status != LAKSA_OK)\n"
           "\t\tfprintf(stderr, \"%%s: trap: %%s\\n\", argc ? argv[0] : \"$\", "
           "laksa_status_text(status));\n"
           "\treturn status != LAKSA_OK;\n}\n");
    return true;
}
