/* The command line. */
#ifndef DRIVER_OPTIONS_H
#define DRIVER_OPTIONS_H

#include "driver/option_table.h"
#include "tools/diff/diff.h"

typedef struct {
    Command command;
    bool wants_help, wants_manual, wants_version;
    GPtrArray *files;             /* ends with NULL */
    GPtrArray *arguments;         /* of --invoke; ends with NULL */
    GPtrArray *program_arguments; /* after "--"; ends with NULL */
    char **environment;
    const char *output, *invoke;
    TranslateOptions translate;
    ExecuteOptions execute;
    DiffOptions diff;
    VEC(Link) links;
    VEC(IrSection) sections;
    PassList passes;
} Options;

/* What it gives points into `argv`. */
bool options_parse(Options *options, int argc, char **argv, GError **error);
void options_free(Options *options);

/* "6144", "6K", "6KiB", "0x1800", "1.5M". */
bool parse_size(const char *text, uint32_t *bytes);

#endif
