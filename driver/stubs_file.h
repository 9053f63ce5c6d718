/* The file that --stubs names, which is ours only until the user edits it. */
#ifndef DRIVER_STUBS_FILE_H
#define DRIVER_STUBS_FILE_H

#include "backend/backend.h"
#include "driver/outputs.h"

/* Adds it, unless a file of the user's is there that must stay: then it gives false. The
 * module's header is in `folder`. */
bool starter_add(Outputs *outputs, const char *path, const CModule *c, const char *folder);

#endif
