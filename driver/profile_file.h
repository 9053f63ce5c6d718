/* Profiles as files. An error names the file, whatever `diag` is about. */
#pragma once

#include "ir/profile.h"

/* Adds the file's records, as ir_profile_parse does. */
bool profile_read(IrProfile *profile, const char *path, Diag *diag);
/* Replaces the file, all or nothing. */
bool profile_write(const IrProfile *profile, const char *path, Diag *diag);
