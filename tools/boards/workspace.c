#include "tools/boards/workspace.h"

#include "driver/cleanup.h"

#include <errno.h>
#include <glib-unix.h>
#include <poll.h>
#include <signal.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
    WATCH_MILLISECONDS = 10,
    /* A busy machine must not look like a hang, but a child may also hang without computing. */
    WALL_SECONDS_A_CPU_SECOND = 30
};

struct Workspace {
    char *path;
    char **environment;
};

Workspace *workspace_open(GError **error)
{
    /* From the root, so that no tool takes a path for an option or a file of options. */
    g_autofree char *parent = g_canonicalize_filename(g_get_tmp_dir(), NULL);
    g_autofree char *path = g_build_filename(parent, "wasm2laksa-XXXXXX", NULL);
    cleanup_hold();
    int failure = g_mkdtemp(path) ? 0 : errno;
    if (!failure)
        cleanup_add_path(path);
    cleanup_release();
    if (failure) {
        g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_FAILED,
                    "cannot make a folder in %s: %s; TMPDIR chooses another place", parent,
                    g_strerror(failure));
        return NULL;
    }

    /* A compiler's own files go with ours, and undefined behaviour must not pass as a remark. */
    char **environment = g_environ_setenv(g_get_environ(), "TMPDIR", path, TRUE);
    Workspace *workspace = g_new(Workspace, 1);
    workspace->path = g_steal_pointer(&path);
    workspace->environment =
        g_environ_setenv(environment, "UBSAN_OPTIONS", "halt_on_error=1", FALSE);
    return workspace;
}

void workspace_close(Workspace *workspace)
{
    cleanup_hold();
    cleanup_remove(workspace->path);
    cleanup_drop_path(workspace->path);
    cleanup_release();
    g_strfreev(workspace->environment);
    g_free(workspace->path);
    g_free(workspace);
}

char *workspace_new_folder(Workspace *workspace, GError **error)
{
    g_autofree char *path = g_build_filename(workspace->path, "XXXXXX", NULL);
    if (g_mkdtemp(path))
        return g_steal_pointer(&path);
    g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_FAILED, "cannot make a folder in %s: %s",
                workspace->path, g_strerror(errno));
    return NULL;
}

static void lead_process_group(gpointer data G_GNUC_UNUSED)
{
    setpgid(0, 0);
}

static double seconds_on(clockid_t clock)
{
    struct timespec now = {0};
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static void await_output(int descriptor, GPid child, Watchdog *watchdog)
{
    struct pollfd output = {descriptor, POLLIN, 0};
    clockid_t clock;
    if (poll(&output, 1, WATCH_MILLISECONDS) > 0 || clock_getcpuclockid(child, &clock))
        return;
    double allowed = watchdog->seconds_allowed(watchdog->context);
    double cpu_limit = seconds_on(clock) + allowed;
    double wall_limit = seconds_on(CLOCK_MONOTONIC) + allowed * WALL_SECONDS_A_CPU_SECOND;
    while (poll(&output, 1, WATCH_MILLISECONDS) <= 0) {
        if (seconds_on(clock) > cpu_limit || seconds_on(CLOCK_MONOTONIC) > wall_limit) {
            watchdog->has_fired = true;
            kill(child, SIGKILL);
            return;
        }
    }
}

static void read_to_end(int descriptor, GPid child, Watchdog *watchdog, GString *output)
{
    char buffer[1 << 14];
    for (ssize_t size = 1; size;) {
        if (watchdog)
            await_output(descriptor, child, watchdog);
        size = read(descriptor, buffer, sizeof buffer);
        if (size > 0)
            g_string_append_len(output, buffer, size);
        else if (errno != EINTR)
            break;
    }
}

static bool check_exit(int status, GError **error)
{
    if (WIFSIGNALED(status))
        g_set_error(error, G_SPAWN_ERROR, G_SPAWN_ERROR_FAILED, "signal %d, %s", WTERMSIG(status),
                    g_strsignal(WTERMSIG(status)));
    else if (WEXITSTATUS(status))
        g_set_error(error, G_SPAWN_ERROR, G_SPAWN_ERROR_FAILED, "exit status %d",
                    WEXITSTATUS(status));
    return !status;
}

bool workspace_run(Workspace *workspace, char **command, ChildKind kind, Watchdog *watchdog,
                   GString *output, GError **error)
{
    int ends[2];
    if (!g_unix_open_pipe(ends, FD_CLOEXEC, error))
        return false;

    /* A program that may loop for ever stays in our group, where whoever kills that finds it. */
    bool grouped = kind == CHILD_WITH_HELPERS;
    bool inherits = kind == CHILD_WITH_OUR_STREAMS;
    int printed = inherits ? -1 : ends[1];
    GPid child = 0;
    cleanup_hold();
    bool started = g_spawn_async_with_pipes_and_fds(
        NULL, (const char *const *)command, (const char *const *)workspace->environment,
        G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD |
            (inherits ? G_SPAWN_CHILD_INHERITS_STDIN : 0),
        grouped ? lead_process_group : NULL, NULL, -1, printed, printed, &ends[1],
        &(int){CHILD_OUTPUT_DESCRIPTOR}, inherits ? 1 : 0, &child, NULL, NULL, NULL, error);
    pid_t target = grouped ? -child : child;
    if (started)
        cleanup_add_child(target);
    cleanup_release();

    close(ends[1]);
    read_to_end(ends[0], child, started ? watchdog : NULL, output);
    close(ends[0]);
    if (!started)
        return false;

    /* Reaped only as it leaves the list, so that its id there is never another's. */
    while (waitid(P_PID, (id_t)child, &(siginfo_t){0}, WEXITED | WNOWAIT) && errno == EINTR)
        continue;
    int status = -1;
    cleanup_hold();
    waitpid(child, &status, 0);
    cleanup_drop_child(target);
    cleanup_release();
    return check_exit(status, error);
}
