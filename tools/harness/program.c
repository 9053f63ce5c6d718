#include "tools/harness/program.h"

#include "driver/cleanup.h"
#include "tools/progress.h"

#include <errno.h>

atomic_uint files_compiled, files_queued;

static void delete_translation(void *translation)
{
    translation_free(translation);
    g_free(translation);
}

bool program_open(Program *program, const Toolchain *toolchain, Diag *diag)
{
    *program = (Program){toolchain, g_build_filename(toolchain->folder, "XXXXXX", NULL),
                         g_ptr_array_new_with_free_func(delete_translation),
                         g_ptr_array_new_with_free_func(g_free), .log = g_string_new(NULL)};
    return g_mkdtemp(program->folder) ||
           diag_error(diag, "cannot make a folder in %s: %s", toolchain->folder, g_strerror(errno));
}

void program_close(Program *program)
{
    cleanup_remove(program->folder);
    g_free(program->folder);
    g_ptr_array_unref(program->translations);
    g_ptr_array_unref(program->sources);
    g_string_free(program->log, TRUE);
    g_clear_error(&program->failure);
}

const Translation *program_translate(Program *program, const Input *input,
                                     const TranslateOptions *options, Diag *diag)
{
    g_autofree char *output = g_strdup_printf("%s/%s.c", program->folder, options->prefix);
    Translation *translation = g_new(Translation, 1);
    g_ptr_array_add(program->translations, translation);
    return translate(input, options, output, translation, diag) ? translation : NULL;
}

char *program_path(const Program *program, const char *name)
{
    return g_build_filename(program->folder, name, NULL);
}

bool program_write_file(Program *program, const char *name, Bytes contents)
{
    g_autofree char *path = program_path(program, name);
    return !program->failure &&
           g_file_set_contents_full(path, contents.data, (gssize)contents.size,
                                    G_FILE_SET_CONTENTS_NONE, 0666, &program->failure);
}

typedef struct {
    const Program *program;
    const char *source;
    GAsyncQueue *finished;
    GString *log;
    GError *error;
} Compilation;

static void compile(void *task, void *unused G_GNUC_UNUSED)
{
    Compilation *file = task;
    g_autoptr(GAsyncQueue) finished = g_async_queue_ref(file->finished);
    if (!g_atomic_pointer_get(&file->program->failure))
        toolchain_compile(file->program->toolchain, file->source, file->log, &file->error);
    files_compiled++;
    g_async_queue_push(finished, file);
}

bool program_build(Program *program)
{
    static GThreadPool *pool;
    if (g_once_init_enter(&pool))
        g_once_init_leave(
            &pool, g_thread_pool_new(compile, NULL, (gint)g_get_num_processors(), FALSE, NULL));
    const GPtrArray *sources = program->sources;
    g_autoptr(GAsyncQueue) finished = g_async_queue_new();
    g_autofree Compilation *files = g_new(Compilation, sources->len);
    for (guint i = 0; i < sources->len; i++) {
        files[i] = (Compilation){program, sources->pdata[i], finished, .log = g_string_new(NULL)};
        files_queued++;
        g_thread_pool_push(pool, &files[i], NULL);
    }
    for (guint i = 0; i < sources->len; i++) {
        if (program->shows_progress)
            progress_show("compiling C file %u of %u", i + 1, sources->len);
        Compilation *file = g_async_queue_pop(finished);
        if (!program->failure) {
            g_string_append(program->log, file->log->str);
            g_atomic_pointer_set(&program->failure, g_steal_pointer(&file->error));
        }
        g_clear_error(&file->error);
        g_string_free(file->log, TRUE);
    }
    g_autofree char *executable = program_path(program, "program");
    return !program->failure &&
           toolchain_link(program->toolchain, sources, executable, program->log, &program->failure);
}

bool program_run(const Program *program, Process *process, GError **error)
{
    g_autofree char *executable = program_path(program, "program");
    return toolchain_run(program->toolchain, executable, process, error);
}
