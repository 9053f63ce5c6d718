#include "driver/cleanup.h"
#include "driver/help.h"
#include "driver/options.h"

#include <errno.h>
#include <stdio.h>

static int translate_file(const Options *options)
{
    Diag diag = {.file = options->files->pdata[0]};
    Input input;
    Translation translation = {0};
    bool done =
        input_read(&input, &diag) &&
        (options->command == COMMAND_OPT
             ? translate_with_passes(&input, &options->translate, &options->passes, options->output,
                                     &diag)
             : translate(&input, &options->translate, options->output, &translation, &diag));
    if (!done)
        (void)fprintf(stderr, "%s\n", diag.message);
    if (done && translation.kept_stubs)
        (void)fprintf(stderr,
                      "wasm2laksa: note: %s holds your own text, so it stays as it is; --stubs - "
                      "prints a fresh starter, and --force replaces a file that never was one\n",
                      options->translate.stubs);
    translation_free(&translation);
    input_free(&input);
    diag_clear(&diag);
    return done ? EXECUTE_DONE : EXECUTE_FAILED;
}

static int obey(const Options *options)
{
    char **files = (char **)options->files->pdata;
    if (options->wants_help)
        help_print(options->command);
    else if (options->wants_manual)
        help_print_manual();
    else if (options->wants_version)
        help_print_version();
    else if (options->command == COMMAND_RUN)
        return command_run(files[0], options->invoke, (char **)options->arguments->pdata,
                           (char **)options->program_arguments->pdata, &options->translate,
                           &options->execute);
    else if (options->command == COMMAND_WAST)
        return command_wast(files, &options->translate, &options->execute);
    else if (options->command == COMMAND_DIFF)
        return command_diff(files[0], &options->diff, &options->translate, &options->execute);
    else
        return translate_file(options);
    return EXECUTE_DONE;
}

int main(int argc, char **argv)
{
    Options options;
    g_autoptr(GError) error = NULL;
    int status = EXECUTE_MISUSED;
    cleanup_watch();
    if (options_parse(&options, argc, argv, &error))
        status = obey(&options);
    else
        (void)fprintf(stderr, "wasm2laksa: error: %s (see --help)\n", error->message);
    const char *cause = fflush(stdout) ? g_strerror(errno) : "it took only a part";
    if (ferror(stdout)) {
        (void)fprintf(stderr, "wasm2laksa: error: cannot write to standard output: %s\n", cause);
        status = EXECUTE_FAILED;
    }
    options_free(&options);
    return status;
}
