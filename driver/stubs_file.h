/* The file that --stubs names, which is ours only until the user edits it. */
#pragma once

#include "backend/backend.h"
#include "driver/outputs.h"

/* Adds the file to the outputs, or gives false if a file of the user's is there that must stay. The
 * module's header is in `folder`. */
bool stubs_file_add(Outputs *outputs, const char *path, const CModule *c, const char *folder);
