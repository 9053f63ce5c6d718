#include "tools/diff/trial.h"

/* CPU seconds that the C may take for a step before it counts as hung: far more than the
 * interpreter would, even at -O0 under a sanitizer or an emulator. */
#define SECONDS_FOR_ANY_STEP 1.0
#define SECONDS_A_WASM_STEP 1e-7
#define SECONDS_A_MEMORY_BYTE 5e-8
#define EMULATOR_SLOWDOWN 5
/* For a loop that is known never to end. Stopping it early can only hide a difference. */
#define SECONDS_OF_ENDLESS_LOOP 0.02

typedef struct {
    const Rig *rig;
    Trial *trial;
    const GString *output;
    size_t parsed;
    uint32_t current; /* the record that the program last began */
    bool has_begun, has_ended;
} Player;

static Outcome outcome_of_status(uint64_t status)
{
    /* clang-format off */
    switch (status) {
    case LAKSA_STACK_EXHAUSTED: return OUTCOME_STACK;
    case LAKSA_OUT_OF_FUEL:     return OUTCOME_FUEL;
    case DIFF_GROWTH_REFUSED:   return OUTCOME_GROWTH;
    default:                    return OUTCOME_RAM;
    }
    /* clang-format on */
}

static uint64_t take_word(char **text)
{
    return g_ascii_strtoull(*text, text, 16);
}

static void read_difference(const Player *self, char *text)
{
    Difference *difference = &self->trial->difference;
    difference->record = self->current;
    difference->kind = (DiffMismatch)take_word(&text);
    difference->place = take_word(&text);
    difference->expected = take_word(&text);
    difference->actual = take_word(&text);
    if (difference->kind == MISMATCH_EARLIER_MEMORY) {
        difference->kind = MISMATCH_MEMORY;
        difference->record--;
    }
}

static void read_line(Player *self, char *line, size_t size)
{
    Trial *trial = self->trial;
    char *text = line + 2;
    int mark = size > 2 && line[1] == ' ' ? line[0] : 0;
    if (mark == '=' && *text == '.') {
        self->has_ended = true;
    } else if (mark == '=') {
        uint64_t record = take_word(&text);
        self->current = (uint32_t)MIN(record, trial->records.count - 1);
        self->has_begun = true;
        trial->records.at[self->current].is_pending = false;
    } else if (mark == '?') {
        trial->records.at[self->current].outcome = outcome_of_status(take_word(&text));
    } else if (mark == '!') {
        read_difference(self, text);
    } else {
        g_string_append_len(trial->remarks, line, (gssize)size);
    }
}

static void read_new_lines(Player *self)
{
    const GString *output = self->output;
    for (char *end; (end = memchr(output->str + self->parsed, '\n', output->len - self->parsed));) {
        char *line = output->str + self->parsed;
        read_line(self, line, (size_t)(end + 1 - line));
        self->parsed = (size_t)(end + 1 - output->str);
    }
}

static double seconds_allowed(void *context)
{
    Player *self = context;
    read_new_lines(self);
    const Record *record = &self->trial->records.at[self->current];
    if (self->has_begun && record->outcome == OUTCOME_ENDLESS)
        return SECONDS_OF_ENDLESS_LOOP;
    double seconds = SECONDS_FOR_ANY_STEP + (double)record->steps * SECONDS_A_WASM_STEP +
                     record->memory_size * SECONDS_A_MEMORY_BYTE;
    return self->rig->toolchain->emulator->len ? seconds * EMULATOR_SLOWDOWN : seconds;
}

/* A program may also hang because growth was refused, and it tries again and again. */
static void judge_hang(const Player *self)
{
    Record *record = &self->trial->records.at[self->current];
    if (record->grows && rig_is_constrained(self->rig))
        record->outcome = OUTCOME_GROWTH;
    else if (record->outcome != OUTCOME_ENDLESS)
        self->trial->difference = (Difference){MISMATCH_HANG, .record = self->current};
}

static bool play(const Rig *rig, Trial *trial, Diag *diag)
{
    g_autoptr(GString) output = g_string_new(NULL);
    g_autoptr(GError) error = NULL;
    Player self = {rig, trial, .output = output};
    Watchdog watchdog = {seconds_allowed, &self, false};
    toolchain_start(rig->toolchain, rig->executable, &watchdog, output, &error);
    if (self.parsed < output->len && output->str[output->len - 1] != '\n')
        g_string_append_c(output, '\n');
    read_new_lines(&self);

    if (trial->difference.kind || (self.has_ended && !error))
        return true;
    const char *ending = error ? error->message : "it ended early";
    if (!self.has_begun)
        return diag_error(diag, "the compiled program did not start: %s%s%s", ending,
                          trial->remarks->len ? ": " : "", g_strchomp(trial->remarks->str));
    if (watchdog.has_fired) {
        judge_hang(&self);
    } else {
        trial->difference = (Difference){MISMATCH_CRASH, .record = self.current};
        trial->ending = g_strdup(ending);
    }
    return true;
}

Trial *trial_run(Rig *rig, const Batch *batch, uint64_t calls_before, Diag *diag)
{
    g_autoptr(Trial) trial = g_new0(Trial, 1);
    trial->remarks = g_string_new(NULL);
    if (!interpret_batch(rig, batch, calls_before, trial, diag) ||
        (trial->records.at[0].is_pending && !play(rig, trial, diag)))
        return NULL;
    return g_steal_pointer(&trial);
}

void trial_free(Trial *trial)
{
    vec_free(&trial->records);
    arena_free(&trial->words);
    g_string_free(trial->remarks, TRUE);
    g_free(trial->ending);
    g_free(trial);
}

uint32_t trial_instantiation_of(const Trial *trial, uint32_t record)
{
    while (trial->records.at[record].call.callable != CALL_INSTANTIATE)
        record--;
    return record;
}

Calls trial_calls_up_to(const Trial *trial, uint32_t record)
{
    Calls calls = {0};
    for (uint32_t i = trial_instantiation_of(trial, record) + 1; i <= record; i++) {
        vec_push(&calls, trial->records.at[i].call);
        vec_last(&calls).starts_afresh = false;
    }
    return calls;
}
