/* The top of the C file: the runtime that the module needs, and its globals and tables. */
#include "backend/module/c_module.h"

/* Defines a global, a table, a segment, a tag or a secondary memory. */
static void define_object(CModule *c, uint32_t id)
{
    const IrSymbol *symbol = ir_symbol(c->module, id);
    if (symbol->kind == IR_TABLE)
        c_print_table_items(c, id);
    else if (ir_is_segment(symbol) && c_has_object(symbol))
        c_print_segment_items(c, id);
    else if (ir_is_shaped(symbol->type))
        c_print_array(c, id);
    if (symbol->owner || ir_is_shaped(symbol->type) || !c_has_object(symbol))
        return;
    const char *type =
        symbol->kind == IR_GLOBAL
            ? ir_scalars[ir_symbol_type_at(c->module, IR_STAGE_EMITC, symbol->type)].c_name
            : c_object_type(c, symbol);
    if (symbol->flags & IR_IMPORTED) {
        c_define_import(c, id, type);
    } else if (symbol->type == IR_I128) {
        /* A vector is kept as the host sees it, since the header has no other type for it. */
        c_define_state(c, id, "laksa_v128 ", "items", c->names[id], 0);
        c_define_cast(c, id, "(*(laksa_vec *)&", "items");
    } else {
        c_define_state(c, id, c_format(c, "%s ", type), "", c->names[id],
                       symbol->kind == IR_TAG ? 1 + ir_signature_of(c->module, id)->param_count
                                              : 0);
    }
}

/* Defines the settings that the runtime reads, and the state that it keeps. */
static void print_runtime_state(CModule *c)
{
    const IrModule *module = c->module;
    GString *out = c->shared;
    if (c->interface.uses_wasi)
        put(out, "#if defined(__unix__) && !defined(_DEFAULT_SOURCE)\n"
                 "#define _DEFAULT_SOURCE /* POSIX, under -std=c99 too */\n#endif\n");
    putf(out, "#include \"%s\"\n\n", c->options.header);
    if (ir_next_symbol(module, 0, IR_CLASS))
        put(out,
            "#ifndef __cplusplus\n#error \"this file has classes: compile it as C++\"\n#endif\n");
    if (module->settings.stack)
        putf(out, "#undef LAKSA_STACK_SIZE\n#define LAKSA_STACK_SIZE %uul\n",
             module->settings.stack);
    if (module->worst_frame)
        putf(out, "#define LAKSA_WORST_FRAME %uul\n", module->worst_frame);
    c_define_state(c, 0, "laksa_instance ", "", "laksa", 0);
    if (module->settings.fuel)
        c_define_state(c, 0, "laksa_tank ", "", "laksa_fuel", 0);
    if (c->interface.uses_wasi)
        c_define_state(c, 0, "laksa_wasi ", "", "laksa_wasi_state", 0);
    if (c->options.trap_names) {
        c_define_state(c, 0, "const char *", "", "laksa_trap_site", 0);
        c_define_state(c, 0, "uint64_t ", "", "laksa_trap_fault", 0);
    }
    if (module->holds_exceptions)
        c_define_state(c, 0, "laksa_exception_heap ", "", "laksa_collector", 0);
    if (ir_symbol(module, c->memory)->flags & IR_IMPORTED)
        c_print_imported_memory(c);
    uint32_t stack_pointer = ir_stack_pointer(module);
    if (stack_pointer) {
        define_object(c, stack_pointer);
        putf(out, "#define LAKSA_STACK_POINTER %s\n", c->objects[stack_pointer]);
    }
}

/* Whether the memory that the host reaches may change its place while a call runs. */
static bool memory_may_move(const IrModule *module)
{
    uint32_t first = ir_next_symbol(module, 0, IR_MEMORY);
    return ir_memory_mode(module) == IR_POOLED_MEMORY ||
           (first && !(ir_symbol(module, first)->flags & IR_FIXED));
}

static bool has_shared_memory(const IrModule *module)
{
    IR_EACH_SYMBOL (id, module, IR_MEMORY)
        if (ir_is_open(module, ir_symbol(module, id)))
            return true;
    return false;
}

/* The function by which a refill of fuel keeps the shared memories in place. */
static void print_pin_counter(const CModule *c)
{
    c_emit(c, c->shared,
           "\nstatic inline void laksa_count_pins(app_instance *self, unsigned step)\n{\n");
    IR_EACH_SYMBOL (id, c->module, IR_MEMORY)
        if (ir_is_open(c->module, ir_symbol(c->module, id)))
            putf(c->shared, "\t%s.pins += step;\n", c->objects[id]);
    put(c->shared, "}\n");
}

/* Prints the parts of the runtime that the module uses, but for those of its main memory. */
static void print_runtime(CModule *c)
{
    const IrModule *module = c->module;
    const IrSettings *settings = &module->settings;
    bool has_f64 = ir_has_values_of(module, IR_F64);
    bool has_floats = has_f64 || ir_has_values_of(module, IR_F32);
    /* An array or a vector can hold a float that the runtime's conversions have not hidden. */
    bool hides_floats = has_floats && !module->float_math && !module->is_kernel && !module->vectors;
    IrMemoryMode mode = ir_memory_mode(module);
    bool resolves = c_needs_linking(c);
    bool has_dispatchers = false, changes_tables = false, may_have_stack = false;
    IR_EACH_SYMBOL (id, module, IR_GLOBAL)
        may_have_stack |= ir_may_be_stack_pointer(module, id);
    IR_EACH_SYMBOL (id, module, IR_FUNCTION)
        has_dispatchers |= ir_symbol(module, id)->shim.kind == IR_SHIM_DISPATCHER;
    IR_EACH_SYMBOL (id, module, IR_TABLE)
        changes_tables |= !(ir_symbol(module, id)->flags & IR_FIXED);
    bool has_references =
        resolves || changes_tables || ir_has_symbol(module, IR_FUNCTION, IR_REFERENCED);
    /* A callback into a kernel would find the arena in use. */
    bool has_callbacks = has_references || module->atomics ||
                         (ir_has_symbol(module, IR_FUNCTION, IR_IMPORTED) &&
                          !ir_has_symbol(module, IR_GLOBAL, IR_ARENA));
    bool tests_stack = has_references || ir_has_symbol(module, IR_FUNCTION, IR_CHECKS_STACK);
    const struct {
        bool is_used;
        const char *feature, *file; /* either may be NULL */
    } parts[] = {
        {true, NULL, "core/entry.h"},
        {has_callbacks, "CALLBACKS", NULL},
        {ir_stack_pointer(module), "STACK_POINTER", NULL},
        {may_have_stack && !ir_stack_pointer(module), "UNKNOWN_STACK_POINTER", NULL},
        {c->options.host_api_count, "HOST_API", NULL},
        {true, NULL, "core/integer.h"},
        {module->bit_counts, NULL, "core/bit_counts.h"},
        {tests_stack, "STACK_TESTS", NULL},
        {tests_stack || has_callbacks, "STACK_LIMIT", NULL},
        {ir_has_symbol(module, IR_FUNCTION, IR_LARGE_FRAME), NULL, "core/large_frames.h"},
        {has_f64, "F64", NULL},
        {has_floats, NULL, "core/float_values.h"},
        {hides_floats, "HIDDEN_FLOATS", "core/float_bits.h"},
        {has_floats && !hides_floats, NULL, "core/float_flags.h"},
        {module->float_math, "FLOAT_MATH", "core/float_math.h"},
        {module->is_kernel, NULL, "core/kernel.h"},
        {module->vectors, NULL, module->float_math ? "simd/float_ops.h" : "simd/integer_ops.h"},
        {module->unwinds, "EXCEPTIONS", "core/exception.h"},
        {module->holds_exceptions, "COLLECTOR", "core/collector.h"},
        {settings->fuel, "FUEL", "core/fuel.h"},
        {has_shared_memory(module), "SHARED_MEMORIES", NULL},
        {has_dispatchers, NULL, "core/dispatch.h"},
        {has_references, "REFERENCES", "core/references.h"},
        {resolves, "RESOLVED_IMPORTS", NULL},
        {resolves || settings->linkable, NULL, "core/link.h"},
        {changes_tables || ir_has_symbol(module, IR_TABLE, IR_REFERENCED) ||
             ir_has_symbol(module, IR_ELEMENTS, IR_REFERENCED),
         NULL, "core/table.h"},
        {module->bulk_memory && mode != IR_POOLED_MEMORY, NULL, "memory/bulk.h"},
        {module->atomics, "ATOMICS", "memory/atomic.h"},
        {ir_has_secondary_memory(module), NULL, "memory/secondary.h"},
        {settings->assert_removed, NULL, "memory/asserted_checks.h"},
        {ir_symbol(module, c->memory)->flags & IR_IMPORTED, "IMPORTED_MEMORY", NULL},
        {mode == IR_STATIC_MEMORY, "STATIC_MEMORY", NULL},
        {mode == IR_HEAP_MEMORY, "HEAP_MEMORY", NULL},
        {memory_may_move(module), "MOVING_MEMORY", NULL},
        {settings->ram, "RAM", NULL},
        {mode == IR_POOLED_MEMORY, "POOL", "memory/words.h"},
        {ir_is_large_pool(&module->layout), "LARGE_POOL", NULL},
        {mode == IR_POOLED_MEMORY && c->options.watches_pool, "POOL_WATCH", NULL},
        {module->reserves, "RESERVES", NULL},
        {settings->profiles, "NOTES", "memory/notes.h"},
        {c->options.trap_names, "TRAP_NAMES", NULL},
        {c->interface.uses_wasi, "WASI", NULL},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        runtime_enable(&c->runtime, parts[i].feature, parts[i].feature && parts[i].is_used);
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        if (parts[i].file && parts[i].is_used)
            runtime_print(&c->runtime, c->shared, parts[i].file);
}

static const char *attributes_of(const CModule *c, uint32_t id)
{
    const IrSymbol *function = ir_symbol(c->module, id);
    if (function->shim.kind)
        return "";
    /* Beside the setjmp of an entry, a compiler keeps values out of registers. */
    if (function->flags & IR_NEVER_INLINED ||
        (function->flags & IR_EXPORTED && (function->section || ir_needs_entry(c->module, id))))
        return "LAKSA_NOINLINE ";
    return function->flags & IR_CHECKS_STACK ? "LAKSA_WHOLE " : "";
}

static void print_prototype(CModule *c, uint32_t id)
{
    const IrSymbol *function = ir_symbol(c->module, id);
    /* Only the first file of a split module needs these. */
    bool is_private = function->shim.kind == IR_SHIM_THUNK || function->shim.kind == IR_SHIM_MISS;
    GString *out = is_private ? c->out : c->shared;
    if (function->flags & IR_LINKED)
        putf(c->out, "static void *import%s;\n", c->names[id]);
    /* The header declares the wrappers. */
    if (function->flags & IR_NEVER_CALLED || function->shim.kind == IR_SHIM_WRAPPER)
        return;
    if (!is_private)
        c_share(c, "", c->names[id]);
    put(out, c_function_storage(c, function));
    put(out, attributes_of(c, id));
    c_put_prototype(c, out, ir_signature_of(c->module, id), c->names[id], NULL);
    c_put_section(c, out, function);
    put(out, ";\n");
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
    print_runtime_state(c);
    print_runtime(c);
    if (c->memory)
        c_print_memory(c);
    IR_EACH_SYMBOL (id, c->module, IR_ANY_SYMBOL) {
        IrSymbolKind kind = ir_symbol(c->module, id)->kind;
        if (kind == IR_TAG || (kind == IR_MEMORY && id != c->memory))
            define_object(c, id);
    }
    if (c->module->settings.fuel && has_shared_memory(c->module))
        print_pin_counter(c);
    IR_EACH_SYMBOL (id, c->module, IR_FUNCTION)
        print_prototype(c, id);
    put_char(c->shared, '\n');
    uint32_t stack_pointer = ir_stack_pointer(c->module);
    IR_EACH_SYMBOL (id, c->module, IR_GLOBAL)
        if (id != stack_pointer)
            define_object(c, id);
    c_print_references(c);
    IR_EACH_SYMBOL (id, c->module, IR_TABLE)
        define_object(c, id);
    c_print_exception_roots(c);
    IR_EACH_SYMBOL (id, c->module, IR_ANY_SYMBOL)
        if (ir_is_segment(ir_symbol(c->module, id)))
            define_object(c, id);
}
