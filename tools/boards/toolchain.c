#include "tools/boards/toolchain.h"

#include "driver/cleanup.h"

#include <errno.h>

/* Quotes and backslashes work as in a shell, but nothing is expanded. g_shell_parse_argv does not
 * serve, since it takes # for the start of a comment. */
static bool add_words(GStrvBuilder *words, const char *text, const char *origin, GError **error)
{
    static const char pattern[] =
        "(?:\\s|\\\\\\n)*+" /* spaces and continued lines, and then a word or the end */
        "((?:[^\\s'\"\\\\]++|\\\\.|'[^']*+'|\"(?:[^\"\\\\]++|\\\\.)*+\")++|\\z)";
    g_autoptr(GRegex) regex =
        g_regex_new(pattern, G_REGEX_ANCHORED | G_REGEX_DOTALL | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(regex, text ? text : "", 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *quoted = g_match_info_fetch(match, 1);
        if (!*quoted)
            return true;
        g_autofree char *word = g_shell_unquote(quoted, NULL);
        g_strv_builder_add(words, word);
    }
    return set_error(error, "cannot split %s into words: it ends inside quotes or in a backslash",
                     origin);
}

static bool has_words(const char *text)
{
    return text && text[strspn(text, " \t\r\n")];
}

static bool choose_commands(Toolchain *toolchain, const Options *options, GError **error)
{
    const Board *board = toolchain->board;
    /* $CC builds for the host, so a board ignores it. */
    const char *usual_cc = board                       ? board->compiler
                           : has_words(g_getenv("CC")) ? g_getenv("CC")
                                                       : "cc";
    bool is_given = has_words(options->cc);
    g_autofree char *compile_flags = board ? board_compile_flags(board) : NULL;
    g_autofree char *link_flags = board ? board_link_flags(board) : NULL;
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    if (!add_words(words, is_given ? options->cc : usual_cc, is_given ? "--cc" : "$CC", error) ||
        !add_words(words, compile_flags, "--board", error))
        return false;
    g_strv_builder_add(words, "-O2");
    toolchain->compiler = g_strv_builder_end(words);
    toolchain->link_flags = g_strsplit(board ? link_flags : "", " ", -1);

    VEC_EACH (i, &options->cflags)
        if (!add_words(words, options->cflags.at[i], "--cflags", error))
            return false;
    toolchain->user_flags = g_strv_builder_end(words);

    if (board && options->emulator)
        return set_error(error, "--emulator does not go with --board, which has its own");
    if (!add_words(words, board ? board->emulator : options->emulator, "--emulator", error))
        return false;
    toolchain->emulator = g_strv_builder_end(words);
    return true;
}

static bool is_installed(const char *name, const char *role, const char *package, GError **error)
{
    g_autofree char *path = g_find_program_in_path(name);
    return path || set_error(error, "cannot find the %s '%s'; Debian has one in the package %s",
                             role, name, package);
}

static bool find_commands(const Toolchain *toolchain, GError **error)
{
    const Board *board = toolchain->board;
    const char *compiler = toolchain->compiler[0], *emulator = toolchain->emulator[0];
    const char *host_package = strstr(compiler, "clang") ? "clang" : "gcc";
    return is_installed(compiler, "C compiler", board ? board->compiler_package : host_package,
                        error) &&
           (!emulator || is_installed(emulator, "emulator",
                                      board ? board->emulator_package : "qemu-user", error));
}

static bool make_folder(Toolchain *toolchain, GError **error)
{
    /* The path is absolute, so that no tool takes it for an option or a file of options. */
    g_autofree char *parent = g_canonicalize_filename(g_get_tmp_dir(), NULL);
    g_autofree char *path = g_build_filename(parent, "wasm2laksa-XXXXXX", NULL);
    cleanup_hold();
    if (g_mkdtemp(path))
        cleanup_add_path(toolchain->folder = g_steal_pointer(&path));
    else
        set_error(error, "cannot make a folder in %s: %s; TMPDIR chooses another place", parent,
                  g_strerror(errno));
    cleanup_release();
    return toolchain->folder;
}

int toolchain_open(Toolchain *toolchain, const Options *options, GError **error)
{
    *toolchain = (Toolchain){.board = options->board ? board_find(options->board, error) : NULL};
    if ((options->board && !toolchain->board) || !choose_commands(toolchain, options, error))
        return EXIT_USAGE;
    if (!find_commands(toolchain, error) || !make_folder(toolchain, error))
        return EXIT_FAILURE;
    /* A compiler's own files go with ours, and undefined behaviour must fail the program. */
    GStrv environment = g_environ_setenv(g_get_environ(), "TMPDIR", toolchain->folder, TRUE);
    toolchain->environment =
        g_environ_setenv(environment, "UBSAN_OPTIONS", "halt_on_error=1", FALSE);
    return EXIT_SUCCESS;
}

void toolchain_close(Toolchain *toolchain)
{
    cleanup_hold();
    if (toolchain->folder)
        cleanup_remove(toolchain->folder);
    cleanup_drop_path(toolchain->folder);
    cleanup_release();
    g_free(toolchain->folder);
    g_strfreev(toolchain->compiler);
    g_strfreev(toolchain->user_flags);
    g_strfreev(toolchain->link_flags);
    g_strfreev(toolchain->emulator);
    g_strfreev(toolchain->environment);
}

bool toolchain_reaches_host(const Toolchain *toolchain, const char *need, Diag *diag)
{
    return !toolchain->board || toolchain->board->kind == BOARD_SEMIHOSTED ||
           diag_error(diag, "%s, which the emulator of %s does not lend", need,
                      toolchain->board->name);
}

bool toolchain_has_little_ram(const Toolchain *toolchain)
{
    return toolchain->board && toolchain->board->data.size < 1 << 20;
}

/* `task` is the verb for a message. */
static bool run_compiler(const Toolchain *toolchain, GStrvBuilder *command, const char *task,
                         GString *log, GError **error)
{
    g_auto(GStrv) words = g_strv_builder_end(command);
    Process process = {.needs_group = true, .log = log};
    if (process_run(&process, words, toolchain->environment, error))
        return true;
    if (toolchain->board &&
        g_regex_match_simple("picolibc\\.specs|stdint\\.h: No such", log->str, G_REGEX_RAW, 0))
        g_prefix_error(error, "%s finds no C library; Debian has it in the package %s: ", words[0],
                       toolchain->board->libc_package);
    else
        g_prefix_error(error, "%s could not %s the generated C: ", words[0], task);
    return false;
}

bool toolchain_compile(const Toolchain *toolchain, const char *source, GString *log, GError **error)
{
    g_autofree char *object = g_strconcat(source, ".o", NULL);
    g_autoptr(GStrvBuilder) command = g_strv_builder_new();
    g_strv_builder_addv(command, (const char **)toolchain->compiler);
    g_strv_builder_addv(command, (const char **)toolchain->user_flags);
    g_strv_builder_add_many(command, "-c", source, "-o", object, NULL);
    return run_compiler(toolchain, command, "compile", log, error);
}

bool toolchain_link(const Toolchain *toolchain, const GPtrArray *sources, const char *executable,
                    GString *log, GError **error)
{
    g_autoptr(GStrvBuilder) command = g_strv_builder_new();
    g_strv_builder_addv(command, (const char **)toolchain->compiler);
    g_strv_builder_addv(command, (const char **)toolchain->link_flags);
    for (guint i = 0; i < sources->len; i++) {
        g_autofree char *object = g_strconcat(sources->pdata[i], ".o", NULL);
        g_strv_builder_add(command, object);
    }
    /* A linker skips a library that comes before the objects that need it. */
    g_strv_builder_addv(command, (const char **)toolchain->user_flags);
    g_strv_builder_add_many(command, "-lm", "-o", executable, NULL);
    bool linked = run_compiler(toolchain, command, "link", log, error);
    if (!linked && toolchain->board && board_explain_overflow(toolchain->board, log->str, error))
        g_string_truncate(log, 0);
    return linked;
}

bool toolchain_run(const Toolchain *toolchain, const char *executable, Process *process,
                   GError **error)
{
    const char *console = "file,id=console,path=/dev/fd/" G_STRINGIFY(PROCESS_OUTPUT_DESCRIPTOR);
    g_autoptr(GStrvBuilder) command = g_strv_builder_new();
    for (char **word = toolchain->emulator; *word; word++)
        g_strv_builder_add(
            command, process->inherits_streams && !strcmp(*word, BOARD_CONSOLE) ? console : *word);
    g_strv_builder_add(command, executable);
    g_auto(GStrv) words = g_strv_builder_end(command);
    process->noise = toolchain->board ? toolchain->board->emulator_noise : NULL;
    process->stall = toolchain->board ? toolchain->board->emulator_stall : NULL;
    return process_run(process, words, toolchain->environment, error);
}
