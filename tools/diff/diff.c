/* The `diff` command: prepares both sides, runs the campaign and reports. */
#include "tools/diff/diff.h"

#include "driver/outputs.h"
#include "tools/commands.h"
#include "tools/diff/reference.h"
#include "tools/progress.h"

#include <stdio.h>

enum {
    DEFAULT_CALLS = 1000,
    DEFAULT_CALLS_PER_EXPORT = 4,
    DEFAULT_STEPS = 200000000,
    /* Without --calls, a run ends once it has taken this many times the step limit of one call. */
    DEFAULT_BUDGET = 2
};

static bool add_invocation(Tester *tester, const Invocation *invocation, Calls *calls)
{
    Diag *diag = tester->diag;
    const TestModule *module = &tester->module;
    const InterfaceItem *item =
        find_invoked(&module->translation->interface, invocation->name, false, diag);
    if (item && strchr(item->type, 'v'))
        return diag_error(diag, "diff cannot call '%s': it has a v128 in its type",
                          invocation->name);
    g_autofree Value *values = item ? parse_arguments(item, &invocation->arguments, diag) : NULL;
    if (!values)
        return false;
    Call call = tester->instantiation;
    call.seed += calls->count + 1;
    call.arguments.count = invocation->arguments.count;
    call.arguments.at = arena_array(&tester->arena, uint64_t, call.arguments.count);
    VEC_EACH (i, &call.arguments)
        call.arguments.at[i] = values[i].bits;
    for (call.callable = 0; module_callable(module, call.callable) != item;)
        call.callable++;
    vec_push(calls, call);
    return true;
}

static bool build_both_sides(Tester *tester)
{
    Diag *diag = tester->diag;
    Program *program = &tester->harness.program;
    if (!toolchain_lends_files(program->toolchain, "diff reads its calls from a file", diag))
        return false;
    g_autoptr(GString) binary = instrument(&tester->module);
    tester->interpreter =
        wabt_interpreter_new(bytes_of_string(binary), tester->module.features, diag);
    if (!tester->interpreter)
        return false;
    program->shows_progress = true;
    bool built = attach_probe(&tester->module, &tester->harness) && program_build(program);
    progress_hide();
    fputs(program->log->str, stderr);
    return built || diag_error(diag, "%s", program->failure->message);
}

/* Returns the path, or NULL if the file could not be written. */
static char *save_reproducer(const TestModule *module, const BatchResult *result,
                             const Options *options, Diag *diag)
{
    g_autofree char *stem = g_path_get_basename(strcmp(module->file, "-") ? module->file : "app");
    char *dot = strrchr(stem, '.');
    if (dot && dot > stem)
        *dot = '\0';
    const char *wanted = options->output;
    g_autofree char *path = wanted ? g_strdup(wanted) : g_strconcat(stem, ".diff.wast", NULL);
    Outputs outputs = outputs_new(options->translate.force, diag);
    Output *output = wanted ? outputs_add(&outputs, path) : outputs_add_beside(&outputs, "", path);
    put_reproducer(output->text, module, result);
    return outputs_close(&outputs) ? g_steal_pointer(&path) : NULL;
}

/* Returns whether something was compared, and nothing differed. */
static bool report(Tester *tester, const Options *options)
{
    Findings *findings = &tester->findings;
    if (findings->differing) {
        findings->reproducer =
            save_reproducer(&tester->module, findings->differing, options, tester->diag);
        fputs(findings->differing->log->str, stderr);
    }
    g_autoptr(GString) text = g_string_new(NULL);
    (options->json ? report_as_json : report_in_words)(text, tester);
    fputs(text->str, stdout);
    return !findings->differing && calls_compared(findings);
}

static int run_tester(Tester *tester, const Options *options)
{
    uint64_t steps = options->steps ? options->steps : DEFAULT_STEPS;
    tester->instantiation = (Call){CALL_INSTANTIATE, .seed = options->seed, .step_limit = steps};
    tester->is_constrained = options->board || options->translate.settings.ram;
    generator_init(&tester->generator, &tester->module, steps,
                   options->calls ? UINT64_MAX : DEFAULT_BUDGET * steps, &tester->arena);
    Calls given = {0};
    bool are_valid = true;
    VEC_EACH (i, &options->invocations)
        are_valid = are_valid && add_invocation(tester, &options->invocations.at[i], &given);
    if (!are_valid || !build_both_sides(tester)) {
        vec_free(&given);
        return are_valid ? EXIT_FAILURE : EXIT_USAGE;
    }
    uint64_t by_default =
        MAX(DEFAULT_CALLS, (uint64_t)DEFAULT_CALLS_PER_EXPORT * tester->module.callables.count);
    bool ran =
        campaign_run(tester, given, options->calls || given.count ? options->calls : by_default);
    progress_hide();
    return ran && report(tester, options) ? EXIT_SUCCESS : EXIT_FAILURE;
}

int command_diff(const Options *options, const Toolchain *toolchain, Diag *diag)
{
    Tester tester = {.diag = diag};
    int status = EXIT_FAILURE;
    progress_show("translating");
    if (harness_open(&tester.harness, toolchain, diag)) {
        if (test_module_open(&tester.module, &tester.harness.program, &options->translate, diag))
            status = run_tester(&tester, options);
        test_module_close(&tester.module);
    }
    g_clear_pointer(&tester.findings.differing, batch_result_free);
    g_free(tester.findings.reproducer);
    wabt_interpreter_free(tester.interpreter);
    arena_free(&tester.arena);
    harness_close(&tester.harness);
    return status;
}
