/* The harness: the C that calls into translated modules, and what came of each call. */
#pragma once

#include "runtime/laksa.h"
#include "tools/harness/exports.h"
#include "tools/harness/program.h"

/* One call that the harness makes. */
typedef struct {
    const char *result_types;
    laksa_status status;
    Values results;
    /* These are zero unless they were asked for. */
    uint32_t native_stack, native_stack_painted;
    uint64_t ticks;       /* of the counter of instructions */
    laksa_ram_report ram; /* the step owns its advice */
    char *trapped_in;
    bool has_trap_address;
    uint64_t trap_address;
} Step;

typedef struct {
    Program program;
    VEC(Step) steps;
    uint32_t steps_ended; /* how many have an outcome */
    bool inherits_streams;
    bool chains_steps; /* a step added while this is set is skipped if an earlier such one fails */
    uint64_t timeout;  /* CPU seconds for each step; 0 for no limit */

    GString *prologue, *callers, *entries, *step_words; /* parts of the C */
    GHashTable *caller_numbers;                         /* by the text of the caller's body */
    GHashTable *entry_numbers;                          /* by C name */
    size_t most_values;
} Harness;

/* The harness must be closed even if opening fails. */
bool harness_open(Harness *harness, const Toolchain *toolchain, Diag *diag);
void harness_close(Harness *harness);

/* Makes a module that the harness's program translated a part of that program. */
void harness_add_module(Harness *harness, const Translation *module);
/* Defines `macro` as a call of one of the module's own functions, such as "ram_report". */
void harness_define(Harness *harness, const char *macro, const Translation *module,
                    const char *function);

/* Adds a step that calls a function or reads a global, and returns the step's index. */
uint32_t harness_call_export(Harness *harness, const Translation *module, const InterfaceItem *item,
                             const Value *arguments);
/* The same for a function without parameters, such as "instantiate", that the module's header
 * declares. If `module` is NULL, it is the harness's own function harness_NAME. */
uint32_t harness_call(Harness *harness, const Translation *module, const char *name,
                      const char *type);

/* Writes the harness, builds the program, runs it and fills in the steps.
 * The program's log gains the program's other output, and its failure says what went wrong. */
bool harness_run(Harness *harness);

/* These are for a program with a main loop of its own. Entries are numbered in the order of their
 * first use. harness_write_entries writes harness_entries.h, and the headers of target/. */
uint32_t harness_add_entry(Harness *harness, const Translation *module, const InterfaceItem *item);
bool harness_write_entries(Harness *harness);

/* A file of tools/harness/target. */
Bytes harness_file(const char *name);
