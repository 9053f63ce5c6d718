/* The C that makes a translated module into the program that plays a script. */
#ifndef DRIVER_DIFF_PROBE_H
#define DRIVER_DIFF_PROBE_H

#include "driver/diff/subject.h"

/* Writes it beside the module's first C file, which is made to include it. */
bool probe_attach(const Subject *subject, Program *program, const char *script, GError **error);

#endif
