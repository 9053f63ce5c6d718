/* The top of the C file: the runtime that the module needs, and its globals and tables. */
#include "backend/module/c_module.h"
#include "backend/module/exceptions.h"
#include "backend/module/wasi.h"
#include "ir/kernel/shape.h"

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

void c_put_section(const CModule *c, GString *out, const IrSymbol *symbol)
{
    if (!symbol->section)
        return;
    put(out, " LAKSA_SECTION(");
    c_put_string(out, bytes_of(c->module->strings.at[symbol->section]));
    put_char(out, ')');
}

void c_define_state(CModule *c, uint32_t owner, const char *type, const char *role,
                    const char *name, uint32_t length)
{
    g_autofree char *dimension = length ? g_strdup_printf("[%u]", length) : g_strdup("");
    c_define_array_state(c, owner, type, role, name, dimension);
}

void c_define_array_state(CModule *c, uint32_t owner, const char *type, const char *role,
                          const char *name, const char *dimension)
{
    const IrSymbol *symbol = ir_symbol(c->module, owner);
    if (owner ? symbol->flags & IR_IN_INSTANCE : c->module->settings.instances) {
        /* Arrays go last, so that the rest is within reach of short offsets. */
        putf(*dimension ? c->array_fields : c->fields, "    %s%s%s%s;\n", type, role, name,
             dimension);
        putf(c->shared, "#define %s%s (self->%s%s)\n", role, name, role, name);
        return;
    }
    c_define(c, type, role, name, dimension);
    if (*dimension || symbol->kind == IR_GLOBAL)
        c_put_section(c, c->out, symbol);
    put(c->out, ";\n");
}

/* An import is reached through a pointer, which instantiation sets. */
void c_define_import(CModule *c, uint32_t id, const char *type)
{
    c_define_state(c, id, "void *", "import", c->names[id], 0);
    putf(c->shared, "#define %s (*(%s *)import%s)\n", c->names[id], type, c->names[id]);
}

static bool uses_heap(const CModule *c)
{
    if (c->module->settings.ram)
        return false;
    IR_EACH_SYMBOL (id, c->module, IR_TABLE)
        if (!(ir_symbol(c->module, id)->flags & IR_FIXED))
            return true;
    return c->memory && !ir_memory_is_static(c->module);
}

static void include_if(GString *out, bool needed, const char *header)
{
    if (needed)
        putf(out, "#include \"%s\"\n", header);
}

/* An array or a vector can hold a float that the runtime's conversions have not hidden. */
static void print_float_includes(const IrModule *module, GString *out)
{
    bool has_f64 = ir_has_values_of(module, IR_F64);
    if (!has_f64 && !ir_has_values_of(module, IR_F32))
        return;
    bool can_hide = !module->float_math && !module->is_kernel && !module->vectors;
    put(out, has_f64 ? "#define LAKSA_HAS_F64\n" : "");
    put(out, can_hide ? "#define LAKSA_HIDES_FLOATS\n" : "");
    include_if(out, true, "laksa_float_values.h");
    include_if(out, !can_hide && !module->float_math, "laksa_float_flags.h");
}

static void print_includes(CModule *c)
{
    const IrModule *module = c->module;
    const IrSettings *settings = &module->settings;
    GString *out = c->shared;
    c_print_wasi_features(c, out);
    putf(out, "#include \"%s\"\n\n", c->options.header);
    if (ir_next_symbol(module, 0, IR_CLASS))
        put(out,
            "#ifndef __cplusplus\n#error \"this file has classes: compile it as C++\"\n#endif\n");
    if (settings->stack)
        putf(out, "#undef LAKSA_STACK_SIZE\n#define LAKSA_STACK_SIZE %uul\n", settings->stack);
    if (module->worst_frame)
        putf(out, "#define LAKSA_WORST_FRAME %uul\n", module->worst_frame);
    if (module->unwinds)
        put(out, "#define LAKSA_UNWINDS\n");
    if (settings->fuel)
        put(out, "#define LAKSA_FUEL\n");
    print_float_includes(module, out);
    if (settings->ram)
        put(out, "#define LAKSA_NO_HEAP\n");
    if (settings->instances)
        c_emit(c, out, "#define LAKSA_INSTANCE $_instance\n");
    else
        share(c, "", "laksa_self");
    if (c->options.trap_names) {
        put(out, "#define LAKSA_TRAP_NAMES\n");
        c_define_state(c, 0, "const char *", "", "laksa_trap_site", 0);
    }
    c_print_exception_heap(c);
    if (ir_symbol(module, c->memory)->flags & IR_IMPORTED)
        c_print_imported_memory(c);
    include_if(out, !module->layout.line_count, "laksa_bulk.h");
    include_if(out, true, module->float_math ? "laksa_float.h" : "laksa_integer.h");
    include_if(out, module->is_kernel, "laksa_kernel.h");
    include_if(out, module->vectors, module->float_math ? "laksa_simd_float.h" : "laksa_simd.h");
    include_if(out, module->unwinds,
               module->holds_exceptions ? "laksa_held.h" : "laksa_exception.h");
    include_if(out, module->atomics, "laksa_atomic.h");
    include_if(out, ir_has_secondary_memory(module), "laksa_far_memory.h");
    include_if(out, settings->fuel, "laksa_fuel.h");
    include_if(out, c_needs_linking(c) || settings->linkable, "laksa_link.h");
    include_if(out, settings->assert_removed, "laksa_assert.h");
    include_if(out, uses_heap(c), "laksa_storage.h");
    include_if(out, ir_next_symbol(module, 0, IR_TABLE) || ir_next_symbol(module, 0, IR_ELEMENTS),
               "laksa_table.h");
    include_if(out, module->layout.line_count, "laksa_words.h");
    put_char(out, '\n');
    if (c->options.shared_header && !settings->instances)
        put(c->out, "laksa_instance laksa_self;\n");
}

/* It is kept as the host sees it, since the header has no other type for it. */
static void print_vector_global(CModule *c, uint32_t id)
{
    c_define_state(c, id, "laksa_v128 ", "items", c->names[id], 0);
    putf(c->shared, "#define %s (*(laksa_vec *)&items%s)\n", c->names[id], c->names[id]);
}

static void print_global(CModule *c, uint32_t id)
{
    const IrSymbol *global = ir_symbol(c->module, id);
    if (global->owner)
        c_print_field(c, id);
    if (ir_is_shaped(global->type))
        c_print_array(c, id);
    if (global->owner || ir_is_shaped(global->type))
        return;
    const char *type =
        ir_scalars[ir_symbol_type_at(c->module, IR_STAGE_EMITC, global->type)].c_name;
    g_autofree char *spaced = g_strconcat(type, " ", NULL);
    if (global->flags & IR_IMPORTED)
        c_define_import(c, id, type);
    else if (global->type == IR_I128)
        print_vector_global(c, id);
    else
        c_define_state(c, id, spaced, "", c->names[id], 0);
}

static void print_table(CModule *c, uint32_t id)
{
    const IrSymbol *table = ir_symbol(c->module, id);
    const char *name = c->names[id];
    if (table->flags & IR_IMPORTED) {
        c_define_import(c, id, "laksa_table");
        return;
    }
    if (table->flags & IR_FIXED && !(table->flags & IR_REFERENCED))
        return;
    if (table->flags & IR_FIXED) {
        putf(c->out, "static const laksa_ref items%s[] = ", name);
        c_put_elements(c, c->out, &table->items);
    } else if (c->module->settings.ram) {
        c_define_state(c, id, "laksa_ref ", "items", name, MAX(ir_static_table_size(table), 1));
    }
    c_define_state(c, id, "laksa_table ", "", name, 0);
}

static void print_tags_and_secondary_memories(CModule *c)
{
    IR_EACH_SYMBOL (id, c->module, IR_ANY_SYMBOL) {
        const IrSymbol *symbol = ir_symbol(c->module, id);
        bool is_tag = symbol->kind == IR_TAG;
        if (!is_tag && (symbol->kind != IR_MEMORY || id == c->memory))
            continue;
        if (symbol->flags & IR_IMPORTED)
            c_define_import(c, id, is_tag ? "laksa_tag" : "laksa_memory");
        else
            c_define_state(c, id, is_tag ? "laksa_tag " : "laksa_memory ", "", c->names[id],
                           is_tag ? 1 + ir_signature_of(c->module, id)->param_count : 0);
    }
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
        else if (function->flags & IR_NEVER_INLINED ||
                 (function->flags & IR_EXPORTED && c_export_catches(c, id)) ||
                 (function->section && function->flags & IR_EXPORTED))
            put(c->shared, "LAKSA_NOINLINE ");
        else if (function->flags & IR_CHECKS_STACK)
            put(c->shared, "LAKSA_WHOLE ");
        c_put_prototype(c, c->shared, ir_signature_of(c->module, id), c->names[id], NULL);
        c_put_section(c, c->shared, function);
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
        c_print_memory(c);
    include_if(c->shared, c->memory && c->module->vectors, "laksa_simd_access.h");
    print_tags_and_secondary_memories(c);
    print_prototypes(c);
    IR_EACH_SYMBOL (id, c->module, IR_GLOBAL)
        print_global(c, id);
    c_print_references(c);
    IR_EACH_SYMBOL (id, c->module, IR_TABLE)
        print_table(c, id);
    c_print_exception_roots(c);
    c_print_segments(c);
    c_print_imports_and_dispatchers(c);
}
