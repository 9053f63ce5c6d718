/* The `run` command: translate one module, call one export, print its results. */
#include "runtime/laksa_wasi.h"
#include "tools/commands.h"
#include "tools/harness/invocation.h"
#include "tools/harness/transcript.h"
#include "tools/run/usage.h"

#include <stdio.h>

typedef struct {
    Diag diag;
    Toolchain toolchain;
    Program *program;
    Translation translation;
    const InterfaceItem *target; /* NULL if there is nothing to call */
    Value *arguments;
    char **program_arguments; /* after its name */
    char *const *environment;
    bool reports, names_traps;
    int exit_status; /* that the module gave */
} Run;

static bool translate_file(Run *run, const TranslateOptions *given)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *folder = workspace_new_folder(run->toolchain.workspace, &error);
    if (!folder)
        return diag_error(&run->diag, "%s", error->message);
    run->program = program_new(folder);

    Input input;
    if (!input_read(&input, &run->diag))
        return false;
    TranslateOptions options = *given;
    options.prefix = "app";
    options.link_count = 0;
    /* Names take flash and stack, which --report measures and a small board may not have. */
    const Board *board = run->toolchain.board;
    options.trap_names |= !options.report && !(board && board_is_small(board));
    run->names_traps = options.trap_names;
    bool ok = program_translate(run->program, &input, &options, &run->translation, &run->diag);
    input_free(&input);
    return ok;
}

static bool check_imports(Run *run)
{
    const Interface *module = &run->translation.interface;
    g_autofree InterfaceItem *missing = g_new(InterfaceItem, module->import_count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < module->import_count; i++)
        if (!module->imports[i].is_wasi)
            missing[count++] = module->imports[i];
    if (!count)
        return !module->uses_wasi ||
               toolchain_reaches_host(&run->toolchain, "WASI needs the standard streams",
                                      &run->diag);
    g_autofree char *names = item_names(missing, count);
    return diag_error(
        &run->diag,
        "run supplies no imports but WASI's, and the module needs %s; translate it with -o and "
        "define them in C",
        names);
}

static bool choose_target(Run *run, const char *invoke)
{
    const Interface *module = &run->translation.interface;
    if (invoke)
        return (run->target = invocation_target(module, invoke, true, &run->diag));
    const InterfaceItem *start = export_named(module, bytes_of("_start"));
    run->target = start && start->kind == INTERFACE_FUNCTION ? start : NULL;
    return true;
}

static bool parse_arguments(Run *run, char **words)
{
    size_t given = words ? g_strv_length(words) : 0;
    if (!run->target)
        return !given || diag_error(&run->diag,
                                    "'%s' is an argument to nothing: name a function with --invoke",
                                    words[0]);
    run->arguments = invocation_arguments(run->target, words, given, &run->diag);
    return run->arguments;
}

static Transcript *build_and_run(const Run *run)
{
    Transcript *transcript = transcript_new();
    g_autoptr(GPtrArray) sources = program_write(run->program, &transcript->failure);
    for (guint i = 0; !transcript->failure && i < sources->len; i++)
        toolchain_compile(&run->toolchain, sources->pdata[i], transcript->remarks,
                          &transcript->failure);
    transcript_record(transcript, &run->toolchain, sources, program_step_count(run->program), 0);
    return transcript;
}

static void print_results(GString *text, const GArray *results)
{
    for (guint i = 0; i < results->len; i++) {
        value_print(text, g_array_index(results, Value, i));
        g_string_append_c(text, '\n');
    }
}

static void print_exports(GString *text, const Interface *module)
{
    g_string_append(text, module->export_count
                              ? "There is no _start. Choose an export with --invoke NAME ARG...\n"
                              : "The module exports nothing.\n");
    for (uint32_t i = 0; i < module->export_count; i++) {
        g_string_append(text, "  ");
        item_print(text, &module->exports[i]);
        g_string_append_c(text, '\n');
    }
}

static bool fail_with_trap(Run *run, const char *what, const StepOutcome *outcome)
{
    g_autoptr(GString) text = g_string_new(laksa_status_text(outcome->status));
    const laksa_ram_report *ram = &outcome->usage.ram;
    if (ram->advice)
        g_string_append_printf(text, " at address %#x: %s", ram->fault_address, ram->advice);
    else if (outcome->status == LAKSA_OUT_OF_MEMORY && run->toolchain.board)
        g_string_append_printf(text,
                               ": the module does not fit %s; set a budget that fits with --ram",
                               run->toolchain.board->name);
    if (outcome->usage.trapped_in)
        g_string_append_printf(text, " (in function %s)", outcome->usage.trapped_in);
    return diag_error(&run->diag, "%s: %s", what, text->str);
}

static void begin_wasi(Run *run)
{
    g_autofree char *name = g_path_get_basename(run->diag.file);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, name);
    g_strv_builder_addv(builder, (const char **)run->program_arguments);
    g_auto(GStrv) arguments = g_strv_builder_end(builder);
    program_begin_wasi(run->program, &run->translation, arguments, run->environment,
                       run->toolchain.board);
    toolchain_lend_streams(&run->toolchain);
}

static bool call_target(Run *run)
{
    const Interface *module = &run->translation.interface;
    program_add_module(run->program, &run->translation);
    if (run->translation.settings.ram)
        program_watch_ram(run->program, &run->translation);
    if (run->reports)
        program_watch_stack(run->program);
    if (run->names_traps)
        program_watch_traps(run->program, &run->translation);
    if (module->uses_wasi)
        begin_wasi(run);
    uint32_t start = program_instantiate(run->program, module);
    uint32_t call =
        run->target ? program_use_export(run->program, run->target, run->arguments) : start;
    uint32_t exit_step = module->uses_wasi ? program_read_exit_status(run->program) : 0;
    program_release(run->program, module);

    g_autoptr(Transcript) transcript = build_and_run(run);
    fputs(transcript->remarks->str, stderr);
    if (transcript->failure)
        return diag_error(&run->diag, "%s", transcript->failure->message);
    const StepOutcome *started = transcript_step(transcript, start);
    const StepOutcome *outcome =
        started->status == LAKSA_OK ? transcript_step(transcript, call) : started;

    g_autoptr(GString) text = g_string_new(NULL);
    if (outcome->status == LAKSA_WASI_EXITED) {
        g_autoptr(GArray) results =
            transcript_results(transcript, transcript_step(transcript, exit_step), "i");
        run->exit_status = (uint8_t)g_array_index(results, Value, 0).bits;
    } else if (outcome->status != LAKSA_OK) {
        fail_with_trap(run, outcome == started ? "trap while instantiating" : "trap", outcome);
    } else if (run->target) {
        g_autoptr(GArray) results =
            transcript_results(transcript, outcome, export_results(run->target));
        print_results(text, results);
    } else {
        print_exports(text, module);
    }
    if (run->reports)
        usage_print(text, &run->translation.settings, started, outcome);
    fputs(text->str, stdout);
    return outcome->status == LAKSA_OK || outcome->status == LAKSA_WASI_EXITED;
}

static int run_translated(Run *run, const char *invoke, char **arguments)
{
    /* A module without WASI has no command line, so there "--" only ends the options. */
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_addv(builder, (const char **)arguments);
    if (invoke && !run->translation.interface.uses_wasi)
        g_strv_builder_addv(builder, (const char **)run->program_arguments);
    g_auto(GStrv) words = g_strv_builder_end(builder);
    if (!choose_target(run, invoke) || !parse_arguments(run, words))
        return EXECUTE_MISUSED;
    return check_imports(run) && call_target(run) ? run->exit_status : EXECUTE_FAILED;
}

int command_run(const char *file, const char *invoke, char **arguments, char **program_arguments,
                const TranslateOptions *translate_options, const ExecuteOptions *execute_options)
{
    Run run = {.diag.file = file,
               .program_arguments = program_arguments,
               .environment = translate_options->environment,
               .reports = translate_options->report};
    int status = toolchain_open(&run.toolchain, execute_options);
    if (status == EXECUTE_DONE && translate_file(&run, translate_options)) {
        status = run_translated(&run, invoke, arguments);
        translation_free(&run.translation);
    } else if (status == EXECUTE_DONE) {
        status = EXECUTE_FAILED;
    }
    if (run.diag.message)
        fprintf(stderr, "%s\n", run.diag.message);
    diag_clear(&run.diag);
    g_free(run.arguments);
    g_clear_pointer(&run.program, program_free);
    toolchain_close(&run.toolchain);
    return status;
}
