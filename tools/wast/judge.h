/* Compares what a script's program did with what the script expects. */
#ifndef TOOLS_WAST_JUDGE_H
#define TOOLS_WAST_JUDGE_H

#include "tools/harness/transcript.h"
#include "tools/wast/plan.h"

typedef struct {
    unsigned passed, failed, skipped;
} Tally;

/* Counts every command once, and appends a line to `report` for each failure. */
Tally judge_script(Script *script, const Plan *plan, const Transcript *transcript, GString *report);

#endif
