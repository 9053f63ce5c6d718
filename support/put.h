/* Appending to a GString without a call or a format: printing is half of a translation. */
#pragma once

#include <glib.h>
#include <stdint.h>
#include <string.h>

static inline void put_bytes(GString *out, const char *bytes, size_t size)
{
    if (G_UNLIKELY(out->len + size >= out->allocated_len)) {
        g_string_append_len(out, bytes, (gssize)size);
        return;
    }
    memcpy(out->str + out->len, bytes, size);
    out->len += size;
    out->str[out->len] = '\0';
}

static inline void put(GString *out, const char *text)
{
    put_bytes(out, text, strlen(text));
}

static inline void put_char(GString *out, char character)
{
    put_bytes(out, &character, 1);
}

static inline void put_unsigned(GString *out, uint64_t number)
{
    size_t size = 1;
    for (uint64_t rest = number; rest >= 10; rest /= 10)
        size++;
    if (G_UNLIKELY(out->len + size >= out->allocated_len))
        g_string_set_size(out, out->len + size);
    else
        out->len += size;
    char *digit = out->str + out->len;
    for (*digit = '\0'; size--; number /= 10)
        *--digit = (char)('0' + number % 10);
}

static inline void put_signed(GString *out, int64_t number)
{
    if (number < 0)
        put_char(out, '-');
    put_unsigned(out, number < 0 ? 0 - (uint64_t)number : (uint64_t)number);
}

#define putf g_string_append_printf
