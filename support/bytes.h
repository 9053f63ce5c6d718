/* A borrowed range of bytes. Wasm names may hold NUL, so they are never passed as C strings. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <string.h>

typedef struct {
    const char *data;
    size_t size;
} Bytes;

static inline Bytes bytes_of(const char *text)
{
    Bytes bytes = {text, strlen(text)};
    return bytes;
}

static inline Bytes bytes_of_string(const GString *text)
{
    Bytes bytes = {text->str, text->len};
    return bytes;
}

static inline Bytes bytes_of_gbytes(GBytes *owner)
{
    const char *data = (const char *)g_bytes_get_data(owner, NULL);
    Bytes bytes = {data ? data : "", g_bytes_get_size(owner)};
    return bytes;
}

static inline bool bytes_equal(Bytes left, Bytes right)
{
    return left.size == right.size && (!left.size || !memcmp(left.data, right.data, left.size));
}

static inline bool bytes_are(Bytes bytes, const char *text)
{
    return bytes_equal(bytes, bytes_of(text));
}
