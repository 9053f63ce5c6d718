/* Files that appear together or not at all. Each is written under a temporary name beside its own.
 */
#ifndef DRIVER_OUTPUTS_H
#define DRIVER_OUTPUTS_H

#include "ir/diag.h"

#include <stdio.h>

typedef struct {
    char *path;
    char *temporary, *target; /* neither for standard output or a device */
    FILE *stream;
    GString *text; /* not yet written */
    size_t written;
    int error;
} Output;

typedef struct {
    GPtrArray *files;
    Diag *diag;
} Outputs;

Outputs outputs_new(Diag *diag);
/* "-" is standard output. After an error the text is thrown away, and outputs_close fails. */
Output *outputs_add(Outputs *outputs, const char *path);
/* For a file that the user did not name: one that is there already must be ours. */
Output *outputs_add_beside(Outputs *outputs, const char *path);
/* For the C file that the user named. With the input's folder and stem it may be the source of the
 * module, so then it must be ours too. */
Output *outputs_add_source(Outputs *outputs, const char *path);
/* Writes the text away once there is enough of it. */
void output_drain(Output *output);
/* Keeps the files if there was no error. */
bool outputs_close(Outputs *outputs);

#endif
