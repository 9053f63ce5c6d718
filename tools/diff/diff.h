/* The `diff` command: compares the generated C with wabt's interpreter, call by call. */
#ifndef TOOLS_DIFF_DIFF_H
#define TOOLS_DIFF_DIFF_H

#include "tools/commands.h"

/* Each --invoke takes the arguments from its first up to the next one's. */
typedef struct {
    const char *name;
    guint first_argument;
} Invocation;

/* All zero is the default. */
typedef struct {
    uint64_t calls, seed, steps;
    VEC(Invocation) invocations;
    const GPtrArray *arguments;
    const char *reproducer;
    bool json, force;
} DiffOptions;

/* Returns an exit status. */
int command_diff(const char *file, const DiffOptions *options,
                 const TranslateOptions *translate_options, const ExecuteOptions *execute_options);

#endif
