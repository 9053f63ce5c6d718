/* The temporary files and child processes that must not outlive us, however we end. */
#ifndef DRIVER_CLEANUP_H
#define DRIVER_CLEANUP_H

#include <sys/types.h>

/* From here on an interrupt, a crash or a lack of memory tidies up, says so and ends the process. A
 * closed pipe or a limit on the size of files becomes an error of the write. */
void cleanup_watch(void);

/* No interrupt acts between these two, so a thing can be made and listed in one step. Once one has
 * come, cleanup_hold does not return. */
void cleanup_hold(void);
void cleanup_release(void);

/* The caller holds. `path` is a file or a folder, and lasts until it is dropped. */
void cleanup_add_path(const char *path);
void cleanup_drop_path(const char *path);
/* The caller holds. `target` is as kill takes it: negative for a process group. */
void cleanup_add_child(pid_t target);
void cleanup_drop_child(pid_t target);

/* Removes a file, or a folder with all that it holds. */
void cleanup_remove(const char *path);

#endif
