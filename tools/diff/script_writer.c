#include "tools/diff/script_writer.h"

#include "tools/diff/binary.h"
#include "tools/diff/reference.h"
#include "tools/harness/target/diff_script.h"

#include <unistd.h>

enum {
    LONGEST_SCRIPT = 128 << 20,
    /* What a call may spend on sweeps, on average, in bytes of script. */
    SWEEP_BUDGET = 32 << 10,
    CONSTRAINED_SWEEP_BUDGET = 1 << 10,
    COST_OF_AN_ELEMENT = 64,
    BYTES_READ_FOR_ONE_WRITTEN = 8,
    STEP_HEADER_SIZE = 3 * sizeof(uint64_t),

    /* Steps bound a call's time. The alarm is for code that happens to dodge their count. */
    SPARE_SECONDS = 20,
    FEWEST_STEPS_A_SECOND = 2000000
};

typedef struct {
    Rig *rig;
    const Subject *subject;
    Reference reference;
    RecordSink sink;
    void *context;
    GString *step;
    uint64_t record_count, script_size;
    uint64_t sweep_cost; /* as of the last one */
    bool is_swept;
} Writer;

static void put_words(GString *step, const uint64_t *words, size_t count)
{
    for (size_t i = 0; i < count; i++)
        binary_put_word(step, words[i]);
}

static void begin_step(const Writer *self, uint64_t kind)
{
    put_words(self->step, (uint64_t[]){kind, self->record_count, 0}, 3);
}

static uint32_t table_size(const Writer *self, uint32_t table)
{
    return wabt_table_size(self->reference.machine,
                           self->subject->index_of[self->subject->tables.at[table]]);
}

static void put_elements(const Writer *self, uint32_t table)
{
    WabtMachine *machine = self->reference.machine;
    uint32_t index = self->subject->index_of[self->subject->tables.at[table]];
    for (uint32_t at = 0, size = table_size(self, table); at < size;) {
        uint32_t first = at++;
        uint64_t element = wabt_table_element(machine, index, first);
        while (at < size && wabt_table_element(machine, index, at) == element)
            at++;
        put_words(self->step, (uint64_t[]){at - first, element}, 2);
    }
}

/* By chance and not by count, so that no period in the C's faults can hide from it. */
static bool is_sweep_due(const Writer *self, uint64_t seed)
{
    uint64_t random = seed ^ self->record_count;
    uint64_t budget = rig_is_constrained(self->rig) ? CONSTRAINED_SWEEP_BUDGET : SWEEP_BUDGET;
    return random_next(&random) % (self->sweep_cost + 1) <= budget;
}

static void put_state(Writer *self, bool sweeps)
{
    const Subject *subject = self->subject;
    const Reference *reference = &self->reference;
    VEC_EACH (i, &subject->globals) {
        uint32_t id = subject->globals.at[i];
        binary_put_word(self->step, reference_normalize(
                                        subject_letter(subject, id),
                                        wabt_global(reference->machine, subject->index_of[id])));
    }
    uint64_t elements = 0;
    VEC_EACH (table, &subject->tables) {
        if (sweeps || reference->changes_tables)
            put_elements(self, table);
        binary_put_word(self->step, 0);
        elements += table_size(self, table);
    }
    MemoryView memory = reference_memory(reference);
    size_t start = self->step->len;
    if (sweeps) {
        memory_put_sweep(memory, self->step);
        self->sweep_cost = self->step->len - start + memory.size / BYTES_READ_FOR_ONE_WRITTEN +
                           elements * COST_OF_AN_ELEMENT;
    } else {
        memory_log_put_after(&reference->log, memory, self->step);
    }
    self->is_swept = sweeps;
}

static void put_call(Writer *self, bool must_sweep)
{
    const Record *record = &self->reference.record;
    const Call *call = &record->call;
    GString *step = self->step;
    bool instantiates = call->callable == CALL_INSTANTIATE;
    begin_step(self, instantiates ? DIFF_INSTANTIATE : DIFF_CALL);
    if (self->is_swept)
        binary_put_word(step, 0);
    else
        memory_log_put_before(&self->reference.log, step);

    binary_put_word(step, instantiates ? DIFF_INSTANTIATE_ENTRY
                                       : DIFF_FIRST_EXPORT_ENTRY + call->callable);
    bool ends = record->outcome != OUTCOME_ENDLESS;
    binary_put_word(step, record_ending(record));
    binary_put_word(step, record->memory_size);
    VEC_EACH (table, &self->subject->tables)
        binary_put_word(step, table_size(self, table));
    if (!instantiates)
        put_words(step, call->arguments,
                  export_parameter_count(subject_callable(self->subject, call->callable)));
    put_words(step, record->imports.at, record->imports.count);
    binary_put_word(step, 0);
    put_words(step, record->results.at, record->results.count);
    if (ends && (!instantiates || record->status == LAKSA_OK))
        put_state(self, must_sweep || is_sweep_due(self, call->seed));
}

/* The C skips a call that is inconclusive here, so its memory is as ours was before that call. */
static void put_review(const Writer *self)
{
    const Reference *reference = &self->reference;
    begin_step(self, DIFF_REVIEW);
    memory_put_sweep(memory_log_undo(&reference->log, reference_memory(reference)), self->step);
}

/* Gives whether the instance can be used further. */
static bool take_step(Writer *self, Call call, bool must_sweep, bool tries_endless)
{
    Record *record = &self->reference.record;
    alarm((unsigned)MIN(SPARE_SECONDS + call.step_limit / FEWEST_STEPS_A_SECOND, INT32_MAX));
    reference_run(&self->reference, call);
    alarm(0);

    bool instantiates = call.callable == CALL_INSTANTIATE;
    record->is_pending = outcome_is_compared(record->outcome) ||
                         (tries_endless && record->outcome == OUTCOME_ENDLESS);
    g_string_truncate(self->step, 0);
    if (record->is_pending)
        put_call(self, must_sweep);
    else if (!instantiates && !self->is_swept)
        put_review(self);
    if (self->step->len) {
        uint64_t size = GUINT64_TO_LE(self->step->len - STEP_HEADER_SIZE);
        memcpy(self->step->str + STEP_HEADER_SIZE - sizeof size, &size, sizeof size);
    }
    self->sink(self->context, record, bytes_of_string(self->step));
    self->record_count++;
    self->script_size += self->step->len;
    return instantiates ? record->outcome == OUTCOME_RETURNED
                        : outcome_is_compared(record->outcome);
}

void write_script(Rig *rig, const Batch *batch, RecordSink sink, void *context)
{
    g_autoptr(GString) step = g_string_new(NULL);
    Writer self = {rig, rig->subject, .sink = sink, .context = context, .step = step};
    reference_init(&self.reference, &rig->chooser, rig->machine);
    Words arguments = {0};
    const Calls *calls = &batch->calls;

    bool is_usable = take_step(&self, rig->instantiation, true, batch->tries_endless);
    bool is_last = !is_usable;
    for (uint32_t i = 0; i < calls->count && !is_last; i++) {
        Call call = calls->at[i];
        if (i && (call.starts_afresh || !is_usable))
            take_step(&self, rig->instantiation, false, false);
        bool is_chosen_here = call.callable == CALL_UNCHOSEN;
        if (is_chosen_here)
            chooser_choose(&rig->chooser, &call, reference_memory(&self.reference).size,
                           &arguments);
        is_last = i + 1 == calls->count || self.script_size > LONGEST_SCRIPT ||
                  (is_chosen_here && chooser_is_spent(&rig->chooser));
        is_usable = take_step(&self, call, !i || is_last || calls->at[i + 1].starts_afresh,
                              batch->tries_endless && is_last);
        if (is_chosen_here)
            chooser_learn(&rig->chooser, &self.reference.record);
    }
    vec_free(&arguments);
    reference_free(&self.reference);
}
