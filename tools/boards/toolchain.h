/* The commands that build and run C, for the host or for a board. Threads may share a toolchain. */
#pragma once

#include "driver/options.h"
#include "tools/boards/boards.h"

typedef struct {
    const Board *board; /* NULL for the host */
    GStrv compiler;     /* the command, with our own flags */
    GStrv user_flags, link_flags;
    GStrv emulator; /* empty if the host runs the program itself */
} Toolchain;

/* Returns an exit status. The toolchain must be closed even if that is not 0. */
int toolchain_open(Toolchain *toolchain, const Options *options, GError **error);
void toolchain_close(Toolchain *toolchain);

/* Whether a program can use the host's files and streams. If not, the error begins with `need`. */
bool toolchain_reaches_host(const Toolchain *toolchain, const char *need, Diag *diag);

/* Whether it builds for a board whose RAM is too little for several modules. */
bool toolchain_has_little_ram(const Toolchain *toolchain);
