/* The commands and their options: what the parser, --help and the man page are made from. */
#ifndef DRIVER_OPTION_TABLE_H
#define DRIVER_OPTION_TABLE_H

typedef enum {
    COMMAND_TRANSLATE,
    COMMAND_RUN,
    COMMAND_WAST,
    COMMAND_DIFF,
    COMMAND_OPT,
    COMMAND_COUNT
} Command;

/* Sets of commands. */
enum {
    TRANSLATE = 1 << COMMAND_TRANSLATE,
    RUN = 1 << COMMAND_RUN,
    DIFF = 1 << COMMAND_DIFF,
    WAST = 1 << COMMAND_WAST,
    EXECUTING = RUN | DIFF | WAST,
    OPT = 1 << COMMAND_OPT,
    EVERY = TRANSLATE | EXECUTING | OPT
};

typedef enum {
    OPTION_OUTPUT,
    OPTION_FORCE,
    OPTION_GOAL,
    OPTION_INVOKE,
    OPTION_CALLS,
    OPTION_SEED,
    OPTION_STEPS,
    OPTION_JSON,
    OPTION_TIMEOUT,
    OPTION_CC,
    OPTION_CFLAGS,
    OPTION_BOARD,
    OPTION_EMULATOR,
    OPTION_PREFIX,
    OPTION_EMIT,
    OPTION_FEATURES,
    OPTION_STACK,
    OPTION_LINKABLE,
    OPTION_LINK,
    OPTION_SPLIT,
    OPTION_RAM,
    OPTION_RAM_STACK,
    OPTION_RAM_CONSTANTS,
    OPTION_FUEL,
    OPTION_INSTANCES,
    OPTION_CLASSES,
    OPTION_CLASS_NAME,
    OPTION_METHOD_NAME,
    OPTION_SECTION,
    OPTION_REPORT,
    OPTION_MAIN,
    OPTION_STUBS,
    OPTION_TRAP_NAMES,
    OPTION_ENV,
    OPTION_UNCHECKED,
    OPTION_ASSERT,
    OPTION_VERIFY,
    OPTION_HELP,
    OPTION_MANUAL,
    OPTION_VERSION,
    OPTION_COUNT
} OptionId;

typedef struct {
    const char *name, *value;
    char letter;
    unsigned commands;
    const char *help; /* at most 53 characters */
} OptionRow;

typedef struct {
    const char *word, *usage, *summary;
    const char *examples[4]; /* ends with NULL */
} CommandRow;

/* Ends with a row that has no name. */
extern const OptionRow option_table[OPTION_COUNT + 1];
extern const CommandRow command_table[COMMAND_COUNT];

/* "translate, run", for a set of commands. To be freed. */
char *command_names(unsigned commands);

#endif
