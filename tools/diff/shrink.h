/* Finds a shorter sequence of calls that shows the same kind of difference. */
#ifndef TOOLS_DIFF_SHRINK_H
#define TOOLS_DIFF_SHRINK_H

#include "tools/diff/trial.h"

/* Takes a trial that has a difference, and gives the best one that it finds. */
Trial *shrink(Rig *rig, Trial *trial);

#endif
