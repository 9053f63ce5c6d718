/* The functions that the header declares. */
#include "backend/body/frame.h"
#include "backend/module/c_module.h"
#include "backend/module/exceptions.h"
#include "backend/module/wasi.h"
#include "ir/kernel/shape.h"

static void print_table_reset(const CModule *c, GString *out, uint32_t id)
{
    const IrSymbol *table = ir_symbol(c->module, id);
    const char *name = c->names[id];
    putf(out, "\tlaksa_describe_table(&%s, ", name);
    if (table->flags & IR_FIXED)
        putf(out, "items%s, %u, 0, ", name, table->min);
    else if (c->module->settings.ram)
        putf(out, "items%s, 0, %u, ", name, ir_static_table_size(table));
    else
        put(out, "NULL, 0, 0, ");
    c_put_max(out, table);
    putf(out, ", '%c', %d);\n", ir_scalars[table->type].letter, ir_is_open(c->module, table));
}

static void print_segment_reset(const CModule *c, GString *out, uint32_t id)
{
    const IrSymbol *segment = ir_symbol(c->module, id);
    const char *name = c->names[id];
    size_t size = segment->flags & IR_PLACED ? 0 : segment->items.count + segment->contents.size;
    if (ir_holds_globals(c->module, segment))
        putf(out, "\tmemcpy(items%s, known%s, sizeof known%s);\n", name, name, name);
    if (size)
        putf(out, "\t%s.items = items%s;\n\t%s.size = %zu;\n", name, name, name, size);
}

static bool is_own_secondary_memory(const CModule *c, uint32_t id)
{
    const IrSymbol *symbol = ir_symbol(c->module, id);
    return symbol->kind == IR_MEMORY && id != c->memory && !(symbol->flags & IR_IMPORTED);
}

void c_print_reset(const CModule *c, GString *out, uint32_t id)
{
    const IrSymbol *symbol = ir_symbol(c->module, id);
    if (symbol->flags & IR_IMPORTED)
        return;
    /* A vector gets its value from an initializer. */
    if (ir_is_shaped(symbol->type)) {
        c_print_array_reset(c, out, id);
    } else if (symbol->kind == IR_GLOBAL && symbol->type != IR_I128) {
        putf(out, "\t%s = ", c->names[id]);
        if (symbol->value)
            c_put_number(out, ir_symbol_type_at(c->module, IR_STAGE_EMITC, symbol->type),
                         ir_bits_of(ir_constant(c->module, symbol->value)), false);
        put(out, symbol->value ? ";\n" : "0;\n");
    } else if (symbol->kind == IR_TABLE &&
               (symbol->flags & IR_REFERENCED || !(symbol->flags & IR_FIXED))) {
        print_table_reset(c, out, id);
    } else if (symbol->kind == IR_TAG) {
        putf(out, "\tmemset(%s, 0, sizeof %s);\n", c->names[id], c->names[id]);
        putf(out, "\t%s[0].i32 = %u;\n", c->names[id], ir_signature_of(c->module, id)->param_count);
    } else if (is_own_secondary_memory(c, id)) {
        c_emit(c, out, "\tlaksa_create_secondary(self, &%s, %u, ", c->names[id], symbol->min);
        c_put_max(out, symbol);
        putf(out, ", %d, %d);\n", !!(symbol->flags & IR_BYTE_PAGES), ir_is_open(c->module, symbol));
    } else if (symbol->kind >= IR_ELEMENTS && symbol->flags & IR_REFERENCED) {
        print_segment_reset(c, out, id);
    }
}

static bool instantiation_catches(const CModule *c)
{
    IR_EACH_SYMBOL (id, c->module, IR_ANY_SYMBOL)
        if (is_own_secondary_memory(c, id) ||
            (ir_symbol(c->module, id)->flags & IR_INITIALIZER && c_export_catches(c, id)))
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
            c_emit(c, out, "\tself->laksa.state = LAKSA_%s;\n", is_loading ? "LOADING" : "READY");
        was_loading = is_loading;
        c_emit(c, out, "\t%s(self);\n", c->names[id]);
    }
    c_emit(c, out, was_loading ? "\tself->laksa.state = LAKSA_READY;\n" : "");
}

static void print_start(CModule *c, GString *out)
{
    bool catches = instantiation_catches(c);
    c_emit(c, out, "\nstatic %svoid laksa_initialize(app_instance *self)\n{\n",
           catches ? "LAKSA_NOINLINE " : "");
    if (c->interface.uses_wasi)
        c_emit(c, out, "\tlaksa_wasi_reset(&self->laksa_wasi_state);\n");
    IR_EACH_SYMBOL (id, c->module, IR_ANY_SYMBOL)
        if (!ir_symbol(c->module, id)->owner)
            c_print_reset(c, out, id);
    print_initializer_calls(c, out);
    c_emit(c, out,
           "}\n\nstatic laksa_status laksa_start(app_instance *self)\n{\n%s"
           "\tself->laksa.state = LAKSA_READY;\n\tlaksa_initialize(self);\n",
           catches ? "\tLAKSA_ENTER();\n" : "");
    c_emit(c, out,
           catches ? "\treturn laksa_end(self, LAKSA_OK);\n}\n" : "\treturn LAKSA_OK;\n}\n");
}

static void print_release(const CModule *c, GString *out)
{
    c_emit(c, out, "\nlaksa_status app_release(app_instance *self)\n{\n\tif (self->laksa.entry");
    IR_EACH_SYMBOL (id, c->module, IR_MEMORY)
        if (!(ir_symbol(c->module, id)->flags & IR_IMPORTED) &&
            ir_is_open(c->module, ir_symbol(c->module, id)))
            putf(out, " || %s.users", c->names[id]);
    c_emit(c, out, ")\n\t\treturn LAKSA_BUSY;\n\tself->laksa.state = LAKSA_ABSENT;\n");
    IR_EACH_SYMBOL (id, c->module, IR_MEMORY)
        if (is_own_secondary_memory(c, id))
            putf(out, "\tlaksa_memory_free(&%s);\n", c->names[id]);
    if (c->module->holds_exceptions)
        c_emit(c, out, "\tlaksa_free_held(&self->laksa_collector);\n");
    c_print_memory_release(c, out);
    IR_EACH_SYMBOL (id, c->module, IR_TABLE)
        if (!(ir_symbol(c->module, id)->flags & (IR_IMPORTED | IR_FIXED)))
            putf(out, c->module->settings.ram ? "\t%s.size = 0;\n" : "\tlaksa_table_free(&%s);\n",
                 c->names[id]);
    put(out, "\treturn LAKSA_OK;\n}\n");
}

static void print_services(const CModule *c, GString *out)
{
    const IrModule *module = c->module;
    uint32_t first = ir_next_symbol(module, 0, IR_MEMORY);
    /* The pointer to an imported memory is null until there is an instance. */
    putf(out, "\n#define LAKSA_FIRST_MEMORY %s%s\n",
         !first                                          ? "NULL"
         : ir_symbol(module, first)->flags & IR_IMPORTED ? "(laksa_memory *)import"
                                                         : "&",
         first ? c->names[first] : "");
    if (module->settings.ram && !module->layout.line_count)
        putf(out, "#define LAKSA_STATIC_RAM %u\n",
             module->layout.bookkeeping + ir_memory_least(ir_symbol(module, c->memory)));
    runtime_print(&c->runtime, out, "core/services.h");
}

bool c_export_catches(const CModule *c, uint32_t function)
{
    return !(ir_symbol(c->module, function)->flags & IR_NEVER_TRAPS) ||
           ir_symbol(c->module, c->memory)->flags & IR_IMPORTED;
}

/* The module's own code writes the later results, and only as it returns. */
static void print_export_body(const CModule *c, GString *out, uint32_t id)
{
    const IrSignature *signature = ir_signature_of(c->module, id);
    g_auto(GStrv) parameters = c_parameter_names(c, id);
    bool catches = c_export_catches(c, id);
    c_cast_arrays(c, id, parameters, false);
    /* An import could call back while the arena is in use. */
    if (c->has_arena && c->interface.import_count)
        c_emit(c, out, "\tif (self->laksa.entry)\n\t\treturn LAKSA_BUSY;\n");
    put(out, "\tLAKSA_REQUIRE_INSTANCE();\n");
    put(out, catches ? "\tLAKSA_ENTER();\n" : "");
    c_print_argument_test(c, out, id);
    put_char(out, '\t');
    if (signature->result_count) {
        put(out, "*r0 = ");
        c_put_conversion(out, signature->results[0], SIDE_HOST, "");
    }
    put(out, c->names[id]);
    c_put_forwarding(c, out, signature, parameters, SIDE_MODULE);
    c_end_result_conversion(out, signature);
    c_pin_export_results(c, out, id);
    c_emit(c, out, catches ? "\treturn laksa_end(self, LAKSA_OK);\n" : "\treturn LAKSA_OK;\n");
}

static void print_export(CModule *c, GString *out, const InterfaceItem *item)
{
    const IrSymbol *symbol = ir_symbol(c->module, item->symbol);
    const char *name = c->names[item->symbol];
    put(out, symbol->owner ? "\nstatic " : "\n");
    c_put_item_prototype(c, out, item, true);
    put(out, "\n{\n");
    if (ir_is_reactor_initializer(c->module, item->name, item->symbol)) {
        put(out,
            "\t/* Instantiation has run it. */\n\tLAKSA_REQUIRE_INSTANCE();\n\treturn LAKSA_OK;\n");
    } else if (symbol->kind == IR_FUNCTION) {
        print_export_body(c, out, item->symbol);
    } else {
        const char *type = symbol->kind == IR_GLOBAL  ? c_global_type(c, symbol)
                           : symbol->kind == IR_TAG   ? "laksa_tag"
                           : symbol->kind == IR_TABLE ? "laksa_table"
                                                      : "laksa_memory";
        putf(out, "\treturn (%s *)%s%s;\n", type, symbol->flags & IR_IMPORTED ? "import" : "&",
             name);
    }
    put(out, "}\n");
}

void c_print_entry_points(CModule *c, GString *out)
{
    if (c->memory)
        c_print_memory_initializers(c, out);
    c_print_wasi_calls(c, out);
    print_release(c, out);
    print_start(c, out);
    if (c_needs_linking(c))
        c_print_import_resolution(c, out);
    print_services(c, out);
    for (uint32_t i = 0; i < c->interface.export_count; i++)
        print_export(c, out, &c->interface.exports[i]);
    if (c->module->settings.linkable)
        c_print_linkage(c, out);
    c_define_classes(c, out);
}
