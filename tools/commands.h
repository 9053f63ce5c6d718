/* The commands that compile the generated C and run it. Each returns its exit status. */
#ifndef TOOLS_COMMANDS_H
#define TOOLS_COMMANDS_H

#include "driver/translate.h"

enum {
    EXECUTE_DONE,
    EXECUTE_FAILED, /* bad input, a trap, a failed assertion */
    EXECUTE_MISUSED /* a wrong command line */
};

/* Each is NULL or 0 when it was not given. */
typedef struct {
    const char *cc, *board, *emulator;
    VEC(const char *) cflags; /* each value, in the order given */
    uint64_t timeout;         /* seconds */
} ExecuteOptions;

/* `invoke` may be NULL. Each list of arguments ends with NULL. */
int command_run(const char *file, const char *invoke, char **arguments, char **program_arguments,
                const TranslateOptions *translate_options, const ExecuteOptions *execute_options);

/* `files` ends with NULL. */
int command_wast(char **files, const TranslateOptions *translate_options,
                 const ExecuteOptions *execute_options);

#endif
