#include "support/escape.h"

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
