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
    c_define_array_state(c, owner, type, role, name, length ? c_format(c, "[%u]", length) : "");
}

void c_define_array_state(CModule *c, uint32_t owner, const char *type, const char *role,
                          const char *name, const char *dimension)
{
    const IrSymbol *symbol = ir_symbol(c->module, owner);
    if (owner ? symbol->flags & IR_IN_INSTANCE : c->module->settings.instances) {
        /* Arrays go last, so that the rest is within reach of short offsets. */
        putf(*dimension ? c->array_fields : c->fields, "    %s%s%s%s;\n", type, role, name,
             dimension);
        return;
    }
    c_define(c, type, role, name, dimension);
    if (*dimension || symbol->kind == IR_GLOBAL)
        c_put_section(c, c->out, symbol);
    put(c->out, ";\n");
}

static void set_member(CModule *c, uint32_t id, const char *opening, const char *closing)
{
    c->objects[id] = c_format(c, "%sself%s", opening, closing);
    c->members[id] = (CMember){opening, closing};
}

void c_locate_object(CModule *c, uint32_t id)
{
    const IrSymbol *symbol = ir_symbol(c->module, id);
    if (!ir_is_field(symbol) || !c->names[id])
        c->objects[id] = c->names[id];
    else if (symbol->owner)
        set_member(c, id, c_format(c, "static_cast<class %s *>(", c->member_names[symbol->owner]),
                   c_format(c, ")->%s", c->member_names[id]));
    else
        set_member(c, id, "", c_format(c, "->%s", c->names[id]));
}

void c_define_cast(CModule *c, uint32_t id, const char *opening, const char *role)
{
    const char *name = c->names[id];
    if (ir_is_field(ir_symbol(c->module, id)))
        set_member(c, id, opening, c_format(c, "->%s%s)", role, name));
    else
        putf(c->shared, "#define %s %s%s%s)\n", name, opening, role, name);
}

/* An import is reached through a pointer, which instantiation sets. */
void c_define_import(CModule *c, uint32_t id, const char *type)
{
    c_define_state(c, id, "void *", "import", c->names[id], 0);
    c_define_cast(c, id, c_format(c, "(*(%s *)", type), "import");
}
