/* A forked child, for code that may crash, hang or run out of memory. It never outlives the thread
 * that starts it. If other threads may hold GLib's locks at the fork, the child must take none. */
#pragma once

#include <glib.h>
#include <stdio.h>

G_BEGIN_DECLS

typedef struct {
    pid_t id;   /* 0 in the child; negative if there is no child, and then errno says why */
    FILE *pipe; /* the child writes to it, and the parent reads */
} Subprocess;

Subprocess subprocess_fork(void);
/* Closes the pipe, and returns the child's status as waitpid gives it. */
int subprocess_wait(Subprocess child);

/* Runs a parser in a child, with time for an input of this size, and appends what it writes to
 * `output`. Returns the child's status, or -1 if there is no child. */
int subprocess_parse(size_t input_size, void (*parse)(const void *context, FILE *pipe),
                     const void *context, GString *output);

G_END_DECLS
