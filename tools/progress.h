/* A line that rewrites itself while a command works. It shows only on a terminal. */
#ifndef TOOLS_PROGRESS_H
#define TOOLS_PROGRESS_H

#include <glib.h>

typedef struct {
    unsigned scripts_done, scripts;
    unsigned files_compiled, files; /* of the script that is awaited */
    unsigned failed;
} Progress;

void progress_show(Progress progress);
/* May be called often: a line with the same format is not redrawn faster than the eye reads. */
void progress_say(const char *format, ...) G_GNUC_PRINTF(1, 2);
void progress_hide(void);

#endif
