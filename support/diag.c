#include "support/diag.h"

#include <stdarg.h>

static bool is_harmless(gunichar character)
{
    GUnicodeType type = g_unichar_type(character);
    return g_unichar_isprint(character) && type != G_UNICODE_LINE_SEPARATOR &&
           type != G_UNICODE_PARAGRAPH_SEPARATOR;
}

void put_escaped(GString *out, Bytes text)
{
    for (size_t i = 0; i < text.size;) {
        gunichar character = g_utf8_get_char_validated(text.data + i, (gssize)(text.size - i));
        if (g_unichar_validate(character) && is_harmless(character)) {
            g_string_append_unichar(out, character);
            i += (size_t)g_unichar_to_utf8(character, NULL);
        } else {
            g_string_append_printf(out, "\\%02x", (unsigned char)text.data[i++]);
        }
    }
}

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
