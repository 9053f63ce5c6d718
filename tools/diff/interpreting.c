/* The interpreter runs in a child process, since it aborts when it cannot allocate. The child sends
 * each record with its step, so whenever it dies the script holds whole steps. */
#include "tools/diff/binary.h"
#include "tools/diff/trial.h"
#include "tools/progress.h"

#include <errno.h>
#include <glib-unix.h>
#include <inttypes.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>

#define MOST_HEAP ((rlim_t)4 << 30)

/* The step's bytes and the record's words follow it. */
typedef struct {
    Record record;
    uint32_t argument_count;
    size_t step_size;
} Message;

typedef struct {
    const Subject *subject;
    FILE *pipe;
} Sender;

static void send_bytes(FILE *pipe, const void *bytes, size_t size)
{
    if (size && !fwrite(bytes, size, 1, pipe))
        _exit(EXIT_FAILURE);
}

static void send_record(void *context, const Record *record, Bytes step)
{
    const Sender *sender = context;
    Message message = {*record, .step_size = step.size};
    if (record->call.callable != CALL_INSTANTIATE)
        message.argument_count = (uint32_t)export_parameter_count(
            subject_callable(sender->subject, record->call.callable));
    send_bytes(sender->pipe, &message, sizeof message);
    send_bytes(sender->pipe, step.data, step.size);
    send_bytes(sender->pipe, record->call.arguments, message.argument_count * sizeof(uint64_t));
    const Words *const lists[] = {&record->results, &record->imports, &record->reached};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        send_bytes(sender->pipe, lists[i]->at, lists[i]->count * sizeof(uint64_t));
    if (fflush(sender->pipe))
        _exit(EXIT_FAILURE);
}

G_GNUC_NORETURN static void be_child(Rig *rig, const Batch *batch, int pipe)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    signal(SIGALRM, SIG_DFL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
#ifndef __SANITIZE_ADDRESS__ /* whose shadow counts as heap */
    setrlimit(RLIMIT_DATA, &(struct rlimit){MOST_HEAP, MOST_HEAP});
#endif
    Sender sender = {rig->subject, fdopen(pipe, "wb")};
    write_script(rig, batch, send_record, &sender);
    _exit(EXIT_SUCCESS);
}

static bool receive_bytes(FILE *pipe, void *bytes, size_t size)
{
    return !size || fread(bytes, size, 1, pipe);
}

static bool receive_record(Rig *rig, FILE *pipe, Trial *trial, GString *step)
{
    Message message;
    if (!receive_bytes(pipe, &message, sizeof message))
        return false;
    Record *record = &message.record;
    uint64_t *arguments = arena_array(&rig->arguments, uint64_t, message.argument_count);
    record->call.arguments = arguments;
    g_string_set_size(step, message.step_size);
    bool is_whole = receive_bytes(pipe, step->str, step->len) &&
                    receive_bytes(pipe, arguments, message.argument_count * sizeof(uint64_t));
    Words *const lists[] = {&record->results, &record->imports, &record->reached};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        lists[i]->at = arena_array(&trial->words, uint64_t, lists[i]->count);
        is_whole &= receive_bytes(pipe, lists[i]->at, lists[i]->count * sizeof(uint64_t));
    }
    if (is_whole)
        vec_push(&trial->records, *record);
    return is_whole;
}

/* Gives how many calls came. */
static uint32_t receive_batch(Rig *rig, const Batch *batch, uint64_t calls_before, FILE *pipe,
                              FILE *script, Trial *trial)
{
    g_autoptr(GString) step = g_string_new(NULL);
    uint32_t calls = 0;
    while (receive_record(rig, pipe, trial, step)) {
        (void)fwrite(step->str, 1, step->len, script);
        const Record *record = &vec_last(&trial->records);
        if (record->call.callable == CALL_INSTANTIATE)
            continue;
        if (batch->calls.at[calls++].callable == CALL_UNCHOSEN) {
            chooser_learn(&rig->chooser, record);
            progress_say("%" PRIu64 " calls made", calls_before + calls);
        }
    }
    binary_put_word(g_string_truncate(step, 0), DIFF_END);
    (void)fwrite(step->str, 1, step->len, script);
    return calls;
}

/* The call that the child died in. The chooser stands where the child's did. */
static Record record_of_death(Rig *rig, const Batch *batch, const Trial *trial, uint32_t calls)
{
    Record record = {trial->records.count && calls < batch->calls.count ? batch->calls.at[calls]
                                                                        : rig->instantiation,
                     .outcome = OUTCOME_INTERPRETER};
    if (record.call.callable == CALL_UNCHOSEN) {
        Words arguments = {0};
        chooser_choose(&rig->chooser, &record.call, 0, &arguments);
        record.call.arguments = NULL;
        record.steps = record.call.step_limit;
        chooser_learn(&rig->chooser, &record);
        vec_free(&arguments);
    }
    return record;
}

bool interpret_batch(Rig *rig, const Batch *batch, uint64_t calls_before, Trial *trial, Diag *diag)
{
    int ends[2];
    g_autoptr(GError) error = NULL;
    if (!g_unix_open_pipe(ends, FD_CLOEXEC, &error))
        return diag_error(diag, "%s", error->message);
    FILE *pipe = fdopen(ends[0], "rb"), *script = fopen(rig->script, "wbe");
    pid_t child = script ? fork() : -1;
    if (!child)
        be_child(rig, batch, ends[1]);
    if (child < 0)
        diag_error(diag, "cannot start the interpreter: %s", g_strerror(errno));
    close(ends[1]);

    if (child > 0) {
        uint32_t calls = receive_batch(rig, batch, calls_before, pipe, script, trial);
        int status = 0;
        while (waitpid(child, &status, 0) < 0 && errno == EINTR)
            continue;
        if (status) {
            Record last = record_of_death(rig, batch, trial, calls);
            vec_push(&trial->records, last);
        }
    }
    fclose(pipe);
    if (script && (ferror(script) | fclose(script)))
        diag_error(diag, "cannot write %s: %s", rig->script, g_strerror(errno));
    return !diag->message;
}
