/* Runs one batch: the interpreter writes the trace, and the compiled program plays it. */
#include "tools/diff/diff.h"

/* The CPU seconds that the C may take for a call before it counts as hung. This is far more than
 * the interpreter would take, even at -O0 under a sanitizer or an emulator. */
#define SECONDS_FOR_ANY_CALL 1.0
#define SECONDS_PER_STEP 1e-7
#define SECONDS_PER_MEMORY_BYTE 5e-8
#define EMULATOR_SLOWDOWN 5
/* For a loop that is known never to end. Stopping it early can only hide a difference. */
#define SECONDS_OF_ENDLESS_LOOP 0.02

typedef struct {
    BatchResult *result;
    bool is_emulated;
    uint32_t current; /* the record that the program last began */
    bool has_begun, has_ended;
} Playback;

static Outcome outcome_of_status(uint64_t status)
{
    return status == LAKSA_STACK_EXHAUSTED ? OUTCOME_STACK
           : status == LAKSA_OUT_OF_FUEL   ? OUTCOME_FUEL
           : status == DIFF_GROWTH_REFUSED ? OUTCOME_GROWTH
                                           : OUTCOME_RAM;
}

static Difference read_difference(uint32_t record, char *fields)
{
    Difference difference = {(DiffMismatch)take_field(&fields), .record = record};
    difference.symbol = (uint32_t)take_field(&fields);
    difference.index = (uint32_t)take_field(&fields);
    difference.type = (char)take_field(&fields);
    difference.expected = take_field(&fields);
    difference.actual = take_field(&fields);
    if (difference.kind == MISMATCH_EARLIER_MEMORY) {
        difference.kind = MISMATCH_MEMORY;
        difference.record--;
    }
    return difference;
}

static void on_report(void *context, char mark, char *fields)
{
    Playback *self = context;
    BatchResult *result = self->result;
    if (mark == '!') {
        result->difference = read_difference(self->current, fields);
    } else if (mark == '?') {
        result->records.at[self->current].outcome = outcome_of_status(take_field(&fields));
    } else if (!strcmp(fields, " .")) {
        self->has_ended = true;
    } else {
        uint64_t record = take_field(&fields);
        self->current = (uint32_t)MIN(record, result->records.count - 1);
        self->has_begun = true;
        result->records.at[self->current].is_pending = false;
    }
}

static double time_limit(void *context)
{
    const Playback *self = context;
    const Record *record = &self->result->records.at[self->current];
    if (self->has_begun && record->outcome == OUTCOME_ENDLESS)
        return SECONDS_OF_ENDLESS_LOOP;
    double seconds = SECONDS_FOR_ANY_CALL + (double)record->steps * SECONDS_PER_STEP +
                     record->memory_size * SECONDS_PER_MEMORY_BYTE;
    return self->is_emulated ? seconds * EMULATOR_SLOWDOWN : seconds;
}

static bool play(const Tester *tester, BatchResult *result)
{
    const Program *program = &tester->harness.program;
    Playback self = {result, .is_emulated = program->toolchain->emulator[0]};
    Process run = {.log = result->log,
                   .marks = "=?!",
                   .on_report = on_report,
                   .time_limit = time_limit,
                   .context = &self};
    g_autoptr(GError) error = NULL;
    bool exited = program_run(program, &run, &error);
    if (result->difference.kind || (exited && self.has_ended))
        return true;

    const char *ending = error ? error->message : "it ended early";
    Record *record = &result->records.at[self.current];
    if (!self.has_begun)
        return diag_error(tester->diag, "the compiled program did not start: %s%s%s", ending,
                          result->log->len ? ": " : "", g_strchomp(result->log->str));
    if (run.timed_out && record->grows && tester->is_constrained)
        record->outcome = OUTCOME_GROWTH; /* the module may be asking for more again and again */
    else if (!run.timed_out || record->outcome != OUTCOME_ENDLESS)
        result->difference =
            (Difference){run.timed_out ? MISMATCH_HANG : MISMATCH_CRASH, self.current,
                         .expected = record_ending(record), .actual = DIFF_NEVER_ENDS};
    result->crash = g_strdup(ending);
    return true;
}

BatchResult *batch_run(Tester *tester, const Calls *calls, bool tries_endless)
{
    g_autoptr(BatchResult) result = g_new0(BatchResult, 1);
    result->log = g_string_new(NULL);
    if (!interpret_batch(tester, calls, tries_endless, result) ||
        (result->records.at[0].is_pending && !play(tester, result)))
        return NULL;
    return g_steal_pointer(&result);
}

void batch_result_free(BatchResult *result)
{
    vec_free(&result->records);
    arena_free(&result->words);
    g_string_free(result->log, TRUE);
    g_free(result->crash);
    g_free(result);
}

BatchResult *batch_replay(Tester *tester, const Record *last, uint32_t first, uint32_t count)
{
    Calls calls = {0};
    const Record *history = last + 1 - last->history;
    for (uint32_t i = 0; i < last->history; i++) {
        Call call = history[i].call;
        call.needs_new_instance = false;
        if (i < first || i - first >= count)
            vec_push(&calls, call);
    }
    BatchResult *result = batch_run(tester, &calls, last->outcome == OUTCOME_ENDLESS);
    vec_free(&calls);
    return result;
}
