#include "driver/execute/workspace.h"

#include <errno.h>
#include <glib-unix.h>
#include <glib/gstdio.h>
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

static const int interrupts[] = {SIGINT, SIGTERM, SIGHUP};

typedef struct {
    Workspace *workspace;
    int signal;
    guint source;
} Watch;

struct Workspace {
    char *path;
    char **environment;
    GMutex lock;          /* guards `children`; an interrupt takes it for good */
    GHashTable *children; /* as kill takes them: negative for a process group */
    Watch watches[G_N_ELEMENTS(interrupts)];
    GMainLoop *loop;
    GThread *watcher;
};

void workspace_remove(const char *path)
{
    if (!g_remove(path))
        return;
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *entry = g_build_filename(path, name, NULL);
        workspace_remove(entry);
    }
    g_rmdir(path);
}

static void end_child(gpointer key, gpointer value G_GNUC_UNUSED, gpointer data G_GNUC_UNUSED)
{
    pid_t target = GPOINTER_TO_INT(key);
    kill(target, SIGKILL);
    waitpid(ABS(target), NULL, 0);
}

static gboolean on_interrupt(gpointer data)
{
    const Watch *watch = data;
    Workspace *workspace = watch->workspace;
    g_mutex_lock(&workspace->lock);
    g_hash_table_foreach(workspace->children, end_child, NULL);

    /* Other threads may still be translating: under a new name they cannot add files. */
    g_autofree char *hidden = g_strconcat(workspace->path, "-ended", NULL);
    workspace_remove(g_rename(workspace->path, hidden) ? workspace->path : hidden);

    signal(watch->signal, SIG_DFL);
    raise(watch->signal);
    return G_SOURCE_REMOVE;
}

static gpointer watch_interrupts(gpointer loop)
{
    g_main_loop_run(loop);
    return NULL;
}

static gboolean stop_watching(gpointer loop)
{
    g_main_loop_quit(loop);
    return G_SOURCE_REMOVE;
}

Workspace *workspace_open(GError **error)
{
    char *path = g_dir_make_tmp("wasm2laksa-XXXXXX", error);
    if (!path)
        return NULL;
    Workspace *workspace = g_new0(Workspace, 1);
    workspace->path = path;
    workspace->children = g_hash_table_new(NULL, NULL);
    g_mutex_init(&workspace->lock);

    /* A compiler's own files go with ours, and undefined behaviour must not pass as a remark. */
    char **environment = g_environ_setenv(g_get_environ(), "TMPDIR", path, TRUE);
    workspace->environment =
        g_environ_setenv(environment, "UBSAN_OPTIONS", "halt_on_error=1", FALSE);

    /* A reader that stops early, as `head` does, must not keep us from tidying up. */
    signal(SIGPIPE, SIG_IGN);
    for (size_t i = 0; i < G_N_ELEMENTS(interrupts); i++) {
        struct sigaction action;
        if (sigaction(interrupts[i], NULL, &action) || action.sa_handler == SIG_IGN)
            continue; /* as under nohup */
        Watch *watch = &workspace->watches[i];
        *watch = (Watch){workspace, interrupts[i], 0};
        watch->source = g_unix_signal_add(watch->signal, on_interrupt, watch);
    }
    workspace->loop = g_main_loop_new(NULL, FALSE);
    workspace->watcher = g_thread_new("interrupts", watch_interrupts, workspace->loop);
    return workspace;
}

void workspace_close(Workspace *workspace)
{
    workspace_remove(workspace->path);
    g_idle_add(stop_watching, workspace->loop);
    g_thread_join(workspace->watcher);
    for (size_t i = 0; i < G_N_ELEMENTS(interrupts); i++)
        g_clear_handle_id(&workspace->watches[i].source, g_source_remove);
    g_main_loop_unref(workspace->loop);
    g_hash_table_unref(workspace->children);
    g_mutex_clear(&workspace->lock);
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
    g_mutex_lock(&workspace->lock);
    bool started = g_spawn_async_with_pipes_and_fds(
        NULL, (const char *const *)command, (const char *const *)workspace->environment,
        G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD |
            (inherits ? G_SPAWN_CHILD_INHERITS_STDIN : 0),
        grouped ? lead_process_group : NULL, NULL, -1, printed, printed, &ends[1],
        &(int){CHILD_OUTPUT_DESCRIPTOR}, inherits ? 1 : 0, &child, NULL, NULL, NULL, error);
    gpointer target = GINT_TO_POINTER(grouped ? -child : child);
    if (started)
        g_hash_table_add(workspace->children, target);
    g_mutex_unlock(&workspace->lock);

    close(ends[1]);
    read_to_end(ends[0], child, started ? watchdog : NULL, output);
    close(ends[0]);
    if (!started)
        return false;

    int status = -1;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    g_mutex_lock(&workspace->lock);
    g_hash_table_remove(workspace->children, target);
    g_mutex_unlock(&workspace->lock);
    return check_exit(status, error);
}
