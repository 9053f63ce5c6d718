#include "tools/progress.h"

#include <stdio.h>
#include <unistd.h>

#define ERASE_LINE "\r\033[K"
#define SHORTEST_SHOWING (G_USEC_PER_SEC / 20)

static gboolean is_watched(void)
{
    return isatty(STDERR_FILENO) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}

void progress_say(const char *format, ...)
{
    static const char *shown;
    static gint64 shown_at;
    gint64 now = g_get_monotonic_time();
    if (format == shown && now < shown_at + SHORTEST_SHOWING)
        return;
    shown = format;
    shown_at = now;
    if (!is_watched())
        return;
    va_list arguments;
    va_start(arguments, format);
    fputs(ERASE_LINE, stderr);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
}

void progress_show(Progress progress)
{
    progress_say("script %u of %u, %u of %u C files compiled, %u failed", progress.scripts_done + 1,
                 progress.scripts, progress.files_compiled, progress.files, progress.failed);
}

void progress_hide(void)
{
    if (is_watched())
        fputs(ERASE_LINE, stderr);
}
