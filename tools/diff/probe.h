/* The C that makes a translated module into the program that plays a script. */
#ifndef TOOLS_DIFF_PROBE_H
#define TOOLS_DIFF_PROBE_H

#include "tools/diff/subject.h"

/* Writes it beside the module's first C file, which is made to include it. */
bool probe_attach(const Subject *subject, Program *program, const char *script, GError **error);

#endif
