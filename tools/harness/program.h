/* A C program in a temporary folder: translating modules into it, building it and running it. */
#pragma once

#include "tools/boards/toolchain.h"

/* Writing and building leave the cause of an error in `failure`, and do nothing once it is set. */
typedef struct {
    const Toolchain *toolchain;
    char *folder;
    GPtrArray *translations; /* owned */
    GPtrArray *sources;      /* the paths of the files to compile */
    GString *log;            /* what the compiler and the linker printed */
    GError *failure;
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

/* A pool of threads, one for each processor, in which any number of programs can be compiled. */
GThreadPool *compiler_pool_new(void);
typedef void (*BuildProgress)(void *context, unsigned compiled, unsigned total);
/* Compiles and links the sources. `pool` and `progress` may be NULL. */
bool program_build(Program *program, GThreadPool *pool, BuildProgress progress, void *context);

/* Fails unless the program exits with status 0. */
bool program_run(const Program *program, Process *process, GError **error);

/* Reads the next hexadecimal field of a report, and moves past it. */
static inline uint64_t take_field(char **fields)
{
    return g_ascii_strtoull(*fields, fields, 16);
}
