#include "driver/cleanup.h"
#include "tools/commands.h"
#include "tools/progress.h"

#include <errno.h>
#include <stdio.h>

static int translate_file(const Options *options, Diag *diag)
{
    const char *output = options->output ? options->output : "-";
    Input input;
    Translation translation = {0};
    bool done = input_read(&input, diag) &&
                translate(&input, &options->translate, output, &translation, diag);
    if (done && translation.kept_stubs)
        (void)fprintf(stderr,
                      "wasm2laksa: note: %s holds your own text, so it stays as it is; --stubs - "
                      "prints a fresh starter, and --force replaces a file that never was one\n",
                      options->translate.stubs);
    translation_free(&translation);
    input_free(&input);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}

static int execute_file(const Options *options, Diag *diag)
{
    static int (*const commands[])(const Options *, const Toolchain *, Diag *) = {
        [COMMAND_RUN] = command_run, [COMMAND_WAST] = command_wast, [COMMAND_DIFF] = command_diff};
    Diag of_tools = {.file = "wasm2laksa"};
    Toolchain toolchain;
    int status = toolchain_open(&toolchain, options, &of_tools);
    if (status)
        diag->message = of_tools.message;
    else
        status = commands[options->command](options, &toolchain, diag);
    progress_hide();
    toolchain_close(&toolchain);
    return status;
}

static int run_command(const Options *options)
{
    Diag diag = {.file = options->files.at[0]};
    bool translates = options->command == COMMAND_TRANSLATE || options->command == COMMAND_OPT;
    int status = (translates ? translate_file : execute_file)(options, &diag);
    if (diag.message)
        (void)fprintf(stderr, "%s\n", diag.message);
    diag_clear(&diag);
    return status;
}

int main(int argc, char **argv)
{
    Options options;
    g_autoptr(GError) error = NULL;
    int status = EXIT_USAGE;
    cleanup_watch();
    if (options_parse(&options, argc, argv, &error))
        status = help_print(&options) ? EXIT_SUCCESS : run_command(&options);
    else
        (void)fprintf(stderr, "wasm2laksa: error: %s (see --help)\n", error->message);
    const char *cause = fflush(stdout) ? g_strerror(errno) : "it took only a part";
    if (ferror(stdout)) {
        (void)fprintf(stderr, "wasm2laksa: error: cannot write to standard output: %s\n", cause);
        status = EXIT_FAILURE;
    }
    options_free(&options);
    return status;
}
