/* A call to make on both sides, and the record of how it went. */
#pragma once

#include "runtime/laksa.h"
#include "tools/harness/target/diff_trace.h"
#include "tools/harness/value.h"

#define CALL_TO_GENERATE UINT32_MAX
#define CALL_INSTANTIATE (UINT32_MAX - 1)

typedef VEC(uint64_t) Words;

typedef struct {
    uint32_t callable; /* an index of TestModule.callables, or one of the two values above */
    bool needs_new_instance;
    uint64_t seed; /* decides what is generated for it, and what its imports return */
    uint64_t step_limit;
    Words arguments; /* borrowed */
} Call;

typedef VEC(Call) Calls;

/*    id           in JSON        in words */
#define OUTCOMES(X)                                          \
    X(RETURNED, "returned", "returned")                      \
    X(TRAPPED, "trapped", "trapped")                         \
    X(OPEN_NAN, "nan", "used the bits of an arithmetic NaN") \
    X(ENDLESS, "endless", "looped for ever")                 \
    X(TOO_LONG, "steps", "passed the step limit")            \
    X(STACK, "stack", "exhausted the stack")                 \
    X(RAM, "ram", "ran out of RAM")                          \
    X(FUEL, "fuel", "ran out of fuel")                       \
    X(GROWTH, "growth", "met refused growth")                \
    X(INTERPRETER, "interpreter", "ended the interpreter")

/* Every outcome but the first two is inconclusive. */
typedef enum {
#define X(id, key, words) OUTCOME_##id,
    OUTCOMES(X)
#undef X
    OUTCOME_COUNT
} Outcome;

static inline bool outcome_is_compared(Outcome outcome)
{
    return outcome <= OUTCOME_TRAPPED;
}

typedef struct {
    Call call;
    uint32_t history; /* how many calls its instance has had, this one included */
    Outcome outcome;
    laksa_status status;
    uint64_t steps;
    uint32_t memory_size;
    bool grows;
    bool is_pending; /* the C has yet to run it */
    Words results;
    Words imports; /* the import calls, as the trace lists them */
    Words reached; /* function indices */
} Record;

/* Returns the call's status, or DIFF_NEVER_ENDS. */
static inline uint64_t record_ending(const Record *record)
{
    return record->outcome == OUTCOME_ENDLESS ? DIFF_NEVER_ENDS : (uint64_t)record->status;
}

/* The value that bits of a record or a trace stand for. */
static inline Value expected_value(char type, uint64_t bits)
{
    bool is_open = (type == 'f' && bits == DIFF_OPEN_F32) || (type == 'F' && bits == DIFF_OPEN_F64);
    return is_open ? value_nan(type, false) : (Value){type, .bits = bits};
}
