#include "support/diag.h"

#include "support/escape.h"

#include <stdarg.h>

G_GNUC_PRINTF(3, 0)
static void record(Diag *diag, const char *place, const char *format, va_list arguments)
{
    if (diag->message)
        return;
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    g_autofree char *raw = g_strdup_printf("%s%s: error: %s", diag->file, place, cause);
    GString *line = g_string_new(NULL);
    put_escaped(line, bytes_of(raw));
    diag->message = g_string_free(line, FALSE);
}

bool diag_error(Diag *diag, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    record(diag, "", format, arguments);
    va_end(arguments);
    return false;
}

bool diag_error_at_offset(Diag *diag, size_t offset, const char *format, ...)
{
    g_autofree char *place = g_strdup_printf(":0x%zx", offset);
    va_list arguments;
    va_start(arguments, format);
    record(diag, place, format, arguments);
    va_end(arguments);
    return false;
}

bool diag_error_at_line(Diag *diag, unsigned line, unsigned column, const char *format, ...)
{
    g_autofree char *place = g_strdup_printf(":%u:%u", line, column);
    va_list arguments;
    va_start(arguments, format);
    record(diag, place, format, arguments);
    va_end(arguments);
    return false;
}

bool diag_error_in_text(Diag *diag, const char *text, const char *place, const char *cause)
{
    unsigned line = 1;
    const char *line_start = text;
    for (const char *at = text; at < place; at++) {
        if (*at == '\n') {
            line++;
            line_start = at + 1;
        }
    }
    return diag_error_at_line(diag, line, (unsigned)(place - line_start) + 1, "%s", cause);
}

void diag_clear(Diag *diag)
{
    g_clear_pointer(&diag->message, g_free);
}

bool set_error(GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    GError *made = g_error_new_valist(g_quark_from_static_string("laksa"), 0, format, arguments);
    va_end(arguments);
    g_clear_error(error);
    g_propagate_error(error, made);
    return false;
}
