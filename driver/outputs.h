/* Files that appear together or not at all. Each is written under a temporary name beside its own.
 */
#pragma once

#include "support/diag.h"

#include <stdint.h>
#include <stdio.h>

typedef struct {
    char *path;
    char *temporary, *target; /* neither for standard output or a device */
    FILE *stream;
    GString *text; /* not yet written */
    size_t written;
    size_t counted_size; /* how much of the file `line_count` covers */
    uint32_t line_count;
    int error;
} Output;

typedef struct {
    GPtrArray *files;
    bool force; /* files that wasm2laksa did not write are replaced too */
    Diag *diag;
} Outputs;

/* Whether a folder, a pipe or a device is there. */
bool is_special_file(const char *path);

Outputs outputs_new(bool force, Diag *diag);
/* "-" is standard output. A file that is there already must be empty or ours, and is never the
 * input. After an error the text is thrown away, and outputs_close fails. */
Output *outputs_add(Outputs *outputs, const char *path);
/* The same for a file that the user did not name, which cannot be a pipe or a device. */
Output *outputs_add_beside(Outputs *outputs, const char *folder, const char *name);
/* The same for a file that the caller has found to be replaceable. */
Output *outputs_replace(Outputs *outputs, const char *path);
/* How many lines the file has so far. The first call must come before any output_drain. */
uint32_t output_line_count(Output *output);
/* Writes the text away once there is enough of it. */
void output_drain(Output *output);
/* Keeps the files if there was no error. */
bool outputs_close(Outputs *outputs);
