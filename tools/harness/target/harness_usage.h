/* Prints what a step used, on lines of their own before its outcome, in hexadecimal:
 *
 *     ^ BYTES MOST         native stack, and how much could be told; if HARNESS_WATCHES_STACK
 *     % FIGURE... ADVICE   the fields of what HARNESS_RAM_REPORT gives, if that is defined
 *     @ BYTE...            the name that HARNESS_TRAPPED_IN gives, if that is defined
 */
#ifndef HARNESS_USAGE_H
#define HARNESS_USAGE_H

#include "harness_call.h"
#include "harness_paint.h"

static void harness_print_stack(uintptr_t used)
{
#ifdef HARNESS_WATCHES_STACK
    fprintf(HARNESS_OUT, "^ %lx %lx\n", (unsigned long)used,
            (unsigned long)(harness_stack_top - HARNESS_STACK_END));
#endif
    (void)used;
}

static void harness_print_ram(void)
{
#ifdef HARNESS_RAM_REPORT
    laksa_ram_report ram = HARNESS_RAM_REPORT;
    const uint32_t figures[] = {ram.stack_used, ram.stack_size, ram.heap_used, ram.heap_size,
                                ram.lines_used, ram.line_count, ram.enough,    ram.fault_address};
    fputc('%', HARNESS_OUT);
    for (size_t i = 0; i < sizeof figures / sizeof *figures; i++)
        fprintf(HARNESS_OUT, " %lx", (unsigned long)figures[i]);
    fprintf(HARNESS_OUT, " %s\n", ram.advice ? ram.advice : "");
#endif
}

static void harness_print_trap_site(void)
{
#ifdef HARNESS_TRAPPED_IN
    const char *name = HARNESS_TRAPPED_IN;
    if (!name)
        return;
    fputc('@', HARNESS_OUT);
    for (; *name; name++)
        fprintf(HARNESS_OUT, " %x", (unsigned)(unsigned char)*name);
    fputc('\n', HARNESS_OUT);
#endif
}

#endif
