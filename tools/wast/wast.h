/* The two halves of running a script: before its program runs, and after. */
#pragma once

#include "tools/harness/harness.h"
#include "tools/wast/script.h"

typedef struct {
    atomic_uint passed, failed, skipped;
} Tally;

/* Translates the script's modules, and gives each command that must run a step of the harness. The
 * other commands pass or fail here. `diag` is for errors that belong to no command. */
bool schedule_script(Script *script, const TranslateOptions *options, Harness *harness, Diag *diag);

/* Compares each step's outcome with what its command expects. Counts every command in `tally`, and
 * appends a line to `report` for each failure. */
void check_script(Script *script, const Harness *harness, Tally *tally, GString *report);
