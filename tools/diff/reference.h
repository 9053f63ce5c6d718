/* The interpreter's side: makes one call at a time, within limits, and notes what it touches. */
#pragma once

#include "tools/diff/generator.h"

/* Each hook is called before the thing that it reports, with two numbers. */
typedef enum {
    HOOK_ENTER,       /* steps, function */
    HOOK_STEPS,       /* steps, whether the loop that takes them can never end */
    HOOK_STORE,       /* address, offset */
    HOOK_WRITE,       /* address, size */
    HOOK_MEMORY_GROW, /* pages */
    HOOK_TABLE_WRITE, /* elements */
    HOOK_TABLE_GROW,  /* elements, table */
    HOOK_OPEN_NAN_USED,
    HOOK_COUNT
} Hook;

/* Returns the module as the interpreter runs it: it calls the hooks, and has no start function. */
GString *instrument(const TestModule *module);

/* Writes to memory are tracked in blocks of this size. */
#define BLOCK_SIZE 256

typedef struct {
    uint32_t index;
    uint8_t before[BLOCK_SIZE];
} DirtyBlock;

typedef VEC(bool) Flags;

struct Reference {
    const TestModule *module;
    const Generator *generator;
    WabtInterpreter *interpreter;

    /* These describe the last call. */
    Record record;
    VEC(DirtyBlock) dirty; /* in the order of their first write */
    uint32_t memory_size_before;
    bool changes_tables;

    Flags is_dirty;   /* by block */
    Flags is_reached; /* by function index */
    uint64_t random;
    Words values;
};

/* `call` has its callable and arguments. The reference must not move after its first call. */
void reference_run(Reference *self, Call call);

/* Turns the reference's calls into the steps of a trace; see diff_trace.h. */
typedef struct {
    const Reference *reference;
    bool is_constrained;
    GString *step;
    uint64_t record_count;
    uint64_t sweep_cost; /* as of the last sweep */
    bool is_swept;       /* the last step compared all of memory */
} TraceWriter;

/* Returns the step for the last call, which is empty if the C has nothing to do. */
Bytes trace_step(TraceWriter *self, bool must_sweep);
