/* Divides --ram. A memory that cannot grow and fits stays one array. Any other gets a pool, which
 * is all that the module's other state and the windows leave. */
#include "lowering/passes.h"

enum {
    /* Sizes in the runtime where pointers have 64 bits. The first is of `paging` and `holds`, and
     * of the padding that aligns each array to 32 bytes. */
    PAGING_SIZE = 64 + 128 + 3 * 28,
    ENTRY_SIZE = 8,
    BUCKET_SIZE = 4,

    BYTES_PER_BUCKET = 256,
    LEAST_BUCKETS = 4,
    MOST_BUCKETS = 256,

    LEAST_POOL = 512,
    /* Only a small budget has fewer, so that more RAM seldom changes which accesses share one. */
    WINDOWS = 34,
    LEAST_WINDOWS = IR_FIRST_WINDOW + 3
};

static void refuse_budget(IrModule *module, uint64_t least)
{
    ir_refuse(module, 0,
              "--ram %u cannot hold this module's %s: the least that might work is --ram "
              "%" G_GUINT64_FORMAT,
              module->settings.ram,
              module->is_kernel ? "arena, globals and bookkeeping"
                                : "globals, tables and bookkeeping",
              least);
}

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
    if (module->layout.bookkeeping || !can_do_without_heap(module))
        return;
    const IrSymbol *memory = ir_symbol(module, module->memory);
    uint64_t bookkeeping = ir_bookkeeping(module);
    if (ir_memory_mode(module) != IR_HEAP_MEMORY &&
        !(module->memory && module->settings.needs_pool) &&
        bookkeeping + ir_memory_least(memory) <= budget) {
        module->layout.bookkeeping = (uint32_t)bookkeeping;
        return;
    }
    bookkeeping += module->memory
                       ? PAGING_SIZE + LEAST_WINDOWS * IR_WINDOW_SIZE + LEAST_BUCKETS * BUCKET_SIZE
                       : 0;
    uint64_t least = bookkeeping + (module->memory ? LEAST_POOL : 0);
    if (least > budget) {
        refuse_budget(module, least);
        return;
    }

    uint32_t windows =
        (uint32_t)MIN((budget - least) / 2 / IR_WINDOW_SIZE, WINDOWS - LEAST_WINDOWS);
    uint32_t buckets =
        (uint32_t)MIN((budget - least) / BYTES_PER_BUCKET, MOST_BUCKETS - LEAST_BUCKETS);
    bookkeeping += (uint64_t)windows * IR_WINDOW_SIZE + (uint64_t)buckets * BUCKET_SIZE;
    /* An entry for each block, and the pool can never be full. */
    uint64_t most = (uint64_t)ir_memory_most(memory) / IR_BLOCK * (IR_BLOCK + ENTRY_SIZE);
    uint64_t size = MIN(budget - bookkeeping, most + LEAST_POOL);
    module->layout = (IrLayout){(uint32_t)bookkeeping, (uint32_t)size / ENTRY_SIZE * ENTRY_SIZE,
                                LEAST_WINDOWS + windows, LEAST_BUCKETS + buckets};
}
