/* Runs calls in the interpreter, and writes what the C must do as the steps of a script. */
#ifndef TOOLS_DIFF_SCRIPT_WRITER_H
#define TOOLS_DIFF_SCRIPT_WRITER_H

#include "tools/diff/rig.h"

typedef struct {
    Calls calls;
    /* Whether the C is to try a last call that never ends in the interpreter. */
    bool tries_endless;
} Batch;

/* `step` is empty if the C has nothing to do. */
typedef void (*RecordSink)(void *context, const Record *record, Bytes step);

/* Gives a record for each instantiation and each call. It stops early if instantiation fails, the
 * chooser is spent or the script grows too long. */
void write_script(Rig *rig, const Batch *batch, RecordSink sink, void *context);

#endif
