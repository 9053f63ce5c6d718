/* How much of --ram a run has used. RAM starts as zeros, so the bytes that are
 * not zero show how far the stack and the heap have come, at no cost while the module runs. */
#pragma once

#include "windows.h"

/* An allocator marks the end of its pages, which says nothing of how much it has handed out. */
#define LAKSA_FOOTER 64

/* As the translator splits what is left after the data and the lines. */
static inline u32 laksa_stack_share(u32 rest)
{
    u32 share = rest / 8 * 3 / 32 * 32;
    if (!LAKSA_STACK_IS_GIVEN && LAKSA_STACK_NEED > rest - rest / 4)
        return rest / 2 / 32 * 32;
    return LAKSA_STACK_IS_BOUNDED || LAKSA_STACK_NEED > share ? LAKSA_STACK_NEED : share;
}

static inline u32 laksa_enough(const laksa_ram_report *report)
{
    /* What was zero at the end may not always have been. */
    u32 margin = 128;
    u32 rest = 512;
    if (!LAKSA_STACK_TOP) {
        u32 for_lines = LAKSA_BOOKKEEPING + (report->lines_used + 4) * (LAKSA_LINE + 4) / 3 * 4;
        u32 for_window = LAKSA_BOOKKEEPING + (report->heap_used + 32) * 4;
        u32 both = for_lines > for_window ? for_lines : for_window;
        return both < LAKSA_BUDGET || report->advice ? both + margin : LAKSA_BUDGET;
    }
    while (rest < 0x40000000 &&
           (laksa_stack_share(rest) + report->heap_used + margin > rest ||
            (!(LAKSA_STACK_IS_BOUNDED && laksa_stack_share(rest) == LAKSA_STACK_NEED) &&
             laksa_stack_share(rest) < report->stack_used + margin)))
        rest += 32 + rest / 1024 * 32;
    return LAKSA_BUDGET - report->stack_size - report->heap_size + rest;
}

static inline const char *laksa_advice(laksa_status fault, u32 address)
{
    if (fault == LAKSA_CONSTANT_WRITTEN)
        return "the data there is not constant: end --ram-constants before it";
    if (fault != LAKSA_OUT_OF_RAM)
        return NULL;
    if (address < LAKSA_STACK_TOP && LAKSA_STACK_TOP - address < LAKSA_STACK_ROOM + 4096)
        return "the module's stack is full: raise --ram-stack, or --ram";
    if (LAKSA_STACK_TOP && address >= LAKSA_HEAP_START)
        return "the module's heap is full: raise --ram, or lower --ram-stack";
    return "raise --ram";
}

static inline void laksa_note_use(laksa_ram_report *report, u32 address)
{
    u32 depth = LAKSA_STACK_TOP - address;
    u32 height = address - LAKSA_HEAP_START + 1;
    if (address < LAKSA_STACK_TOP && depth < LAKSA_STACK_ROOM + 4096 &&
        depth > report->stack_used && address - LAKSA_DATA_START >= LAKSA_DATA_SIZE)
        report->stack_used = depth;
    else if (address >= LAKSA_HEAP_START &&
             address % LAKSA_PAGE_SIZE < LAKSA_PAGE_SIZE - LAKSA_FOOTER &&
             height < report->heap_size + (LAKSA_STACK_TOP ? 4096 : 0) &&
             height > report->heap_used)
        report->heap_used = height;
}

static inline void laksa_measure(app_instance *self, laksa_ram_report *report)
{
    u32 i;
    memset(report, 0, sizeof *report);
    report->stack_size = LAKSA_STACK_ROOM;
    report->heap_size = LAKSA_STACK_TOP ? LAKSA_HEAP_ROOM : LAKSA_MAIN_SIZE;
    report->line_count = LAKSA_LINE_COUNT;
    report->fault_address = self->laksa.fault_address;
    report->advice = laksa_advice(self->laksa.ram_fault, self->laksa.fault_address);
    for (i = 0; i < LAKSA_DATA_AT; i++) {
        u32 address = i < LAKSA_STACK_AT ? LAKSA_MAIN_START + i
                                         : LAKSA_STACK_WINDOW_START + (i - LAKSA_STACK_AT);
        if (self->membytes[i] &&
            (address >= LAKSA_HEAP_START || address >= LAKSA_STACK_TOP - LAKSA_STACK_ROOM))
            laksa_note_use(report, address);
    }
    for (i = 0; i < LAKSA_LINE_COUNT; i++) {
        if (!self->linetags[i])
            continue;
        report->lines_used++;
        laksa_note_use(report, (self->linetags[i] - 1) * LAKSA_LINE);
        laksa_note_use(report, self->linetags[i] * LAKSA_LINE - 1);
    }
    report->enough = laksa_enough(report);
}
