/* Turns a script into a program: translates its modules, and gives each command its step. */
#ifndef TOOLS_WAST_PLAN_H
#define TOOLS_WAST_PLAN_H

#include "tools/harness/program.h"
#include "tools/wast/script.h"

#define NO_STEP UINT32_MAX

/* A command with no step has its verdict already. */
typedef struct {
    uint32_t step;
    uint32_t instantiation;   /* the step that made the instance that it uses */
    const char *result_types; /* letters */
    bool is_skipped;
} PlannedCommand;

typedef struct {
    PlannedCommand *commands; /* one for each of the script's */
    GPtrArray *modules;
} Plan;

/* Fails at once the commands that need no run to fail. `diag` is for faults of no one command. */
bool plan_script(Plan *plan, Script *script, const TranslateOptions *options, Program *program,
                 Diag *diag);
void plan_free(Plan *plan);

#endif
