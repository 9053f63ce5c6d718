/* What the pass table says of a pass, and how passes are run. */
#pragma once

#include "ir/rewrite.h"
#include "support/diag.h"

/* What a pass may need, give or keep. The pipeline meets a need by first running the pass that
 * gives it. It takes nothing to hold for its input, since text may have been edited. */
typedef enum {
    /* A function's cached analyses. They are worked out on demand, so no pass lists them as needs.
     * A rewrite drops them in any case, so `keeps` is about the changes that are made in place. */
    BLOCK_ANALYSES = 1 << 0,
    VALUE_ANALYSES = 1 << 1,

    /* Facts about the module. A pass that does not keep one makes it stale. */
    SUMMARY = 1 << 2,
    EXCEPTION_ROOTS = 1 << 3,
    STACK_TESTS = 1 << 4,

    MEMORY_BASE = 1 << 6, /* no pass keeps it */

    /* Forms of the code, which last once they are reached. */
    NO_TAIL_CALLS = 1 << 7,
    LEGAL_KERNEL = 1 << 8,
    /* The forms on the way to a legal kernel. */
    CONVERTIBLE_OPS = 1 << 16,
    FLAT_MEMREFS = 1 << 17,
    GUARDED_OPS = 1 << 18,

    SCALAR_VARIABLES = 1 << 19, /* a fact: all that mem2reg can promote is an IR_ALLOCA */

    ANALYSES = BLOCK_ANALYSES | VALUE_ANALYSES,
    LASTING = NO_TAIL_CALLS | LEGAL_KERNEL | CONVERTIBLE_OPS | FLAT_MEMREFS | GUARDED_OPS,
    EVERYTHING = ANALYSES | SUMMARY | EXCEPTION_ROOTS | STACK_TESTS
} PassProperty;

typedef enum {
    PASS_ON_BOTH,
    PASS_ON_WASM,
    PASS_ON_KERNELS
} PassInputs;

typedef struct Pass Pass;

/* A pass in a sequence. */
typedef struct {
    const char *name;                          /* NULL ends the sequence */
    bool (*is_wanted)(const IrModule *module); /* NULL is always */
} PassStep;

struct Pass {
    const char *name;
    const char *summary;
    IrStage from, to; /* IR_STAGE_RAISED stands for the optimised stage too, IR_STAGE_C for any */
    PassInputs inputs;
    /* Either may be NULL. The module's part runs first, once every earlier pass is done, and gets
     * `fn` as working space. A function's part sees only that function and the module's symbols. */
    void (*on_module)(IrModule *module, IrFunc *fn);
    void (*on_function)(IrFunc *fn);
    IrReplace *on_op;      /* in place of on_function, for a pass that replaces single ops */
    const PassStep *steps; /* in place of them all, for a pass that is a sequence of others */
    bool (*has_work)(const IrModule *module); /* NULL is always; it saves a read of all the code */
    bool callers_first;
    /* It reads no code, so it runs before the function passes that precede it, not after them. */
    bool builds_shims;
    unsigned needs, gives, keeps; /* PassProperty */
};

/* Ends with a NULL name. */
extern const Pass passes[];
/* NULL if there is none. */
const Pass *find_pass(const char *name);

typedef VEC(const Pass *) PassList;

/* Takes the functions as the last pass leaves them, in place of the module. */
typedef struct FunctionSink FunctionSink;
struct FunctionSink {
    void (*begin)(FunctionSink *sink);
    void (*take)(FunctionSink *sink, IrFunc *fn);
};

/* Functions go through consecutive passes one at a time. `sink` may be NULL. */
bool pipeline_run(IrModule *module, const PassList *list, bool verify, FunctionSink *sink,
                  Diag *diag);

/* Runs the passes by which a translation takes the module from its stage up to `stage`. */
bool pipeline_advance(IrModule *module, IrStage stage, bool verify, FunctionSink *sink, Diag *diag);
