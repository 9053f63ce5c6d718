#include "tools/boards/process.h"

#include "driver/cleanup.h"
#include "support/diag.h"

#include <errno.h>
#include <glib-unix.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>

enum {
    POLL_MILLISECONDS = 10,
    /* A busy machine must not look like a hang, but a child may also hang without computing. */
    WALL_SECONDS_PER_CPU_SECOND = 30
};

static void prepare_child(gpointer process)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL); /* for an end that leaves us no time to clean up */
    if (((const Process *)process)->needs_group)
        setpgid(0, 0);
}

static double seconds_on(clockid_t clock)
{
    struct timespec now = {0};
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

/* Returns once there is output to read, or the child has been killed for lack of it. */
static void await_output(Process *process, GPid child, int descriptor)
{
    struct pollfd output = {descriptor, POLLIN, 0};
    clockid_t clock;
    if (poll(&output, 1, POLL_MILLISECONDS) > 0 || clock_getcpuclockid(child, &clock))
        return;
    bool has_stalled = process->stall && strstr(process->log->str, process->stall);
    if (!has_stalled && !process->time_limit)
        return;
    double allowed = has_stalled ? 0 : process->time_limit(process->context);
    double cpu_limit = seconds_on(clock) + allowed;
    double wall_limit = seconds_on(CLOCK_MONOTONIC) + allowed * WALL_SECONDS_PER_CPU_SECOND;
    while (poll(&output, 1, POLL_MILLISECONDS) <= 0) {
        if (seconds_on(clock) > cpu_limit || seconds_on(CLOCK_MONOTONIC) > wall_limit) {
            process->timed_out = !has_stalled;
            kill(process->needs_group ? -child : child, SIGKILL);
            return;
        }
    }
}

/* Empties `line`, which ends with a line break. */
static void take_line(const Process *process, const GRegex *noise, GString *line)
{
    g_autofree char *filtered =
        noise ? g_regex_replace_literal(noise, line->str, -1, 0, "", 0, NULL) : NULL;
    char *text = filtered ? filtered : line->str;
    if (process->marks && text[0] && text[1] == ' ' && strchr(process->marks, text[0]))
        process->on_report(process->context, text[0], g_strchomp(text + 1));
    else
        g_string_append(process->log, text);
    g_string_truncate(line, 0);
}

static void read_lines(Process *process, GPid child, int descriptor)
{
    g_autoptr(GRegex) noise =
        process->noise ? g_regex_new(process->noise, G_REGEX_RAW, 0, NULL) : NULL;
    g_autoptr(GString) line = g_string_new(NULL);
    char buffer[1 << 14];
    for (ssize_t size = 1; size > 0 || (size < 0 && errno == EINTR);) {
        await_output(process, child, descriptor);
        size = read(descriptor, buffer, sizeof buffer);
        for (ssize_t i = 0; i < size; i++) {
            g_string_append_c(line, buffer[i]);
            if (buffer[i] == '\n')
                take_line(process, noise, line);
        }
    }
    if (line->len)
        take_line(process, noise, g_string_append_c(line, '\n'));
}

bool process_run(Process *process, char **command, char **environment, GError **error)
{
    int ends[2];
    if (!g_unix_open_pipe(ends, FD_CLOEXEC, error))
        return false;
    bool inherits = process->inherits_streams;
    int output = inherits ? -1 : ends[1];
    GPid child = 0;
    cleanup_hold();
    bool started = g_spawn_async_with_pipes_and_fds(
        NULL, (const char *const *)command, (const char *const *)environment,
        G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD |
            (inherits ? G_SPAWN_CHILD_INHERITS_STDIN : 0),
        prepare_child, process, -1, output, output, &ends[1], &(int){PROCESS_OUTPUT_DESCRIPTOR},
        inherits ? 1 : 0, &child, NULL, NULL, NULL, error);
    pid_t target = process->needs_group ? -child : child;
    if (started)
        cleanup_add_child(target);
    cleanup_release();

    close(ends[1]);
    if (started)
        read_lines(process, child, ends[0]);
    close(ends[0]);
    if (!started)
        return false;

    /* The child is reaped only as it is unregistered, so cleanup never kills a reused id. */
    while (waitid(P_PID, (id_t)child, &(siginfo_t){0}, WEXITED | WNOWAIT) && errno == EINTR)
        continue;
    int status = -1;
    cleanup_hold();
    waitpid(child, &status, 0);
    cleanup_drop_child(target);
    cleanup_release();
    if (WIFSIGNALED(status))
        return set_error(error, "signal %d, %s", WTERMSIG(status), g_strsignal(WTERMSIG(status)));
    return !status || set_error(error, "exit status %d", WEXITSTATUS(status));
}
