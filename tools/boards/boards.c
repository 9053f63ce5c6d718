#include "tools/boards/boards.h"

#include "driver/suggest.h"

#include <string.h>

enum {
    KIB = 1 << 10,
    MIB = 1 << 20,
    /* An AVR's linker puts RAM at the first address. The second is in none of its memories. */
    AVR_RAM = 0x800000,
    AVR_NOWHERE = 0x910000
};

#define QEMU_CONSOLE                                                    \
    " -display none -monitor none -serial none -chardev " BOARD_CONSOLE \
    " -semihosting-config enable=on,target=native,chardev=console -kernel"

#define ARM_TOOLS                                                                    \
    .compiler = "arm-none-eabi-gcc", .compiler_package = "gcc-arm-none-eabi",        \
    .libc_package = "picolibc-arm-none-eabi", .emulator_package = "qemu-system-arm", \
    .size_tool = "arm-none-eabi-size"

/* Under this -icount an instruction takes 8 ns, and SysTick runs at the processor's clock. A longer
 * time would count more finely, but SysTick would interrupt more often. */
#define SYSTICK_AT(megahertz) .icount = "shift=3", .instructions_per_tick = 1000.0 / 8 / (megahertz)

/* The stack lies below the data, so that an overflow corrupts nothing. The small boards keep the
 * runtime's default LAKSA_STACK_SIZE, and leave room for the frames that may exceed it. */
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
        SYSTICK_AT(25),
    },
    {
        .name = "microbit",
        ARM_TOOLS,
        .compile_flags = "-mcpu=cortex-m0 -mthumb",
        .flash = {0, 256 * KIB},
        .stack = {0x20000000, 4 * KIB},
        .data = {0x20000000 + 4 * KIB, 12 * KIB},
        .emulator = "qemu-system-arm -machine microbit" QEMU_CONSOLE,
        SYSTICK_AT(16),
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
        SYSTICK_AT(12.5),
    },
    {
        .name = "riscv32-virt",
        .compiler = "riscv64-unknown-elf-gcc",
        .compiler_package = "gcc-riscv64-unknown-elf",
        .libc_package = "picolibc-riscv64-unknown-elf",
        .size_tool = "riscv64-unknown-elf-size",
        .emulator_package = "qemu-system-misc",
        .compile_flags = "-march=rv32imac -mabi=ilp32 -DLAKSA_STACK_SIZE=0x200000",
        .flash = {0x80000000, 8 * MIB},
        .stack = {0x80800000, 4 * MIB},
        .data = {0x80c00000, 116 * MIB},
        .emulator = "qemu-system-riscv32 -machine virt -m 128M -bios none" QEMU_CONSOLE,
        .icount = "shift=0",
        .instructions_per_tick = 1,
    },
    {
        .name = "atmega1284p",
        .kind = BOARD_AVR,
        .compiler = "avr-gcc",
        .compiler_package = "gcc-avr",
        .libc_package = "avr-libc",
        .size_tool = "avr-size",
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

const Board *board_find(const char *name, GError **error)
{
    g_autoptr(GString) names = g_string_new(NULL);
    Suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < G_N_ELEMENTS(boards); i++) {
        if (!strcmp(boards[i].name, name))
            return &boards[i];
        g_string_append_printf(names, "%s%s", i ? ", " : "", boards[i].name);
        suggestion_offer(&suggestion, boards[i].name);
    }
    g_autofree char *hint = suggestion_text(&suggestion, "");
    set_error(error, "unknown board '%s'; the boards are %s%s", name, names->str, hint);
    return NULL;
}

char *board_compile_flags(const Board *board)
{
    return g_strdup_printf(
        "%s %s -ffunction-sections -fdata-sections -DHARNESS_STACK_END=%#xu", board->compile_flags,
        board->kind == BOARD_AVR ? "" : "--specs=picolibc.specs", board->stack.start);
}

char *board_link_flags(const Board *board)
{
    /* .mmcu holds what harness_avr.h tells the emulator. */
    if (board->kind == BOARD_AVR)
        return g_strdup_printf(
            "-Wl,--gc-sections,--undefined=harness_console,--section-start=.mmcu=%#x "
            "-Wl,--defsym=__DATA_REGION_ORIGIN__=%#x,-Tdata=%#x,--defsym=__stack=%#x "
            "-Wl,--defsym=__DATA_REGION_LENGTH__=%#x,--defsym=__heap_end=%#x",
            AVR_NOWHERE, AVR_RAM + board->data.start, AVR_RAM + board->data.start,
            board->stack.start + board->stack.size - 1, board->data.size,
            board->data.start + board->data.size);
    /* This start-up code passes on the exit status, and on a CPU fault prints it and exits. */
    return g_strdup_printf("--oslib=semihost --crt0=semihost -DPICOLIBC_INTEGER_PRINTF_SCANF "
                           "-Wl,--defsym=__flash=%#x,--defsym=__flash_size=%#x "
                           "-Wl,--defsym=__ram=%#x,--defsym=__ram_size=%#x,--defsym=__heap_end=%#x "
                           "-Wl,--defsym=__stack=%#x,--defsym=__stack_size=0 -Tpicolibc.ld",
                           board->flash.start, board->flash.size, board->data.start,
                           board->data.size, board->data.start + board->data.size,
                           board->stack.start + board->stack.size);
}

void board_explain_failure(const Board *board, const char *compiler, GString *log, GError **error)
{
    if (g_regex_match_simple("picolibc\\.specs|stdint\\.h: No such", log->str, G_REGEX_RAW, 0))
        set_error(error, "%s finds no C library; Debian has it in the package %s", compiler,
                  board->libc_package);
    g_autoptr(GRegex) overflow =
        g_regex_new("region `(ram|data|flash|text)'(?: overflowed by (\\d+) byte|$)",
                    G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(overflow, log->str, 0, &match))
        return;
    g_autofree char *region = g_match_info_fetch(match, 1);
    g_autofree char *excess = g_match_info_fetch(match, 2); /* an AVR's linker may omit it */
    bool has_excess = excess && *excess;
    bool is_ram = !strcmp(region, "ram") || !strcmp(region, "data");
    set_error(error, "the firmware does not fit %s: it needs %s%smore than the %u KiB of %s",
              board->name, has_excess ? excess : "", has_excess ? " bytes " : "",
              (is_ram ? board->data : board->flash).size / KIB,
              is_ram ? "RAM beside the stack; set a budget that fits with --ram"
                     : "flash; try -Os --cflags -Os");
    g_string_truncate(log, 0);
}
