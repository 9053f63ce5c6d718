/* Reads an input file, and tells its format. */
#include "driver/translate.h"

#include "frontend/wasm/errors.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>

enum {
    READ_SIZE = 64 * 1024
};

static bool starts_with(Bytes bytes, const char *start, size_t size)
{
    return bytes.size >= size && !memcmp(bytes.data, start, size);
}

/* People rename files, so the extension counts only where the contents do not show the format. */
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
    static const char *const openings[] = {"module", "//",      "#",      "!",
                                           "func.",  "memref.", "emitc.", "\"builtin."};
    for (size_t i = 0; i < G_N_ELEMENTS(openings); i++)
        if (starts_with(text, openings[i], strlen(openings[i])))
            return FORMAT_MLIR;
    if (g_str_has_suffix(name, ".mlir"))
        return FORMAT_MLIR;
    return g_str_has_suffix(name, ".wat") || g_str_has_suffix(name, ".wast") ? FORMAT_WAT
                                                                             : FORMAT_WASM;
}

/* Stops at the size limit, since a pipe or a device may have no end. Returns NULL on error. */
static char *read_file(gsize *size, Diag *diag)
{
    FILE *stream = strcmp(diag->file, "-") ? fopen(diag->file, "rbe") : stdin;
    GString *contents = g_string_new(NULL);
    struct stat status;
    g_autofree char *refusal = stream && !fstat(fileno(stream), &status)
                                   ? wasm_limit_error(LIMIT_FILE_BYTES, (uint64_t)status.st_size)
                                   : NULL;
    char buffer[READ_SIZE];
    for (size_t got; stream && !refusal && (got = fread(buffer, 1, sizeof buffer, stream));)
        if (!(refusal = wasm_limit_error(LIMIT_FILE_BYTES, contents->len + got)))
            g_string_append_len(contents, buffer, (gssize)got);
    if (!stream || ferror(stream))
        diag_error(diag, "cannot read the file: %s", g_strerror(errno));
    else if (refusal)
        diag_error(diag, "%s", refusal);
    if (stream && stream != stdin)
        (void)fclose(stream);
    *size = contents->len;
    return g_string_free(contents, diag->message != NULL);
}

/* Both text formats end a line at a lone carriage return, but wabt runs a comment on past one. */
static void mend_line_ends(char *text, size_t size)
{
    for (char *at = text; (at = memchr(at, '\r', size - (size_t)(at - text))); at++)
        if (at[1] != '\n')
            *at = '\n';
}

bool input_read(Input *input, Diag *diag)
{
    *input = (Input){0};
    gsize size = 0;
    char *data = read_file(&size, diag);
    if (!data)
        return false;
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
    input->format = format_of(diag->file, (Bytes){data + mark, size - mark});
    if (size == mark)
        return input->format == FORMAT_WASM ? diag_error_at_offset(diag, 0, "the file is empty")
                                            : diag_error_at_line(diag, 1, 1, "the file is empty");
    if (input->format != FORMAT_WASM)
        mend_line_ends(data, size);
    input->contents = g_bytes_new_from_bytes(whole, mark, size - mark);
    return true;
}

void input_free(Input *input)
{
    g_clear_pointer(&input->contents, g_bytes_unref);
}
