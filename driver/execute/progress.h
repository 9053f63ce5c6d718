/* A line that rewrites itself while scripts run. It shows only on a terminal. */
#ifndef DRIVER_EXECUTE_PROGRESS_H
#define DRIVER_EXECUTE_PROGRESS_H

typedef struct {
    unsigned scripts_done, scripts;
    unsigned files_compiled, files; /* of the script that is awaited */
    unsigned failed;
} Progress;

void progress_show(Progress progress);
void progress_hide(void);

#endif
