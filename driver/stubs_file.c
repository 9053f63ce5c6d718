/* The file that --stubs names, which is ours only until the user edits it. */
#include "driver/outputs.h"

#include <stdlib.h>

#define STARTER_BANNER "/* A starter from wasm2laksa --stubs "

/* The first line holds a digest of the rest of the file, so that any edit shows. */
static char *first_line(const char *rest, size_t size)
{
    g_autofree char *digest =
        g_compute_checksum_for_data(G_CHECKSUM_SHA256, (const guchar *)rest, size);
    return g_strdup_printf(STARTER_BANNER "(%.12s). Once edited, it is never replaced. */\n",
                           digest);
}

/* An edited starter stays even under --force, as its first line promises. */
static bool must_stay(const char *path, bool force)
{
    g_autofree char *text = NULL;
    gsize size = 0;
    if (!strcmp(path, "-") || !g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return false;
    if (!g_file_get_contents(path, &text, &size, NULL))
        return !force;
    if (force && !g_str_has_prefix(text, STARTER_BANNER))
        return false;
    const char *line_end = memchr(text, '\n', size);
    if (!line_end)
        return size != 0;
    g_autofree char *line = first_line(line_end + 1, size - (size_t)(line_end + 1 - text));
    return !g_str_has_prefix(text, line);
}

/* The names from the root down to a folder, with links followed. */
static char **path_components(const char *folder)
{
    g_autofree char *real = realpath(folder, NULL);
    return g_strsplit(real ? real + 1 : "", "/", -1);
}

/* The relative path between two folders, such as "../out/"; "" if #include cannot spell it. */
static char *relative_path(const char *from, const char *to)
{
    g_auto(GStrv) up = path_components(from);
    g_auto(GStrv) down = path_components(to);
    size_t shared = 0;
    while (up[shared] && !g_strcmp0(up[shared], down[shared]))
        shared++;
    GString *relative = g_string_new(NULL);
    for (size_t i = shared; up[i]; i++)
        g_string_append(relative, "../");
    for (size_t i = shared; down[i]; i++)
        g_string_append_printf(relative, "%s/", down[i]);
    if (!c_can_include(relative->str))
        g_string_truncate(relative, 0);
    return g_string_free(relative, FALSE);
}

bool outputs_add_stubs(Outputs *outputs, const char *path, const CModule *c, const char *folder)
{
    g_autofree char *own_folder = g_path_get_dirname(path);
    g_autofree char *relative = relative_path(own_folder, folder);
    if (outputs_claim(outputs, path))
        diag_error(outputs->diag, "--stubs %s: the translation writes that file too", path);
    if (must_stay(path, outputs->force))
        return false;
    GString *text = outputs_replace(outputs, path)->text;
    c_print_stubs(c, text, relative);
    g_autofree char *line = first_line(text->str, text->len);
    g_string_prepend(text, line);
    return true;
}
