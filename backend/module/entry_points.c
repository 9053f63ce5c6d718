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
        putf(out, "\tLAKSA_CALL(laksa_create_far, &%s, %u, ", c->names[id], symbol->min);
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
            putf(out, "\tlaksa_self.state = LAKSA_%s;\n", is_loading ? "LOADING" : "READY");
        was_loading = is_loading;
        c_emit(c, out, "\t%s(^);\n", c->names[id]);
    }
    put(out, was_loading ? "\tlaksa_self.state = LAKSA_READY;\n" : "");
}

static void print_instantiate(CModule *c, GString *out)
{
    bool catches = instantiation_catches(c);
    c_emit(c, out, "\nstatic %svoid laksa_initialize(@)\n{\n", catches ? "LAKSA_NOINLINE " : "");
    if (c->interface.uses_wasi)
        put(out, "\tlaksa_wasi_reset(&laksa_wasi_self);\n");
    IR_EACH_SYMBOL (id, c->module, IR_ANY_SYMBOL)
        if (!ir_symbol(c->module, id)->owner)
            c_print_reset(c, out, id);
    print_initializer_calls(c, out);
    c_emit(c, out,
           "}\n\nstatic laksa_status laksa_start(@)\n{\n%s\tlaksa_self.state = LAKSA_READY;\n"
           "\tlaksa_initialize(^);\n\treturn %s;\n}\n",
           catches ? "\tLAKSA_ENTER();\n" : "", catches ? "laksa_end(LAKSA_OK)" : "LAKSA_OK");

    bool links = c_needs_linking(c);
    if (links)
        c_print_import_resolution(c, out);
    c_emit(c, out,
           "\nlaksa_status $_instantiate(@)\n{\n\tlaksa_status status = $_release(^);\n"
           "\tif (status != LAKSA_OK)\n\t\treturn status;\n");
    put(out, c->module->unwinds ? "\tlaksa_self.thrown = NULL;\n" : "");
    put(out, c->options.trap_names ? "\tlaksa_trap_site = NULL;\n" : "");
    if (c->module->float_math)
        put(out, "\tif (laksa_flushes_subnormals())\n\t\treturn LAKSA_FLUSHES_SUBNORMALS;\n");
    if (links)
        c_emit(c, out, "\tLAKSA_TRY(laksa_resolve_imports(^));\n");
    c_emit(c, out, "\treturn laksa_started(laksa_start(^));\n}\n");
}

static void print_release(const CModule *c, GString *out)
{
    c_emit(c, out, "\nlaksa_status $_release(@)\n{\n\tif (laksa_self.entry");
    IR_EACH_SYMBOL (id, c->module, IR_MEMORY)
        if (!(ir_symbol(c->module, id)->flags & IR_IMPORTED) &&
            ir_is_open(c->module, ir_symbol(c->module, id)))
            putf(out, " || %s.users", c->names[id]);
    put(out, ")\n\t\treturn LAKSA_BUSY;\n\tlaksa_self.state = LAKSA_ABSENT;\n");
    IR_EACH_SYMBOL (id, c->module, IR_MEMORY)
        if (is_own_secondary_memory(c, id))
            putf(out, "\tlaksa_memory_free(&%s);\n", c->names[id]);
    if (c->module->holds_exceptions)
        put(out, "\tlaksa_free_held(&laksa_kept);\n");
    c_print_memory_release(c, out);
    IR_EACH_SYMBOL (id, c->module, IR_TABLE)
        if (!(ir_symbol(c->module, id)->flags & (IR_IMPORTED | IR_FIXED)))
            putf(out, c->module->settings.ram ? "\t%s.size = 0;\n" : "\tlaksa_table_free(&%s);\n",
                 c->names[id]);
    put(out, "\treturn LAKSA_OK;\n}\n");
}

static void print_ram_report(const CModule *c, GString *out)
{
    c_emit(c, out, "\nlaksa_ram_report $_ram_report(@)\n{\n\tlaksa_ram_report report;\n");
    if (c->module->layout.line_count)
        put(out, "\tlaksa_measure(&report);\n");
    else
        putf(out, "\tmemset(&report, 0, sizeof report);\n\treport.enough = %u;\n",
             c->module->layout.bookkeeping + ir_memory_least(ir_symbol(c->module, c->memory)));
    put(out, "\treturn report;\n}\n");
}

static void print_host_services(const CModule *c, GString *out)
{
    /* An imported memory is not there to name until there is an instance. */
    uint32_t first = ir_next_symbol(c->module, 0, IR_MEMORY);
    g_autofree char *memory = !first ? g_strdup("NULL")
                                     : g_strconcat(ir_symbol(c->module, first)->flags & IR_IMPORTED
                                                       ? "(laksa_memory *)import"
                                                       : "&",
                                                   c->names[first], NULL);
    c_emit(c, out, "\nvoid $_trap(@laksa_status status)\n{\n\tlaksa_trap_from_host(status);\n}\n");
    c_emit(c, out,
           "\nlaksa_status $_memory_read(@uint32_t address, void *destination, size_t size)\n{\n"
           "\treturn laksa_host_read(%s, address, (u8 *)destination, size);\n}\n",
           memory);
    c_emit(c, out,
           "\nlaksa_status $_memory_write(@uint32_t address, const void *source, size_t size)\n{\n"
           "\treturn laksa_host_write(%s, address, (const u8 *)source, size);\n}\n",
           memory);
    c_emit(c, out, "\nvoid %s(@const void *lowest)\n{\n\tlaksa_set_stack_limit(lowest);\n}\n",
           c->set_stack_limit);
    if (c->module->unwinds)
        c_emit(
            c, out,
            "\nvoid $_throw(@laksa_tag *tag)\n{\n\tif (laksa_self.entry)\n\t\tthrowtag(tag);\n}\n"
            "\nlaksa_tag *$_thrown(@)\n{\n\treturn laksa_self.thrown;\n}\n");
    if (c->module->settings.fuel)
        c_emit(
            c, out,
            "\nvoid $_set_fuel(@uint64_t amount)\n{\n\tlaksa_fill_tank(&laksa_self, amount);\n}\n"
            "\nuint64_t $_fuel_left(@)\n{\n\treturn laksa_fuel_left(&laksa_self);\n}\n");
    if (c->options.trap_names)
        c_emit(c, out, "\nconst char *$_trapped_in(@)\n{\n\treturn laksa_trap_site;\n}\n");
    if (c->module->settings.ram)
        print_ram_report(c, out);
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
        put(out, "\tif (laksa_self.entry)\n\t\treturn LAKSA_BUSY;\n");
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
    put(out, catches ? "\treturn laksa_end(LAKSA_OK);\n" : "\treturn LAKSA_OK;\n");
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
    print_instantiate(c, out);
    print_host_services(c, out);
    for (uint32_t i = 0; i < c->interface.export_count; i++)
        print_export(c, out, &c->interface.exports[i]);
    if (c->module->settings.linkable)
        c_print_linkage(c, out);
    c_define_classes(c, out);
}
