/* Files that appear together or not at all. Each is first written under a temporary name. */
#pragma once

#include "backend/backend.h"
#include "support/diag.h"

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
    Diag *diag;
    bool force; /* files that wasm2laksa did not write are replaced too */
    VEC(Output *) files;
    GHashTable *claims; /* the paths of the regular files, by their identity */
} Outputs;

/* Whether a folder, a pipe or a device is there. */
bool is_special_file(const char *path);

Outputs outputs_new(bool force, Diag *diag);
/* "-" is standard output. A file that is there already must be empty or ours, and is never the
 * input. After an error the text is thrown away, and outputs_close fails. */
Output *outputs_add(Outputs *outputs, const char *path);
/* The same for a file that the user did not name, which cannot be a pipe or a device. */
Output *outputs_add_beside(Outputs *outputs, const char *folder, const char *name);
/* The same for a file that the caller has claimed, and has found to be replaceable. */
Output *outputs_replace(Outputs *outputs, const char *path);
/* Notes that the file is one of the outputs. Returns the path of an earlier one that is the same
 * file, or NULL. */
const char *outputs_claim(Outputs *outputs, const char *path);
/* How many lines the file has so far. The first call must come before any output_drain. */
uint32_t output_line_count(Output *output);
/* Writes the text away once there is enough of it. */
void output_drain(Output *output);
/* Keeps the files if there was no error. */
bool outputs_close(Outputs *outputs);

/* Adds the file that --stubs names, or returns false if a file of the user's is there that must
 * stay. The module's header is in `folder`. */
bool outputs_add_stubs(Outputs *outputs, const char *path, const CModule *c, const char *folder);

/* The first line of the MLIR that --emit and `opt` print. */
extern const char mlir_banner[];
/* Whether wasm2laksa wrote this regular file. */
bool is_earlier_output(const char *path);
/* Adds a file that --split makes, whose first include is `header`. It may replace only its like. */
Output *outputs_add_part(Outputs *outputs, const char *folder, const char *name,
                         const char *header);
/* Removes the files that an earlier --split left in `folder`, and that a split in `parts` does
 * not have. `stem` and `extension` make up the name of the first C file. */
bool remove_stale_parts(const char *folder, const char *stem, const char *extension, uint32_t parts,
                        Diag *diag);
