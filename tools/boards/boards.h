/* The bare-metal boards that --board names, and how to build for and emulate each. */
#ifndef TOOLS_BOARDS_BOARDS_H
#define TOOLS_BOARDS_BOARDS_H

#include <stdbool.h>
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
    const char *compile_flags;
    BoardRegion flash, stack, data;          /* the heap is what static data leaves */
    const char *emulator, *emulator_package; /* the program's path follows the command */
    const char *emulator_noise;              /* a regular expression for what it adds, or NULL */
    const char *emulator_stall;              /* what it prints on a fault, to then wait; or NULL */
} Board;

/* NULL if there is none of that name. */
const Board *board_named(const char *name);

/* Whether its RAM is too little for several modules. */
bool board_is_small(const Board *board);

/* Each is to be freed. The first two are for a message. */
char *board_names(void);
char *board_suggestion(const char *typed);
char *board_compile_flags(const Board *board);
char *board_link_flags(const Board *board);

#endif
