/* Files that are built into the executable, by embed.cmake. */
#pragma once

#include "support/bytes.h"

typedef struct {
    const char *name;
    Bytes contents;
} EmbeddedFile;

/* Each ends with a NULL name. */
extern const EmbeddedFile embedded_runtime[], embedded_harness[], embedded_boards[];
