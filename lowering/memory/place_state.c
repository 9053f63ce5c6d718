/* Where the module's state lives: in which linker sections, and whether in an instance. */
#include "lowering/passes.h"

void map_spaces(IrModule *module, IrFunc *fn)
{
    const IrSettings *settings = &module->settings;
    if (!settings->section_count)
        return;
    summarize(module, fn);
    IR_EACH_SYMBOL (id, module, IR_ANY_SYMBOL) {
        IrSymbol *symbol = ir_symbol(module, id);
        for (uint32_t i = 0; i < settings->section_count; i++) {
            const IrSection *section = &settings->sections[i];
            bool matches = section->is_code
                               ? symbol->kind == IR_FUNCTION
                               : symbol->space == section->space && symbol->kind != IR_FUNCTION;
            if (matches && !(symbol->flags & IR_IMPORTED))
                symbol->section = ir_intern_string(module, section->name);
        }
    }
    bool is_in_place =
        !settings->instances && (ir_memory_is_static(module) || module->layout.line_count);
    bool has_section = ir_symbol(module, ir_next_symbol(module, 0, IR_MEMORY))->section;
    if (has_section && ir_has_far_memory(module))
        module->refusal =
            "a second memory, or one with pages of a byte, is on the heap, so it has no section";
    else if (has_section && !is_in_place)
        module->refusal =
            settings->instances
                ? "under --instances the memory is part of your struct: give that a section instead"
                : "this memory is on the heap, so it has no section: give it static RAM with --ram";
}

void gather_state(IrModule *module, IrFunc *fn)
{
    (void)fn;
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
