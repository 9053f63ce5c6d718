#include "tools/harness/program.h"

#include "driver/cleanup.h"
#include "tools/boards/firmware.h"
#include "tools/boards/words.h"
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
    /* The path is absolute, so that no tool takes it for an option or a file of options. */
    g_autofree char *parent = g_canonicalize_filename(g_get_tmp_dir(), NULL);
    *program = (Program){toolchain, g_build_filename(parent, "wasm2laksa-XXXXXX", NULL),
                         .translations = g_ptr_array_new_with_free_func(delete_translation),
                         g_ptr_array_new_with_free_func(g_free), g_string_new(NULL)};
    if (cleanup_make(program->folder, true) < 0)
        return diag_error(diag, "cannot make a folder in %s: %s; TMPDIR chooses another place",
                          parent, g_strerror(errno));
    /* A compiler's own files go with ours, and undefined behaviour must fail the program. */
    GStrv environment = g_environ_setenv(g_get_environ(), "TMPDIR", program->folder, TRUE);
    program->environment = g_environ_setenv(environment, "UBSAN_OPTIONS", "halt_on_error=1", FALSE);
    return true;
}

void program_close(Program *program)
{
    cleanup_discard(program->folder);
    g_free(program->folder);
    g_strfreev(program->environment);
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

static void run_tool(const Program *program, const BuildTool *tool, const char *verb, GStrv inputs,
                     const char **outputs, GString *log, GError **error)
{
    const Toolchain *toolchain = program->toolchain;
    g_autoptr(GStrvBuilder) command = g_strv_builder_new();
    words_add_list(command, tool->command);
    words_add_list(command, inputs);
    words_add_list(command, tool->user_flags);
    g_strv_builder_addv(command, outputs);
    g_auto(GStrv) words = g_strv_builder_end(command);
    if (process_run(&(Process){.needs_group = true, .log = log}, words, program->environment,
                    error))
        return;
    g_prefix_error(error, "%s could not %s the generated C: ", words[0], verb);
    if (toolchain->board)
        firmware_explain_failure(toolchain->board, words[0], log, error);
}

static char *object_of(const char *source)
{
    return g_strconcat(source, ".o", NULL);
}

bool program_link(Program *program, const GPtrArray *sources, GStrv flags, const char *output)
{
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    if (flags)
        words_add_list(words, flags);
    for (guint i = 0; i < sources->len; i++) {
        g_autofree char *object = object_of(sources->pdata[i]);
        g_strv_builder_add(words, object);
    }
    g_auto(GStrv) inputs = g_strv_builder_end(words);
    if (!program->failure)
        run_tool(program, &program->toolchain->linker, "link", inputs,
                 (const char *[]){"-lm", "-o", output, NULL}, program->log, &program->failure);
    return !program->failure;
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
    g_autofree char *object = object_of(file->source);
    if (!g_atomic_pointer_get(&file->program->failure))
        run_tool(file->program, &file->program->toolchain->compiler, "compile", (char *[]){NULL},
                 (const char *[]){"-c", "-o", object, file->source, NULL}, file->log, &file->error);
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
    const Board *board = program->toolchain->board;
    return program_link(program, sources, board ? board->sources : NULL, executable);
}

bool program_run(const Program *program, Process *process, GError **error)
{
    const Board *board = program->toolchain->board;
    g_autofree char *executable = program_path(program, "program");
    g_autoptr(GStrvBuilder) command = g_strv_builder_new();
    if (board) {
        firmware_add_command(command, board, executable, process->inherits_streams);
        if (program->counts_instructions)
            g_strv_builder_add_many(command, "-icount", board->counter.icount, NULL);
        process->noise = board->noise;
        process->stall = board->stall;
        process->needs_group = *board->run; /* it may be a script */
    } else {
        words_add_list(command, program->toolchain->emulator);
        g_strv_builder_add(command, executable);
    }
    g_auto(GStrv) words = g_strv_builder_end(command);
    return process_run(process, words, program->environment, error);
}
