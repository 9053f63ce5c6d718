/* Generates calls, and what imports return. The same seeds give the same choices. */
#pragma once

#include "tools/diff/call.h"
#include "tools/diff/test_module.h"

enum {
    REMEMBERED_RESULTS = 16
};

typedef struct {
    uint64_t calls, compared, steps, longest;
} ExportHistory;

typedef struct {
    const TestModule *module;
    ExportHistory *history;              /* by callable */
    uint32_t *landmarks, landmark_count; /* addresses where something begins or ends */
    uint64_t results[IR_SCALAR_COUNT][REMEMBERED_RESULTS], result_counts[IR_SCALAR_COUNT];
    uint32_t untried; /* the first callable that has had no call yet */
    uint64_t most_steps, step_limit;
    uint64_t steps_spent, step_budget; /* over all calls */
} Generator;

/* Returns the next of a sequence of random numbers. Any value of `state` is a good seed. */
uint64_t random_next(uint64_t *state);

void generator_init(Generator *generator, const TestModule *module, uint64_t most_steps,
                    uint64_t step_budget, Arena *arena);

/* Fills in a call from its seed. The arguments are allocated in `arena`. */
void generate_call(const Generator *generator, Call *call, uint32_t memory_size, Arena *arena);
uint64_t generate_import_result(const Generator *generator, uint64_t *random, IrType type,
                                uint32_t memory_size);

/* Takes in how a generated call went in the interpreter. */
void generator_learn(Generator *generator, const Record *record);
/* Whether the step budget is used up, and every export has been called. */
bool generator_is_spent(const Generator *generator);
