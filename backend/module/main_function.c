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

bool c_print_main(const CModule *c, GString *out)
{
    const InterfaceItem *start = c_find_export(c, "_start");
    if (!start || start->kind != IR_FUNCTION || strcmp(start->type, ":") != 0)
        return false;
    if (c->interface.uses_wasi)
        c_put_string_list(out, "laksa_environment", c->options.environment);
    putf(out, "#define LAKSA_START_EXPORT %s\n#define LAKSA_PROGRAM \"%s\"\n", start->c_name,
         c->options.prefix);
    runtime_print(&c->runtime, out, "wasi/main.h");
    return true;
}
