/* The parts of the `diff` command, which compares the generated C with wabt's interpreter.
 *
 * A campaign makes its calls in batches. The interpreter runs a batch first and leaves a trace of
 * the calls and their effects. The compiled program then plays the trace, and compares as it goes.
 */
#pragma once

#include "tools/diff/generator.h"
#include "tools/harness/harness.h"

typedef struct {
    DiffMismatch kind;
    uint32_t record;        /* the call after which it shows */
    uint32_t symbol, index; /* where it is; DiffMismatch says which of them each kind has */
    char type;              /* of the two values; 0 if they are not wasm values */
    uint64_t expected, actual;
} Difference;

typedef struct {
    /* One for each instantiation, which comes first, and for each call that was made. */
    VEC(Record) records;
    Arena words; /* holds the records' lists */
    Difference difference;
    GString *log; /* what else the program printed */
    char *crash;  /* how it crashed, if it did */
} BatchResult;

typedef struct {
    uint64_t calls, outcomes[OUTCOME_COUNT];
    uint32_t functions_reached; /* by calls that were compared */
    Outcome instantiation;
    laksa_status instantiation_status;
    double seconds;
    BatchResult *differing; /* shrunk; NULL if there is no difference */
    char *reproducer;       /* the path of the saved script, or NULL */
} Findings;

typedef struct {
    Diag *diag;
    Harness harness;
    TestModule module;
    WabtInterpreter *interpreter;
    Generator generator;
    Call instantiation;
    bool is_constrained; /* the C has little RAM, and is slow to read it */
    Arena arena;
    Findings findings;
} Tester;

static inline uint64_t calls_compared(const Findings *findings)
{
    return findings->outcomes[OUTCOME_RETURNED] + findings->outcomes[OUTCOME_TRAPPED];
}

#define TRACE_FILE "trace"

/* Adds the C that plays the trace to the module's first C file. */
bool attach_probe(const TestModule *module, Harness *harness);

/* Fills in the records and writes the trace. It stops before the end of the batch if instantiation
 * fails, the generator is spent or the trace grows too long. */
bool interpret_batch(Tester *tester, const Calls *calls, bool tries_endless, BatchResult *result);

/* Runs the batch on both sides, and returns NULL on error. With `tries_endless`, the C is to try a
 * last call that never ends in the interpreter. */
BatchResult *batch_run(Tester *tester, const Calls *calls, bool tries_endless);
void batch_result_free(BatchResult *result);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BatchResult, batch_result_free)
/* Runs the calls that lead to `last` again, on a new instance, but leaves out `count` of them from
 * the one at `first` on. If the last call is endless, the C tries it too. */
BatchResult *batch_replay(Tester *tester, const Record *last, uint32_t first, uint32_t count);

/* The record of the call after which the difference shows. Those of its history precede it. */
static inline const Record *culprit(const BatchResult *result)
{
    return &result->records.at[result->difference.record];
}

/* Takes a result that has a difference, and returns the shortest one that it finds. */
BatchResult *shrink(Tester *tester, BatchResult *best);

/* Makes the `given` calls, and then up to `generated` more, until one differs. Frees `given`. */
bool campaign_run(Tester *tester, Calls given, uint64_t generated);

/* One line that names the first thing that differs. The caller frees it. */
char *describe_difference(const TestModule *module, const BatchResult *result);
void report_in_words(GString *out, const Tester *tester);
void report_as_json(GString *out, const Tester *tester);
/* Writes a script for `wasm2laksa wast` that fails as long as the difference stays. */
void put_reproducer(GString *out, const TestModule *module, const BatchResult *result);
