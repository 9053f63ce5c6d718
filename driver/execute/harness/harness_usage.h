/* Prints what a step used, on lines of their own before its outcome, in hexadecimal:
 *
 *     ^ BYTES MOST         native stack, and how much could be told; if HARNESS_WATCHES_STACK
 *     % FIGURE... ADVICE   the fields of what HARNESS_RAM_REPORT gives, if that is defined
 *     @ BYTE...            the name that HARNESS_TRAPPED_IN gives, if that is defined
 */
#ifndef HARNESS_USAGE_H
#define HARNESS_USAGE_H

#include "harness_call.h"

#ifdef HARNESS_WATCHES_STACK
#include "laksa_target.h"

#define HARNESS_PAINT 0xa5c3e187u
/* A board says where its stack ends. */
#ifndef HARNESS_STACK_END
#define HARNESS_STACK_END (harness_stack_top - 2 * LAKSA_STACK_SIZE)
#endif

static uintptr_t harness_stack_top;

/* Both are macros, and call nothing, since a frame of their own would lie in the paint. */
#define HARNESS_PAINT_STACK()                                                              \
    do {                                                                                   \
        harness_stack_top = laksa_stack_pointer() / 4 * 4;                                 \
        for (uintptr_t word = harness_stack_top - 4; word >= HARNESS_STACK_END; word -= 4) \
            *(volatile uint32_t *)word = HARNESS_PAINT;                                    \
    } while (0)

#define HARNESS_PRINT_STACK()                                                           \
    do {                                                                                \
        uintptr_t word = HARNESS_STACK_END;                                             \
        while (word < harness_stack_top && *(volatile uint32_t *)word == HARNESS_PAINT) \
            word += 4;                                                                  \
        fprintf(HARNESS_OUT, "^ %lx %lx\n", (unsigned long)(harness_stack_top - word),  \
                (unsigned long)(harness_stack_top - HARNESS_STACK_END));                \
    } while (0)
#else
#define HARNESS_PAINT_STACK() (void)0
#define HARNESS_PRINT_STACK() (void)0
#endif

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
