#include "tools/run/usage.h"

static void print_share(GString *text, const char *part, uint32_t used, uint32_t size,
                        const char *unit)
{
    g_string_append_printf(text, "  %-14s%7u of %u%s\n", part, used, size, unit);
}

void usage_print(GString *text, const IrSettings *settings, const StepOutcome *start,
                 const StepOutcome *last)
{
    const laksa_ram_report *ram = &last->usage.ram;
    g_string_append(text, "\nThis run used\n");
    if (settings->ram) {
        print_share(text, "module's stack", ram->stack_used, ram->stack_size, " bytes");
        print_share(text, "module's heap", ram->heap_used, ram->heap_size, " bytes");
        print_share(text, "spare lines", ram->lines_used, ram->line_count, "");
    }
    uint32_t stack = MAX(start->usage.native_stack, last->usage.native_stack);
    g_string_append_printf(text, "  %-14s%7u bytes%s\n", "native stack", stack,
                           stack == last->usage.native_stack_watched ? " or more" : "");
    /* A run that was cut short does not show what the rest of it needs. */
    if (settings->ram)
        g_string_append_printf(text, "--ram %u would do for %s.\n", ram->enough,
                               last->status == LAKSA_OK ? "this run" : "the run up to its trap");
}
