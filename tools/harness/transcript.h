/* What a harness did, read from the lines that it printed. */
#ifndef TOOLS_HARNESS_TRANSCRIPT_H
#define TOOLS_HARNESS_TRANSCRIPT_H

#include "runtime/laksa.h"
#include "tools/boards/toolchain.h"
#include "tools/harness/value.h"

/* What harness_usage.h printed for a step; zero where it watched nothing. */
typedef struct {
    uint32_t native_stack, native_stack_watched;
    laksa_ram_report ram;   /* its advice lasts as long as the transcript */
    const char *trapped_in; /* and so does this */
} StepUsage;

typedef struct {
    laksa_status status;
    StepUsage usage;
    guint first_result, result_count; /* in Transcript.bits */
} StepOutcome;

typedef struct {
    GArray *steps; /* StepOutcome, for the steps that came to an end */
    GArray *bits;
    GStringChunk *advice;
    GString *remarks; /* all else that the tools and the program printed */
    GError *failure;  /* why it was not built, or did not run to a clean end */
} Transcript;

Transcript *transcript_new(void);
void transcript_free(Transcript *transcript);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Transcript, transcript_free)

/* Links the compiled `sources` and runs them, unless there has been a failure already.
 * A step may take `seconds` of processor time; 0 is no limit. */
void transcript_record(Transcript *transcript, const Toolchain *toolchain, const GPtrArray *sources,
                       uint32_t step_count, uint64_t seconds);

/* NULL for a step that did not come to an end. */
const StepOutcome *transcript_step(const Transcript *transcript, uint32_t step);

/* The step's results as Values; `types` has a letter for each. */
GArray *transcript_results(const Transcript *transcript, const StepOutcome *outcome,
                           const char *types);

#endif
