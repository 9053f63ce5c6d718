/* What the collector of runtime/laksa_held.h needs from the module's C: the roots in its state, and
 * a pin on each exnref that reaches the host. Pinning any other externref does nothing. */
#include "backend/module/exceptions.h"

#include "ir/exnref.h"

void c_print_exception_heap(CModule *c)
{
    if (!c->module->holds_exceptions)
        return;
    put(c->shared, "#define LAKSA_HOLDS\n");
    c_define_state(c, 0, "laksa_holdings ", "", "laksa_kept", 0);
}

static void print_marking(const CModule *c, GString *out)
{
    put(out, "\nstatic inline void LAKSA_OWN0(laksa_mark_state)\n{\n");
    IR_EACH_SYMBOL (id, c->module, IR_ANY_SYMBOL) {
        const IrSymbol *symbol = ir_symbol(c->module, id);
        const char *name = c->names[id];
        if (!ir_stores_exnrefs(c->module, symbol))
            continue;
        if (symbol->kind == IR_GLOBAL)
            putf(out, "\tlaksa_mark_roots(&laksa_kept, &%s, 1);\n", name);
        else if (symbol->kind == IR_TABLE)
            putf(out, "\tlaksa_mark_roots(&laksa_kept, %s.elements, %s.size);\n", name, name);
        else if (ir_exposes_exnrefs(c->module, symbol))
            putf(out, "\tlaksa_mark_tag(&laksa_kept, (laksa_tag *)&%s);\n", name);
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
            putf(others, "\tlaksa_pin(&laksa_kept, %s);\n", c->names[id]);
        else if (symbol->kind == IR_TABLE)
            putf(tables, "&%s, ", c->names[id]);
        else
            putf(others, "\tlaksa_pin_payload(&laksa_kept, (laksa_tag *)&%s);\n", c->names[id]);
    }
    put(out, "\nstatic inline void LAKSA_OWN0(laksa_pin_state)\n{\n");
    if (tables->len)
        putf(
            out,
            "\tconst laksa_table *tables[] = {%sNULL};\n\tlaksa_pin_tables(&laksa_kept, tables);\n",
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
            putf(out, "\tlaksa_pin(&laksa_kept, %s);\n", parameters[i]);
    if (c->module->holds_exceptions)
        put(out, "\tlaksa_pin_state();\n");
}

void c_pin_export_results(const CModule *c, GString *out, uint32_t function)
{
    const IrSignature *signature = ir_signature_of(c->module, function);
    for (uint32_t i = 0; i < signature->result_count; i++)
        if (needs_pin(c, signature, signature->results[i]))
            putf(out, "\tlaksa_pin(&laksa_kept, *r%u);\n", i);
    /* Otherwise laksa_end does it. */
    if (c->module->holds_exceptions && !c_export_catches(c, function))
        put(out, "\tlaksa_pin_state();\n");
}

void c_pin_thunk_results(const CModule *c, GString *out, const IrSignature *signature)
{
    for (uint32_t i = 0; i < signature->result_count; i++)
        if (needs_pin(c, signature, signature->results[i]))
            putf(out, "\tlaksa_pin(&laksa_kept, values[%u].externref);\n", i);
}
