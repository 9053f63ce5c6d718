/* The one-line error that a failed step hands back to its caller, and text made safe for it. */
#pragma once

#include "support/bytes.h"

G_BEGIN_DECLS

/* Escapes whatever could break the line, drive a terminal or reorder the text around it. */
void put_escaped(GString *out, Bytes text);

typedef struct {
    const char *file;
    char *message; /* the first error, without a line break; NULL while all is well */
} Diag;

/* Records an error unless there is one already, with control characters escaped, and returns false.
 * `place` follows the file's name, and is freed here. It may be NULL. */
bool diag_error_at(Diag *diag, char *place, const char *format, ...) G_GNUC_PRINTF(3, 4);
#define diag_error(diag, ...) diag_error_at(diag, NULL, __VA_ARGS__)
#define diag_error_at_offset(diag, offset, ...) \
    diag_error_at(diag, g_strdup_printf(":0x%zx", (size_t)(offset)), __VA_ARGS__)
#define diag_error_at_line(diag, line, column, ...)                                      \
    diag_error_at(diag, g_strdup_printf(":%u:%u", (unsigned)(line), (unsigned)(column)), \
                  __VA_ARGS__)

/* Works out the line and column of `place`, which points into `text`. */
bool diag_error_in_text(Diag *diag, const char *text, const char *place, const char *cause);

void diag_clear(Diag *diag);

/* For a cause that the caller will put in a message of its own. Replaces an earlier error, and
 * returns false. */
bool set_error(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

G_END_DECLS
