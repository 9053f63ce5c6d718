/* Compares what a script's program did with what the script expects. */
#ifndef DRIVER_EXECUTE_JUDGE_H
#define DRIVER_EXECUTE_JUDGE_H

#include "driver/execute/plan.h"
#include "driver/execute/transcript.h"

typedef struct {
    unsigned passed, failed, skipped;
} Tally;

/* Counts every command once, and appends a line to `report` for each failure. */
Tally judge_script(Script *script, const Plan *plan, const Transcript *transcript, GString *report);

#endif
