#include "tools/boards/toolchain.h"

#include <stdio.h>
#include <string.h>

/* Skips spaces, and the backslashes that continue a line. */
static const char *start_of_word(const char *at)
{
    while (g_ascii_isspace(*at) || g_str_has_prefix(at, "\\\n"))
        at++;
    return at;
}

/* Gives NULL if the text ends inside quotes or in a backslash. */
static const char *end_of_word(const char *at)
{
    char quote = 0;
    for (; *at && (quote || !g_ascii_isspace(*at)); at++) {
        if (*at == '\\' && quote != '\'') {
            if (!*++at)
                return NULL;
        } else if (*at == quote) {
            quote = 0;
        } else if (!quote && (*at == '\'' || *at == '"')) {
            quote = *at;
        }
    }
    return quote ? NULL : at;
}

/* Quotes and backslashes work as in a shell, but nothing is expanded. g_shell_parse_argv does not
 * serve, since it takes # for the start of a comment. */
static bool add_words(GPtrArray *words, const char *text, const char *origin)
{
    for (const char *at = start_of_word(text ? text : ""), *end; *at; at = start_of_word(end)) {
        end = end_of_word(at);
        if (!end) {
            fprintf(stderr,
                    "wasm2laksa: error: cannot split %s into words: it ends inside quotes or in a "
                    "backslash\n",
                    origin);
            return false;
        }
        g_autofree char *quoted = g_strndup(at, (size_t)(end - at));
        g_ptr_array_add(words, g_shell_unquote(quoted, NULL));
    }
    return true;
}

static bool is_installed(const GPtrArray *command, const char *role, const char *package)
{
    const char *name = command->pdata[0];
    g_autofree char *path = g_find_program_in_path(name);
    if (!path)
        fprintf(stderr,
                "wasm2laksa: error: cannot find the %s '%s'; Debian has one in the package %s\n",
                role, name, package);
    return path;
}

static bool choose_board(Toolchain *toolchain, const char *name)
{
    toolchain->board = board_named(name);
    if (!toolchain->board) {
        g_autofree char *names = board_names();
        g_autofree char *hint = board_suggestion(name);
        fprintf(stderr, "wasm2laksa: error: unknown board '%s'; the boards are %s%s\n", name, names,
                hint);
        return false;
    }
    g_autofree char *link_flags = board_link_flags(toolchain->board);
    return add_words(toolchain->link_flags, link_flags, name);
}

static bool choose_emulator(Toolchain *toolchain, const char *given)
{
    const Board *board = toolchain->board;
    if (board && given) {
        fputs("wasm2laksa: error: --emulator does not go with --board, which has its own\n",
              stderr);
        return false;
    }
    return add_words(toolchain->emulator, board ? board->emulator : given, "--emulator");
}

static bool choose_compiler(Toolchain *toolchain, const ExecuteOptions *options)
{
    const Board *board = toolchain->board;
    GPtrArray *words = toolchain->compiler;
    if (!add_words(words, options->cc, "--cc"))
        return false;
    /* $CC builds for the host, so a board passes it over. */
    if (!words->len && !add_words(words, board ? board->compiler : g_getenv("CC"), "$CC"))
        return false;
    if (!words->len)
        g_ptr_array_add(words, g_strdup("cc"));
    g_autofree char *board_flags = board ? board_compile_flags(board) : NULL;
    if (board && !add_words(words, board_flags, board->name))
        return false;
    g_ptr_array_add(words, g_strdup("-O2"));
    VEC_EACH (i, &options->cflags)
        if (!add_words(toolchain->user_flags, options->cflags.at[i], "--cflags"))
            return false;
    return true;
}

int toolchain_open(Toolchain *toolchain, const ExecuteOptions *options)
{
    *toolchain = (Toolchain){
        .compiler = g_ptr_array_new_with_free_func(g_free),
        .user_flags = g_ptr_array_new_with_free_func(g_free),
        .link_flags = g_ptr_array_new_with_free_func(g_free),
        .emulator = g_ptr_array_new_with_free_func(g_free),
    };
    if ((options->board && !choose_board(toolchain, options->board)) ||
        !choose_compiler(toolchain, options) || !choose_emulator(toolchain, options->emulator))
        return EXECUTE_MISUSED;

    const Board *board = toolchain->board;
    const char *host_package = strstr(toolchain->compiler->pdata[0], "clang") ? "clang" : "gcc";
    if (!is_installed(toolchain->compiler, "C compiler",
                      board ? board->compiler_package : host_package) ||
        (toolchain->emulator->len && !is_installed(toolchain->emulator, "emulator",
                                                   board ? board->emulator_package : "qemu-user")))
        return EXECUTE_FAILED;

    g_autoptr(GError) error = NULL;
    toolchain->workspace = workspace_open(&error);
    if (!toolchain->workspace) {
        fprintf(stderr, "wasm2laksa: error: %s\n", error->message);
        return EXECUTE_FAILED;
    }
    return EXECUTE_DONE;
}

void toolchain_close(Toolchain *toolchain)
{
    g_clear_pointer(&toolchain->workspace, workspace_close);
    g_clear_pointer(&toolchain->compiler, g_ptr_array_unref);
    g_clear_pointer(&toolchain->user_flags, g_ptr_array_unref);
    g_clear_pointer(&toolchain->link_flags, g_ptr_array_unref);
    g_clear_pointer(&toolchain->emulator, g_ptr_array_unref);
}

bool toolchain_reaches_host(const Toolchain *toolchain, const char *need, Diag *diag)
{
    return !toolchain->board || toolchain->board->kind == BOARD_SEMIHOSTED ||
           diag_error(diag, "%s, which the emulator of %s does not lend", need,
                      toolchain->board->name);
}

void toolchain_lend_streams(Toolchain *toolchain)
{
    guint console = 0;
    toolchain->program_kind = CHILD_WITH_OUR_STREAMS;
    if (!g_ptr_array_find_with_equal_func(toolchain->emulator, BOARD_CONSOLE, g_str_equal,
                                          &console))
        return;
    g_free(toolchain->emulator->pdata[console]);
    toolchain->emulator->pdata[console] =
        g_strdup_printf("file,id=console,path=/dev/fd/%d", CHILD_OUTPUT_DESCRIPTOR);
}

static void add_all(GStrvBuilder *command, const GPtrArray *words)
{
    for (guint i = 0; i < words->len; i++)
        g_strv_builder_add(command, words->pdata[i]);
}

static void add_object(GStrvBuilder *command, const char *source)
{
    g_autofree char *object = g_strconcat(source, ".o", NULL);
    g_strv_builder_add(command, object);
}

static bool run_compiler(const Toolchain *toolchain, GStrvBuilder *command, const char *task,
                         GString *output, GError **error)
{
    g_auto(GStrv) words = g_strv_builder_end(command);
    if (workspace_run(toolchain->workspace, words, CHILD_WITH_HELPERS, NULL, output, error))
        return true;
    if (toolchain->board &&
        g_regex_match_simple("picolibc\\.specs|stdint\\.h: No such", output->str, G_REGEX_RAW, 0))
        g_prefix_error(error, "%s finds no C library; Debian has it in the package %s: ", words[0],
                       toolchain->board->libc_package);
    else
        g_prefix_error(error, "%s could not %s the generated C: ", words[0], task);
    return false;
}

bool toolchain_compile(const Toolchain *toolchain, const char *source, GString *output,
                       GError **error)
{
    g_autoptr(GStrvBuilder) command = g_strv_builder_new();
    add_all(command, toolchain->compiler);
    add_all(command, toolchain->user_flags);
    g_strv_builder_add_many(command, "-c", source, "-o", NULL);
    add_object(command, source);
    return run_compiler(toolchain, command, "compile", output, error);
}

/* Replaces the linker's complaints with one line, if they are that the firmware is too large. */
static void explain_overflow(const Board *board, GString *output, GError **error)
{
    g_autoptr(GRegex) overflow =
        g_regex_new("region `(ram|data|flash|text)'(?: overflowed by (\\d+) byte|$)",
                    G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(overflow, output->str, 0, &match))
        return;
    g_autofree char *region = g_match_info_fetch(match, 1);
    g_autofree char *excess = g_match_info_fetch(match, 2); /* which an AVR's linker may omit */
    bool has_excess = excess && *excess;
    bool is_ram = !strcmp(region, "ram") || !strcmp(region, "data");
    g_clear_error(error);
    g_set_error(error, G_SPAWN_ERROR, G_SPAWN_ERROR_FAILED,
                "the firmware does not fit %s: it needs %s%smore than the %u KiB of %s",
                board->name, has_excess ? excess : "", has_excess ? " bytes " : "",
                (is_ram ? board->data : board->flash).size / 1024,
                is_ram ? "RAM beside the stack; set a budget that fits with --ram"
                       : "flash; try -Os --cflags -Os");
    g_string_truncate(output, 0);
}

bool toolchain_link(const Toolchain *toolchain, const GPtrArray *sources, const char *executable,
                    GString *output, GError **error)
{
    g_autoptr(GStrvBuilder) command = g_strv_builder_new();
    add_all(command, toolchain->compiler);
    add_all(command, toolchain->link_flags);
    for (guint i = 0; i < sources->len; i++)
        add_object(command, sources->pdata[i]);
    /* A linker passes over a library that comes before the objects that need it. */
    add_all(command, toolchain->user_flags);
    g_strv_builder_add_many(command, "-lm", "-o", executable, NULL);
    bool linked = run_compiler(toolchain, command, "link", output, error);
    if (!linked && toolchain->board)
        explain_overflow(toolchain->board, output, error);
    return linked;
}

typedef struct {
    const GString *output;
    const char *words;
} Stall;

static double seconds_unless_stalled(void *context)
{
    const Stall *stall = context;
    return strstr(stall->output->str, stall->words) ? 0 : G_MAXFLOAT;
}

static void remove_noise(GString *output, const char *pattern)
{
    g_autoptr(GRegex) noise = g_regex_new(pattern, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autofree char *rest = g_regex_replace_literal(noise, output->str, -1, 0, "", 0, NULL);
    g_string_assign(output, rest);
}

bool toolchain_start(const Toolchain *toolchain, const char *executable, Watchdog *watchdog,
                     GString *output, GError **error)
{
    g_autoptr(GStrvBuilder) command = g_strv_builder_new();
    add_all(command, toolchain->emulator);
    g_strv_builder_add(command, executable);
    g_auto(GStrv) words = g_strv_builder_end(command);
    const Board *board = toolchain->board;
    Stall stall = {output, board ? board->emulator_stall : NULL};
    Watchdog stall_watch = {seconds_unless_stalled, &stall, false};
    bool exited = workspace_run(toolchain->workspace, words, toolchain->program_kind,
                                stall.words ? &stall_watch : watchdog, output, error);
    if (board && board->emulator_noise)
        remove_noise(output, board->emulator_noise);
    return exited;
}
