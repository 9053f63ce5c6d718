/* QEMU's virt board, whose instret register is exact under -icount shift=0. */
#include "harness.h"

void platform_start(void)
{
}

uint32_t platform_count(void)
{
    uint32_t retired;
    /* Naming the extension in -march would lose the rv32imac libraries. */
    __asm__ volatile(".option push\n.option arch, +zicsr\nrdinstret %0\n.option pop"
                     : "=r"(retired));
    return retired;
}
