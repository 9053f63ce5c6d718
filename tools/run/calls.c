#include "tools/run/calls.h"

#include "support/put.h"
#include "tools/harness/target/harness_words.h"

/* Notes the call's @FILE argument, whose address must come from the `previous` call. */
static bool take_input(Call *call, const Call *previous, const char *word, Diag *diag)
{
    if (call->input_path)
        return diag_error(diag, "%s: a call can have only one @FILE argument", word);
    if (!previous || *item_results(previous->callee) != 'i')
        return diag_error(diag,
                          "%s needs an address: put an --invoke whose first result is an i32 "
                          "just before this one",
                          word);
    call->input_path = word + 1;
    return true;
}

/* Replaces an @FILE among the words by a number, for the parser. */
static bool parse_call(Call *call, const Call *previous, Arguments *words, Diag *diag)
{
    size_t input = 0;
    for (size_t i = 0; i < MIN(words->count, item_parameter_count(call->callee)); i++) {
        if (*words->at[i] != '@' || call->callee->type[i] != 'i')
            continue;
        if (!take_input(call, previous, words->at[i], diag))
            return false;
        words->at[input = i] = "0";
    }
    call->arguments = parse_arguments(call->callee, words, diag);
    if (call->arguments && call->input_path)
        call->arguments[input].bits = HARNESS_LAST_RESULT;
    return call->arguments;
}

static void add_call(Calls *calls, const InterfaceItem *callee, Arguments *words, Diag *diag)
{
    Call call = {.callee = callee};
    if (parse_call(&call, calls->count ? &vec_last(calls) : NULL, words, diag))
        vec_push(calls, call);
}

bool calls_choose(Calls *calls, const Interface *interface, const Options *options, Diag *diag)
{
    const InterfaceItem *start = find_export(interface, bytes_of("_start"));
    if (!options->invocations.count && start && start->kind == IR_FUNCTION)
        add_call(calls, start, &(Arguments){0}, diag);
    for (uint32_t i = 0; i < options->invocations.count && !diag->message; i++) {
        const Invocation *invocation = &options->invocations.at[i];
        const InterfaceItem *callee = find_invoked(interface, invocation->name, true, diag);
        Arguments words = {0};
        VEC_EACH (j, &invocation->arguments)
            vec_push(&words, invocation->arguments.at[j]);
        /* A module without WASI has no command line, so there "--" only ends the options. */
        if (!interface->uses_wasi && i + 1 == options->invocations.count)
            VEC_EACH (j, &options->program_arguments)
                vec_push(&words, options->program_arguments.at[j]);
        if (callee)
            add_call(calls, callee, &words, diag);
        vec_free(&words);
    }
    return !diag->message;
}

void calls_free(Calls *calls)
{
    VEC_EACH (i, calls)
        g_free(calls->at[i].arguments);
    vec_free(calls);
}

/* The files of all @FILE arguments, as strings, which a compiler reads much faster than numbers. */
typedef struct {
    GString *text;
    uint32_t count;
} Rows;

static void add_rows(Rows *rows, const char *bytes, size_t size)
{
    for (size_t at = 0; at <= size; at += HARNESS_ROW, rows->count++) {
        put(rows->text, "    \"");
        for (size_t i = at; i < MIN(at + HARNESS_ROW, size); i++)
            putf(rows->text, "\\%o", (unsigned char)bytes[i]);
        put(rows->text, "\",\n");
    }
}

static bool add_input_step(Call *call, Harness *harness, Rows *rows, Diag *diag)
{
    static const InterfaceItem writer = {IR_FUNCTION, .c_name = "harness_write_input",
                                         .type = "iii:i"};
    g_autofree char *bytes = NULL;
    gsize size = 0;
    g_autoptr(GError) error = NULL;
    if (!g_file_get_contents(call->input_path, &bytes, &size, &error))
        return diag_error(diag, "@%s: %s", call->input_path, error->message);
    if (size > UINT32_MAX)
        return diag_error(diag, "@%s is larger than any memory", call->input_path);
    const Value arguments[] = {
        {'i', .bits = HARNESS_LAST_RESULT}, {'i', .bits = rows->count}, {'i', .bits = size}};
    call->input_size = (uint32_t)size;
    call->input_step = harness_call_export(harness, NULL, &writer, arguments);
    add_rows(rows, bytes, size);
    return true;
}

bool calls_add_steps(Calls *calls, Harness *harness, const Translation *module, Diag *diag)
{
    g_autoptr(GString) text = g_string_new(NULL);
    Rows rows = {.text = text};
    VEC_EACH (i, calls) {
        Call *call = &calls->at[i];
        if (call->input_path && !add_input_step(call, harness, &rows, diag))
            return false;
        call->step = harness_call_export(harness, module, call->callee, call->arguments);
    }
    if (rows.count)
        putf(harness->prologue,
             "#define HARNESS_MEMORY_WRITE(...) app_memory_write(%s__VA_ARGS__)\n"
             "#include \"harness_inputs.h\"\n"
             "const harness_row harness_input_rows[] HARNESS_IN_FLASH = {\n%s};\n",
             module->settings.instances ? "&harness_instance_app, " : "", text->str);
    return true;
}
