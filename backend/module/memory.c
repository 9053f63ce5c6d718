/* The memory in each of its modes: imported, on the heap, a static array, or in windows. */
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

static void require_array(const CModule *c, uint32_t size, const char *what)
{
    if (size > INT16_MAX)
        putf(c->shared,
             "#if PTRDIFF_MAX < %u\n#error \"this target has no array as large as the module's "
             "%s\"\n#endif\n",
             size, what);
}

/* The header has no macro for alignment, so in an instance a field before the array provides it. */
static void define_bytes(CModule *c, uint32_t size)
{
    bool in_instance = memory_of(c)->flags & IR_IN_INSTANCE;
    require_array(c, size, "memory: translate it with a --ram that fits");
    if (in_instance)
        put(c->array_fields, "    uint64_t aligner;\n");
    c_define_state(c, c->memory, in_instance ? "uint8_t " : "LAKSA_ALIGNED uint8_t ", "",
                   "membytes", MAX(size, 8));
}

static void print_windows(CModule *c)
{
    static const char *const names[IR_WINDOW_COUNT] = {"MAIN", "STACK_WINDOW", "DATA", "FLASH"};
    const IrLayout *layout = &c->module->layout;
    uint32_t size = layout->line_count * IR_LINE_SIZE;
    for (IrWindowId id = 0; id < IR_WINDOW_COUNT; id++) {
        define_figure(c, names[id], "_START", layout->windows[id].start);
        define_figure(c, names[id], "_SIZE", layout->windows[id].size);
        size += id == IR_WINDOW_FLASH ? 0 : layout->windows[id].size;
    }
    const struct {
        const char *name;
        uint32_t value;
    } figures[] = {{"LINE_COUNT", layout->line_count},
                   {"LEAST_SIZE", ir_memory_least(memory_of(c))},
                   {"STACK_TOP", layout->stack.start + layout->stack.size},
                   {"STACK_ROOM", layout->stack.size},
                   {"STACK_NEED", layout->stack_need},
                   {"STACK_IS_GIVEN", c->module->settings.ram_stack != 0},
                   {"STACK_IS_BOUNDED", layout->stack_is_bounded},
                   {"HEAP_START", layout->heap.start},
                   {"HEAP_ROOM", layout->heap.size},
                   {"BOOKKEEPING", layout->bookkeeping},
                   {"BUDGET", c->module->settings.ram},
                   {"IMAGE_END", c_image_end(c)}};
    for (size_t i = 0; i < G_N_ELEMENTS(figures); i++)
        define_figure(c, figures[i].name, "", figures[i].value);

    c_define_state(c, c->memory, "uint32_t ", "", "linetags", layout->line_count);
    define_bytes(c, size);
    require_array(c, layout->windows[IR_WINDOW_FLASH].size, "constants: lower --ram-constants");
    c_print_constants(c);
    c_print_image(c);
    runtime_print(&c->runtime, c->shared, "memory/window_ops.h");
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
        define_bytes(c, ir_memory_least(memory));
    }
    if (mode == IR_WINDOWED_MEMORY) {
        print_windows(c);
    } else {
        runtime_print(&c->runtime, c->shared, "memory/access.h");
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
    if (mode == IR_WINDOWED_MEMORY) {
        c_emit(c, out,
               "\tlaksa_clear_windows(self);\n\tmemory->max = %s;\n"
               "\tif (laksa_grow(memory, %u))\n\t\ttrap(LAKSA_OUT_OF_MEMORY);\n",
               max, memory->min);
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
    if (ir_memory_mode(c->module) != IR_WINDOWED_MEMORY)
        c_print_image(c);
    c_emit(c, out,
           "\nLAKSA_ONCE void laksa_place_data(app_instance *self, laksa_memory *memory)\n"
           "{\n\tlaksa_place(self, memory, laksa_image);\n}\n");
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
