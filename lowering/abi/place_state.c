/* Where the module's state lives: in which linker sections or storage classes, and whether in an
 * instance.
 *
 * Each symbol has a numeric memory space: IR_SPACE_MEMORY, IR_SPACE_DATA, or for a global of MLIR
 * input the space of its memref. map-spaces gives it the section that --section names for that
 * space. gather-state marks each symbol that holds state as a field of the instance. */
#include "ir/kernel/shape.h"
#include "lowering/passes.h"

void map_spaces(IrModule *module, IrFunc *fn G_GNUC_UNUSED)
{
    const IrSettings *settings = &module->settings;
    IR_EACH_SYMBOL (id, module, IR_ANY_SYMBOL) {
        IrSymbol *symbol = ir_symbol(module, id);
        uint32_t space = ir_is_shaped(symbol->type) && !symbol->space
                             ? ir_shape(module, symbol->type)->space
                             : symbol->space;
        const char *name = ir_section_for(settings->sections, settings->section_count,
                                          symbol->kind == IR_FUNCTION, space);
        if (name && !(symbol->flags & IR_IMPORTED))
            symbol->section = ir_intern_string(module, name);
    }
    IrMemoryMode mode = ir_memory_mode(module);
    bool is_in_place =
        !settings->instances && (mode == IR_STATIC_MEMORY || mode == IR_POOLED_MEMORY);
    bool has_section = ir_symbol(module, ir_next_symbol(module, 0, IR_MEMORY))->section;
    if (has_section && ir_has_secondary_memory(module))
        module->refusal =
            "a second memory, or one with pages of a byte, is on the heap, so it has no section";
    else if (has_section && !is_in_place)
        module->refusal =
            settings->instances
                ? "under --instances the memory is part of your struct: give that a section instead"
                : "this memory is on the heap, so it has no section: give it static RAM with --ram";
}

void map_storage_classes(IrModule *module, IrFunc *fn G_GNUC_UNUSED)
{
    /* By memory space. Vulkan has a class for each of these spaces but 2. */
    static const char *const opencl[13] = {"CrossWorkgroup",  "Generic", NULL,       "Workgroup",
                                           "UniformConstant", "Private", "Function", "Image"};
    bool for_opencl = module->settings.passes.for_opencl;
    VEC_EACH (i, &module->shapes) {
        IrShape *shape = module->shapes.at[i];
        if (shape->is_tensor || shape->space >= IR_FIRST_STORAGE_CLASS)
            continue;
        const char *name = shape->space >= G_N_ELEMENTS(opencl) || shape->space == 2 ? NULL
                           : for_opencl ? opencl[shape->space]
                                        : ir_storage_classes[shape->space - (shape->space > 2)];
        if (!name)
            ir_refuse(module, shape->location, "%s has no storage class for the memory space %u",
                      for_opencl ? "OpenCL" : "Vulkan", shape->space);
        for (uint32_t index = 0; ir_storage_classes[index]; index++)
            if (!g_strcmp0(name, ir_storage_classes[index]))
                shape->space = IR_FIRST_STORAGE_CLASS + index;
    }
    ir_index_shapes(module);
}

void gather_state(IrModule *module, IrFunc *fn G_GNUC_UNUSED)
{
    if (!module->settings.instances)
        return;
    if (module->settings.linkable)
        module->refusal = "--instances cannot be combined with --linkable: a reference does not "
                          "name its instance";
    IR_EACH_SYMBOL (id, module, IR_ANY_SYMBOL) {
        IrSymbol *symbol = ir_symbol(module, id);
        if (symbol->kind != IR_FUNCTION)
            symbol->flags |= IR_IN_INSTANCE;
    }
}
