/* Divides --ram. A memory that cannot grow and fits stays one array. Any other gets a pool. */
#include "lowering/passes.h"

static bool can_do_without_heap(IrModule *module)
{
    if (module->settings.linkable || ir_symbol(module, module->memory)->flags & IR_IMPORTED)
        ir_refuse(module, 0,
                  module->settings.linkable
                      ? "--ram cannot serve a module that is linkable, since others expect its "
                        "memory to be one array"
                      : "--ram must be given before the stage `raised` to take over an imported "
                        "memory");
    else if (ir_has_secondary_memory(module) || module->holds_exceptions)
        ir_refuse(module, 0, "--ram allows no heap, and %s on one",
                  module->holds_exceptions ? "an exception that may be thrown again is kept"
                                           : "a second memory, or one with pages of a byte, lies");
    return !module->refusal;
}

void plan_ram(IrModule *module, IrFunc *fn G_GNUC_UNUSED)
{
    uint32_t budget = module->settings.ram;
    if (module->layout.budget || !can_do_without_heap(module))
        return;
    const IrSymbol *memory = ir_symbol(module, module->memory);
    uint64_t state = ir_bookkeeping(module);
    bool may_be_flat = ir_memory_mode(module) != IR_HEAP_MEMORY &&
                       !(module->memory && module->settings.needs_pool);
    uint64_t flat = may_be_flat ? state + ir_memory_least(memory) : UINT64_MAX;
    uint64_t least = module->memory ? MIN(flat, ir_budget_for_pool(state, 0)) : flat;
    if (least > budget) {
        ir_refuse(module, 0,
                  "--ram %u cannot hold this module's %s: the least that might work is --ram "
                  "%" G_GUINT64_FORMAT,
                  budget,
                  module->is_kernel ? "arena, globals and bookkeeping"
                                    : "globals, tables and bookkeeping",
                  least);
    } else if (flat > budget) {
        /* With an entry for each block, a pool is never full. */
        uint64_t most = (uint64_t)ir_memory_most(memory) / IR_BLOCK * (IR_BLOCK + IR_ENTRY_SIZE);
        module->layout = ir_pool_layout(
            (uint32_t)state, (uint32_t)MIN(budget, ir_budget_for_pool(state, most + IR_LONG_SPAN)));
    }
}
