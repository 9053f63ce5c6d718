/* The passes by name, and how they are run. */
#ifndef LOWERING_PIPELINE_H
#define LOWERING_PIPELINE_H

#include "ir/func.h"
#include "support/diag.h"

typedef enum {
    PASS_ON_BOTH,
    PASS_ON_WASM,
    PASS_ON_KERNELS
} PassInputs;

typedef struct {
    const char *name;
    const char *summary;
    IrStage from, to; /* IR_STAGE_RAISED stands for the optimised stage too, IR_STAGE_C for any */
    PassInputs inputs;
    bool callers_first;
    bool is_standard_pipeline; /* it stands for the passes of a translation, up to emitc */
    /* Either may be NULL. The module's part runs first, once every earlier pass is done. */
    void (*on_module)(IrModule *module, IrFunc *fn);
    void (*on_function)(IrFunc *fn);
} Pass;

/* Ends with a NULL name. */
extern const Pass passes[];

typedef VEC(const Pass *) PassList;

/* Adds those that take the module from its stage up to `stage`, and sets their options. */
void list_standard_passes(IrModule *module, IrStage stage, PassList *list);

/* Takes the functions as the last pass leaves them, in place of the module. */
typedef struct FunctionSink FunctionSink;
struct FunctionSink {
    void (*begin)(FunctionSink *sink);
    void (*take)(FunctionSink *sink, IrFunc *fn);
};

/* Functions go through consecutive passes one at a time. `sink` may be NULL. */
bool pipeline_run(IrModule *module, const PassList *list, bool verify, FunctionSink *sink,
                  Diag *diag);

/* Runs the standard passes from the module's stage up to `stage`. */
bool pipeline_advance(IrModule *module, IrStage stage, bool verify, FunctionSink *sink, Diag *diag);

#endif
