/* Runs a child process and reads its output line by line. The child never outlives us. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define PROCESS_OUTPUT_DESCRIPTOR 3

typedef struct {
    /* The child gets our standard streams, and we read PROCESS_OUTPUT_DESCRIPTOR instead. */
    bool inherits_streams;
    /* The child starts processes of its own, as a compiler does, which must be killed with it. */
    bool needs_group;
    GString *log; /* gains the lines that are not reports */
    /* A report is a line that begins with one of `marks` and a space. NULL makes none. */
    const char *marks;
    void (*on_report)(void *context, char mark, char *fields);
    /* Asked whenever the child falls silent: the CPU seconds after which it is killed unless it
     * prints again. NULL sets no limit. */
    double (*time_limit)(void *context);
    void *context;
    const char *noise, *stall; /* as in Board, for an emulator */
    bool timed_out;            /* set by process_run */
} Process;

/* Waits for the child's end, on any thread. Fails unless it exits with status 0. */
bool process_run(Process *process, char **command, char **environment, GError **error);
