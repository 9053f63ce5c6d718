/* Makes one call at a time in the interpreter, within limits, and notes what it touches. */
#ifndef TOOLS_DIFF_REFERENCE_H
#define TOOLS_DIFF_REFERENCE_H

#include "tools/diff/chooser.h"
#include "tools/diff/memory_log.h"

typedef struct {
    const Subject *subject;
    const Chooser *chooser;
    WabtMachine *machine;
    WabtHost host;

    /* Of the last call. */
    Record record;
    MemoryLog log;
    bool changes_tables;

    uint64_t random;
    Words values;
    bool *is_reached; /* by function index */
    uint64_t first_pages;
} Reference;

/* `reference` must stay where it is. */
void reference_init(Reference *reference, const Chooser *chooser, WabtMachine *machine);
void reference_free(Reference *reference);

/* `call` is a chosen one, or CALL_INSTANTIATE. */
void reference_run(Reference *reference, Call call);

MemoryView reference_memory(const Reference *reference);

/* The bits that a script holds for a value: an open NaN loses its sign. */
uint64_t reference_normalize(char type, uint64_t bits);

#endif
