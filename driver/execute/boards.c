#include "driver/execute/boards.h"

#include <glib.h>
#include <string.h>

/* This start-up code passes on the exit status, and on a CPU fault prints it and exits. */
#define SEMIHOSTED "--oslib=semihost --crt0=semihost "

#define QEMU_CONSOLE                                                      \
    " -display none -monitor none -serial none -chardev stdio,id=console" \
    " -semihosting-config enable=on,target=native,chardev=console -kernel"

static const Board boards[] = {
    {
        .name = "mps2-an386",
        .compiler = "arm-none-eabi-gcc",
        .compiler_package = "gcc-arm-none-eabi",
        .libc_package = "picolibc-arm-none-eabi",
        .compile_flags = "-mcpu=cortex-m4 -mthumb -mfpu=fpv4-sp-d16 -mfloat-abi=hard "
                         "--specs=picolibc.specs -DLAKSA_STACK_SIZE=0x200000",
        /* The stack has a bank of 4 MiB to itself, so an overflow faults and spoils no data. */
        .link_flags = SEMIHOSTED "-Wl,--defsym=__flash=0,--defsym=__flash_size=0x400000 "
                                 "-Wl,--defsym=__ram=0x21000000,--defsym=__ram_size=0x1000000 "
                                 "-Wl,--defsym=__heap_end=0x22000000,--defsym=__stack=0x20400000",
        .emulator = "qemu-system-arm -machine mps2-an386" QEMU_CONSOLE,
        .emulator_package = "qemu-system-arm",
    },
};

const Board *board_named(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(boards); i++) {
        if (!strcmp(boards[i].name, name))
            return &boards[i];
    }
    return NULL;
}

char *board_names(void)
{
    GString *names = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(boards); i++)
        g_string_append_printf(names, "%s%s", i ? ", " : "", boards[i].name);
    return g_string_free(names, FALSE);
}
