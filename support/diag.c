#include "support/diag.h"

#include "support/escape.h"

#include <stdarg.h>

bool diag_error_at(Diag *diag, char *place, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (!diag->message) {
        g_autofree char *raw =
            g_strdup_printf("%s%s: error: %s", diag->file, place ? place : "", cause);
        GString *line = g_string_new(NULL);
        put_escaped(line, bytes_of(raw));
        diag->message = g_string_free(line, FALSE);
    }
    g_free(place);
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
