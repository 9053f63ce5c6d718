#include "tools/wast/judge.h"

static bool status_fits_kind(laksa_status status, CommandKind kind)
{
    if (kind == COMMAND_ASSERT_UNLINKABLE)
        return status == LAKSA_UNKNOWN_IMPORT || status == LAKSA_INCOMPATIBLE_IMPORT;
    if (kind == COMMAND_ASSERT_EXHAUSTION)
        return status == LAKSA_STACK_EXHAUSTED;
    if (kind == COMMAND_ASSERT_EXCEPTION)
        return status == LAKSA_UNCAUGHT_EXCEPTION;
    return status >= LAKSA_UNREACHABLE && status <= LAKSA_STACK_EXHAUSTED;
}

/* Scripts shorten the words, or add to them, as in "uninitialized element 7". */
static bool is_expected_error(laksa_status status, const ScriptCommand *command)
{
    const char *words = laksa_status_text(status);
    return status_fits_kind(status, command->kind) &&
           ((status == LAKSA_INCOMPATIBLE_IMPORT &&
             strstr(command->expected_error, "incompatible")) ||
            g_str_has_prefix(words, command->expected_error) ||
            g_str_has_prefix(command->expected_error, words));
}

static bool results_match(const GArray *expected, const GArray *actual)
{
    bool match = expected->len == actual->len;
    for (guint i = 0; match && i < expected->len; i++)
        match = value_matches(g_array_index(expected, Value, i), g_array_index(actual, Value, i));
    return match;
}

static bool any_matches(const GArray *choices, const GArray *actual)
{
    for (guint i = 0; actual->len == 1 && i < choices->len; i++)
        if (value_matches(g_array_index(choices, Value, i), g_array_index(actual, Value, 0)))
            return true;
    return false;
}

static void print_values(GString *text, const GArray *values)
{
    g_string_append_c(text, '(');
    for (guint i = 0; i < values->len; i++) {
        Value value = g_array_index(values, Value, i);
        g_string_append_printf(text, "%s%s ", i ? ", " : "", value_type_name(value.type));
        value_print(text, value);
    }
    g_string_append_c(text, ')');
}

static void fail_with_difference(ScriptCommand *command, laksa_status status, const GArray *results)
{
    g_autoptr(GString) text = g_string_new(command->name ? command->name->str : "instantiating");
    if (command->name && !command->is_get)
        print_values(text, command->arguments);

    g_string_append(text, command->is_either ? ": expected one of " : ": expected ");
    if (command->results)
        print_values(text, command->results);
    else if (command->kind == COMMAND_MODULE || command->kind == COMMAND_ACTION)
        g_string_append(text, "success");
    else
        g_string_append_printf(text, "\"%s\"", command->expected_error);

    g_string_append(text, ", got ");
    if (status != LAKSA_OK)
        g_string_append_printf(text, "\"%s\"", laksa_status_text(status));
    else if (command->name)
        print_values(text, results);
    else
        g_string_append(text, "an instance");
    command_fail(command, "%s", text->str);
}

static void judge_outcome(ScriptCommand *command, const PlannedCommand *planned,
                          const Transcript *transcript, const StepOutcome *outcome)
{
    const StepOutcome *instance = transcript_step(transcript, planned->instantiation);
    if (instance && instance->status != LAKSA_OK) {
        command_fail(command, "its module has no instance: %s",
                     laksa_status_text(instance->status));
        return;
    }
    g_autoptr(GArray) results = transcript_results(transcript, outcome, planned->result_types);
    bool passed = outcome->status == LAKSA_OK;
    if (command->kind == COMMAND_ASSERT_RETURN)
        passed =
            passed && (command->is_either ? any_matches : results_match)(command->results, results);
    else if (command->kind != COMMAND_MODULE && command->kind != COMMAND_ACTION)
        passed = is_expected_error(outcome->status, command);
    if (!passed)
        fail_with_difference(command, outcome->status, results);
}

Tally judge_script(Script *script, const Plan *plan, const Transcript *transcript, GString *report)
{
    Tally tally = {0};
    unsigned unfinished = 0;
    g_string_append(report, transcript->remarks->str);
    for (uint32_t i = 0; i < script->command_count; i++) {
        ScriptCommand *command = &script->commands[i];
        const PlannedCommand *planned = &plan->commands[i];
        const StepOutcome *outcome = transcript_step(transcript, planned->step);
        bool is_unfinished = planned->step != NO_STEP && !outcome;
        if (outcome)
            judge_outcome(command, planned, transcript, outcome);
        else if (is_unfinished && !unfinished++)
            command_fail(command, "%s", transcript->failure->message);

        if (command->verdict.message)
            g_string_append_printf(report, "%s\n", command->verdict.message);
        if (command->verdict.message || is_unfinished)
            tally.failed++;
        else if (planned->is_skipped)
            tally.skipped++;
        else
            tally.passed++;
    }

    Diag ending = {.file = script->commands[0].verdict.file};
    if (unfinished > 1) {
        diag_error(&ending, "%u more did not run, and count as failed", unfinished - 1);
    } else if (!unfinished && transcript->failure) {
        /* A leak checker speaks up only now. */
        diag_error(&ending, "after the last command: %s", transcript->failure->message);
        tally.failed++;
    }
    if (ending.message)
        g_string_append_printf(report, "%s\n", ending.message);
    diag_clear(&ending);
    return tally;
}
