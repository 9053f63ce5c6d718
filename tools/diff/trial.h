/* One batch of calls, run in the interpreter and then as C. */
#ifndef TOOLS_DIFF_TRIAL_H
#define TOOLS_DIFF_TRIAL_H

#include "tools/diff/script_writer.h"
#include "tools/harness/target/diff_script.h"

typedef struct {
    DiffMismatch kind;
    uint32_t record; /* the call after which it shows */
    uint64_t place, expected, actual;
} Difference;

typedef struct {
    /* The first is an instantiation. The calls are the batch's, though it may have more. */
    VEC(Record) records;
    Arena words; /* of the records */
    Difference difference;
    GString *remarks; /* what else the program printed */
    char *ending;     /* how it crashed, if it did */
} Trial;

/* `calls_before` is for the progress line. NULL on error. */
Trial *trial_run(Rig *rig, const Batch *batch, uint64_t calls_before, Diag *diag);
void trial_free(Trial *trial);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Trial, trial_free)

/* The instantiation that a record follows. */
uint32_t trial_instantiation_of(const Trial *trial, uint32_t record);

/* The calls from there to that record. */
Calls trial_calls_up_to(const Trial *trial, uint32_t record);

/* interpreting.c: fills in the records and writes the script, in a child process. */
bool interpret_batch(Rig *rig, const Batch *batch, uint64_t calls_before, Trial *trial, Diag *diag);

#endif
