/* Builds and runs C programs, for the host or for a board. Threads may share a toolchain. */
#pragma once

#include "driver/options.h"
#include "tools/boards/boards.h"
#include "tools/boards/process.h"

typedef struct {
    const Board *board; /* NULL for the host */
    GStrv compiler;     /* the command, with our own flags */
    GStrv user_flags, link_flags;
    GStrv emulator; /* empty if the host runs the program itself */
    GStrv environment;
    char *folder; /* temporary: it is removed however we end */
} Toolchain;

/* Returns an exit status. The toolchain must be closed even if that is not 0. */
int toolchain_open(Toolchain *toolchain, const Options *options, GError **error);
void toolchain_close(Toolchain *toolchain);

/* Whether a program can use the host's files and streams. If not, the error begins with `need`. */
bool toolchain_reaches_host(const Toolchain *toolchain, const char *need, Diag *diag);

/* Whether it builds for a board whose RAM is too little for several modules. */
bool toolchain_has_little_ram(const Toolchain *toolchain);

/* These two append what the tool prints to `log`. An object file is named after its source. */
bool toolchain_compile(const Toolchain *toolchain, const char *source, GString *log,
                       GError **error);
bool toolchain_link(const Toolchain *toolchain, const GPtrArray *sources, const char *executable,
                    GString *log, GError **error);
/* Runs the program, through the emulator if there is one. */
bool toolchain_run(const Toolchain *toolchain, const char *executable, Process *process,
                   GError **error);
