/* Chooses exports, arguments and what imports return. The same seeds give the same choices. */
#ifndef TOOLS_DIFF_CHOOSER_H
#define TOOLS_DIFF_CHOOSER_H

#include "tools/diff/call.h"
#include "tools/diff/subject.h"

enum {
    REMEMBERED_RESULTS = 16
};

typedef struct {
    uint64_t calls, compared, steps, longest;
} ExportHistory;

typedef struct {
    const Subject *subject;
    ExportHistory *history; /* by callable */
    Numbers landmarks;      /* addresses where something begins or ends */
    uint64_t results[IR_SCALAR_COUNT][REMEMBERED_RESULTS], result_counts[IR_SCALAR_COUNT];
    uint32_t untried; /* the first callable that has had no call */
    uint64_t most_steps, step_limit;
    uint64_t steps_spent, step_budget; /* of all calls */
} Chooser;

/* The next of a sequence of 64-bit numbers, which any value of `state` begins. */
uint64_t random_next(uint64_t *state);

void chooser_init(Chooser *chooser, const Subject *subject, uint64_t most_steps,
                  uint64_t step_budget);
void chooser_free(Chooser *chooser);

/* Fills in a call from its seed. Its arguments go to `arguments`. */
void chooser_choose(const Chooser *chooser, Call *call, uint32_t memory_size, Words *arguments);
uint64_t chooser_import_result(const Chooser *chooser, uint64_t *random, IrType type,
                               uint32_t memory_size);

/* From a call that it chose, as the interpreter ran it. */
void chooser_learn(Chooser *chooser, const Record *record);
bool chooser_is_spent(const Chooser *chooser);

#endif
