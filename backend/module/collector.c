/* The two functions that the runtime's collector of exceptions needs from the module: one marks the
 * exnrefs in its state, and the other pins those that the host can read there. */
#include "backend/module/c_module.h"
#include "ir/exnref.h"

static void print_marking(const CModule *c, GString *out)
{
    c_emit(c, out, "\nstatic inline void laksa_mark_state(app_instance *self)\n{\n");
    IR_EACH_SYMBOL (id, c->module, IR_ANY_SYMBOL) {
        const IrSymbol *symbol = ir_symbol(c->module, id);
        const char *name = c->names[id];
        if (!ir_stores_exnrefs(c->module, symbol))
            continue;
        if (symbol->kind == IR_GLOBAL)
            c_emit(c, out, "\tlaksa_mark_roots(&self->laksa_collector, &%s, 1);\n", name);
        else if (symbol->kind == IR_TABLE)
            c_emit(c, out, "\tlaksa_mark_roots(&self->laksa_collector, %s.elements, %s.size);\n",
                   name, name);
        else if (ir_exposes_exnrefs(c->module, symbol))
            c_emit(c, out, "\tlaksa_mark_tag(&self->laksa_collector, (laksa_tag *)&%s);\n", name);
    }
    put(out, "}\n");
}

static void print_pinning(const CModule *c, GString *out)
{
    g_autoptr(GString) tables = g_string_new(NULL);
    g_autoptr(GString) others = g_string_new(NULL);
    IR_EACH_SYMBOL (id, c->module, IR_ANY_SYMBOL) {
        const IrSymbol *symbol = ir_symbol(c->module, id);
        if (!ir_exposes_exnrefs(c->module, symbol))
            continue;
        if (symbol->kind == IR_GLOBAL)
            c_emit(c, others, "\tlaksa_pin(&self->laksa_collector, %s);\n", c->names[id]);
        else if (symbol->kind == IR_TABLE)
            putf(tables, "&%s, ", c->names[id]);
        else
            c_emit(c, others, "\tlaksa_pin_payload(&self->laksa_collector, (laksa_tag *)&%s);\n",
                   c->names[id]);
    }
    c_emit(c, out, "\nstatic inline void laksa_pin_state(app_instance *self)\n{\n");
    if (tables->len)
        c_emit(c, out,
               "\tconst laksa_table *tables[] = "
               "{%sNULL};\n\tlaksa_pin_tables(&self->laksa_collector, tables);\n",
               tables->str);
    putf(out, "%s}\n", others->str);
}

void c_print_exception_roots(const CModule *c)
{
    if (!c->module->holds_exceptions)
        return;
    print_marking(c, c->shared);
    print_pinning(c, c->shared);
}
