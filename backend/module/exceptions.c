/* What the collector of runtime/core/collector.h needs from the module's C: the roots in its state,
 * and a pin on each exnref that reaches the host. Pinning any other externref does nothing. */
#include "backend/module/exceptions.h"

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

static bool needs_pin(const CModule *c, const IrSignature *signature, IrType type)
{
    return c->module->holds_exceptions && type == IR_EXTERNREF &&
           ir_mentions_exnref(c->module, signature->refinement);
}

void c_pin_arguments(const CModule *c, GString *out, const IrSignature *signature,
                     char *const *parameters)
{
    for (uint32_t i = 0; i < signature->param_count; i++)
        if (needs_pin(c, signature, signature->params[i]))
            c_emit(c, out, "\tlaksa_pin(&self->laksa_collector, %s);\n", parameters[i]);
    if (c->module->holds_exceptions)
        c_emit(c, out, "\tlaksa_pin_state(self);\n");
}

void c_pin_export_results(const CModule *c, GString *out, uint32_t function)
{
    const IrSignature *signature = ir_signature_of(c->module, function);
    for (uint32_t i = 0; i < signature->result_count; i++)
        if (needs_pin(c, signature, signature->results[i]))
            c_emit(c, out, "\tlaksa_pin(&self->laksa_collector, *r%u);\n", i);
    /* Otherwise laksa_end does it. */
    if (c->module->holds_exceptions && !c_export_catches(c, function))
        c_emit(c, out, "\tlaksa_pin_state(self);\n");
}

void c_pin_thunk_results(const CModule *c, GString *out, const IrSignature *signature)
{
    for (uint32_t i = 0; i < signature->result_count; i++)
        if (needs_pin(c, signature, signature->results[i]))
            c_emit(c, out, "\tlaksa_pin(&self->laksa_collector, values[%u].externref);\n", i);
}
