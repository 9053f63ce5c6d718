/* The memory in each of its modes: imported, on the heap, a static array, or in a pool. */
#include "backend/module/c_module.h"

static const IrSymbol *memory_of(const CModule *c)
{
    return ir_symbol(c->module, c->memory);
}

static void define_figure(const CModule *c, const char *name, const char *part, uint32_t value)
{
    putf(c->shared, "#define LAKSA_%s%s ((u32)%uul)\n", name, part, value);
}

void c_print_imported_memory(CModule *c)
{
    c_define_import(c, c->memory, "laksa_memory");
    define_figure(c, "LEAST", "_SIZE", ir_memory_least(memory_of(c)));
    putf(c->shared, "#define LAKSA_LARGEST_MAX %s\n", c_max(c, memory_of(c)));
}

/* The header has no macro for alignment, so in an instance a field before the array provides it.
 * Returns whether one does. */
static bool align_array(CModule *c, uint32_t size)
{
    bool in_instance = memory_of(c)->flags & IR_IN_INSTANCE;
    c_require_array(c, size, "memory: translate it with a --ram that fits");
    if (in_instance)
        put(c->array_fields, "    uint64_t aligner;\n");
    return in_instance;
}

static void print_pool(CModule *c)
{
    const IrLayout *layout = &c->module->layout;
    const struct {
        const char *name;
        uint32_t value;
    } figures[] = {{"BLOCK", IR_BLOCK},
                   {"SHORT_SPAN", IR_SHORT_SPAN},
                   {"LONG_SPAN", IR_LONG_SPAN},
                   {"HOLDS", IR_HOLDS},
                   {"ZEROS_SIZE", IR_ZEROS_SIZE}};
    for (size_t i = 0; i < G_N_ELEMENTS(figures); i++)
        putf(c->shared, "#define LAKSA_%s %u\n", figures[i].name, figures[i].value);
    if (memory_of(c)->flags & IR_FIXED)
        putf(c->shared, "#define memsize ((u32)%uul)\n", ir_memory_least(memory_of(c)));
    else
        c_emit(c, c->shared, "#define memsize self->mem.size\n");

    c_define_state(c, 0, "laksa_paging ", "", "paging", 0);
    c_define_state(c, 0, "uint16_t ", "", "hints", layout->hint_count);
    c_define_state(c, 0, "laksa_hold ", "", "holds", IR_HOLDS + 1);
    c_define_state(c, 0, "laksa_window ", "", "windows", layout->window_count);
    /* A window is smaller where pointers are, and the pool gets the difference. */
    const char *entry = ir_is_large_pool(layout) ? "laksa_large_extent" : "laksa_small_extent";
    g_autofree char *length =
        g_strdup_printf("[(%uul - %u * sizeof(laksa_window)) / sizeof(%s)]",
                        ir_pool_and_windows(layout), layout->window_count, entry);
    g_autofree char *type =
        g_strdup_printf("%s%s ", align_array(c, layout->pool_size) ? "" : "LAKSA_ALIGNED ", entry);
    c_define_array_state(c, c->memory, type, "", "pool", length);
    c_print_pooled_image(c);
    runtime_print(&c->runtime, c->shared, "memory/pool_ranges.h");
    runtime_print(&c->runtime, c->out, "memory/ram_report.h");
}

void c_print_memory(CModule *c)
{
    const IrSymbol *memory = memory_of(c);
    IrMemoryMode mode = ir_memory_mode(c->module);
    if (!(memory->flags & IR_IMPORTED))
        c_define_state(c, c->memory, "laksa_memory ", "", "mem", 0);
    if (mode == IR_STATIC_MEMORY) {
        putf(c->shared, "#define memsize ((u32)%uul)\n", ir_memory_least(memory));
        c_define_state(c, c->memory,
                       align_array(c, ir_memory_least(memory)) ? "uint8_t "
                                                               : "LAKSA_ALIGNED uint8_t ",
                       "", "membytes", MAX(ir_memory_least(memory), 8));
    }
    if (mode == IR_POOLED_MEMORY) {
        print_pool(c);
    } else {
        runtime_print(&c->runtime, c->shared, "memory/flat.h");
    }
    if (c->module->vectors)
        runtime_print(&c->runtime, c->shared, "simd/access.h");

    /* Only initializers call these, and those are always in the first file. */
    if (!(memory->flags & IR_IMPORTED))
        c_emit(c, c->out,
               "LAKSA_ONCE void laksa_create_memory(app_instance *self, laksa_memory *memory);\n");
    c_emit(c, c->out,
           "LAKSA_ONCE void laksa_place_data(app_instance *self, laksa_memory *memory);\n");
}

static void print_creation(const CModule *c, GString *out)
{
    const IrSymbol *memory = memory_of(c);
    IrMemoryMode mode = ir_memory_mode(c->module);
    const char *max = c_max(c, memory);
    c_emit(c, out,
           "\nLAKSA_ONCE void laksa_create_memory(app_instance *self, laksa_memory *memory)\n{\n");
    if (mode == IR_POOLED_MEMORY) {
        c_emit(c, out, "\tmemory->size = %uul;\n\tmemory->max = %s;\n\tlaksa_empty_pool(self);\n",
               ir_memory_least(memory), max);
        if (memory->min > IR_MAX_PAGES)
            put(out, "\ttrap(LAKSA_OUT_OF_MEMORY);\n");
    } else if (mode == IR_STATIC_MEMORY) {
        /* The program's start-up code may not have cleared a section that the user named. */
        put(out, memory->section ? "\t"
                                 : "\tif (memory->capacity) /* else it is still all zero */\n\t\t");
        c_emit(c, out,
               "memset(self->membytes, 0, sizeof self->membytes);\n"
               "\tmemory->bytes = self->membytes;\n"
               "\tmemory->capacity = memory->size = memsize;\n\tmemory->max = %s;\n",
               max);
    } else {
        putf(
            out,
            "\tif (laksa_memory_new(memory, %u, %s) != LAKSA_OK)\n\t\ttrap(LAKSA_OUT_OF_MEMORY);\n",
            memory->min, max);
    }
    putf(out, "\tmemory->linkable = %d;\n}\n", ir_is_open(c->module, memory));
}

void c_print_memory_initializers(CModule *c, GString *out)
{
    c->out = out;
    bool is_pooled = ir_memory_mode(c->module) == IR_POOLED_MEMORY;
    if (!is_pooled)
        c_print_image(c);
    c_emit(c, out,
           "\nLAKSA_ONCE void laksa_place_data(app_instance *self, laksa_memory *memory)\n");
    c_emit(c, out,
           is_pooled ? "{\n\t(void)memory;\n}\n"
                     : "{\n\tlaksa_place(self, memory, laksa_image);\n}\n");
    if (!(memory_of(c)->flags & IR_IMPORTED))
        print_creation(c, out);
}

void c_print_memory_release(const CModule *c, GString *out)
{
    if (c->memory && !(memory_of(c)->flags & IR_IMPORTED))
        c_emit(c, out,
               ir_memory_mode(c->module) == IR_HEAP_MEMORY
                   ? "\tlaksa_memory_free(&self->mem);\n"
                   : "\tself->mem.bytes = NULL;\n\tself->mem.size = 0;\n");
}
