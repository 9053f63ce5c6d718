/* The top of the C file: the runtime that the module needs, and its memory, globals and tables. */
#include "backend/c/c_module.h"

/* Files of a split module share their names, so each gets the prefix. */
static void share(CModule *c, const char *role, const char *name)
{
    if (c->options.shared_header)
        putf(c->shared, "#define %s%s %s__%s%s\n", role, name, c->options.prefix, role, name);
}

void c_define(CModule *c, const char *type, const char *role, const char *name,
              const char *dimension)
{
    share(c, role, name);
    if (c->options.shared_header)
        putf(c->shared, "extern %s%s%s%s;\n", type, role, name, dimension);
    putf(c->out, "%s%s%s%s%s", c->storage, type, role, name, dimension);
}

static bool uses_heap(const CModule *c)
{
    IR_EACH_SYMBOL (id, c->module, IR_TABLE)
        if (!(ir_symbol(c->module, id)->flags & IR_FIXED))
            return true;
    return c->memory && !ir_memory_is_static(ir_symbol(c->module, c->memory));
}

/* An import is reached through a pointer, which instantiation sets. */
static void print_import(CModule *c, const char *type, const char *name)
{
    c_define(c, "void *", "import", name, "");
    put(c->out, ";\n");
    putf(c->shared, "#define %s (*(%s *)import%s)\n", name, type, name);
}

static void print_imported_memory(CModule *c, const IrSymbol *memory)
{
    print_import(c, "laksa_memory", "mem");
    putf(c->shared,
         "#define LAKSA_IMPORTED_MEMORY (&mem)\n#define LAKSA_LEAST_SIZE %uul\n#define "
         "LAKSA_LARGEST_MAX ",
         ir_memory_least(memory));
    c_put_max(c->shared, memory);
    put_char(c->shared, '\n');
}

static void print_includes(CModule *c)
{
    const IrSymbol *memory = ir_symbol(c->module, c->memory);
    GString *out = c->shared;
    putf(out, "#include \"%s\"\n\n", c->options.header);
    if (c->module->settings.stack)
        putf(out, "#ifndef LAKSA_STACK_SIZE\n#define LAKSA_STACK_SIZE %uul\n#endif\n",
             c->module->settings.stack);
    share(c, "", "laksa_self");
    if (memory->flags & IR_IMPORTED)
        print_imported_memory(c, memory);
    put(out, "#include \"laksa_bulk.h\"\n");
    put(out,
        c->module->float_math ? "#include \"laksa_float.h\"\n" : "#include \"laksa_integer.h\"\n");
    if (c_needs_linking(c) || c->module->settings.linkable)
        put(out, "#include \"laksa_link.h\"\n");
    if (c->module->settings.assert_removed)
        put(out, "#include \"laksa_assert.h\"\n");
    if (uses_heap(c))
        put(out, "#include \"laksa_storage.h\"\n");
    if (ir_next_symbol(c->module, 0, IR_TABLE) || ir_next_symbol(c->module, 0, IR_ELEMENTS))
        put(out, "#include \"laksa_table.h\"\n");
    put_char(out, '\n');
    if (c->options.shared_header)
        put(c->out, "laksa_instance laksa_self;\n");
}

static void print_memory(CModule *c, const IrSymbol *memory)
{
    if (!(memory->flags & IR_IMPORTED)) {
        c_define(c, "laksa_memory ", "", "mem", "");
        put(c->out, ";\n");
    }
    if (ir_memory_is_static(memory)) {
        putf(c->shared, "#define memsize ((u32)%uul)\n", ir_memory_least(memory));
        c_define(c, "LAKSA_ALIGNED u8 ", "", "membytes", memory->min ? "[memsize]" : "[8]");
        put(c->out, ";\n");
        put(c->shared, "#define laksa_grow(memory, added) ((void)(memory), (added) ? 0xffffffff : "
                       "memsize / 65536)\n");
    }
    put(c->shared, "#include \"laksa_access.h\"\n\n");
    /* Only initializers call these, and those are always in the first file. */
    if (!(memory->flags & IR_IMPORTED))
        put(c->out, "LAKSA_ONCE void laksa_create_memory(laksa_memory *memory);\n");
    put(c->out, "LAKSA_ONCE void laksa_place_data(laksa_memory *memory);\n");
}

static void print_global(CModule *c, uint32_t id)
{
    const IrSymbol *global = ir_symbol(c->module, id);
    const char *type = c_type(ir_type_at(IR_STAGE_EMITC, global->type));
    if (global->flags & IR_IMPORTED) {
        print_import(c, type, c->names[id]);
        return;
    }
    g_autofree char *spaced = g_strconcat(type, " ", NULL);
    c_define(c, spaced, "", c->names[id], "");
    put(c->out, ";\n");
}

static void print_table(CModule *c, uint32_t id)
{
    const IrSymbol *table = ir_symbol(c->module, id);
    const char *name = c->names[id];
    GString *out = c->out;
    if (table->flags & IR_IMPORTED) {
        print_import(c, "laksa_table", name);
        return;
    }
    bool fixed = table->flags & IR_FIXED;
    if (fixed && !(table->flags & IR_REFERENCED))
        return;
    if (fixed) {
        putf(out, "static const laksa_ref items%s[] = ", name);
        c_put_elements(c, out, &table->items);
    }
    c_define(c, "laksa_table ", "", name, "");
    if (fixed)
        putf(out, " = {(laksa_ref *)items%s, %u, 0, ", name, table->min);
    else
        put(out, " = {NULL, 0, 0, ");
    c_put_max(out, table);
    putf(out, ", '%c', %d};\n", ir_scalars[table->type].letter, ir_is_open(c->module, table));
}

static void print_prototypes(CModule *c)
{
    IR_EACH_SYMBOL (id, c->module, IR_FUNCTION) {
        const IrSymbol *function = ir_symbol(c->module, id);
        if (function->flags & IR_NEVER_CALLED)
            continue;
        share(c, "", c->names[id]);
        put(c->shared, c->storage);
        if (!ir_has_body(function) && !c->options.shared_header)
            put(c->shared, "inline ");
        else if (function->flags & IR_EXPORTED && c_export_catches(c, id))
            put(c->shared, "LAKSA_NOINLINE ");
        c_put_prototype(c->shared, ir_signature_of(c->module, id), c->names[id], false, NULL);
        put(c->shared, ";\n");
    }
    put_char(c->shared, '\n');
}

void c_print_state(CModule *c, GString *out, GString *shared)
{
    c->out = out;
    c->shared = c->options.shared_header ? shared : out;
    put(out, c_banner);
    if (c->options.shared_header) {
        put(shared, c_banner);
        putf(out, "#include \"%s\"\n\n", c->options.shared_header);
    }
    print_includes(c);
    if (c->memory)
        print_memory(c, ir_symbol(c->module, c->memory));
    print_prototypes(c);
    IR_EACH_SYMBOL (id, c->module, IR_GLOBAL)
        print_global(c, id);
    c_print_references(c);
    IR_EACH_SYMBOL (id, c->module, IR_TABLE)
        print_table(c, id);
    c_print_segments(c);
    c_print_imports_and_dispatchers(c);
}
