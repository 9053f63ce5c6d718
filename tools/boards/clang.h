/* Clang as the compiler for a board. Debian's has no libraries for bare metal, so it gets the
 * headers of the board's GCC, and that GCC links. */
#pragma once

#include "tools/boards/boards.h"

/* Asks the command, since a name such as `cc` or `ccache` does not tell. */
bool clang_is(GStrv command);

/* Adds the flags that make Clang's objects agree with the libraries of the command `gcc`. */
bool clang_add_flags(GStrvBuilder *words, const Board *board, GStrv gcc, Diag *diag);

/* Adds those of `flags` that are not just for compiling, which GCC might not know. */
void clang_add_link_flags(GStrvBuilder *words, GStrv flags);
