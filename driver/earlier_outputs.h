/* Tells the files that earlier runs wrote from the user's own. */
#pragma once

#include "support/diag.h"

#include <stdint.h>

/* The first line of the MLIR that --emit and `opt` print. */
extern const char mlir_banner[];

/* Whether wasm2laksa wrote this regular file. */
bool is_earlier_output(const char *path);

/* Removes the files that an earlier --split left in `folder`, and that a split in `parts` does
 * not have. `stem` and `extension` make up the name of the first C file. */
bool remove_stale_parts(const char *folder, const char *stem, const char *extension, uint32_t parts,
                        Diag *diag);
