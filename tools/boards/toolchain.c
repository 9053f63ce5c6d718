#include "tools/boards/toolchain.h"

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

int toolchain_open(Toolchain *toolchain, const Options *options, GError **error)
{
    *toolchain = (Toolchain){.board = options->board ? board_find(options->board, error) : NULL};
    if ((options->board && !toolchain->board) || !choose_commands(toolchain, options, error))
        return EXIT_USAGE;
    return find_commands(toolchain, error) ? EXIT_SUCCESS : EXIT_FAILURE;
}

void toolchain_close(Toolchain *toolchain)
{
    g_strfreev(toolchain->compiler);
    g_strfreev(toolchain->user_flags);
    g_strfreev(toolchain->link_flags);
    g_strfreev(toolchain->emulator);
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
