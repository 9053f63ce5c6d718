#include "tools/harness/transcript.h"

Transcript *transcript_new(void)
{
    Transcript *transcript = g_new0(Transcript, 1);
    transcript->steps = g_array_new(FALSE, FALSE, sizeof(StepOutcome));
    transcript->bits = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    transcript->advice = g_string_chunk_new(256);
    transcript->remarks = g_string_new(NULL);
    return transcript;
}

void transcript_free(Transcript *transcript)
{
    g_array_unref(transcript->steps);
    g_array_unref(transcript->bits);
    g_string_chunk_free(transcript->advice);
    g_string_free(transcript->remarks, TRUE);
    g_clear_error(&transcript->failure);
    g_free(transcript);
}

static uint32_t read_figure(char **text)
{
    return (uint32_t)g_ascii_strtoull(*text, text, 16);
}

static void read_ram(Transcript *transcript, laksa_ram_report *ram, char *text, const char *end)
{
    uint32_t *const figures[] = {&ram->stack_used, &ram->stack_size,   &ram->heap_used,
                                 &ram->heap_size,  &ram->lines_used,   &ram->line_count,
                                 &ram->enough,     &ram->fault_address};
    for (size_t i = 0; i < G_N_ELEMENTS(figures); i++)
        *figures[i] = read_figure(&text);
    if (++text < end)
        ram->advice = g_string_chunk_insert_len(transcript->advice, text, end - text);
}

static void read_stack(StepUsage *usage, char *text)
{
    usage->native_stack = read_figure(&text);
    usage->native_stack_watched = read_figure(&text);
}

static void read_trap_site(Transcript *transcript, StepUsage *usage, char *text)
{
    g_autoptr(GString) name = g_string_new(NULL);
    while (text[0] == ' ' && g_ascii_isxdigit(text[1]))
        g_string_append_c(name, (char)read_figure(&text));
    usage->trapped_in = g_string_chunk_insert(transcript->advice, name->str);
}

static void read_step(Transcript *transcript, StepUsage usage, char *numbers)
{
    StepOutcome outcome = {.usage = usage, .first_result = transcript->bits->len};
    outcome.status = (laksa_status)read_figure(&numbers);
    for (; numbers[0] == ' ' && g_ascii_isxdigit(numbers[1]); outcome.result_count++) {
        uint64_t bits = g_ascii_strtoull(numbers, &numbers, 16);
        g_array_append_val(transcript->bits, bits);
    }
    g_array_append_val(transcript->steps, outcome);
}

static void read_output(Transcript *transcript, GString *output)
{
    char *line = output->str, *end = output->str + output->len;
    StepUsage usage = {0};
    for (char *line_end; (line_end = memchr(line, '\n', (size_t)(end - line)));
         line = line_end + 1) {
        int mark = line[1] == ' ' ? line[0] : 0;
        if (mark == '=')
            read_step(transcript, usage, line + 2);
        else if (mark == '^')
            read_stack(&usage, line + 2);
        else if (mark == '@')
            read_trap_site(transcript, &usage, line + 1);
        else if (mark == '%')
            read_ram(transcript, &usage.ram, line + 2, line_end);
        else
            g_string_append_len(transcript->remarks, line, line_end + 1 - line);
    }
    if (line < end)
        g_string_append_printf(transcript->remarks, "%s\n", line);
}

static double seconds_allowed(void *seconds)
{
    return (double)*(const uint64_t *)seconds;
}

void transcript_record(Transcript *transcript, const Toolchain *toolchain, const GPtrArray *sources,
                       uint32_t step_count, uint64_t seconds)
{
    if (transcript->failure)
        return;
    g_autofree char *folder = g_path_get_dirname(sources->pdata[0]);
    g_autofree char *executable = g_build_filename(folder, "program", NULL);
    if (!toolchain_link(toolchain, sources, executable, transcript->remarks, &transcript->failure))
        return;

    g_autoptr(GString) output = g_string_new(NULL);
    Watchdog watchdog = {seconds_allowed, &seconds, false};
    bool exited = toolchain_start(toolchain, executable, seconds ? &watchdog : NULL, output,
                                  &transcript->failure);
    read_output(transcript, output);
    /* picolibc's report, QEMU's when not even that could run, and simavr's. */
    bool faulted = toolchain->board &&
                   g_regex_match_simple(" fault|Lockup|_crashed", output->str, G_REGEX_RAW, 0);
    if (watchdog.has_fired) {
        g_clear_error(&transcript->failure);
        g_set_error(&transcript->failure, G_SPAWN_ERROR, G_SPAWN_ERROR_FAILED,
                    "it did not end in %" G_GUINT64_FORMAT " s; --timeout allows more", seconds);
    } else if (!exited) {
        g_prefix_error(&transcript->failure,
                       faulted ? "the board's CPU faulted: " : "the compiled program failed: ");
    } else if (transcript->steps->len != step_count) {
        g_set_error(&transcript->failure, G_SPAWN_ERROR, G_SPAWN_ERROR_FAILED,
                    "the compiled program reported %u of its %u steps", transcript->steps->len,
                    step_count);
    }
}

const StepOutcome *transcript_step(const Transcript *transcript, uint32_t step)
{
    return step < transcript->steps->len ? &g_array_index(transcript->steps, StepOutcome, step)
                                         : NULL;
}

GArray *transcript_results(const Transcript *transcript, const StepOutcome *outcome,
                           const char *types)
{
    GArray *results = g_array_new(FALSE, FALSE, sizeof(Value));
    for (guint i = 0; i < outcome->result_count && *types; types++) {
        const uint64_t *bits = &g_array_index(transcript->bits, uint64_t, outcome->first_result);
        Value value = {.type = *types, .bits = bits[i++]};
        if (*types == 'v' && i < outcome->result_count)
            value.high_bits = bits[i++];
        g_array_append_val(results, value);
    }
    return results;
}
