/* The one-line error that a failed step hands back to its caller. */
#ifndef SUPPORT_DIAG_H
#define SUPPORT_DIAG_H

#include <glib.h>
#include <stdbool.h>
#include <stddef.h>

G_BEGIN_DECLS

typedef struct {
    const char *file;
    char *message; /* the first error, without a line break; NULL while all is well */
} Diag;

/* These record an error unless there is one already, escape control characters, and return false.
 */
bool diag_error(Diag *diag, const char *format, ...) G_GNUC_PRINTF(2, 3);
bool diag_error_at_offset(Diag *diag, size_t offset, const char *format, ...) G_GNUC_PRINTF(3, 4);
bool diag_error_at_line(Diag *diag, unsigned line, unsigned column, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

/* Works out the line and column of `place`, which points into `text`. */
bool diag_error_in_text(Diag *diag, const char *text, const char *place, const char *cause);

void diag_clear(Diag *diag);

/* For a cause that the caller will put in a message of its own. Replaces an earlier error, and
 * returns false. */
bool set_error(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

G_END_DECLS

#endif
