/* A line that rewrites itself while a command works. It shows only on a terminal. */
#pragma once

#include <glib.h>

/* Only the main thread calls these. A format is redrawn at most 20 times a second. */
void progress_show(const char *format, ...) G_GNUC_PRINTF(1, 2);
void progress_hide(void);
