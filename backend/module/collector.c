/* The two functions that the runtime's collector of exceptions needs from the module: one marks the
 * exnrefs in its state, and the other pins those that the host can read there. */
#include "backend/module/c_module.h"
#include "ir/exnref.h"

void c_print_exception_roots(const CModule *c)
{
    if (!c->module->holds_exceptions)
        return;
    g_autoptr(GString) marks = g_string_new(NULL);
    g_autoptr(GString) pins = g_string_new(NULL);
    g_autoptr(GString) tables = g_string_new(NULL);
    IR_EACH_SYMBOL (id, c->module, IR_ANY_SYMBOL) {
        const IrSymbol *symbol = ir_symbol(c->module, id);
        const char *name = c->objects[id];
        if (!ir_stores_exnrefs(c->module, symbol))
            continue;
        bool is_exposed = ir_exposes_exnrefs(c->module, symbol);
        if (symbol->kind == IR_GLOBAL) {
            putf(marks, "\tlaksa_mark_roots(heap, &%s, 1);\n", name);
            putf(pins, is_exposed ? "\tlaksa_pin(heap, %s);\n" : "", name);
        } else if (symbol->kind == IR_TABLE) {
            putf(marks, "\tlaksa_mark_roots(heap, %s.elements, %s.size);\n", name, name);
            putf(tables, is_exposed ? "&%s, " : "", name);
        } else if (is_exposed) {
            putf(marks, "\tlaksa_mark_tag(heap, (laksa_tag *)&%s);\n", name);
            putf(pins, "\tlaksa_pin_payload(heap, (laksa_tag *)&%s);\n", name);
        }
    }
    if (tables->len)
        putf(pins, "\tconst laksa_table *tables[] = {%sNULL};\n\tlaksa_pin_tables(heap, tables);\n",
             tables->str);
    static const char function[] =
        "\nstatic inline void laksa_%s_state(app_instance *self)\n{\n"
        "\tlaksa_exception_heap *heap = &self->laksa_collector;\n\t(void)heap;\n%s}\n";
    c_emit(c, c->shared, function, "mark", marks->str);
    c_emit(c, c->shared, function, "pin", pins->str);
}
