#include "tools/boards/packages.h"

#include <glib.h>

typedef struct {
    const char *pattern, *package, *libc_package;
} Tool;

/* The first match counts. */
static const Tool tools[] = {
    {"arm-none-eabi-gcc", "gcc-arm-none-eabi", "picolibc-arm-none-eabi"},
    {"riscv64-unknown-elf-gcc", "gcc-riscv64-unknown-elf", "picolibc-riscv64-unknown-elf"},
    {"avr-gcc", "gcc-avr", "avr-libc"},
    {"*clang*", "clang", NULL},
    {"cc", "gcc", NULL},
    {"gcc*", "gcc", NULL},
    {"qemu-system-arm", "qemu-system-arm", NULL},
    {"qemu-system-*", "qemu-system-misc", NULL},
    {"qemu-*", "qemu-user", NULL},
    {"simavr", "simavr", NULL},
    {"*", NULL, NULL},
};

static const Tool *find(const char *command)
{
    g_autofree char *name = g_path_get_basename(command);
    const Tool *tool = tools;
    while (!g_pattern_match_simple(tool->pattern, name))
        tool++;
    return tool;
}

const char *package_of_tool(const char *tool)
{
    return find(tool)->package;
}

const char *package_of_libc(const char *compiler)
{
    return find(compiler)->libc_package;
}
