/* The bare-metal boards that --board names, and how to build for and emulate each. */
#ifndef DRIVER_EXECUTE_BOARDS_H
#define DRIVER_EXECUTE_BOARDS_H

/* Commands and flags are words, split at spaces. Packages are Debian's. */
typedef struct {
    const char *name;
    const char *compiler, *compiler_package, *libc_package;
    const char *compile_flags;
    const char *link_flags;
    const char *emulator, *emulator_package; /* the program's path follows the command */
} Board;

/* NULL if there is none of that name. */
const Board *board_named(const char *name);

/* For a message; to be freed. */
char *board_names(void);

#endif
