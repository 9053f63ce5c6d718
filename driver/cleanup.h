/* The temporary files and child processes that must not outlive us, however we end. */
#pragma once

#include <sys/types.h>

/* Installs the handlers. An interrupt, a crash or a lack of memory then cleans up, says so and ends
 * the process. A closed pipe or a limit on file size makes the write fail instead of killing us. */
void cleanup_watch(void);

/* Interrupts wait between these two calls, so a file or process can be made and registered in one
 * step. If an interrupt has come, cleanup_hold ends the process. */
void cleanup_hold(void);
void cleanup_release(void);

/* These must be called between cleanup_hold and cleanup_release. `path` is a file or a folder, and
 * is borrowed until it is dropped. `target` is a process id, or the negative of a process group. */
void cleanup_add_path(const char *path);
void cleanup_drop_path(const char *path);
void cleanup_add_child(pid_t target);
void cleanup_drop_child(pid_t target);

/* Removes a file, or a folder with all that it holds. */
void cleanup_remove(const char *path);
