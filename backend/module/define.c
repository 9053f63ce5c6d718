/* Defining an object of the module: at file scope, for all the files of a split, or as a field. */
#include "backend/module/c_module.h"

void c_share(CModule *c, const char *role, const char *name)
{
    if (c->options.shared_header)
        putf(c->shared, "#define %s%s %s__%s%s\n", role, name, c->options.prefix, role, name);
}

void c_define(CModule *c, const char *type, const char *role, const char *name,
              const char *dimension)
{
    c_share(c, role, name);
    if (c->options.shared_header)
        putf(c->shared, "extern %s%s%s%s;\n", type, role, name, dimension);
    putf(c->out, "%s%s%s%s%s", c->storage, type, role, name, dimension);
}

void c_define_state(CModule *c, uint32_t owner, const char *type, const char *role,
                    const char *name, uint32_t length)
{
    g_autofree char *dimension = length ? g_strdup_printf("[%u]", length) : g_strdup("");
    c_define_array_state(c, owner, type, role, name, dimension);
}

void c_define_array_state(CModule *c, uint32_t owner, const char *type, const char *role,
                          const char *name, const char *dimension)
{
    const IrSymbol *symbol = ir_symbol(c->module, owner);
    if (owner ? symbol->flags & IR_IN_INSTANCE : c->module->settings.instances) {
        /* Arrays go last, so that the rest is within reach of short offsets. */
        putf(*dimension ? c->array_fields : c->fields, "    %s%s%s%s;\n", type, role, name,
             dimension);
        /* The runtime spells out `self->` for its own state. */
        if (owner)
            putf(c->shared, "#define %s%s (self->%s%s)\n", role, name, role, name);
        return;
    }
    c_define(c, type, role, name, dimension);
    if (*dimension || symbol->kind == IR_GLOBAL)
        c_put_section(c, c->out, symbol);
    put(c->out, ";\n");
}

/* An import is reached through a pointer, which instantiation sets. */
void c_define_import(CModule *c, uint32_t id, const char *type)
{
    c_define_state(c, id, "void *", "import", c->names[id], 0);
    putf(c->shared, "#define %s (*(%s *)import%s)\n", c->names[id], type, c->names[id]);
}
