/* The commands that build and run C, for the host or for a board. Threads may share a toolchain. */
#pragma once

#include "driver/options.h"
#include "tools/boards/boards.h"

/* The files go between the two. A linker skips a library that comes before the objects that need
 * it, so the user's flags come last. */
typedef struct {
    GStrv command; /* with our own flags */
    GStrv user_flags;
} BuildTool;

typedef struct {
    Board *board; /* NULL for the host */
    BuildTool compiler, linker;
    GStrv emulator; /* empty if the host runs the program itself */
} Toolchain;

/* Returns an exit status. The toolchain must be closed even if that is not 0. */
int toolchain_open(Toolchain *toolchain, const Options *options, Diag *diag);
void toolchain_close(Toolchain *toolchain);

/* Whether a program can read the host's files, and whether it can have the standard streams apart
 * from its reports. If not, the error begins with `need`. */
bool toolchain_lends_files(const Toolchain *toolchain, const char *need, Diag *diag);
bool toolchain_lends_streams(const Toolchain *toolchain, const char *need, Diag *diag);

/* Whether it builds for a board whose RAM is too little for several modules. */
bool toolchain_has_little_ram(const Toolchain *toolchain);
