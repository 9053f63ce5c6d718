/* The `wast` command. Each script becomes one program, or on a small board one for each module
 * that needs no other.
 *
 * A pool of threads takes two kinds of task: preparing a script, and compiling one of its files.
 * Whoever compiles the last file links, runs and judges. The main thread prints, in order.
 */
#include "driver/cleanup.h"
#include "tools/commands.h"
#include "tools/progress.h"
#include "tools/wast/judge.h"

#include <stdio.h>

enum {
    DEFAULT_SECONDS = 60
};

typedef struct {
    Diag diag;
    char *folder;
    Script script;
    Script part; /* the commands of the program in hand; the script owns them */
    uint32_t commands_done;
    Plan plan;
    Program *program;
    GPtrArray *sources;
    Transcript *transcript;
    GString *report;
    Tally tally;
    unsigned files, files_compiled;
    bool is_done;
} Job;

typedef struct {
    Job *job;
    const char *source; /* NULL to prepare the script */
    unsigned order;     /* within the job */
} Task;

typedef struct {
    const TranslateOptions *options;
    const Toolchain *toolchain;
    uint64_t seconds; /* that one command may take */
    GThreadPool *pool;
    GMutex lock; /* guards each job's counts, is_done, and its transcript while it compiles */
    GCond changed;
} Runner;

static void push_task(Runner *runner, Task task)
{
    g_thread_pool_push(runner->pool, g_memdup2(&task, sizeof task), NULL);
}

/* Earlier scripts first, so that few are in memory at once and reports come steadily. */
static gint compare_tasks(gconstpointer left_task, gconstpointer right_task,
                          gpointer data G_GNUC_UNUSED)
{
    const Task *left = left_task, *right = right_task;
    if (left->job != right->job)
        return left->job < right->job ? -1 : 1;
    return (left->order > right->order) - (left->order < right->order);
}

static void add_tally(Tally *total, Tally more)
{
    total->passed += more.passed;
    total->failed += more.failed;
    total->skipped += more.skipped;
}

static void finish(Runner *runner, Job *job)
{
    if (job->diag.message) {
        g_string_append_printf(job->report, "%s\n", job->diag.message);
        job->tally.failed++;
    } else {
        add_tally(&job->tally, judge_script(&job->part, &job->plan, job->transcript, job->report));
    }
    job->commands_done += job->part.command_count;
    bool has_more = !job->diag.message && job->commands_done < job->script.command_count;
    if (job->folder)
        cleanup_remove(job->folder);
    g_clear_pointer(&job->folder, g_free);
    diag_clear(&job->diag);
    plan_free(&job->plan);
    transcript_free(job->transcript);
    g_clear_pointer(&job->program, program_free);
    g_clear_pointer(&job->sources, g_ptr_array_unref);
    if (has_more) {
        push_task(runner, (Task){.job = job});
        return;
    }

    script_free(&job->script);
    g_mutex_lock(&runner->lock);
    job->is_done = true;
    g_cond_signal(&runner->changed);
    g_mutex_unlock(&runner->lock);
}

/* False if there is nothing to compile. */
static bool write_program(const Runner *runner, Job *job)
{
    if (!job->commands_done && !script_read(&job->script, runner->options->features, &job->diag))
        return false;
    const Board *board = runner->toolchain->board;
    job->part = board && board_is_small(board) ? script_part(&job->script, job->commands_done)
                                               : job->script;
    g_autoptr(GError) error = NULL;
    job->folder = workspace_new_folder(runner->toolchain->workspace, &error);
    if (!job->folder)
        return diag_error(&job->diag, "%s", error->message);
    job->program = program_new(job->folder);
    if (!plan_script(&job->plan, &job->part, runner->options, job->program, &job->diag) ||
        !program_step_count(job->program))
        return false;
    job->sources = program_write(job->program, &job->transcript->failure);
    return job->sources;
}

static void prepare(Runner *runner, Job *job)
{
    job->transcript = transcript_new();
    if (!write_program(runner, job)) {
        finish(runner, job);
        return;
    }
    g_mutex_lock(&runner->lock);
    job->files = job->sources->len;
    job->files_compiled = 0;
    for (unsigned i = 0; i < job->files; i++)
        push_task(runner, (Task){job, job->sources->pdata[i], i});
    g_mutex_unlock(&runner->lock);
}

static void compile(Runner *runner, Job *job, const char *source)
{
    Transcript *transcript = job->transcript;
    g_autoptr(GString) output = g_string_new(NULL);
    g_autoptr(GError) error = NULL;
    g_mutex_lock(&runner->lock);
    bool is_in_vain = transcript->failure;
    g_mutex_unlock(&runner->lock);
    if (!is_in_vain)
        toolchain_compile(runner->toolchain, source, output, &error);

    g_mutex_lock(&runner->lock);
    if (!transcript->failure) {
        g_string_append(transcript->remarks, output->str);
        transcript->failure = g_steal_pointer(&error);
    }
    bool is_last = ++job->files_compiled == job->files;
    g_mutex_unlock(&runner->lock);
    if (is_last) {
        transcript_record(transcript, runner->toolchain, job->sources,
                          program_step_count(job->program), runner->seconds);
        finish(runner, job);
    }
}

static void do_task(gpointer data, gpointer runner)
{
    g_autofree Task *task = data;
    if (task->source)
        compile(runner, task->job, task->source);
    else
        prepare(runner, task->job);
}

static void await(Runner *runner, const Job *job, Progress progress)
{
    g_mutex_lock(&runner->lock);
    while (!job->is_done) {
        progress.files = job->files;
        progress.files_compiled = job->files_compiled;
        progress_show(progress);
        g_cond_wait_until(&runner->changed, &runner->lock,
                          g_get_monotonic_time() + G_TIME_SPAN_SECOND / 5);
    }
    g_mutex_unlock(&runner->lock);
    progress_hide();
}

static Tally run_scripts(Runner *runner, char **files)
{
    unsigned count = g_strv_length(files);
    g_autofree Job *jobs = g_new0(Job, count);
    runner->pool = g_thread_pool_new(do_task, runner, (gint)g_get_num_processors(), FALSE, NULL);
    g_thread_pool_set_sort_function(runner->pool, compare_tasks, NULL);
    for (unsigned i = 0; i < count; i++) {
        jobs[i].diag.file = files[i];
        jobs[i].report = g_string_new(NULL);
        push_task(runner, (Task){.job = &jobs[i]});
    }

    Tally total = {0};
    for (unsigned i = 0; i < count; i++) {
        await(runner, &jobs[i],
              (Progress){.scripts_done = i, .scripts = count, .failed = total.failed});
        /* Signals come to this thread, so another may have taken Ctrl-C for a program's fault. */
        cleanup_hold();
        cleanup_release();
        fputs(jobs[i].report->str, stderr);
        g_string_free(jobs[i].report, TRUE);
        add_tally(&total, jobs[i].tally);
    }
    g_thread_pool_free(runner->pool, FALSE, TRUE);
    return total;
}

int command_wast(char **files, const TranslateOptions *translate_options,
                 const ExecuteOptions *execute_options)
{
    g_auto(Toolchain) toolchain = {0};
    int status = toolchain_open(&toolchain, execute_options);
    if (status != EXECUTE_DONE)
        return status;

    Runner runner = {.options = translate_options,
                     .toolchain = &toolchain,
                     .seconds =
                         execute_options->timeout ? execute_options->timeout : DEFAULT_SECONDS};
    g_mutex_init(&runner.lock);
    g_cond_init(&runner.changed);
    Tally total = run_scripts(&runner, files);
    g_cond_clear(&runner.changed);
    g_mutex_clear(&runner.lock);

    printf("%u passed, %u failed, %u skipped\n", total.passed, total.failed, total.skipped);
    return total.failed ? EXECUTE_FAILED : EXECUTE_DONE;
}
