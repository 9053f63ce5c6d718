/* Compiles, links and starts C programs, for the host or for a board. Safe on several threads. */
#ifndef TOOLS_BOARDS_TOOLCHAIN_H
#define TOOLS_BOARDS_TOOLCHAIN_H

#include "tools/boards/boards.h"
#include "tools/boards/workspace.h"
#include "tools/commands.h"

typedef struct {
    const Board *board;    /* NULL for the host */
    GPtrArray *compiler;   /* words, with our own flags */
    GPtrArray *user_flags; /* the words of --cflags */
    GPtrArray *link_flags;
    GPtrArray *emulator; /* empty if the host runs the program itself */
    Workspace *workspace;
    ChildKind program_kind;
} Toolchain;

/* Returns an exit status, and has said why if that is not 0. Close it in either case. */
int toolchain_open(Toolchain *toolchain, const ExecuteOptions *options);
void toolchain_close(Toolchain *toolchain);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Toolchain, toolchain_close)

/* Whether a program has the host's files and streams. If not, the error begins with `need`. */
bool toolchain_reaches_host(const Toolchain *toolchain, const char *need, Diag *diag);

/* From here on, a program that is started has our standard streams. */
void toolchain_lend_streams(Toolchain *toolchain);

/* Each appends what the tool printed to `output`. */
bool toolchain_compile(const Toolchain *toolchain, const char *source, GString *output,
                       GError **error);
/* Every one of `sources` has been compiled. */
bool toolchain_link(const Toolchain *toolchain, const GPtrArray *sources, const char *executable,
                    GString *output, GError **error);
bool toolchain_start(const Toolchain *toolchain, const char *executable, Watchdog *watchdog,
                     GString *output, GError **error);

#endif
