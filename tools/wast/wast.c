/* The `wast` command. Each script becomes one program, or on a small board one for each module
 * that needs no other. A pool of threads takes the scripts, and the main thread prints their
 * reports in order. */
#include "tools/wast/wast.h"

#include "driver/cleanup.h"
#include "tools/commands.h"
#include "tools/progress.h"

#include <stdio.h>

enum {
    DEFAULT_TIMEOUT = 60,
    PROGRESS_INTERVAL = G_USEC_PER_SEC / 5
};

/* One script. */
typedef struct {
    const Options *options;
    const Toolchain *toolchain;
    Tally *tally;
    Diag diag;
    GString *report;
    bool is_finished; /* only the main thread uses this */
} Job;

static void run_program(Job *job, Script *script)
{
    Harness harness;
    if (harness_open(&harness, job->toolchain, &job->diag) &&
        schedule_script(script, &job->options->translate, &harness, &job->diag)) {
        harness.timeout = job->options->timeout ? job->options->timeout : DEFAULT_TIMEOUT;
        if (harness.steps.count)
            harness_run(&harness);
        check_script(script, &harness, job->tally, job->report);
    }
    harness_close(&harness);
}

static void run_script(void *task, void *finished)
{
    Job *job = task;
    Script script;
    script_read(&script, job->options->translate.features, &job->diag);
    for (uint32_t done = 0; !job->diag.message && done < script.commands.count;) {
        Script part =
            toolchain_has_little_ram(job->toolchain) ? script_part(&script, done) : script;
        run_program(job, &part);
        done += part.commands.count;
    }
    if (job->diag.message) {
        g_string_append_printf(job->report, "%s\n", job->diag.message);
        job->tally->failed++;
    }
    diag_clear(&job->diag);
    script_free(&script);
    g_async_queue_push(finished, job);
}

int command_wast(const Options *options, const Toolchain *toolchain, Diag *diag G_GNUC_UNUSED)
{
    const Arguments *files = &options->files;
    g_autoptr(GAsyncQueue) finished = g_async_queue_new();
    Tally total = {0};
    GThreadPool *scripts =
        g_thread_pool_new(run_script, finished, (gint)g_get_num_processors(), FALSE, NULL);
    g_autofree Job *jobs = g_new(Job, files->count);
    VEC_EACH (i, files) {
        jobs[i] =
            (Job){options, toolchain, &total, {.file = files->at[i]}, .report = g_string_new(NULL)};
        g_thread_pool_push(scripts, &jobs[i], NULL);
    }

    VEC_EACH (i, files) {
        Job *job = &jobs[i];
        while (!job->is_finished) {
            progress_show("script %u of %u, %u of %u C files compiled, %u failed", i + 1,
                          files->count, files_compiled, files_queued, total.failed);
            Job *next = g_async_queue_timeout_pop(finished, PROGRESS_INTERVAL);
            if (next)
                next->is_finished = true;
        }
        progress_hide();
        /* Another thread may have taken Ctrl-C for a fault of the program. If so, this exits. */
        cleanup_hold();
        cleanup_release();
        fputs(job->report->str, stderr);
        g_string_free(job->report, TRUE);
    }
    g_thread_pool_free(scripts, FALSE, TRUE);
    printf("%u passed, %u failed, %u skipped\n", total.passed, total.failed, total.skipped);
    return total.failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
