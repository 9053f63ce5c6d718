/* Runs a batch in the interpreter, in a child process, since wabt aborts when it cannot allocate.
 * The child sends each record together with its step of the trace, so the trace holds whole steps
 * whenever the child dies. The child frees nothing, since it exits after one batch. */
#include "support/subprocess.h"
#include "tools/diff/diff.h"
#include "tools/diff/reference.h"
#include "tools/progress.h"

#include <errno.h>
#include <inttypes.h>
#include <sys/resource.h>
#include <unistd.h>

#define MOST_HEAP ((rlim_t)4 << 30)

enum {
    LONGEST_TRACE = 128 << 20,
    /* The step limit bounds a call's time. The alarm is for code that the count happens to miss. */
    SPARE_SECONDS = 20,
    FEWEST_STEPS_PER_SECOND = 2000000
};

/* On the pipe, the step's bytes and the words of the record's lists follow this. */
typedef struct {
    Record record;
    size_t step_size;
} Message;

#define LISTS_OF(record)                                                                      \
    {                                                                                         \
        &(record)->call.arguments, &(record)->results, &(record)->imports, &(record)->reached \
    }

typedef struct {
    Reference reference;
    TraceWriter writer;
    uint64_t trace_size;
    FILE *pipe;
} Child;

static void send_bytes(FILE *pipe, const void *bytes, size_t size)
{
    if (size && !fwrite(bytes, size, 1, pipe))
        _exit(EXIT_FAILURE);
}

static void send_record(FILE *pipe, const Record *record, Bytes step)
{
    send_bytes(pipe, &(Message){*record, step.size}, sizeof(Message));
    send_bytes(pipe, step.data, step.size);
    const Words *const lists[] = LISTS_OF(record);
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        send_bytes(pipe, lists[i]->at, lists[i]->count * sizeof(uint64_t));
    if (fflush(pipe))
        _exit(EXIT_FAILURE);
}

/* Returns whether the instance can be used further. */
static bool make_call(Child *self, Call call, bool must_sweep, bool tries_endless)
{
    Record *record = &self->reference.record;
    alarm((unsigned)MIN(SPARE_SECONDS + call.step_limit / FEWEST_STEPS_PER_SECOND, INT32_MAX));
    reference_run(&self->reference, call);
    alarm(0);
    record->is_pending = outcome_is_compared(record->outcome) ||
                         (tries_endless && record->outcome == OUTCOME_ENDLESS);
    Bytes step = trace_step(&self->writer, must_sweep);
    send_record(self->pipe, record, step);
    self->trace_size += step.size;
    return call.callable == CALL_INSTANTIATE ? record->outcome == OUTCOME_RETURNED
                                             : outcome_is_compared(record->outcome);
}

G_GNUC_NORETURN static void run_child(Tester *tester, const Calls *calls, bool tries_endless,
                                      FILE *pipe, GString *step)
{
#ifndef __SANITIZE_ADDRESS__ /* its shadow memory counts as heap */
    setrlimit(RLIMIT_DATA, &(struct rlimit){MOST_HEAP, MOST_HEAP});
#endif
    Generator *generator = &tester->generator;
    Child self = {{&tester->module, generator, .interpreter = tester->interpreter},
                  {&self.reference, tester->is_constrained, .step = step},
                  .pipe = pipe};
    bool is_usable = make_call(&self, tester->instantiation, true, tries_endless);
    bool is_last = !is_usable;
    for (uint32_t i = 0; i < calls->count && !is_last; i++) {
        Call call = calls->at[i];
        if (i && (call.needs_new_instance || !is_usable))
            make_call(&self, tester->instantiation, false, false);
        bool is_generated = call.callable == CALL_TO_GENERATE;
        if (is_generated)
            generate_call(generator, &call, wabt_memory(tester->interpreter).size, &tester->arena);
        is_last = i + 1 == calls->count || self.trace_size > LONGEST_TRACE ||
                  (is_generated && generator_is_spent(generator));
        is_usable = make_call(&self, call, !i || is_last || calls->at[i + 1].needs_new_instance,
                              tries_endless && is_last);
        if (is_generated)
            generator_learn(generator, &self.reference.record);
    }
    _exit(EXIT_SUCCESS);
}

static bool receive_record(FILE *pipe, BatchResult *result, GString *step)
{
    Message message;
    if (!fread(&message, sizeof message, 1, pipe))
        return false;
    g_string_set_size(step, message.step_size);
    bool is_whole = fread(step->str, 1, step->len, pipe) == step->len;
    Words *const lists[] = LISTS_OF(&message.record);
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        lists[i]->at = arena_array(&result->words, uint64_t, lists[i]->count);
        is_whole &= fread(lists[i]->at, sizeof(uint64_t), lists[i]->count, pipe) == lists[i]->count;
    }
    if (is_whole)
        vec_push(&result->records, message.record);
    return is_whole;
}

/* Our generator learns what the child's did, so it can make the call in which the child died. */
static void receive_batch(Tester *tester, const Calls *batch, Subprocess child, FILE *trace,
                          GString *step, BatchResult *result)
{
    uint32_t calls = 0;
    while (receive_record(child.pipe, result, step)) {
        (void)fwrite(step->str, 1, step->len, trace);
        const Record *record = &vec_last(&result->records);
        if (record->call.callable != CALL_INSTANTIATE &&
            batch->at[calls++].callable == CALL_TO_GENERATE) {
            generator_learn(&tester->generator, record);
            progress_show("%" PRIu64 " calls made", tester->findings.calls + calls);
        }
    }
    (void)fwrite(&(uint64_t){GUINT64_TO_LE(DIFF_END)}, sizeof(uint64_t), 1, trace);

    if (!subprocess_wait(child))
        return;
    bool was_in_call = result->records.count && calls < batch->count;
    Record last = {was_in_call ? batch->at[calls] : tester->instantiation,
                   .outcome = OUTCOME_INTERPRETER};
    if (last.call.callable == CALL_TO_GENERATE) {
        generate_call(&tester->generator, &last.call, 0, &tester->arena);
        last.steps = last.call.step_limit;
        generator_learn(&tester->generator, &last);
    }
    vec_push(&result->records, last);
}

bool interpret_batch(Tester *tester, const Calls *calls, bool tries_endless, BatchResult *result)
{
    Diag *diag = tester->diag;
    g_autofree char *path = program_path(&tester->harness.program, TRACE_FILE);
    g_autoptr(GString) step = g_string_new(NULL); /* the child must take none of GLib's locks */
    FILE *trace = fopen(path, "wbe");
    Subprocess child = trace ? subprocess_fork() : (Subprocess){.id = -1};
    if (!child.id)
        run_child(tester, calls, tries_endless, child.pipe, step);
    else if (child.id < 0)
        diag_error(diag, "cannot start the interpreter: %s", g_strerror(errno));
    else
        receive_batch(tester, calls, child, trace, step, result);
    if (trace && (ferror(trace) | fclose(trace)))
        diag_error(diag, "cannot write %s: %s", path, g_strerror(errno));
    return !diag->message;
}
