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
    bool done =
        input_read(&input, diag) &&
        (options->command == COMMAND_OPT
             ? translate_with_passes(&input, &options->translate, &options->passes, output, diag)
             : translate(&input, &options->translate, output, &translation, diag));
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
    g_autoptr(GError) error = NULL;
    Toolchain toolchain;
    int status = toolchain_open(&toolchain, options, &error);
    if (error)
        (void)fprintf(stderr, "wasm2laksa: error: %s\n", error->message);
    else
        status = commands[options->command](options, &toolchain, diag);
    progress_hide();
    toolchain_close(&toolchain);
    return status;
}

static int dispatch(const Options *options)
{
    Diag diag = {.file = options->files.count ? options->files.at[0] : NULL};
    int status = EXIT_SUCCESS;
    if (options->wants_help)
        help_print(options->command);
    else if (options->wants_manual)
        help_print_manual();
    else if (options->wants_version)
        help_print_version();
    else if (options->command == COMMAND_TRANSLATE || options->command == COMMAND_OPT)
        status = translate_file(options, &diag);
    else
        status = execute_file(options, &diag);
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
        status = dispatch(&options);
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
