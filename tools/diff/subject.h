/* The module under test: what both sides know of it, and what its imports are given. */
#ifndef TOOLS_DIFF_SUBJECT_H
#define TOOLS_DIFF_SUBJECT_H

#include "ir/module.h"
#include "runtime/laksa.h"
#include "tools/diff/wabt_machine.h"
#include "tools/harness/program.h"

typedef struct {
    const char *file;
    GBytes *owner;
    Bytes binary;
    WasmFeatures features;
    IrModule module; /* as it was read; its symbols are numbered as the translation's are */
    Translation translation;

    Numbers spaces[IR_DATA + 1]; /* by kind: the symbols, in the order of their wasm indices */
    uint32_t *index_of;          /* by symbol */
    Numbers globals, tables;     /* the symbols that the C keeps, which are those compared */
    Numbers callables;           /* the exported functions, but for those of v128 */
    Numbers starts;              /* the functions that instantiation calls */

    uint32_t *import_of;      /* by symbol: its place in the interface, where repeats are one */
    Supply *supplies;         /* by that place */
    Numbers declared_imports; /* that place, for each import that the module declares */
} Subject;

/* Reads diag->file, and translates it as "app". Close the subject in any case. */
bool subject_open(Subject *subject, Program *program, const TranslateOptions *options, Diag *diag);
void subject_close(Subject *subject);

static inline const InterfaceItem *subject_callable(const Subject *subject, uint32_t callable)
{
    return &subject->translation.interface.exports[subject->callables.at[callable]];
}

static inline const InterfaceItem *subject_import(const Subject *subject, uint64_t place)
{
    return &subject->translation.interface.imports[place];
}

/* The letter of a global's or a table's type. */
char subject_letter(const Subject *subject, uint32_t symbol);

/* How many functions have code. */
uint32_t subject_function_count(const Subject *subject);

#endif
