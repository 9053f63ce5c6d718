/* Fits a module into --ram by giving homes only to the addresses that it is likely to write.
 *
 *     wasm-ld, stack last     constants | data, bss | stack | heap
 *     wasm-ld, stack first    stack | constants | data, bss | heap, or a heap in grown pages
 *     AssemblyScript          data | stack | heap
 *
 * The top of the stack, the writable data and the start of the heap get windows of RAM, constants
 * stay in flash, and a few lines serve whatever else is written. Every part of this is a guess,
 * and none has to be right: a wrong one costs time, or ends in a status.
 */
#include "lowering/memory/layout_hints.h"
#include "lowering/passes.h"

#include <stdarg.h>

enum {
    GRAIN = 32, /* of windows */
    LINES = 16,
    MOST_LINES = 65535,
    LEAST_STACK_AND_HEAP = 256,
    SPARE_FLASH = 1 << 20,
    WASM_LD_STACK = 65536,
    ASSEMBLYSCRIPT_STACK = 32768,
    ASSEMBLYSCRIPT_HEADER_AT = 12 /* modulo 16, before each of its objects */
};

static void refuse_budget(IrModule *module, uint64_t least, const char *largest_part)
{
    ir_refuse(module, 0,
              "--ram %u cannot hold this module's %s: the least that might work is --ram "
              "%" G_GUINT64_FORMAT,
              module->settings.ram, largest_part, least);
}

static uint32_t round_down(uint64_t address)
{
    return (uint32_t)MIN(address, (uint64_t)IR_MAX_PAGES * IR_PAGE_SIZE) / GRAIN * GRAIN;
}

static uint32_t round_up(uint64_t address)
{
    return round_down(address + GRAIN - 1);
}

/* One window from address 0, and lines for the rest. Initial data outside it is read from flash
 * until it is written. */
static void plan_unknown(IrModule *module, uint32_t room)
{
    IrLayout *layout = &module->layout;
    const IrSymbol *memory = ir_symbol(module, module->memory);
    uint32_t least = ir_memory_least(memory);
    uint32_t window = least && room >= (uint64_t)least + LINES * IR_LINE_COST
                          ? room - (room - least) / 8 - LINES * IR_LINE_COST
                          : room / 4;
    window = MAX(window, room >= (uint64_t)least + LINES * IR_LINE_COST ? least : 0);
    window = MAX(window, room - MIN(room, (uint32_t)MOST_LINES * IR_LINE_COST));
    layout->windows[IR_WINDOW_MAIN].size = MIN(round_down(window), ir_memory_most(memory));
    layout->line_count =
        MIN((room - layout->windows[IR_WINDOW_MAIN].size) / IR_LINE_COST, MOST_LINES);
    if (layout->windows[IR_WINDOW_MAIN].size == ir_memory_most(memory))
        layout->line_count = 1;
}

/* Addresses, in a layout that was recognised. */
typedef struct {
    uint32_t stack_floor, stack_top;
    IrWindow constants;
    uint32_t data_start, data_used, data_end; /* writable: known to be used up to `data_used` */
    uint32_t heap_start;
    bool heap_follows_data;
} Regions;

static IrWindow find_constants(const IrModule *module, const LayoutHints *hints, bool writes_all,
                               uint32_t room)
{
    const IrSettings *settings = &module->settings;
    uint32_t start = round_down(hints->data_start);
    uint32_t end = hints->data_end;
    if (settings->ram_constants_given) {
        end = MIN(end, settings->ram_constants_end);
    } else if (writes_all || end - start <= room / 16) {
        end = start;
    } else {
        /* wasm-ld puts .rodata first and .data last. A lone segment is .rodata unless it is stored
         * to. */
        end = MIN(hints->last_segment > hints->data_start ? hints->last_segment : end,
                  hints->lowest_store);
    }
    /* The grain that they share with writable data goes to RAM. */
    return (IrWindow){start, MAX(round_down(end), start) - start};
}

static bool find_regions(const IrModule *module, const LayoutHints *hints, uint32_t room,
                         Regions *regions)
{
    uint32_t top = ir_constant(module, ir_symbol(module, hints->stack_pointer)->value)->number.low;
    bool has_data = hints->data_end != 0;
    bool stack_first =
        has_data ? top <= hints->data_start : top % IR_PAGE_SIZE == 0 && hints->accesses_end > top;
    if (has_data && !stack_first && top < hints->data_end)
        return false;
    bool is_assemblyscript = !stack_first && hints->data_start % 16 == ASSEMBLYSCRIPT_HEADER_AT;
    *regions = (Regions){.stack_top = top,
                         .constants = find_constants(module, hints, is_assemblyscript, room)};
    /* The window of constants is printed byte by byte, so it must not be nearly all gaps. */
    if (regions->constants.size > 4 * hints->data_bytes + SPARE_FLASH)
        return false;
    regions->data_start = regions->constants.start + regions->constants.size;
    if (!has_data)
        regions->data_start = stack_first ? top : round_down(MIN(hints->lowest_store, 1024));

    uint32_t stack_size = is_assemblyscript ? ASSEMBLYSCRIPT_STACK : WASM_LD_STACK;
    uint32_t accessed =
        stack_first || hints->accesses_end + stack_size <= top ? hints->accesses_end : 0;
    regions->data_used = regions->data_end =
        round_up(MAX(MAX(hints->data_end, accessed), regions->data_start));
    if (stack_first) {
        /* Where windows meet within a grain, the data's has it. */
        regions->stack_top = MIN(round_up(top), has_data ? regions->constants.start : top);
        regions->heap_follows_data = hints->heap_follows_data;
        regions->data_end += regions->heap_follows_data ? 0 : room / 32 / GRAIN * GRAIN;
        regions->heap_start =
            regions->heap_follows_data
                ? regions->data_end
                : MAX(ir_memory_least(ir_symbol(module, module->memory)), regions->data_end);
        return true;
    }
    regions->data_end =
        MAX(regions->data_end, top > stack_size ? round_up(top - stack_size)
                                                : round_up((uint64_t)regions->data_end + room / 8));
    regions->stack_top = regions->heap_start = MAX(round_down(top), regions->data_used);
    regions->stack_floor = regions->data_end = MIN(regions->data_end, regions->stack_top);
    return true;
}

static void absorb(IrWindow *main, IrWindow *below)
{
    if (below->size && below->start + below->size == main->start) {
        *main = (IrWindow){below->start, main->size + below->size};
        *below = (IrWindow){0};
    }
}

/* The deepest chain of calls may never be taken, so it must leave the heap a quarter.
 * runtime/memory/ram_report.h works this rule backwards. */
static uint32_t stack_share(const IrLayout *layout, uint32_t rest)
{
    if (layout->stack_need > rest - rest / 4)
        return round_down(rest / 2);
    return layout->stack_is_bounded ? layout->stack_need
                                    : MAX(layout->stack_need, round_down(rest / 8 * 3));
}

static uint64_t least_room(const IrModule *module, const Regions *regions)
{
    return (uint64_t)LINES * IR_LINE_COST + regions->data_used - regions->data_start +
           round_up(module->settings.ram_stack) + LEAST_STACK_AND_HEAP;
}

static void plan_known(IrModule *module, const LayoutHints *hints, const Regions *regions,
                       uint32_t room)
{
    IrLayout *layout = &module->layout;
    const IrSymbol *memory = ir_symbol(module, module->memory);
    uint32_t given = round_up(module->settings.ram_stack);
    room = round_down(room - LINES * IR_LINE_COST);
    layout->line_count = LINES;
    layout->stack_need = given ? given : round_up(MAX(hints->stack_depth, 1));
    layout->stack_is_bounded = given || hints->stack_is_bounded;

    /* Large static buffers may be partly unused, so they leave some room for the rest. */
    uint32_t kept = layout->stack_is_bounded && memory->flags & IR_FIXED
                        ? layout->stack_need
                        : MAX(round_up(room / 4), given);
    uint32_t data = MAX(MIN(regions->data_end - regions->data_start, room - MIN(kept, room)),
                        regions->data_used - regions->data_start);
    uint32_t rest = room - data;
    uint32_t stack = given ? given : stack_share(layout, rest);
    stack = MIN(MIN(stack, rest), regions->stack_top - regions->stack_floor);

    layout->stack = layout->windows[IR_WINDOW_STACK] =
        (IrWindow){regions->stack_top - stack, stack};
    layout->heap = layout->windows[IR_WINDOW_MAIN] =
        (IrWindow){regions->heap_start,
                   MIN(rest - stack,
                       ir_memory_most(memory) - MIN(regions->heap_start, ir_memory_most(memory)))};
    layout->windows[IR_WINDOW_DATA] = (IrWindow){
        regions->data_start,
        MIN(data, ir_memory_least(memory) - MIN(regions->data_start, ir_memory_least(memory)))};
    layout->windows[IR_WINDOW_FLASH] = regions->constants;
    for (int round = 0; round < 2; round++) {
        absorb(&layout->windows[IR_WINDOW_MAIN], &layout->windows[IR_WINDOW_STACK]);
        absorb(&layout->windows[IR_WINDOW_MAIN], &layout->windows[IR_WINDOW_DATA]);
    }
}

static bool shares_storage(const IrModule *module)
{
    return module->settings.linkable || ir_symbol(module, module->memory)->flags & IR_IMPORTED;
}

void plan_ram(IrModule *module, IrFunc *fn)
{
    uint32_t budget = module->settings.ram;
    if (module->layout.bookkeeping)
        return;
    if (shares_storage(module)) {
        ir_refuse(module, 0,
                  "--ram cannot serve a memory that is imported or linkable, since others "
                  "expect one array");
        return;
    }

    if (ir_has_secondary_memory(module) || module->holds_exceptions) {
        ir_refuse(module, 0, "--ram allows no heap, and %s on one",
                  module->holds_exceptions ? "an exception that may be thrown again is kept"
                                           : "a second memory, or one with pages of a byte, lies");
        return;
    }
    const IrSymbol *memory = ir_symbol(module, module->memory);
    uint64_t bookkeeping = ir_bookkeeping(module);
    if (ir_memory_mode(module) != IR_HEAP_MEMORY) {
        module->layout.bookkeeping = (uint32_t)MIN(bookkeeping, budget);
        if (bookkeeping + ir_memory_least(memory) <= budget)
            return;
    }
    if (!module->memory) {
        refuse_budget(module, bookkeeping,
                      module->is_kernel ? "arena, globals and bookkeeping"
                                        : "globals, tables and bookkeeping");
        return;
    }
    if (module->atomics) {
        ir_refuse(
            module, 0,
            "atomics need one array, so --ram must hold the whole memory, which must not grow");
        return;
    }
    LayoutHints hints = gather_layout_hints(module, fn);
    Regions regions;
    uint64_t room = MAX(budget - MIN(bookkeeping, budget), 2 * GRAIN + 4 * IR_LINE_COST);
    const char *largest_part = "globals, tables and bookkeeping";
    bool is_known;
    /* The regions depend on the room, so a refusal names a budget only once it has been tried. */
    while ((is_known = hints.stack_pointer &&
                       room < (uint64_t)ir_memory_least(memory) + LINES * IR_LINE_COST &&
                       find_regions(module, &hints, (uint32_t)MIN(room, UINT32_MAX), &regions)) &&
           least_room(module, &regions) > room) {
        room = least_room(module, &regions);
        if (room > bookkeeping)
            largest_part = module->settings.ram_stack > room / 2 ? "stack" : "writable data";
    }
    if (bookkeeping + room > budget) {
        refuse_budget(module, bookkeeping + room, largest_part);
        return;
    }
    module->layout.bookkeeping = (uint32_t)bookkeeping;
    if (is_known) {
        ir_symbol(module, hints.stack_pointer)->flags |= IR_STACK_POINTER;
        plan_known(module, &hints, &regions, (uint32_t)room);
    } else {
        plan_unknown(module, (uint32_t)room);
    }
}
