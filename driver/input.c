/* Reads an input file, and tells its format. */
#include "driver/translate.h"

#include <errno.h>
#include <stdio.h>

static bool starts_with(Bytes bytes, const char *start, size_t size)
{
    return bytes.size >= size && !memcmp(bytes.data, start, size);
}

/* By the contents where they show it, since people rename files; else by the extension. */
static InputFormat format_of(const char *path, Bytes bytes)
{
    g_autofree char *name = g_ascii_strdown(path, -1);
    if (starts_with(bytes, "\0asm", 4))
        return FORMAT_WASM;
    size_t first = 0;
    while (first < bytes.size && g_ascii_isspace(bytes.data[first]))
        first++;
    Bytes text = {bytes.data + first, bytes.size - first};
    if (starts_with(text, "(", 1) || starts_with(text, ";;", 2))
        return FORMAT_WAT;
    if (starts_with(text, "module", 6) || starts_with(text, "//", 2) ||
        g_str_has_suffix(name, ".mlir"))
        return FORMAT_MLIR;
    return g_str_has_suffix(name, ".wat") || g_str_has_suffix(name, ".wast") ? FORMAT_WAT
                                                                             : FORMAT_WASM;
}

bool input_read(Input *input, Diag *diag)
{
    *input = (Input){0};
    char *data = NULL;
    gsize size = 0;
    g_autoptr(GError) error = NULL;
    if (!g_file_get_contents(strcmp(diag->file, "-") ? diag->file : "/dev/stdin", &data, &size,
                             &error)) {
        const char *cause = g_strrstr(error->message, ": ");
        return diag_error(diag, "cannot read the file: %s", cause ? cause + 2 : error->message);
    }
    /* Windows PowerShell saves redirected text as UTF-16. */
    if (starts_with((Bytes){data, size}, "\xff\xfe", 2) ||
        starts_with((Bytes){data, size}, "\xfe\xff", 2)) {
        g_autofree char *wide = data;
        data = g_convert(wide, (gssize)size, "UTF-8", "UTF-16", NULL, &size, NULL);
        if (!data)
            return diag_error(diag, "the file begins as UTF-16 text but is not");
    }
    g_autoptr(GBytes) whole = g_bytes_new_take(data, size);
    size_t mark = starts_with((Bytes){data, size}, "\xef\xbb\xbf", 3) ? 3 : 0;
    if (size == mark)
        return diag_error_at_offset(diag, 0, "the file is empty");
    input->format = format_of(diag->file, (Bytes){data + mark, size - mark});
    input->contents = g_bytes_new_from_bytes(whole, mark, size - mark);
    return true;
}

void input_free(Input *input)
{
    g_clear_pointer(&input->contents, g_bytes_unref);
}
