/* The part of `run --report` that tells what the run really used. */
#ifndef DRIVER_EXECUTE_USAGE_H
#define DRIVER_EXECUTE_USAGE_H

#include "driver/execute/transcript.h"

/* `last` is the call, or `start` again if there was none. */
void usage_print(GString *text, const IrSettings *settings, const StepOutcome *start,
                 const StepOutcome *last);

#endif
