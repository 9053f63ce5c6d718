/* What --stubs writes: a definition of every import, for the user to fill in. */
#include "backend/module/c_module.h"

static void print_function(const CModule *c, GString *out, const InterfaceItem *item,
                           char *const *parameters)
{
    const IrSignature *signature = ir_signature_of(c->module, item->symbol);
    for (uint32_t i = 0; i < signature->param_count; i++)
        putf(out, "    (void)%s;\n", parameters[i]);
    put(out, "    /* TODO */\n");
    if (strchr(strchr(item->type, ':'), 'v'))
        put(out, "    const laksa_v128 zeros = {{0}};\n");
    for (uint32_t i = signature->result_count; i--;) {
        IrType type = signature->results[i];
        putf(out, i ? "    *r%u = " : "    return ", i);
        put(out, type == IR_I128                            ? "zeros;\n"
                 : ir_is_integer(type) || ir_is_float(type) ? "0;\n"
                                                            : "NULL;\n");
    }
}

static void print_memory(const CModule *c, GString *out, const IrSymbol *memory)
{
    bool byte_pages = memory->flags & IR_BYTE_PAGES;
    putf(out,
         "    static laksa_memory memory;\n"
         "    if (!memory.bytes && laksa_memory_new(&memory, %u, %s) != LAKSA_OK)\n"
         "        return NULL;\n",
         byte_pages ? 0 : memory->min, c_max(c, memory));
    if (byte_pages)
        putf(out,
             "    memory.byte_pages = 1;\n"
             "    if (!memory.size && laksa_memory_grow(&memory, %u) == LAKSA_NO_ROOM)\n"
             "        return NULL;\n",
             memory->min);
    put(out, "    return &memory;\n");
}

static void print_import(const CModule *c, GString *out, const InterfaceItem *item)
{
    const IrSymbol *symbol = ir_symbol(c->module, item->symbol);
    g_auto(GStrv) parameters = c_parameter_names(c, item->symbol, false);
    put(out, "\n/* ");
    c_put_item_name(out, item);
    put(out, " */\n");
    c_put_item_prototype(c, out, item, parameters);
    put(out, "\n{\n");
    if (item->typed_name)
        put(out, "    (void)caller;\n");
    else if (c->module->settings.instances)
        put(out, symbol->kind == IR_FUNCTION
                     ? "    (void)self;\n"
                     : "    (void)self; /* TODO: all instances share this; self->user can hold "
                       "one each */\n");

    if (symbol->kind == IR_FUNCTION) {
        print_function(c, out, item, parameters);
    } else if (symbol->kind == IR_MEMORY) {
        print_memory(c, out, symbol);
    } else if (symbol->kind == IR_TABLE) {
        putf(out,
             "    static laksa_table table;\n"
             "    if (!table.elements && laksa_table_new(&table, '%c', %u, %s) != LAKSA_OK)\n"
             "        return NULL;\n    return &table;\n",
             ir_scalars[symbol->type].letter, symbol->min, c_max(c, symbol));
    } else if (symbol->kind == IR_TAG) {
        uint32_t count = ir_signature_of(c->module, item->symbol)->param_count;
        putf(out, "    static laksa_tag tag[1 + %u] = {{%u}};\n    return tag;\n", count, count);
    } else {
        putf(out, "    static %s value; /* TODO */\n    return &value;\n",
             ir_scalars[symbol->type].c_name);
    }
    put(out, "}\n");
}

void c_print_stubs(const CModule *c, GString *out, const char *folder)
{
    g_autoptr(GString) definitions = g_string_new(NULL);
    for (uint32_t i = 0; i < c->interface.import_count; i++)
        if (c->interface.imports[i].c_name && !c->interface.imports[i].is_wasi)
            print_import(c, definitions, &c->interface.imports[i]);
    putf(out, "#include \"%s%s\"\n", folder, c->options.header);
    if (c->interface.uses_wasi)
        put(out, "\n/* The runtime defines the imports of WASI. */\n");
    put(out,
        definitions->len ? definitions->str : "\n/* No import is left for you to define. */\n");
}
