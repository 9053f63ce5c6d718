/* A C program in a temporary folder: translating modules into it, building it and running it. */
#pragma once

#include "tools/boards/process.h"
#include "tools/boards/toolchain.h"

#include <stdatomic.h>

/* Writing and building leave the cause of an error in `failure`, and do nothing once it is set. */
typedef struct {
    const Toolchain *toolchain;
    char *folder;
    GStrv environment;       /* of the tools and the program */
    GPtrArray *translations; /* owned */
    GPtrArray *sources;      /* the paths of the files to compile */
    GString *log;            /* what the compiler and the linker printed */
    GError *failure;
    bool shows_progress;      /* only for a program that the main thread builds */
    bool counts_instructions; /* the board's emulator gets -icount */
} Program;

/* The program must be closed even if opening fails. Closing removes its folder. */
bool program_open(Program *program, const Toolchain *toolchain, Diag *diag);
void program_close(Program *program);

/* Translates into the folder, to files named after `options->prefix`. The result lasts as long as
 * the program, and is NULL on error. Its files are not yet among the sources. */
const Translation *program_translate(Program *program, const Input *input,
                                     const TranslateOptions *options, Diag *diag);

/* The caller frees the path. */
char *program_path(const Program *program, const char *name);
bool program_write_file(Program *program, const char *name, Bytes contents);

/* Compiles and links the sources. All programs share one pool of threads, and these counts. */
bool program_build(Program *program);
extern atomic_uint files_compiled, files_queued;

/* Links the objects of some of the compiled sources to `output`. `flags` may be NULL. */
bool program_link(Program *program, const GPtrArray *sources, GStrv flags, const char *output);

/* Runs it, through the emulator if there is one. Fails unless it exits with status 0. */
bool program_run(const Program *program, Process *process, GError **error);

/* Reads the next hexadecimal field of a report, and moves past it. */
static inline uint64_t take_field(char **fields)
{
    return g_ascii_strtoull(*fields, fields, 16);
}
