/* QEMU's MPS2 boards. Under -icount shift=0 an instruction takes 1 ns, and timers run at 25 MHz. */
#include "harness.h"

#define TIMER_CONTROL (*(volatile uint32_t *)0x40000000)
#define TIMER_VALUE (*(volatile uint32_t *)0x40000004)
#define TIMER_RELOAD (*(volatile uint32_t *)0x40000008)
#define CORE_CONFIGURATION (*(volatile uint32_t *)0xE000ED14)

enum {
    TIMER_ENABLE = 1,
    TRAP_MISALIGNED = 1 << 3,
    INSTRUCTIONS_PER_TICK = 40
};

void platform_start(void)
{
#ifdef __ARM_ARCH_6M__
    /* The board's core is a Cortex-M3; this makes it fault where a Cortex-M0 would. */
    CORE_CONFIGURATION |= TRAP_MISALIGNED;
#endif
    TIMER_RELOAD = UINT32_MAX;
    TIMER_VALUE = UINT32_MAX;
    TIMER_CONTROL = TIMER_ENABLE;
}

uint32_t platform_count(void)
{
    return (UINT32_MAX - TIMER_VALUE) * INSTRUCTIONS_PER_TICK;
}
