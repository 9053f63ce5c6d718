/* The temporary files and child processes that must not outlive us, however we end. */
#pragma once

#include <stdbool.h>
#include <sys/types.h>

/* Installs the handlers. An interrupt, a crash or a lack of memory then cleans up, says so and ends
 * the process. A closed pipe or a limit on file size makes the write fail instead of killing us. */
void cleanup_watch(void);

/* Interrupts wait between these two calls, so that several things can be done in one step.
 * If an interrupt has come, cleanup_hold ends the process. */
void cleanup_hold(void);
void cleanup_release(void);

/* Makes a file or a folder whose path ends in XXXXXX, and fills those in. The path is borrowed
 * until it is discarded. Returns the file's descriptor or 0 for a folder, or else -1 and sets
 * errno. */
int cleanup_make(char *path, bool is_folder);
/* Removes it, with all that it holds, unless it has been renamed. */
void cleanup_discard(const char *path);

/* These must be called between cleanup_hold and cleanup_release. `target` is a process id, or the
 * negative of a process group. */
void cleanup_add_child(pid_t target);
void cleanup_drop_child(pid_t target);
