#include "tools/diff/report.h"

#include "support/put.h"
#include "tools/harness/invocation.h"

#include <inttypes.h>

enum {
    MOST_CALLS_SHOWN = 20
};

static const struct {
    const char *key, *words;
} outcomes[OUTCOME_COUNT] = {
#define X(id, key, words) {key, words},
    OUTCOMES(X)
#undef X
};

static const char *const kind_keys[] = {
    [MISMATCH_STATUS] = "trap",   [MISMATCH_RESULT] = "result",
    [MISMATCH_IMPORT] = "import", [MISMATCH_IMPORT_ARGUMENT] = "import argument",
    [MISMATCH_GLOBAL] = "global", [MISMATCH_TABLE_SIZE] = "table size",
    [MISMATCH_TABLE] = "table",   [MISMATCH_MEMORY_SIZE] = "memory size",
    [MISMATCH_MEMORY] = "memory", [MISMATCH_HANG] = "hang",
    [MISMATCH_CRASH] = "crash",   [MISMATCH_STACK] = "stack"};

static void put_call(GString *out, const Subject *subject, const Call *call)
{
    if (call->callable == CALL_INSTANTIATE) {
        put(out, "instantiation");
        return;
    }
    const InterfaceItem *item = subject_callable(subject, call->callable);
    item_print_name(out, item);
    put_char(out, '(');
    for (size_t i = 0, count = export_parameter_count(item); i < count; i++) {
        put(out, i ? ", " : "");
        value_print(out, (Value){item->type[i], .bits = call->arguments[i]});
    }
    put_char(out, ')');
}

static char put_symbol(GString *out, const Subject *subject, const char *noun, uint32_t id)
{
    const char *name = ir_symbol(&subject->module, id)->name;
    g_autofree char *numbered = g_strdup_printf("%s_%u", noun, subject->index_of[id]);
    putf(out, "%s %u", noun, subject->index_of[id]);
    if (strcmp(name, numbered) != 0) {
        put(out, " (");
        item_print_name(out, &(InterfaceItem){.name = bytes_of(name)});
        put_char(out, ')');
    }
    return subject_letter(subject, id);
}

/* Gives the type of the values there, if they are wasm values. */
static char put_place(GString *out, const Subject *subject, const Trial *trial)
{
    Difference difference = trial->difference;
    uint32_t upper = (uint32_t)(difference.place >> 32), lower = (uint32_t)difference.place;
    uint32_t callable = trial->records.at[difference.record].call.callable;
    switch (difference.kind) {
    case MISMATCH_RESULT:
        putf(out, "result %u", lower + 1);
        return export_results(subject_callable(subject, callable))[lower];
    case MISMATCH_IMPORT:
        putf(out, "import call %u", lower + 1);
        return 0;
    case MISMATCH_IMPORT_ARGUMENT:
        putf(out, "argument %u of the import ", lower + 1);
        item_print_name(out, subject_import(subject, upper));
        return subject_import(subject, upper)->type[lower];
    case MISMATCH_GLOBAL:
        return put_symbol(out, subject, "global", subject->globals.at[lower]);
    case MISMATCH_TABLE_SIZE:
        put(out, "the size of ");
        put_symbol(out, subject, "table", subject->tables.at[lower]);
        return 'I';
    case MISMATCH_TABLE:
        putf(out, "element %u of ", lower);
        return put_symbol(out, subject, "table", subject->tables.at[upper]);
    case MISMATCH_MEMORY_SIZE:
        put(out, "the size of memory in bytes");
        return 'I';
    case MISMATCH_MEMORY:
        putf(out, "memory at address %u (0x%x)", lower, lower);
        return 0;
    default:
        put(out, "the ending");
        return 0;
    }
}

static void put_ending(GString *out, uint64_t status)
{
    if (status == DIFF_NEVER_ENDS)
        put(out, "an endless loop");
    else if (status == LAKSA_OK)
        put(out, "a return");
    else
        putf(out, "the trap \"%s\"", laksa_status_text((laksa_status)status));
}

static void put_side(GString *out, const Subject *subject, const Trial *trial, char type, bool is_c)
{
    DiffMismatch kind = trial->difference.kind;
    uint64_t bits = is_c ? trial->difference.actual : trial->difference.expected;
    if (kind == MISMATCH_STATUS)
        put_ending(out, bits);
    else if (kind >= MISMATCH_HANG && !is_c)
        put_ending(out, record_ending(&trial->records.at[trial->difference.record]));
    else if (kind == MISMATCH_HANG)
        put(out, "an endless loop");
    else if (kind == MISMATCH_CRASH)
        putf(out, "a crash (%s)", trial->ending);
    else if (kind == MISMATCH_MEMORY)
        putf(out, "%" PRIu64 " (0x%02" PRIx64 ")", bits, bits);
    else if (kind == MISMATCH_IMPORT && bits)
        item_print_name(out, subject_import(subject, bits - 1));
    else if (kind == MISMATCH_IMPORT)
        put(out, "none");
    else if (type == 'r' && bits && bits != UINT64_MAX)
        putf(out, "function %" PRIu64, bits - 1);
    else
        value_print(out, is_c ? (Value){type, .bits = bits} : expected_value(type, bits));
}

char *describe_difference(const Subject *subject, const Trial *trial)
{
    GString *out = g_string_new(NULL);
    put_call(out, subject, &trial->records.at[trial->difference.record].call);
    put(out, ": ");
    if (trial->difference.kind == MISMATCH_STACK) {
        putf(out, "the C used %" PRIu64 " bytes of native stack, of at most %" PRIu64,
             trial->difference.actual, trial->difference.expected);
        return g_string_free(out, FALSE);
    }
    char type = put_place(out, subject, trial);
    put(out, " is ");
    put_side(out, subject, trial, type, false);
    put(out, " in the interpreter, but ");
    put_side(out, subject, trial, type, true);
    put(out, " in the C");
    return g_string_free(out, FALSE);
}

/* To be pasted into a shell. */
static void put_file_argument(GString *out, const char *path)
{
    g_autofree char *quoted = g_shell_quote(path);
    put(out, *path == '-' ? "./" : "");
    put(out, path[strspn(path, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "./_-")] ? quoted : path);
}

static void put_difference(GString *out, const Subject *subject, const Trial *trial,
                           const char *reproducer)
{
    g_autofree char *description = describe_difference(subject, trial);
    putf(out, "%s: difference: %s\n", subject->file, description);
    Calls calls = trial_calls_up_to(trial, trial->difference.record);
    if (calls.count)
        putf(out, "It takes %u call%s:\n", calls.count, calls.count == 1 ? "" : "s");
    if (calls.count > MOST_CALLS_SHOWN)
        put(out, "  ...\n");
    for (uint32_t i = calls.count - MIN(calls.count, MOST_CALLS_SHOWN); i < calls.count; i++) {
        put(out, "  ");
        put_call(out, subject, &calls.at[i]);
        put_char(out, '\n');
    }
    vec_free(&calls);
    if (reproducer) {
        put(out, "To reproduce it, with the same options: wasm2laksa wast ");
        put_file_argument(out, reproducer);
        put_char(out, '\n');
    }
}

static void put_counts(GString *out, const Subject *subject, const Findings *findings)
{
    uint64_t inconclusive = findings->calls - findings_compared(findings);
    putf(out,
         "%" PRIu64 " call%s: %" PRIu64 " returned, %" PRIu64 " trapped, %" PRIu64 " inconclusive",
         findings->calls, findings->calls == 1 ? "" : "s", findings->outcomes[OUTCOME_RETURNED],
         findings->outcomes[OUTCOME_TRAPPED], inconclusive);
    const char *separator = " (";
    for (Outcome outcome = 0; outcome < OUTCOME_COUNT; outcome++) {
        if (outcome_is_compared(outcome) || !findings->outcomes[outcome])
            continue;
        putf(out, "%s%" PRIu64 " %s", separator, findings->outcomes[outcome],
             outcomes[outcome].words);
        separator = ", ";
    }
    putf(out, "%s\n%u of %u functions reached\n", inconclusive ? ")" : "",
         findings->functions_reached, subject_function_count(subject));
}

void report_in_words(GString *out, const Rig *rig, const Findings *findings, const char *reproducer)
{
    const Subject *subject = rig->subject;
    if (findings->differing) {
        put_difference(out, subject, findings->differing, reproducer);
        return;
    }
    put_counts(out, subject, findings);
    if (findings->instantiation == OUTCOME_TRAPPED)
        putf(out, "Instantiation traps on both sides, with \"%s\"\n",
             laksa_status_text(findings->instantiation_status));
    if (findings_compared(findings))
        putf(out, "%s: no difference\n", subject->file);
    else if (findings->instantiation != OUTCOME_RETURNED)
        putf(out, "%s: nothing was compared: instantiation %s\n", subject->file,
             outcomes[findings->instantiation].words);
    else
        putf(out, "%s: nothing was compared: %s\n", subject->file,
             findings->calls ? "every call was inconclusive" : "no export can be called");
}

static void put_json_string(GString *out, const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    put_char(out, '"');
    for (const char *at = valid; *at; at++) {
        if (g_ascii_iscntrl(*at))
            putf(out, "\\u%04x", *at);
        else
            putf(out, "%s%c", *at == '"' || *at == '\\' ? "\\" : "", *at);
    }
    put_char(out, '"');
}

static void put_json_field(GString *out, const char *key, const char *text)
{
    putf(out, ", \"%s\": ", key);
    if (text)
        put_json_string(out, text);
    else
        put(out, "null");
}

static void put_json_difference(GString *out, const Subject *subject, const Trial *trial,
                                const char *reproducer)
{
    g_autofree char *description = describe_difference(subject, trial);
    g_autoptr(GString) text = g_string_new(NULL);
    putf(out, "{\"kind\": \"%s\"", kind_keys[trial->difference.kind]);
    put_json_field(out, "message", description);
    char type = put_place(text, subject, trial);
    put_json_field(out, "place", text->str);
    if (trial->difference.kind == MISMATCH_MEMORY)
        putf(out, ", \"address\": %" PRIu64, trial->difference.place);
    for (int is_c = false; is_c <= true; is_c++) {
        put_side(g_string_truncate(text, 0), subject, trial, type, is_c);
        put_json_field(out, is_c ? "c" : "interpreter", text->str);
    }
    put_json_field(out, "reproducer", reproducer);
    put(out, ", \"calls\": [");
    Calls calls = trial_calls_up_to(trial, trial->difference.record);
    VEC_EACH (i, &calls) {
        put(out, i ? ", " : "");
        put_call(g_string_truncate(text, 0), subject, &calls.at[i]);
        put_json_string(out, text->str);
    }
    vec_free(&calls);
    put(out, "]}");
}

void report_as_json(GString *out, const Rig *rig, const Findings *findings, const char *reproducer)
{
    const Subject *subject = rig->subject;
    putf(out, "{\"verdict\": \"%s\"",
         findings->differing           ? "difference"
         : findings_compared(findings) ? "no difference"
                                       : "nothing compared");
    put_json_field(out, "file", subject->file);
    putf(out, ", \"seed\": %" PRIu64 ", \"calls\": %" PRIu64, rig->instantiation.seed,
         findings->calls);
    for (Outcome outcome = 0; outcome < OUTCOME_COUNT; outcome++) {
        if (outcome == OUTCOME_TRAPPED + 1)
            putf(out, ", \"inconclusive\": %" PRIu64 ", \"reasons\": {",
                 findings->calls - findings_compared(findings));
        else
            put(out, ", ");
        putf(out, "\"%s\": %" PRIu64, outcomes[outcome].key, findings->outcomes[outcome]);
    }
    char seconds[G_ASCII_DTOSTR_BUF_SIZE];
    putf(out, "}, \"functions\": %u, \"functions_reached\": %u, \"seconds\": %s, \"difference\": ",
         subject_function_count(subject), findings->functions_reached,
         g_ascii_formatd(seconds, sizeof seconds, "%.6f", findings->seconds));
    if (findings->differing)
        put_json_difference(out, subject, findings->differing, reproducer);
    else
        put(out, "null");
    put(out, "}\n");
}
