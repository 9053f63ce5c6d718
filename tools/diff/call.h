/* A call to make on both sides, and the record of how it went. */
#ifndef TOOLS_DIFF_CALL_H
#define TOOLS_DIFF_CALL_H

#include "runtime/laksa.h"
#include "support/vec.h"
#include "tools/harness/target/diff_script.h"
#include "tools/harness/value.h"

#include <stdbool.h>

#define CALL_UNCHOSEN UINT32_MAX
#define CALL_INSTANTIATE (UINT32_MAX - 1)

typedef VEC(uint64_t) Words;

typedef struct {
    uint32_t callable; /* or one of the two above */
    bool starts_afresh;
    uint64_t seed; /* of the choices made for it, and of what its imports return */
    uint64_t step_limit;
    const uint64_t *arguments;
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

/* All but the first two are inconclusive. */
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
    Outcome outcome;
    laksa_status status;
    uint64_t steps;
    uint32_t memory_size;
    bool grows;
    bool is_pending; /* the C has yet to run it */
    Words results;
    Words imports; /* as the script has them, less the 0 */
    Words reached; /* function indices */
} Record;

/* A status, or DIFF_NEVER_ENDS. */
static inline uint64_t record_ending(const Record *record)
{
    return record->outcome == OUTCOME_ENDLESS ? DIFF_NEVER_ENDS : (uint64_t)record->status;
}

/* From the bits that a record or a script holds. */
static inline Value expected_value(char type, uint64_t bits)
{
    bool is_open = (type == 'f' && bits == DIFF_OPEN_F32) || (type == 'F' && bits == DIFF_OPEN_F64);
    return (Value){type, is_open ? VALUE_ARITHMETIC_NAN : VALUE_EXACT, .bits = bits};
}

#endif
