#include "tools/boards/toolchain.h"

#include "tools/boards/clang.h"
#include "tools/boards/firmware.h"
#include "tools/boards/packages.h"
#include "tools/boards/words.h"

static bool has_words(const char *text)
{
    return text && text[strspn(text, " \t\r\n")];
}

/* Leaves the bare commands in the toolchain, with the user's flags. */
static bool choose_commands(Toolchain *toolchain, const Options *options, Diag *diag)
{
    const Board *board = toolchain->board;
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    /* $CC builds for the host, so a board ignores it. */
    if (has_words(options->cc))
        words_add(words, options->cc, "--cc", diag);
    else if (board)
        words_add_list(words, *board->cc ? board->cc : board->gcc);
    else
        words_add(words, has_words(g_getenv("CC")) ? g_getenv("CC") : "cc", "$CC", diag);
    toolchain->compiler.command = g_strv_builder_end(words);

    VEC_EACH (i, &options->cflags)
        words_add(words, options->cflags.at[i], "--cflags", diag);
    toolchain->compiler.user_flags = g_strv_builder_end(words);

    if (board && options->emulator)
        diag_error(diag, "--emulator does not go with --board, which has its own");
    else if (board)
        words_add_list(words, *board->qemu ? board->qemu : board->run);
    else
        words_add(words, options->emulator, "--emulator", diag);
    toolchain->emulator = g_strv_builder_end(words);
    return !diag->message;
}

static bool is_installed(const char *name, const char *role, Diag *diag)
{
    g_autofree char *path = g_find_program_in_path(name);
    const char *package = package_of_tool(name);
    return path ||
           diag_error(diag, "cannot find the %s '%s'%s%s", role, name,
                      package ? "; Debian has one in the package " : "", package ? package : "");
}

static bool sets_stack_limit(GStrv words)
{
    while (*words && !strstr(*words, "LAKSA_STACK_SIZE"))
        words++;
    return *words;
}

/* Adds the flags that compiling and linking share. */
static void add_own_flags(GStrvBuilder *words, const Toolchain *toolchain)
{
    const Board *board = toolchain->board;
    const BuildTool *compiler = &toolchain->compiler;
    if (board)
        firmware_add_compile_flags(words, board);
    if (board && !sets_stack_limit(board->cflags) && !sets_stack_limit(compiler->command) &&
        !sets_stack_limit(compiler->user_flags))
        words_addf(words, "-DLAKSA_STACK_SIZE=%#xul", firmware_stack_limit(board));
    g_strv_builder_add(words, "-O2");
}

/* Derives the linker from the bare compiler, and gives both their flags. */
static bool complete_commands(Toolchain *toolchain, Diag *diag)
{
    const Board *board = toolchain->board;
    BuildTool *compiler = &toolchain->compiler, *linker = &toolchain->linker;
    bool borrows_gcc = board && *board->gcc &&
                       !g_strv_equal((const char **)compiler->command, (const char **)board->gcc) &&
                       clang_is(compiler->command);
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    words_add_list(words, borrows_gcc ? board->gcc : compiler->command);
    add_own_flags(words, toolchain);
    g_auto(GStrv) driver = g_strv_builder_end(words);

    words_add_list(words, driver);
    if (board)
        firmware_add_link_flags(words, board);
    linker->command = g_strv_builder_end(words);
    (borrows_gcc ? clang_add_link_flags : words_add_list)(words, compiler->user_flags);
    linker->user_flags = g_strv_builder_end(words);

    words_add_list(words, compiler->command);
    if (borrows_gcc && !(is_installed(driver[0], "GCC that links for Clang,", diag) &&
                         clang_add_flags(words, board, driver, diag)))
        return false;
    add_own_flags(words, toolchain);
    g_strfreev(compiler->command);
    compiler->command = g_strv_builder_end(words);
    return true;
}

int toolchain_open(Toolchain *toolchain, const Options *options, Diag *diag)
{
    *toolchain = (Toolchain){.board = options->board ? board_open(options->board, diag) : NULL};
    if (options->board && !toolchain->board)
        return board_is_file(options->board) ? EXIT_FAILURE : EXIT_USAGE;
    if (!choose_commands(toolchain, options, diag))
        return EXIT_USAGE;
    bool is_ready =
        is_installed(toolchain->compiler.command[0], "C compiler", diag) &&
        (!*toolchain->emulator || is_installed(toolchain->emulator[0], "emulator", diag)) &&
        complete_commands(toolchain, diag);
    return is_ready ? EXIT_SUCCESS : EXIT_FAILURE;
}

void toolchain_close(Toolchain *toolchain)
{
    g_clear_pointer(&toolchain->board, board_free);
    g_strfreev(toolchain->compiler.command);
    g_strfreev(toolchain->compiler.user_flags);
    g_strfreev(toolchain->linker.command);
    g_strfreev(toolchain->linker.user_flags);
    g_strfreev(toolchain->emulator);
}

bool toolchain_lends_files(const Toolchain *toolchain, const char *need, Diag *diag)
{
    return !toolchain->board || toolchain->board->libc != LIBC_AVR ||
           diag_error(diag, "%s, which the emulator of %s does not lend", need,
                      toolchain->board->name);
}

bool toolchain_lends_streams(const Toolchain *toolchain, const char *need, Diag *diag)
{
    const Board *board = toolchain->board;
    return !board || (board->libc == LIBC_PICOLIBC && *board->qemu) ||
           diag_error(diag, "%s, which %s does not lend: that takes picolibc and QEMU", need,
                      board->name);
}

bool toolchain_has_little_ram(const Toolchain *toolchain)
{
    return toolchain->board && toolchain->board->data.size < 1 << 20;
}
