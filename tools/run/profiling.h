/* --profile-generate: the steps that record a run, and adding the record to the user's file. */
#pragma once

#include "ir/profile.h"
#include "tools/harness/harness.h"

typedef struct {
    const char *path;
    IrProfile profile;
    uint32_t first_step, last_step;
} Profiling;

/* Reads the profile that is there already, so that a wrong file is refused before the run. Free
 * `profile` even if this fails. */
bool profiling_begin(Profiling *profiling, Harness *harness, const Translation *module, Diag *diag);
void profiling_end(Profiling *profiling, Harness *harness);
/* Once the harness has run. */
bool profiling_save(Profiling *profiling, const Harness *harness, Diag *diag);
