/* Runs a child process and reads its output line by line. The child never outlives an interrupt. */
#ifndef TOOLS_BOARDS_PROCESS_H
#define TOOLS_BOARDS_PROCESS_H

#include <glib.h>
#include <stdbool.h>

#define PROCESS_OUTPUT_DESCRIPTOR 3

typedef struct {
    /* The child gets our standard streams, and we read PROCESS_OUTPUT_DESCRIPTOR instead. */
    bool inherits_streams;
    /* The child starts processes of its own, as a compiler does, which must be killed with it. */
    bool needs_group;
    /* Each line ends with a line break. */
    void (*on_line)(void *context, char *line);
    /* Asked whenever the child falls silent: the CPU seconds after which it is killed unless it
     * prints again. NULL sets no limit. */
    double (*time_limit)(void *context);
    void *context;
    bool timed_out; /* set by process_run */
} Process;

/* Waits for the child's end, on any thread. Fails unless it exits with status 0. */
bool process_run(Process *process, char **command, char **environment, GError **error);

#endif
