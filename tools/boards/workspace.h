/* A temporary folder and the processes that work in it. Neither outlives an interrupt. */
#ifndef TOOLS_BOARDS_WORKSPACE_H
#define TOOLS_BOARDS_WORKSPACE_H

#include <glib.h>
#include <stdbool.h>

#define CHILD_OUTPUT_DESCRIPTOR 3

typedef struct Workspace Workspace;

typedef enum {
    CHILD_ALONE,
    CHILD_WITH_OUR_STREAMS, /* its output is what it writes to CHILD_OUTPUT_DESCRIPTOR */
    CHILD_WITH_HELPERS      /* starts processes of its own, as a compiler does */
} ChildKind;

/* Ends a child that goes on for too long without printing. */
typedef struct {
    /* CPU seconds until it must print again. Asked whenever it falls silent. */
    double (*seconds_allowed)(void *context);
    void *context;
    bool has_fired;
} Watchdog;

Workspace *workspace_open(GError **error);
void workspace_close(Workspace *workspace);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Workspace, workspace_close)

/* Makes a folder inside the workspace. The path is to be freed. */
char *workspace_new_folder(Workspace *workspace, GError **error);

/* Runs `command` to its end, from any thread, and appends all that it printed to `output`.
 * Fails unless it exits with status 0. `watchdog` may be NULL. */
bool workspace_run(Workspace *workspace, char **command, ChildKind kind, Watchdog *watchdog,
                   GString *output, GError **error);

#endif
