/* The functions that the header declares. */
#include "backend/c/c_module.h"

static void print_placement(CModule *c, GString *out)
{
    c_print_image(c, out);
    put(out, "\nLAKSA_ONCE void laksa_place_data(laksa_memory *memory)\n{\n\tlaksa_place(memory, "
             "laksa_image);\n}\n");
}

static void print_memory_creation(CModule *c, GString *out)
{
    const IrSymbol *memory = ir_symbol(c->module, c->memory);
    put(out, "\nLAKSA_ONCE void laksa_create_memory(laksa_memory *memory)\n{\n");
    if (ir_memory_is_static(memory)) {
        put(out, "\tif (memory->capacity) /* else it is as the start-up code cleared it */\n"
                 "\t\tmemset(membytes, 0, sizeof membytes);\n"
                 "\tmemory->bytes = membytes;\n\tmemory->capacity = memory->size = "
                 "memsize;\n\tmemory->max = ");
        c_put_max(out, memory);
        put(out, ";\n");
    } else {
        putf(out, "\tif (laksa_memory_new(memory, %u, ", memory->min);
        c_put_max(out, memory);
        put(out, ") != LAKSA_OK)\n\t\ttrap(LAKSA_OUT_OF_MEMORY);\n");
    }
    putf(out, "\tmemory->linkable = %d;\n}\n", ir_is_open(c->module, memory));
}

static void print_reset(const CModule *c, GString *out, uint32_t id)
{
    const IrSymbol *symbol = ir_symbol(c->module, id);
    const char *name = c->names[id];
    size_t size = symbol->flags & IR_PLACED ? 0 : symbol->items.count + symbol->contents.size;
    if (symbol->kind == IR_GLOBAL && !(symbol->flags & IR_IMPORTED)) {
        putf(out, "\t%s = ", name);
        if (symbol->value)
            c_put_number(out, ir_type_at(IR_STAGE_EMITC, symbol->type),
                         ir_bits_of(ir_constant(c->module, symbol->value)), false);
        put(out, symbol->value ? ";\n" : "0;\n");
    } else if (symbol->kind >= IR_ELEMENTS && symbol->flags & IR_REFERENCED && size) {
        putf(out, "\t%s.items = items%s;\n\t%s.size = %zu;\n", name, name, name, size);
    }
}

static void print_instantiate(CModule *c, GString *out)
{
    const char *prefix = c->options.prefix;
    put(out, "\nstatic LAKSA_NOINLINE void laksa_initialize(void)\n{\n");
    IR_EACH_SYMBOL (id, c->module, IR_ANY_SYMBOL)
        print_reset(c, out, id);
    IR_EACH_SYMBOL (id, c->module, IR_FUNCTION)
        if (ir_symbol(c->module, id)->flags & IR_INITIALIZER)
            putf(out, "\t%s();\n", c->names[id]);
    put(out, "}\n\nstatic laksa_status laksa_start(void)\n{\n\tLAKSA_ENTER();\n\tlaksa_self.state "
             "= LAKSA_READY;\n"
             "\tlaksa_initialize();\n\treturn laksa_end(LAKSA_OK);\n}\n");

    bool links = c_needs_linking(c);
    if (links)
        c_print_import_resolution(c, out);
    putf(out, "\nlaksa_status %s_instantiate(void)\n{\n\tlaksa_status status = %s_release();\n",
         prefix, prefix);
    if (links)
        put(out, "\tif (status == LAKSA_OK)\n\t\tstatus = laksa_resolve_imports();\n");
    put(out, "\treturn status == LAKSA_OK ? laksa_started(laksa_start()) : status;\n}\n");
}

static void print_release(const CModule *c, GString *out)
{
    const IrSymbol *memory = ir_symbol(c->module, c->memory);
    bool owns_memory = c->memory && !(memory->flags & IR_IMPORTED);
    putf(out,
         "\nlaksa_status %s_release(void)\n{\n\tif (laksa_self.entry%s)\n\t\treturn LAKSA_BUSY;\n"
         "\tlaksa_self.state = LAKSA_ABSENT;\n",
         c->options.prefix, owns_memory && ir_is_open(c->module, memory) ? " || mem.users" : "");
    if (owns_memory)
        put(out, ir_memory_is_static(memory) ? "\tmem.bytes = NULL;\n\tmem.size = 0;\n"
                                             : "\tlaksa_memory_free(&mem);\n");
    IR_EACH_SYMBOL (id, c->module, IR_TABLE)
        if (!(ir_symbol(c->module, id)->flags & (IR_IMPORTED | IR_FIXED)))
            putf(out, "\tlaksa_table_free(&%s);\n", c->names[id]);
    put(out, "\treturn LAKSA_OK;\n}\n");
}

static void print_host_services(const CModule *c, GString *out)
{
    const char *prefix = c->options.prefix;
    const char *memory = c->memory ? "&mem" : "NULL";
    putf(out, "\nvoid %s_trap(laksa_status status)\n{\n\tlaksa_trap_from_host(status);\n}\n",
         prefix);
    putf(out,
         "\nlaksa_status %s_memory_read(uint32_t address, void *destination, size_t size)\n{\n"
         "\treturn laksa_transfer(%s, address, (u8 *)destination, NULL, size);\n}\n",
         prefix, memory);
    putf(out,
         "\nlaksa_status %s_memory_write(uint32_t address, const void *source, size_t size)\n{\n"
         "\treturn laksa_transfer(%s, address, NULL, (const u8 *)source, size);\n}\n",
         prefix, memory);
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
    put(out, catches ? "\tLAKSA_REQUIRE_INSTANCE();\n\tLAKSA_ENTER();\n\t"
                     : "\tLAKSA_REQUIRE_INSTANCE();\n\t");
    if (signature->result_count) {
        put(out, "*r0 = ");
        c_put_conversion(out, signature->results[0], SIDE_HOST, "");
    }
    put(out, c->names[id]);
    c_put_forwarding(out, signature, parameters, SIDE_MODULE);
    put(out, catches ? "\treturn laksa_end(LAKSA_OK);\n" : "\treturn LAKSA_OK;\n");
}

static void print_export(CModule *c, GString *out, const InterfaceItem *item)
{
    const IrSymbol *symbol = ir_symbol(c->module, item->symbol);
    put_char(out, '\n');
    c_put_item_prototype(c, out, item, true);
    put(out, "\n{\n");
    if (symbol->kind == IR_FUNCTION)
        print_export_body(c, out, item->symbol);
    else if (symbol->kind == IR_GLOBAL)
        putf(out, "\treturn (%s *)&%s;\n", ir_scalars[symbol->type].c_name, c->names[item->symbol]);
    else
        putf(out, "\treturn &%s;\n", c->names[item->symbol]);
    put(out, "}\n");
}

void c_print_entry_points(CModule *c, GString *out)
{
    if (c->memory)
        print_placement(c, out);
    if (c->memory && !(ir_symbol(c->module, c->memory)->flags & IR_IMPORTED))
        print_memory_creation(c, out);
    print_release(c, out);
    print_instantiate(c, out);
    print_host_services(c, out);
    for (uint32_t i = 0; i < c->interface.export_count; i++)
        print_export(c, out, &c->interface.exports[i]);
    if (c->module->settings.linkable)
        c_print_linkage(c, out);
}
