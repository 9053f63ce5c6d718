/* Makes a whole run's calls, in batches, until they are done or one differs. */
#ifndef TOOLS_DIFF_CAMPAIGN_H
#define TOOLS_DIFF_CAMPAIGN_H

#include "tools/diff/trial.h"

typedef struct {
    uint64_t calls, outcomes[OUTCOME_COUNT];
    uint32_t functions_reached; /* by calls that were compared */
    Outcome instantiation;
    laksa_status instantiation_status;
    double seconds;
    Trial *differing; /* shrunk; NULL if there is no difference */
} Findings;

/* Makes the `given` calls, and then up to `chosen` of the chooser's. */
bool campaign_run(Rig *rig, const Calls *given, uint64_t chosen, Findings *findings, Diag *diag);

static inline uint64_t findings_compared(const Findings *findings)
{
    return findings->outcomes[OUTCOME_RETURNED] + findings->outcomes[OUTCOME_TRAPPED];
}

#endif
