/* Compares what a script's program did with what the script expects. */
#include "support/put.h"
#include "tools/wast/wast.h"

static bool status_fits_kind(laksa_status status, ScriptCommandKind kind)
{
    if (kind == SCRIPT_ASSERT_UNLINKABLE)
        return status == LAKSA_UNKNOWN_IMPORT || status == LAKSA_INCOMPATIBLE_IMPORT;
    if (kind == SCRIPT_ASSERT_EXHAUSTION)
        return status == LAKSA_STACK_EXHAUSTED;
    if (kind == SCRIPT_ASSERT_EXCEPTION)
        return status == LAKSA_UNCAUGHT_EXCEPTION;
    return status >= LAKSA_UNREACHABLE && status <= LAKSA_STACK_EXHAUSTED;
}

/* Scripts shorten the message, or add to it, as in "uninitialized element 7". */
static bool is_expected_error(const ScriptCommand *command, laksa_status status)
{
    const char *actual = laksa_status_text(status), *expected = command->expected_error;
    return status_fits_kind(status, command->kind) &&
           (g_str_has_prefix(actual, expected) || g_str_has_prefix(expected, actual) ||
            (status == LAKSA_INCOMPATIBLE_IMPORT && strstr(expected, "incompatible")));
}

static bool are_expected_results(const ScriptCommand *command, const Values *actual)
{
    const Values *expected = &command->results;
    if (actual->count != (command->is_either ? 1 : expected->count))
        return false;
    uint32_t matches = 0;
    VEC_EACH (i, expected)
        matches += value_matches(expected->at[i], actual->at[command->is_either ? 0 : i]);
    return matches >= actual->count;
}

static bool is_expected(const ScriptCommand *command, const Step *step)
{
    if (command->expected_error)
        return is_expected_error(command, step->status);
    return step->status == LAKSA_OK &&
           (command->kind != SCRIPT_ASSERT_RETURN || are_expected_results(command, &step->results));
}

static void put_values(GString *out, const Values *values)
{
    put_char(out, '(');
    VEC_EACH (i, values) {
        putf(out, "%s%s ", i ? ", " : "", value_type_name(values->at[i].type));
        put_wasm_value(out, values->at[i]);
    }
    put_char(out, ')');
}

static void fail_with_difference(ScriptCommand *command, const Step *step)
{
    g_autoptr(GString) text = g_string_new(command->name ? command->name->str : "instantiating");
    if (command->name && !command->is_get)
        put_values(text, &command->arguments);

    put(text, command->is_either ? ": expected one of " : ": expected ");
    if (command->expected_error)
        putf(text, "\"%s\"", command->expected_error);
    else if (command->kind == SCRIPT_ASSERT_RETURN)
        put_values(text, &command->results);
    else
        put(text, "success");

    put(text, ", got ");
    if (step->status != LAKSA_OK)
        putf(text, "\"%s\"", laksa_status_text(step->status));
    else if (command->name)
        put_values(text, &step->results);
    else
        put(text, "an instance");
    command_fail(command, "%s", text->str);
}

static void check_command(ScriptCommand *command, const Step *steps)
{
    laksa_status instance = command->name ? steps[command->definition->step].status : LAKSA_OK;
    if (instance != LAKSA_OK)
        command_fail(command, "its module has no instance: %s", laksa_status_text(instance));
    else if (!is_expected(command, &steps[command->step]))
        fail_with_difference(command, &steps[command->step]);
}

void check_script(Script *script, const Harness *harness, Tally *tally, GString *report)
{
    const GError *failure = harness->program.failure;
    unsigned unfinished = 0;
    put(report, harness->program.log->str);
    VEC_EACH (i, &script->commands) {
        ScriptCommand *command = &script->commands.at[i];
        bool is_unfinished = command->has_step && command->step >= harness->steps_ended;
        if (is_unfinished && !unfinished++)
            command_fail(command, "%s", failure->message);
        else if (command->has_step && !is_unfinished)
            check_command(command, harness->steps.at);

        if (command->diag.message)
            putf(report, "%s\n", command->diag.message);
        if (command->diag.message || is_unfinished)
            tally->failed++;
        else if (command->is_skipped)
            tally->skipped++;
        else
            tally->passed++;
    }

    Diag ending = {.file = script->commands.at[0].diag.file};
    if (unfinished > 1) {
        diag_error(&ending, "%u more did not run, and count as failed", unfinished - 1);
    } else if (!unfinished && failure) {
        /* A leak checker, for one, fails the program only as it exits. */
        diag_error(&ending, "after the last command: %s", failure->message);
        tally->failed++;
    }
    if (ending.message)
        putf(report, "%s\n", ending.message);
    diag_clear(&ending);
}
