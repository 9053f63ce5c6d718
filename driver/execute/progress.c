#include "driver/execute/progress.h"

#include <glib.h>
#include <stdio.h>
#include <unistd.h>

#define ERASE_LINE "\r\033[K"

static gboolean is_watched(void)
{
    return isatty(STDERR_FILENO) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}

void progress_show(Progress progress)
{
    if (is_watched())
        fprintf(stderr, ERASE_LINE "script %u of %u, %u of %u C files compiled, %u failed",
                progress.scripts_done + 1, progress.scripts, progress.files_compiled,
                progress.files, progress.failed);
}

void progress_hide(void)
{
    if (is_watched())
        fputs(ERASE_LINE, stderr);
}
