/* Files that are built into the executable, by embed.cmake. */
#ifndef SUPPORT_EMBEDDED_H
#define SUPPORT_EMBEDDED_H

#include "support/bytes.h"

typedef struct {
    const char *name;
    Bytes contents;
} EmbeddedFile;

/* Each ends with a NULL name. */
extern const EmbeddedFile embedded_runtime[], embedded_harness[];

#endif
