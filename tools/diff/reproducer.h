/* A script for `wasm2laksa wast` that fails as long as a difference stays. */
#ifndef TOOLS_DIFF_REPRODUCER_H
#define TOOLS_DIFF_REPRODUCER_H

#include "tools/diff/trial.h"

/* `description` is one line, for a comment. */
GString *reproducer_write(const Subject *subject, const Trial *trial, const char *description);

#endif
