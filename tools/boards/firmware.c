#include "tools/boards/firmware.h"

#include "tools/boards/packages.h"
#include "tools/boards/process.h"
#include "tools/boards/words.h"

enum {
    KIB = 1 << 10,
    /* An AVR's linker puts RAM at the first address. The second is in none of its memories. */
    AVR_RAM = 0x800000,
    AVR_NOWHERE = 0x910000
};

/* The rest of the stack is for the harness, and for the frames that may exceed the limit. */
uint32_t firmware_stack_limit(const Board *board)
{
    uint32_t size = board->stack.size;
    return MIN(size - MIN(size / 2, 4 * KIB), 2048 * KIB);
}

void firmware_add_compile_flags(GStrvBuilder *words, const Board *board)
{
    words_add_list(words, board->cflags);
    if (board->libc == LIBC_PICOLIBC)
        g_strv_builder_add(words, "--specs=picolibc.specs");
    words_addf(words, "-ffunction-sections -fdata-sections -DHARNESS_STACK_END=%#xu",
               board->stack.start);
}

void firmware_add_link_flags(GStrvBuilder *words, const Board *board)
{
    BoardRegion flash = board->flash, data = board->data;
    uint32_t stack_top = board->stack.start + board->stack.size, heap_end = data.start + data.size;
    /* .mmcu holds what harness_avr.h tells the emulator. */
    if (board->libc == LIBC_AVR)
        words_addf(words,
                   "-Wl,--gc-sections,--undefined=harness_console,--section-start=.mmcu=%#x "
                   "-Wl,--defsym=__DATA_REGION_ORIGIN__=%#x,-Tdata=%#x,--defsym=__stack=%#x "
                   "-Wl,--defsym=__DATA_REGION_LENGTH__=%#x,--defsym=__heap_end=%#x",
                   AVR_NOWHERE, AVR_RAM + data.start, AVR_RAM + data.start, stack_top - 1,
                   data.size, heap_end);
    /* This start-up code passes on the exit status, and on a CPU fault prints it and exits. */
    if (board->libc == LIBC_PICOLIBC)
        words_addf(words,
                   "--oslib=semihost --crt0=semihost -DPICOLIBC_INTEGER_PRINTF_SCANF "
                   "-Wl,--defsym=__flash=%#x,--defsym=__flash_size=%#x "
                   "-Wl,--defsym=__ram=%#x,--defsym=__ram_size=%#x,--defsym=__heap_end=%#x "
                   "-Wl,--defsym=__stack=%#x,--defsym=__stack_size=0 -Tpicolibc.ld",
                   flash.start, flash.size, data.start, data.size, heap_end, stack_top);
    words_add_list(words, board->ldflags);
}

void firmware_add_command(GStrvBuilder *words, const Board *board, const char *image,
                          bool shares_streams)
{
    if (!*board->qemu) {
        if (!words_add_replacing(words, board->run, "{image}", image))
            g_strv_builder_add(words, image);
        return;
    }
    bool loads_image = words_add_replacing(words, board->qemu, "{image}", image);
    words_addf(words,
               "-display none -monitor none -serial none -chardev %s,id=console "
               "-semihosting-config enable=on,target=native,chardev=console",
               shares_streams ? "file,path=/dev/fd/" G_STRINGIFY(PROCESS_OUTPUT_DESCRIPTOR)
                              : "stdio");
    if (!loads_image)
        g_strv_builder_add_many(words, "-kernel", image, NULL);
}

void firmware_explain_failure(const Board *board, const char *compiler, GString *log,
                              GError **error)
{
    const char *package = package_of_libc(compiler);
    if (g_regex_match_simple("spec file .picolibc|std(int|io)\\.h: No such", log->str, G_REGEX_RAW,
                             0))
        set_error(error, "%s finds no C library%s%s", compiler,
                  package ? "; Debian has it in the package " : "", package ? package : "");
    g_autoptr(GRegex) overflow =
        g_regex_new("region `(?i)(ram|data|flash|text)'(?: overflowed by (\\d+) byte|$)",
                    G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(overflow, log->str, 0, &match))
        return;
    g_autofree char *region = g_match_info_fetch(match, 1);
    g_autofree char *excess = g_match_info_fetch(match, 2); /* an AVR's linker may omit it */
    bool has_excess = excess && *excess;
    bool is_ram = !g_ascii_strcasecmp(region, "ram") || !g_ascii_strcasecmp(region, "data");
    set_error(error, "the firmware does not fit %s: it needs %s%smore than the %u KiB of %s",
              board->name, has_excess ? excess : "", has_excess ? " bytes " : "",
              (is_ram ? board->data : board->flash).size / KIB,
              is_ram ? "RAM beside the stack; set a budget that fits with --ram"
                     : "flash; try -Os --cflags -Os");
    g_string_truncate(log, 0);
}
