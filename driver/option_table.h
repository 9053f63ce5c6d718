/* The commands and their options. The parser, --help and the man page all read these tables. */
#pragma once

#include "driver/options.h"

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

/* An option as it was found on the command line. */
typedef struct {
    const char *name, *value;
    Options *options;
    void *field; /* the member of `options` that the option's row names, if it names one */
    GError **error;
} ParsedOption;

typedef struct {
    const char *name;
    const char *value; /* how --help shows the value; NULL for a flag */
    unsigned commands;
    const char *help; /* at most 53 characters */
    bool (*set)(const ParsedOption *option);
    unsigned field_offset;
    char letter; /* the short form, if there is one */
} OptionRow;

typedef struct {
    const char *word, *usage, *summary;
    const char *examples[4]; /* ends with NULL */
} CommandRow;

/* Ends with a row that has no name. */
extern const OptionRow option_table[];
extern const CommandRow command_table[COMMAND_COUNT];

/* Spells a set of commands, as in "translate, run". The caller frees the result. */
char *command_names(unsigned commands);

/* Sets one option of a pass, or all those of a text such as "key=value key". */
bool pass_option_set(const char *pass, const char *key, const char *value, IrPassOptions *options,
                     GError **error);
bool pass_options_parse(const char *pass, const char *text, IrPassOptions *options, GError **error);
