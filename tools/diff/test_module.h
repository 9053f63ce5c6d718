/* The module under test: what both sides know of it, and what its imports are given. */
#pragma once

#include "ir/module.h"
#include "runtime/laksa.h"
#include "tools/diff/wabt_interpreter.h"
#include "tools/harness/exports.h"
#include "tools/harness/program.h"

typedef struct {
    const char *file;
    GBytes *owner;
    Bytes binary;
    WasmFeatures features;
    IrModule ir; /* as it was read; its symbols are numbered as the translation's are */
    const Translation *translation;

    Numbers spaces[IR_KIND_COUNT]; /* the index space of each kind of symbol */
    uint32_t *index_of;            /* by symbol: its wasm index */
    Numbers globals, tables;       /* the symbols that the C keeps, which are those compared */
    Numbers callables;             /* the exports that can be called: functions without a v128 */
    uint32_t defined_functions;    /* how many have code */
    Numbers starts;                /* the functions that instantiation calls */

    ImportValue *import_values; /* by the `symbol` of an import's item */
    Numbers declared_imports;   /* that symbol, for each import that the module declares */
} TestModule;

/* Reads diag->file, and translates it as "app". The module must be closed even on error. */
bool test_module_open(TestModule *module, Program *program, const TranslateOptions *options,
                      Diag *diag);
void test_module_close(TestModule *module);

/* The first size and the maximum of a table or a memory, as it is declared or imported. */
ImportValue module_limits(const TestModule *module, uint32_t id);

static inline const InterfaceItem *module_callable(const TestModule *module, uint32_t callable)
{
    return &module->translation->interface.exports[module->callables.at[callable]];
}

/* Repeated imports share one item, whose `symbol` is the first of them. */
static inline const InterfaceItem *module_import(const TestModule *module, uint32_t symbol)
{
    const Interface *interface = &module->translation->interface;
    return &interface->imports[interface->symbols[symbol].import];
}

/* The letter of a global's or a table's type. */
static inline char module_type_letter(const TestModule *module, uint32_t symbol)
{
    return ir_scalars[ir_symbol(&module->ir, symbol)->type].letter;
}
