#include "tools/progress.h"

#include <stdio.h>
#include <unistd.h>

#define ERASE_LINE "\r\033[K"
#define REDRAW_INTERVAL (G_USEC_PER_SEC / 20)

static const char *shown_format; /* NULL while nothing is shown */
static gint64 shown_at;

void progress_show(const char *format, ...)
{
    static int is_terminal = -1;
    if (is_terminal < 0)
        is_terminal = isatty(STDERR_FILENO) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
    gint64 now = g_get_monotonic_time();
    if (!is_terminal || (format == shown_format && now < shown_at + REDRAW_INTERVAL))
        return;
    shown_format = format;
    shown_at = now;
    va_list arguments;
    va_start(arguments, format);
    fputs(ERASE_LINE, stderr);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
}

void progress_hide(void)
{
    if (g_steal_pointer(&shown_format))
        fputs(ERASE_LINE, stderr);
}
