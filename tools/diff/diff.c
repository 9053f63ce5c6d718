#include "tools/diff/diff.h"

#include "driver/outputs.h"
#include "tools/diff/report.h"
#include "tools/diff/reproducer.h"
#include "tools/harness/invocation.h"
#include "tools/progress.h"

#include <stdio.h>

enum {
    DEFAULT_CALLS = 1000,
    DEFAULT_CALLS_AN_EXPORT = 4,
    DEFAULT_STEPS = 200000000,
    /* Without --calls, a run ends once it has taken this many times the limit of one call. */
    DEFAULT_BUDGET = 2
};

static bool parse_invocation(Rig *rig, const DiffOptions *options, uint32_t index, Call *call,
                             Diag *diag)
{
    const Subject *subject = rig->subject;
    const Invocation *invocation = &options->invocations.at[index];
    guint end = index + 1 < options->invocations.count ? invocation[1].first_argument
                                                       : options->arguments->len;
    const InterfaceItem *item =
        invocation_target(&subject->translation.interface, invocation->name, false, diag);
    if (item && strchr(item->type, 'v'))
        return diag_error(diag, "diff cannot call '%s': it has a v128 in its type",
                          invocation->name);
    guint count = end - invocation->first_argument;
    g_autofree Value *values =
        item ? invocation_arguments(item,
                                    (char **)options->arguments->pdata + invocation->first_argument,
                                    count, diag)
             : NULL;
    if (!values)
        return false;
    uint64_t *arguments = arena_array(&rig->arguments, uint64_t, count);
    for (guint i = 0; i < count; i++)
        arguments[i] = values[i].bits;
    *call = rig->instantiation;
    call->seed += index + 1;
    call->arguments = arguments;
    for (call->callable = 0; subject_callable(subject, call->callable) != item;)
        call->callable++;
    return true;
}

/* Gives the path, or NULL if it could not be written. */
static char *save_reproducer(const Subject *subject, const Trial *trial, const DiffOptions *options,
                             Diag *diag)
{
    g_autofree char *stem = g_path_get_basename(strcmp(subject->file, "-") ? subject->file : "app");
    char *dot = strrchr(stem, '.');
    if (dot && dot > stem)
        *dot = '\0';
    const char *wanted = options->reproducer;
    g_autofree char *path = wanted ? g_strdup(wanted) : g_strconcat(stem, ".diff.wast", NULL);
    g_autofree char *description = describe_difference(subject, trial);
    g_autoptr(GString) script = reproducer_write(subject, trial, description);
    Outputs outputs = outputs_new(options->force, diag);
    Output *output = wanted ? outputs_add(&outputs, path) : outputs_add_beside(&outputs, "", path);
    g_string_append_len(output->text, script->str, (gssize)script->len);
    return outputs_close(&outputs) ? g_steal_pointer(&path) : NULL;
}

static int compare(Rig *rig, const Calls *given, const DiffOptions *options, Diag *diag)
{
    uint64_t by_default =
        MAX(DEFAULT_CALLS, (uint64_t)DEFAULT_CALLS_AN_EXPORT * rig->subject->callables.count);
    uint64_t chosen = options->calls || given->count ? options->calls : by_default;
    Findings findings = {0};
    bool ran = campaign_run(rig, given, chosen, &findings, diag);
    progress_hide();
    g_autoptr(Trial) differing = findings.differing;
    if (!ran)
        return EXECUTE_FAILED;

    g_autofree char *reproducer =
        differing ? save_reproducer(rig->subject, differing, options, diag) : NULL;
    if (differing)
        fputs(differing->remarks->str, stderr);
    g_autoptr(GString) text = g_string_new(NULL);
    (options->json ? report_as_json : report_in_words)(text, rig, &findings, reproducer);
    fputs(text->str, stdout);
    return differing || !findings_compared(&findings) || diag->message ? EXECUTE_FAILED
                                                                       : EXECUTE_DONE;
}

static int diff_subject(const Subject *subject, const Toolchain *toolchain, Program *program,
                        const DiffOptions *options, Diag *diag)
{
    uint64_t steps = options->steps ? options->steps : DEFAULT_STEPS;
    Rig rig = {toolchain, subject,
               .instantiation = {CALL_INSTANTIATE, .seed = options->seed, .step_limit = steps}};
    chooser_init(&rig.chooser, subject, steps,
                 options->calls ? UINT64_MAX : DEFAULT_BUDGET * steps);
    Calls given = {0};
    for (Call call; given.count < options->invocations.count &&
                    parse_invocation(&rig, options, given.count, &call, diag);)
        vec_push(&given, call);

    int status = diag->message                    ? EXECUTE_MISUSED
                 : rig_build(&rig, program, diag) ? compare(&rig, &given, options, diag)
                                                  : EXECUTE_FAILED;
    vec_free(&given);
    rig_close(&rig);
    return status;
}

static int diff_file(const Toolchain *toolchain, const DiffOptions *options,
                     const TranslateOptions *translate_options, Diag *diag)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *folder = workspace_new_folder(toolchain->workspace, &error);
    if (!folder) {
        diag_error(diag, "%s", error->message);
        return EXECUTE_FAILED;
    }
    g_autoptr(Program) program = program_new(folder);
    Subject subject;
    progress_say("translating");
    int status = subject_open(&subject, program, translate_options, diag)
                     ? diff_subject(&subject, toolchain, program, options, diag)
                     : EXECUTE_FAILED;
    subject_close(&subject);
    progress_hide();
    return status;
}

int command_diff(const char *file, const DiffOptions *options,
                 const TranslateOptions *translate_options, const ExecuteOptions *execute_options)
{
    g_auto(Toolchain) toolchain = {0};
    Diag diag = {.file = file};
    int status = toolchain_open(&toolchain, execute_options);
    if (status == EXECUTE_DONE)
        status = diff_file(&toolchain, options, translate_options, &diag);
    if (diag.message)
        fprintf(stderr, "%s\n", diag.message);
    diag_clear(&diag);
    return status;
}
