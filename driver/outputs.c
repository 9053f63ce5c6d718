#include "driver/outputs.h"

#include "driver/cleanup.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <stdlib.h>

enum {
    DRAIN_SIZE = 64 * 1024
};

Outputs outputs_new(bool force, Diag *diag)
{
    return (Outputs){diag, force,
                     .claims = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
}

bool is_special_file(const char *path)
{
    GStatBuf status;
    return !g_stat(path, &status) && !S_ISREG(status.st_mode);
}

static bool is_standard_output(const char *path)
{
    return !strcmp(path, "-") || !strcmp(path, "/dev/stdout");
}

/* The file that `path` names once every link is followed, whether or not it exists yet. The links
 * must not form a cycle. */
static char *resolve(const char *path)
{
    g_autofree char *real = realpath(path, NULL);
    if (real || g_file_test(path, G_FILE_TEST_EXISTS))
        return g_strdup(real ? real : path);
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *real_folder = realpath(folder, NULL);
    if (!real_folder)
        return g_strdup(path);
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *link = g_file_read_link(path, NULL);
    if (!link)
        return g_build_filename(real_folder, name, NULL);
    g_autofree char *next =
        g_path_is_absolute(link) ? g_strdup(link) : g_build_filename(real_folder, link, NULL);
    return resolve(next);
}

/* A text that is equal for two paths of one regular file, even if the file is yet to be made. It is
 * NULL for anything else. */
static char *identity_of(const char *path)
{
    GStatBuf status;
    if (g_stat(path, &status))
        return errno == ENOENT ? resolve(path) : NULL;
    return S_ISREG(status.st_mode)
               ? g_strdup_printf("%ju:%ju", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino)
               : NULL;
}

const char *outputs_claim(Outputs *outputs, const char *path)
{
    g_autofree char *identity = is_standard_output(path) ? NULL : identity_of(path);
    const char *earlier = identity ? g_hash_table_lookup(outputs->claims, identity) : NULL;
    if (identity && !earlier)
        g_hash_table_insert(outputs->claims, g_steal_pointer(&identity), g_strdup(path));
    return earlier;
}

/* A link stays, and the file behind it is replaced. */
static FILE *open_stream(Output *output)
{
    if (is_standard_output(output->path))
        return stdout;
    GStatBuf status;
    if (g_stat(output->path, &status) ? errno != ENOENT : !S_ISREG(status.st_mode))
        return fopen(output->path, "wb");
    output->target = resolve(output->path);
    g_autofree char *folder = g_path_get_dirname(output->target);
    output->temporary = g_build_filename(folder, ".wasm2laksa-XXXXXX", NULL);
    int descriptor = cleanup_make(output->temporary, false);
    return descriptor < 0 ? NULL : fdopen(descriptor, "wb");
}

static void report(const Outputs *outputs, const Output *output)
{
    if (output->error)
        diag_error(outputs->diag, "cannot write %s: %s",
                   is_standard_output(output->path) ? "to standard output" : output->path,
                   g_strerror(output->error));
}

Output *outputs_replace(Outputs *outputs, const char *path)
{
    const char *source = outputs->diag->file;
    g_autofree char *identity = identity_of(is_standard_output(path) ? "/dev/stdout" : path);
    g_autofree char *input = identity_of(strcmp(source, "-") ? source : "/dev/stdin");
    if (identity && !g_strcmp0(identity, input))
        diag_error(outputs->diag, "writing %s would overwrite the input", path);
    Output *output = g_new(Output, 1);
    *output = (Output){g_strdup(path), .text = g_string_new(NULL)};
    if (!outputs->diag->message && !(output->stream = open_stream(output)))
        output->error = errno;
    report(outputs, output);
    vec_push(&outputs->files, output);
    return output;
}

/* An empty file has nothing to lose, and build tools make them. */
static bool is_foreign(const char *path)
{
    GStatBuf status;
    return !is_standard_output(path) && !g_stat(path, &status) && S_ISREG(status.st_mode) &&
           status.st_size && !is_earlier_output(path);
}

Output *outputs_add(Outputs *outputs, const char *path)
{
    Output *output = outputs_replace(outputs, path);
    const char *twin = outputs_claim(outputs, path);
    if (twin)
        diag_error(outputs->diag, "%s and %s are one file", twin, path);
    if (!outputs->force && is_foreign(path))
        diag_error(outputs->diag,
                   "%s is in the way, and wasm2laksa did not write it: choose another -o, or "
                   "replace it with --force",
                   path);
    return output;
}

Output *outputs_add_beside(Outputs *outputs, const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    if (is_special_file(path))
        diag_error(outputs->diag, "%s is in the way, and is not a regular file", path);
    return outputs_add(outputs, path);
}

uint32_t output_line_count(Output *output)
{
    for (; output->counted_size < output->written + output->text->len; output->counted_size++)
        output->line_count += output->text->str[output->counted_size - output->written] == '\n';
    return output->line_count;
}

static void write_text(Output *output)
{
    GString *text = output->text;
    if (output->counted_size)
        output_line_count(output);
    if (output->stream && !output->error &&
        fwrite(text->str, 1, text->len, output->stream) != text->len)
        output->error = errno;
    output->written += text->len;
    g_string_truncate(text, 0);
}

void output_drain(Output *output)
{
    if (output->text->len >= DRAIN_SIZE)
        write_text(output);
}

bool outputs_close(Outputs *outputs)
{
    VEC_EACH (i, &outputs->files) {
        Output *output = outputs->files.at[i];
        if (!outputs->diag->message)
            write_text(output);
        if (output->stream && (output->stream == stdout ? fflush(stdout) : fclose(output->stream)))
            output->error = errno;
        if (output->stream == stdout)
            clearerr(stdout); /* or main would report it again */
        report(outputs, output);
    }
    cleanup_hold();
    VEC_EACH (i, &outputs->files) {
        Output *output = outputs->files.at[i];
        if (output->temporary && !outputs->diag->message &&
            g_rename(output->temporary, output->target))
            output->error = errno;
        report(outputs, output);
        cleanup_discard(output->temporary);
        g_free(output->temporary);
        g_free(output->target);
        g_free(output->path);
        g_string_free(output->text, TRUE);
        g_free(output);
    }
    cleanup_release();
    vec_free(&outputs->files);
    g_hash_table_unref(outputs->claims);
    return !outputs->diag->message;
}
