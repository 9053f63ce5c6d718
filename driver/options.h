/* The command line: parsing it, and describing it. */
#pragma once

#include "driver/translate.h"

typedef enum {
    COMMAND_TRANSLATE,
    COMMAND_RUN,
    COMMAND_WAST,
    COMMAND_DIFF,
    COMMAND_OPT,
    COMMAND_COUNT
} Command;

/* The exit status of a wrong command line. Every other error is EXIT_FAILURE. */
#define EXIT_USAGE 2

typedef VEC(const char *) Arguments;

/* One --invoke. */
typedef struct {
    const char *name;
    Arguments arguments;
} Invocation;

/* The strings point into argv. A field is zero if its option was not given. */
typedef struct {
    Command command;
    bool wants_help, wants_manual, wants_version;
    Arguments files;
    const char *output;

    TranslateOptions translate;
    /* These own the lists that `translate` borrows. */
    PassList passes;
    VEC(IrSection) sections;
    char **environment;

    /* For run, wast and diff. */
    const char *cc, *board, *emulator;
    Arguments cflags;
    VEC(Invocation) invocations;
    const char *profile_output;
    Arguments program_arguments; /* those after "--" */
    uint64_t timeout, calls, seed, steps;
    bool json, stub_imports;
} Options;

/* The options must be freed even if parsing fails. */
bool options_parse(Options *options, int argc, char **argv, GError **error);
void options_free(Options *options);

/* Accepts "6144", "6K", "6KiB", "0x1800" and "1.5M". */
bool parse_size(const char *text, uint32_t *bytes);

/* Answers --help, --man or --version. Returns false if none of them was given. */
bool help_print(const Options *options);
