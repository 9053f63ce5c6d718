#include "tools/boards/boards.h"

#include "driver/suggest.h"

#include <glib.h>
#include <string.h>

enum {
    KIB = 1 << 10,
    MIB = 1 << 20,
    /* Where an AVR's linker has its RAM, and a place that is none of its memories. */
    AVR_RAM = 0x800000,
    AVR_NOWHERE = 0x910000
};

#define QEMU_CONSOLE                                                    \
    " -display none -monitor none -serial none -chardev " BOARD_CONSOLE \
    " -semihosting-config enable=on,target=native,chardev=console -kernel"

#define ARM_TOOLS                                                             \
    .compiler = "arm-none-eabi-gcc", .compiler_package = "gcc-arm-none-eabi", \
    .libc_package = "picolibc-arm-none-eabi", .emulator_package = "qemu-system-arm"

/* A stack lies below the data, so an overflow spoils none. The small boards keep the runtime's
 * own LAKSA_STACK_SIZE, and have room for the frames that may pass it. */
static const Board boards[] = {
    {
        .name = "mps2-an386",
        ARM_TOOLS,
        .compile_flags = "-mcpu=cortex-m4 -mthumb -mfpu=fpv4-sp-d16 -mfloat-abi=hard "
                         "-DLAKSA_STACK_SIZE=0x200000",
        .flash = {0, 4 * MIB},
        .stack = {0x20000000, 4 * MIB},
        .data = {0x21000000, 16 * MIB},
        .emulator = "qemu-system-arm -machine mps2-an386" QEMU_CONSOLE,
    },
    {
        .name = "microbit",
        ARM_TOOLS,
        .compile_flags = "-mcpu=cortex-m0 -mthumb",
        .flash = {0, 256 * KIB},
        .stack = {0x20000000, 4 * KIB},
        .data = {0x20000000 + 4 * KIB, 12 * KIB},
        .emulator = "qemu-system-arm -machine microbit" QEMU_CONSOLE,
    },
    {
        .name = "lm3s6965evb",
        ARM_TOOLS,
        .compile_flags = "-mcpu=cortex-m3 -mthumb",
        .flash = {0, 256 * KIB},
        .stack = {0x20000000, 12 * KIB},
        .data = {0x20000000 + 12 * KIB, 52 * KIB},
        .emulator = "qemu-system-arm -machine lm3s6965evb" QEMU_CONSOLE,
        .emulator_noise = "Timer with period zero, disabling\n",
    },
    {
        .name = "riscv32-virt",
        .compiler = "riscv64-unknown-elf-gcc",
        .compiler_package = "gcc-riscv64-unknown-elf",
        .libc_package = "picolibc-riscv64-unknown-elf",
        .emulator_package = "qemu-system-misc",
        .compile_flags = "-march=rv32imac -mabi=ilp32 -DLAKSA_STACK_SIZE=0x200000",
        .flash = {0x80000000, 8 * MIB},
        .stack = {0x80800000, 4 * MIB},
        .data = {0x80c00000, 116 * MIB},
        .emulator = "qemu-system-riscv32 -machine virt -m 128M -bios none" QEMU_CONSOLE,
    },
    {
        .name = "atmega1284p",
        .kind = BOARD_AVR,
        .compiler = "avr-gcc",
        .compiler_package = "gcc-avr",
        .libc_package = "avr-libc",
        .emulator_package = "simavr",
        .compile_flags = "-mmcu=atmega1284p",
        .flash = {0, 128 * KIB},
        .stack = {0x100, 4 * KIB},
        .data = {0x100 + 4 * KIB, 12 * KIB},
        .emulator = "simavr -v --mcu atmega1284p --freq 20000000",
        .emulator_noise = "^O:|^Loaded .*\n",
        .emulator_stall = "avr_sadly_crashed",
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

char *board_suggestion(const char *typed)
{
    Suggestion suggestion = {.typed = typed};
    for (size_t i = 0; i < G_N_ELEMENTS(boards); i++)
        suggestion_offer(&suggestion, boards[i].name);
    return suggestion_text(&suggestion, "");
}

bool board_is_small(const Board *board)
{
    return board->data.size < MIB;
}

char *board_compile_flags(const Board *board)
{
    return g_strdup_printf(
        "%s %s -ffunction-sections -fdata-sections -DHARNESS_STACK_END=%#xu", board->compile_flags,
        board->kind == BOARD_AVR ? "" : "--specs=picolibc.specs", board->stack.start);
}

/* .mmcu holds what harness_avr.h tells the emulator. */
static char *avr_link_flags(const Board *board)
{
    return g_strdup_printf(
        "-Wl,--gc-sections,--undefined=harness_console,--section-start=.mmcu=%#x "
        "-Wl,--defsym=__DATA_REGION_ORIGIN__=%#x,-Tdata=%#x "
        "-Wl,--defsym=__DATA_REGION_LENGTH__=%#x,--defsym=__heap_end=%#x "
        "-Wl,--defsym=__stack=%#x",
        AVR_NOWHERE, AVR_RAM + board->data.start, AVR_RAM + board->data.start, board->data.size,
        board->data.start + board->data.size, board->stack.start + board->stack.size - 1);
}

char *board_link_flags(const Board *board)
{
    if (board->kind == BOARD_AVR)
        return avr_link_flags(board);
    /* This start-up code passes on the exit status, and on a CPU fault prints it and exits. */
    return g_strdup_printf("--oslib=semihost --crt0=semihost -DPICOLIBC_INTEGER_PRINTF_SCANF "
                           "-Wl,--defsym=__flash=%#x,--defsym=__flash_size=%#x "
                           "-Wl,--defsym=__ram=%#x,--defsym=__ram_size=%#x,--defsym=__heap_end=%#x "
                           "-Wl,--defsym=__stack=%#x,--defsym=__stack_size=0 -Tpicolibc.ld",
                           board->flash.start, board->flash.size, board->data.start,
                           board->data.size, board->data.start + board->data.size,
                           board->stack.start + board->stack.size);
}
