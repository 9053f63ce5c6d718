/* Joins the files of runtime/ into the C that is printed. They are written for a module that has
 * the prefix `app` and was translated with --instances, and are adapted as they are printed:
 *
 *     #include "file.h"            becomes that file, unless it has been printed already
 *     #ifdef LAKSA_WITH_FEATURE    is decided here, as are #ifndef and #else, but not #elif
 *     app_name                     gets the module's prefix
 *     self                         without --instances, the parameter, the argument and `self->` go
 *     view                         unless the memory is on the heap, a macro's argument goes
 *
 * Any other directive is left to the C compiler.
 */
#pragma once

#include "support/bytes.h"

#include <glib.h>

typedef struct {
    char *prefix;         /* with its underscore */
    GHashTable *renamed;  /* the rest of a name after app_ -> the whole name that it gets */
    GHashTable *features; /* a set of names, without LAKSA_WITH_ */
    GHashTable *printed;  /* a set of paths */
} Runtime;

extern const char runtime_host_header[]; /* "laksa.h" */

/* With no features. laksa.h counts as printed, since the module's header includes it. */
Runtime runtime_new(const char *prefix, bool has_instances);
void runtime_free(Runtime *runtime);
/* `feature` must outlive the runtime. */
void runtime_enable(Runtime *runtime, const char *feature, bool is_enabled);
/* Makes app_`function` print as `name`. Both strings must outlive the runtime. */
void runtime_rename(Runtime *runtime, const char *function, const char *name);
/* Prints the file at `path`, which is relative to runtime/, unless it has been printed already. */
void runtime_print(const Runtime *runtime, GString *out, const char *path);
/* Appends `text`, with the module's prefix and with or without `self`. */
void runtime_adapt(const Runtime *runtime, GString *out, const char *text);
/* Prints laksa.h. */
void runtime_print_host_header(GString *out);
