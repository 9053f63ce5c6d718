/* The part of `run --report` that tells what the run really used. */
#ifndef TOOLS_RUN_USAGE_H
#define TOOLS_RUN_USAGE_H

#include "tools/harness/transcript.h"

/* `last` is the call, or `start` again if there was none. */
void usage_print(GString *text, const IrSettings *settings, const StepOutcome *start,
                 const StepOutcome *last);

#endif
