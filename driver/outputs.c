#include "driver/outputs.h"

#include "driver/cleanup.h"
#include "driver/earlier_outputs.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    DRAIN_SIZE = 64 * 1024,
    NEW_FILE_MODE = 0666
};

Outputs outputs_new(bool force, Diag *diag)
{
    return (Outputs){g_ptr_array_new(), force, diag};
}

static bool is_same_file(const char *left, const char *right)
{
    GStatBuf a;
    GStatBuf b;
    return !g_stat(left, &a) && !g_stat(right, &b) && S_ISREG(a.st_mode) && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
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

/* A link stays, and the file behind it is replaced. */
static FILE *open_temporary(Output *output)
{
    output->target = resolve(output->path);
    g_autofree char *folder = g_path_get_dirname(output->target);
    char *temporary = g_build_filename(folder, ".wasm2laksa-XXXXXX", NULL);
    cleanup_hold();
    int descriptor = g_mkstemp_full(temporary, O_WRONLY | O_CLOEXEC, NEW_FILE_MODE);
    int failure = errno;
    if (descriptor >= 0)
        cleanup_add_path(output->temporary = g_steal_pointer(&temporary));
    cleanup_release();
    g_free(temporary);
    errno = failure;
    return descriptor < 0 ? NULL : fdopen(descriptor, "wb");
}

static FILE *open_stream(Output *output)
{
    if (is_standard_output(output->path))
        return stdout;
    GStatBuf status;
    if (g_stat(output->path, &status))
        return errno == ENOENT ? open_temporary(output) : NULL;
    return S_ISREG(status.st_mode) ? open_temporary(output) : fopen(output->path, "wb");
}

static void report(const Outputs *outputs, const Output *output)
{
    if (output->error)
        diag_error(outputs->diag, "cannot write %s: %s",
                   is_standard_output(output->path) ? "to standard output" : output->path,
                   g_strerror(output->error));
}

static void check_not_the_input(const Outputs *outputs, const char *path)
{
    const char *input = outputs->diag->file;
    if (is_same_file(is_standard_output(path) ? "/dev/stdout" : path,
                     strcmp(input, "-") ? input : "/dev/stdin"))
        diag_error(outputs->diag, "writing %s would overwrite the input", path);
}

static void check_distinct(const Outputs *outputs, const Output *output)
{
    for (guint i = 0; output->target && i < outputs->files->len; i++) {
        const Output *other = outputs->files->pdata[i];
        if (other->target &&
            (!strcmp(other->target, output->target) || is_same_file(other->path, output->path)))
            diag_error(outputs->diag, "%s and %s are one file", other->path, output->path);
    }
}

Output *outputs_replace(Outputs *outputs, const char *path)
{
    check_not_the_input(outputs, path);
    Output *output = g_new0(Output, 1);
    output->path = g_strdup(path);
    output->text = g_string_new(NULL);
    if (!outputs->diag->message && !(output->stream = open_stream(output)))
        output->error = errno;
    report(outputs, output);
    check_distinct(outputs, output);
    g_ptr_array_add(outputs->files, output);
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
    for (guint i = 0; i < outputs->files->len; i++) {
        Output *output = outputs->files->pdata[i];
        if (!outputs->diag->message)
            write_text(output);
        if (output->stream && (output->stream == stdout ? fflush(stdout) : fclose(output->stream)))
            output->error = errno;
        if (output->stream == stdout)
            clearerr(stdout); /* or main would report it again */
        report(outputs, output);
    }
    cleanup_hold();
    for (guint i = 0; i < outputs->files->len; i++) {
        Output *output = outputs->files->pdata[i];
        if (output->temporary && !outputs->diag->message &&
            g_rename(output->temporary, output->target))
            output->error = errno;
        report(outputs, output);
        if (output->temporary && outputs->diag->message)
            g_unlink(output->temporary);
        cleanup_drop_path(output->temporary);
        g_free(output->temporary);
        g_free(output->target);
        g_free(output->path);
        g_string_free(output->text, TRUE);
        g_free(output);
    }
    cleanup_release();
    g_ptr_array_unref(outputs->files);
    return !outputs->diag->message;
}
