/* The functions that the header declares, but for the wrappers of exported functions. */
#include "backend/module/c_module.h"

static bool initializers_need_entry(const CModule *c)
{
    IR_EACH_SYMBOL (id, c->module, IR_ANY_SYMBOL)
        if (c_is_own_secondary_memory(c, id) ||
            (ir_symbol(c->module, id)->flags & IR_INITIALIZER && ir_needs_entry(c->module, id)))
            return true;
    return false;
}

/* Only the initializer that calls the start function pays fuel for its bulk ops. */
static void print_initializer_calls(const CModule *c, GString *out)
{
    bool was_loading = false;
    IR_EACH_SYMBOL (id, c->module, IR_FUNCTION) {
        const IrSymbol *function = ir_symbol(c->module, id);
        if (!(function->flags & IR_INITIALIZER))
            continue;
        bool is_loading = c->module->settings.fuel;
        for (uint32_t i = 0; i < function->body.use_count; i++)
            is_loading &= !function->body.uses[i].calls;
        if (is_loading != was_loading)
            c_emit(c, out, "\tself->laksa.state = LAKSA_%s;\n",
                   is_loading ? "LOADING" : "STARTING");
        was_loading = is_loading;
        c_emit(c, out, "\t%s(self);\n", c->names[id]);
    }
    c_emit(c, out, was_loading ? "\tself->laksa.state = LAKSA_STARTING;\n" : "");
}

static void print_initialize(CModule *c, GString *out)
{
    bool needs_entry = initializers_need_entry(c);
    runtime_enable(&c->runtime, "INITIALIZER_ENTRY", needs_entry);
    c_emit(c, out, "\nstatic %svoid laksa_initialize(app_instance *self)\n{\n",
           needs_entry ? "LAKSA_NOINLINE " : "");
    if (c->interface.uses_wasi)
        c_emit(c, out, "\tlaksa_wasi_reset(&self->laksa_wasi_state);\n");
    IR_EACH_SYMBOL (id, c->module, IR_ANY_SYMBOL)
        if (!ir_symbol(c->module, id)->owner)
            c_print_reset(c, out, id);
    print_initializer_calls(c, out);
    put(out, "}\n");
}

/* A memory is lent while a call of another module uses it. */
static void print_release(const CModule *c, GString *out)
{
    c_emit(c, out, "\n#define laksa_is_lent(self) (0");
    IR_EACH_SYMBOL (id, c->module, IR_MEMORY)
        if (!(ir_symbol(c->module, id)->flags & IR_IMPORTED) &&
            ir_is_open(c->module, ir_symbol(c->module, id)))
            putf(out, " || %s.users || %s.pins", c->objects[id], c->objects[id]);
    c_emit(c, out, ")\n\nstatic void laksa_free(app_instance *self)\n{\n");
    IR_EACH_SYMBOL (id, c->module, IR_MEMORY)
        if (c_is_own_secondary_memory(c, id))
            putf(out, "\tlaksa_memory_free(&%s);\n", c->objects[id]);
    if (c->module->holds_exceptions)
        c_emit(c, out, "\tlaksa_free_held(&self->laksa_collector);\n");
    c_print_memory_release(c, out);
    IR_EACH_SYMBOL (id, c->module, IR_TABLE)
        if (!(ir_symbol(c->module, id)->flags & (IR_IMPORTED | IR_FIXED)))
            putf(out, c->module->settings.ram ? "\t%s.size = 0;\n" : "\tlaksa_table_free(&%s);\n",
                 c->objects[id]);
    put(out, "}\n");
}

/* Whether a call was abandoned as it moved a memory or a table. */
static void print_torn_test(const CModule *c, GString *out)
{
    c_emit(c, out, "\n#define laksa_is_torn(self) (0");
    IR_EACH_SYMBOL (id, c->module, IR_ANY_SYMBOL) {
        const IrSymbol *symbol = ir_symbol(c->module, id);
        if ((symbol->kind == IR_MEMORY || symbol->kind == IR_TABLE) && !(symbol->flags & IR_FIXED))
            putf(out, " || laksa_is_%s_torn(%s)", symbol->kind == IR_MEMORY ? "memory" : "table",
                 c->objects[id]);
    }
    put(out, ")\n");
}

/* The address of an import is null until there is an instance. */
static const char *address_of(const CModule *c, const char *type, uint32_t id)
{
    if (ir_symbol(c->module, id)->flags & IR_IMPORTED)
        return c_format(c, "(%s *)%simport%s", type, c->module->settings.instances ? "self->" : "",
                        c->names[id]);
    return c_format(c, "(%s *)&%s", type, c->objects[id]);
}

static void print_services(const CModule *c, GString *out)
{
    const IrModule *module = c->module;
    uint32_t first = ir_next_symbol(module, 0, IR_MEMORY);
    putf(out, "\n#define LAKSA_FIRST_MEMORY %s\n",
         first ? address_of(c, "laksa_memory", first) : "NULL");
    if (module->settings.ram)
        putf(out, "#define LAKSA_FIXED_RAM %" G_GUINT64_FORMAT "ul\n",
             module->layout.budget
                 ? module->layout.budget - module->layout.pool_size
                 : ir_bookkeeping(module) + ir_memory_least(ir_symbol(module, c->memory)));
    if (c->options.host_api_count)
        putf(out, "#define LAKSA_PREFIX \"%s\"\n", c->options.prefix);
    runtime_print(&c->runtime, out, "core/services.h");
}

/* An exported global, table, memory or tag is reached through a function that gives its address. */
static void print_accessor(const CModule *c, GString *out, const InterfaceItem *item)
{
    put_char(out, '\n');
    c_put_item_prototype(c, out, item, NULL);
    putf(out, "\n{\n\treturn %s;\n}\n",
         address_of(c, c_object_type(c, ir_symbol(c->module, item->symbol)), item->symbol));
}

void c_print_entry_points(CModule *c, GString *out)
{
    if (c->memory)
        c_print_memory_initializers(c, out);
    c_print_wasi_calls(c, out);
    print_release(c, out);
    print_torn_test(c, out);
    print_initialize(c, out);
    if (c_needs_linking(c))
        c_print_import_resolution(c, out);
    print_services(c, out);
    for (uint32_t i = 0; i < c->interface.export_count; i++)
        if (c->interface.exports[i].kind != IR_FUNCTION)
            print_accessor(c, out, &c->interface.exports[i]);
    if (c->module->settings.linkable)
        c_print_linkage(c, out);
    c_define_classes(c, out);
}
