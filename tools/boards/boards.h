/* The bare-metal boards that --board names. Each is a key file, which docs/command-line.md
 * describes. Those of builtin/ are in the executable. */
#pragma once

#include "support/diag.h"

#include <stdint.h>

typedef struct {
    uint32_t start, size;
} BoardRegion;

typedef enum {
    LIBC_PICOLIBC, /* with its start-up code, linker script and semihosting */
    LIBC_AVR,      /* under simavr, where it can only print */
    LIBC_OWN       /* the board's flags and sources bring all that */
} BoardLibc;

typedef struct {
    const char *icount; /* the value of QEMU's -icount; NULL if instructions cannot be counted */
    double instructions_per_tick; /* of the counter in harness_counter.h */
} BoardCounter;

/* The members are named after the keys. A list of words is empty if its key was not given. */
typedef struct {
    char *name;
    GStrv gcc, cc, cflags, ldflags, sources, size;
    BoardLibc libc;
    BoardRegion flash, stack, data; /* the heap gets what static data leaves of `data` */
    GStrv qemu, run;                /* exactly one has words */
    BoardCounter counter;
    char *noise; /* a regular expression for text that the command adds, or NULL */
    char *stall; /* what it prints on a fault before it hangs, or NULL */
} Board;

/* Whether `name` is to be read as a file. If not, it must be that of a built-in board. */
bool board_is_file(const char *name);

/* Returns NULL on error. An error in a file is reported under the file's name. */
Board *board_open(const char *name, Diag *diag);
void board_free(Board *board);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Board, board_free)
