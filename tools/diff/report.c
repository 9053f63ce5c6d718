/* Says what a campaign found, in words or as JSON. */
#include "support/diag.h"
#include "support/put.h"
#include "tools/diff/diff.h"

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

static void put_call(GString *out, const TestModule *module, const Call *call)
{
    if (call->callable == CALL_INSTANTIATE) {
        put(out, "instantiation");
        return;
    }
    const InterfaceItem *item = module_callable(module, call->callable);
    put_item_name(out, item);
    put_char(out, '(');
    VEC_EACH (i, &call->arguments) {
        put(out, i ? ", " : "");
        put_wasm_value(out, (Value){item->type[i], .bits = call->arguments.at[i]});
    }
    put_char(out, ')');
}

/* Names an imported function, a global or a table. */
static void put_symbol(GString *out, const TestModule *module, uint32_t id)
{
    const IrSymbol *symbol = ir_symbol(&module->ir, id);
    if (symbol->kind == IR_FUNCTION) {
        put_item_name(out, module_import(module, id));
        return;
    }
    const char *noun = symbol->kind == IR_TABLE ? "table" : "global";
    g_autofree char *numbered = g_strdup_printf("%s_%u", noun, module->index_of[id]);
    putf(out, "%s %u", noun, module->index_of[id]);
    if (strcmp(symbol->name, numbered) != 0) {
        put(out, " (");
        put_escaped(out, bytes_of(symbol->name));
        put_char(out, ')');
    }
}

static void put_place(GString *out, const TestModule *module, Difference difference)
{
    uint32_t index = difference.index;
    /* clang-format off */
    switch (difference.kind) {
    case MISMATCH_RESULT:          putf(out, "result %u", index + 1); break;
    case MISMATCH_IMPORT:          putf(out, "import call %u", index + 1); break;
    case MISMATCH_IMPORT_ARGUMENT: putf(out, "argument %u of the import ", index + 1); break;
    case MISMATCH_GLOBAL:          break;
    case MISMATCH_TABLE_SIZE:      put(out, "the size of "); break;
    case MISMATCH_TABLE:           putf(out, "element %u of ", index); break;
    case MISMATCH_MEMORY_SIZE:     put(out, "the size of memory in bytes"); break;
    case MISMATCH_MEMORY:          putf(out, "memory at address %u (0x%x)", index, index); break;
    default:                       put(out, "the ending"); break;
    }
    /* clang-format on */
    if (difference.symbol)
        put_symbol(out, module, difference.symbol);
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

static void put_side(GString *out, const TestModule *module, const BatchResult *result, bool is_c)
{
    char type = result->difference.type;
    DiffMismatch kind = result->difference.kind;
    uint64_t bits = is_c ? result->difference.actual : result->difference.expected;
    if (kind == MISMATCH_CRASH && is_c)
        putf(out, "a crash (%s)", result->crash);
    else if (kind == MISMATCH_STATUS || kind == MISMATCH_HANG || kind == MISMATCH_CRASH)
        put_ending(out, bits);
    else if (kind == MISMATCH_MEMORY)
        putf(out, "%" PRIu64 " (0x%02" PRIx64 ")", bits, bits);
    else if (kind == MISMATCH_IMPORT && bits)
        put_symbol(out, module, (uint32_t)bits);
    else if (kind == MISMATCH_IMPORT)
        put(out, "none");
    else if (!type)
        put_unsigned(out, bits);
    else if (type == 'r' && bits && bits != UINT64_MAX)
        putf(out, "function %" PRIu64, bits - 1);
    else
        put_wasm_value(out, is_c ? (Value){type, .bits = bits} : expected_value(type, bits));
}

char *describe_difference(const TestModule *module, const BatchResult *result)
{
    GString *out = g_string_new(NULL);
    put_call(out, module, &culprit(result)->call);
    put(out, ": ");
    if (result->difference.kind == MISMATCH_STACK) {
        putf(out, "the C used %" PRIu64 " bytes of native stack, of at most %" PRIu64,
             result->difference.actual, result->difference.expected);
        return g_string_free(out, FALSE);
    }
    put_place(out, module, result->difference);
    put(out, " is ");
    put_side(out, module, result, false);
    put(out, " in the interpreter, but ");
    put_side(out, module, result, true);
    put(out, " in the C");
    return g_string_free(out, FALSE);
}

/* Spells the path so that it can be pasted into a shell. */
static void put_file_argument(GString *out, const char *path)
{
    g_autofree char *quoted = g_shell_quote(path);
    put(out, *path == '-' ? "./" : "");
    put(out, path[strspn(path, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "./_-")] ? quoted : path);
}

static void put_difference(GString *out, const TestModule *module, const BatchResult *result,
                           const char *reproducer)
{
    g_autofree char *description = describe_difference(module, result);
    putf(out, "%s: difference: %s\n", module->file, description);
    const Record *last = culprit(result);
    if (last->history)
        putf(out, "It takes %u call%s:\n", last->history, last->history == 1 ? "" : "s");
    if (last->history > MOST_CALLS_SHOWN)
        put(out, "  ...\n");
    for (const Record *at = last + 1 - MIN(last->history, MOST_CALLS_SHOWN); at <= last; at++) {
        put(out, "  ");
        put_call(out, module, &at->call);
        put_char(out, '\n');
    }
    if (reproducer) {
        put(out, "To reproduce it, with the same options: wasm2laksa wast ");
        put_file_argument(out, reproducer);
        put_char(out, '\n');
    }
}

static void put_counts(GString *out, const TestModule *module, const Findings *findings)
{
    uint64_t inconclusive = findings->calls - calls_compared(findings);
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
         findings->functions_reached, module->defined_functions);
}

void report_in_words(GString *out, const Tester *tester)
{
    const Findings *findings = &tester->findings;
    const TestModule *module = &tester->module;
    if (findings->differing) {
        put_difference(out, module, findings->differing, findings->reproducer);
        return;
    }
    put_counts(out, module, findings);
    if (findings->instantiation == OUTCOME_TRAPPED)
        putf(out, "Instantiation traps on both sides, with \"%s\"\n",
             laksa_status_text(findings->instantiation_status));
    if (calls_compared(findings))
        putf(out, "%s: no difference\n", module->file);
    else if (findings->instantiation != OUTCOME_RETURNED)
        putf(out, "%s: nothing was compared: instantiation %s\n", module->file,
             outcomes[findings->instantiation].words);
    else
        putf(out, "%s: nothing was compared: %s\n", module->file,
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

static void put_json_difference(GString *out, const TestModule *module, const BatchResult *result,
                                const char *reproducer)
{
    g_autofree char *description = describe_difference(module, result);
    g_autoptr(GString) text = g_string_new(NULL);
    putf(out, "{\"kind\": \"%s\"", kind_keys[result->difference.kind]);
    put_json_field(out, "message", description);
    put_place(text, module, result->difference);
    put_json_field(out, "place", text->str);
    if (result->difference.kind == MISMATCH_MEMORY)
        putf(out, ", \"address\": %u", result->difference.index);
    for (int is_c = false; is_c <= true; is_c++) {
        put_side(g_string_truncate(text, 0), module, result, is_c);
        put_json_field(out, is_c ? "c" : "interpreter", text->str);
    }
    put_json_field(out, "reproducer", reproducer);
    put(out, ", \"calls\": [");
    const Record *last = culprit(result);
    for (const Record *at = last + 1 - last->history; at <= last; at++) {
        put(out, at->history > 1 ? ", " : "");
        put_call(g_string_truncate(text, 0), module, &at->call);
        put_json_string(out, text->str);
    }
    put(out, "]}");
}

void report_as_json(GString *out, const Tester *tester)
{
    const Findings *findings = &tester->findings;
    const TestModule *module = &tester->module;
    putf(out, "{\"verdict\": \"%s\"",
         findings->differing        ? "difference"
         : calls_compared(findings) ? "no difference"
                                    : "nothing compared");
    put_json_field(out, "file", module->file);
    putf(out, ", \"seed\": %" PRIu64 ", \"calls\": %" PRIu64, tester->instantiation.seed,
         findings->calls);
    for (Outcome outcome = 0; outcome < OUTCOME_COUNT; outcome++) {
        if (outcome == OUTCOME_TRAPPED + 1)
            putf(out, ", \"inconclusive\": %" PRIu64 ", \"reasons\": {",
                 findings->calls - calls_compared(findings));
        else
            put(out, ", ");
        putf(out, "\"%s\": %" PRIu64, outcomes[outcome].key, findings->outcomes[outcome]);
    }
    putf(out,
         "}, \"functions\": %u, \"functions_reached\": %u, \"seconds\": %.6f, \"difference\": ",
         module->defined_functions, findings->functions_reached, findings->seconds);
    if (findings->differing)
        put_json_difference(out, module, findings->differing, findings->reproducer);
    else
        put(out, "null");
    put(out, "}\n");
}
