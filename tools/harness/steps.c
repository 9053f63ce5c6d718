/* Runs a harness, and reads each step's outcome from the lines that target/harness.h prints. */
#include "tools/harness/harness.h"

static void read_ram_report(laksa_ram_report *ram, char *fields)
{
    uint32_t *const figures[] = {&ram->pool_used, &ram->pool_size, &ram->enough,
                                 &ram->fault_address};
    for (size_t i = 0; i < G_N_ELEMENTS(figures); i++)
        *figures[i] = (uint32_t)take_field(&fields);
    ram->advice = *fields ? g_strdup(fields + 1) : NULL;
}

static char *read_string(char *fields)
{
    GString *text = g_string_new(NULL);
    for (char byte; (byte = (char)take_field(&fields));)
        g_string_append_c(text, byte);
    return g_string_free(text, FALSE);
}

static void read_outcome(Step *step, char *fields)
{
    step->status = (laksa_status)take_field(&fields);
    for (const char *type = step->result_types; *type && *fields; type++) {
        Value result = {*type, .bits = take_field(&fields)};
        result.high_bits = *type == 'v' ? take_field(&fields) : 0;
        vec_push(&step->results, result);
    }
}

static void on_report(void *context, char mark, char *fields)
{
    Harness *harness = context;
    uint32_t index = harness->steps_ended;
    harness->steps_ended += mark == '=';
    if (index >= harness->steps.count)
        return;
    Step *step = &harness->steps.at[index];
    if (mark == '=') {
        read_outcome(step, fields);
    } else if (mark == '%') {
        read_ram_report(&step->ram, fields);
    } else if (mark == '@') {
        step->trapped_in = read_string(fields);
    } else if (mark == '!') {
        step->has_trap_address = true;
        step->trap_address = take_field(&fields);
    } else if (mark == '~') {
        step->ticks = take_field(&fields);
    } else {
        step->native_stack = (uint32_t)take_field(&fields);
        step->native_stack_painted = (uint32_t)take_field(&fields);
    }
}

static double time_limit(void *harness)
{
    return (double)((Harness *)harness)->timeout;
}

bool harness_run(Harness *harness)
{
    Program *program = &harness->program;
    g_autofree char *text = g_strdup_printf(
        "#include \"harness_entries.h\"\n#include \"harness.h\"\n\n"
        "static const uint64_t harness_steps[] HARNESS_IN_FLASH = {%s\n};\n\n"
        "int main(void)\n{\n"
        "    return harness_run(harness_steps, sizeof harness_steps / sizeof *harness_steps);\n}\n",
        harness->step_words->str);
    g_ptr_array_add(program->sources, program_path(program, "harness.c"));
    if (!harness_write_entries(harness) ||
        !program_write_file(program, "harness.c", bytes_of(text)) || !program_build(program))
        return false;

    Process run = {harness->inherits_streams,
                   .log = program->log,
                   .marks = "=%!@^~",
                   .on_report = on_report,
                   .time_limit = harness->timeout ? time_limit : NULL,
                   .context = harness};
    size_t log_start = program->log->len;
    bool exited = program_run(program, &run, &program->failure);
    /* These are the words of picolibc, of QEMU when not even picolibc could run, and of simavr. */
    bool faulted = program->toolchain->board &&
                   g_regex_match_simple(" fault|Lockup|_crashed", program->log->str + log_start,
                                        G_REGEX_RAW, 0);
    if (run.timed_out)
        set_error(&program->failure,
                  "it did not end in %" G_GUINT64_FORMAT " s; --timeout allows more",
                  harness->timeout);
    else if (!exited)
        g_prefix_error(&program->failure,
                       faulted ? "the board's CPU faulted: " : "the compiled program failed: ");
    else if (harness->steps_ended != harness->steps.count)
        set_error(&program->failure, "the compiled program reported %u of its %u steps",
                  harness->steps_ended, harness->steps.count);
    return !program->failure;
}
