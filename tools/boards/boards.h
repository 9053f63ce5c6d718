/* The bare-metal boards that --board names, and how to build for and emulate each. */
#pragma once

#include "support/diag.h"

#include <stdint.h>

/* The word of an emulator's command that says where the firmware's stdout leads. */
#define BOARD_CONSOLE "stdio,id=console"

typedef struct {
    uint32_t start, size;
} BoardRegion;

typedef enum {
    BOARD_SEMIHOSTED, /* picolibc under QEMU, which lends it the host's streams and files */
    BOARD_AVR         /* avr-libc under simavr, where it can only print */
} BoardKind;

/* Commands and flags are words, split at spaces. Packages are Debian's. */
typedef struct {
    const char *name;
    BoardKind kind;
    const char *compiler, *compiler_package, *libc_package;
    const char *size_tool; /* `size` of the compiler's binutils */
    const char *compile_flags;
    BoardRegion flash, stack, data;          /* the heap gets what static data leaves of `data` */
    const char *emulator, *emulator_package; /* the program's path follows the command */
    const char *emulator_noise; /* a regular expression for text that it adds, or NULL */
    const char *emulator_stall; /* what it prints on a fault before it hangs, or NULL */
    const char *icount; /* the value of QEMU's -icount; NULL if instructions cannot be counted */
    double instructions_per_tick; /* of the counter in harness_counter.h */
} Board;

const Board *board_find(const char *name, GError **error);

/* The caller frees these. */
char *board_compile_flags(const Board *board);
char *board_link_flags(const Board *board);

/* Replaces `error` if the log shows that the C library is missing or the firmware is too large. */
void board_explain_failure(const Board *board, const char *compiler, GString *log, GError **error);
