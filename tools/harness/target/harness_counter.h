/* Counts the instructions of a call on a board, under QEMU's -icount, where each instruction takes
 * the same virtual time. The counter's ticks are turned into instructions by tools/run/measure.c.
 * Starting and stopping are macros, since a frame of their own would count as the call's stack. */
#include <stdint.h>

#ifdef __riscv
static uint64_t harness_first_tick;

/* It reads again if the low half wrapped in between. Naming Zicsr in -march would lose the
 * libraries for rv32imac. */
#define HARNESS_READ_COUNTER(ticks)                                        \
    do {                                                                   \
        uint32_t high, low, again;                                         \
        __asm__ volatile(".option push\n.option arch, +zicsr\n"            \
                         "1: rdinstreth %0\nrdinstret %1\nrdinstreth %2\n" \
                         "bne %0, %2, 1b\n.option pop"                     \
                         : "=r"(high), "=r"(low), "=r"(again)              \
                         :                                                 \
                         : "memory");                                      \
        (ticks) = (uint64_t)high << 32 | low;                              \
    } while (0)

#define HARNESS_START_COUNTER() HARNESS_READ_COUNTER(harness_first_tick)
#define HARNESS_STOP_COUNTER(ticks)    \
    do {                               \
        HARNESS_READ_COUNTER(ticks);   \
        (ticks) -= harness_first_tick; \
    } while (0)
#else
/* Every Cortex-M board has SysTick, which counts down in 24 bits and interrupts on reaching 0. */
#define HARNESS_SYSTICK_CONTROL (*(volatile uint32_t *)0xe000e010)
#define HARNESS_SYSTICK_RELOAD (*(volatile uint32_t *)0xe000e014)
#define HARNESS_SYSTICK_VALUE (*(volatile uint32_t *)0xe000e018)
#define HARNESS_SYSTICK_MOST 0xffffffu

enum {
    HARNESS_SYSTICK_RUNS = 1,
    HARNESS_SYSTICK_INTERRUPTS = 2,
    HARNESS_SYSTICK_ON_CPU_CLOCK = 4
};

static volatile uint32_t harness_wraps;

/* picolibc's vector table calls this. */
void arm_systick_isr(void);
void arm_systick_isr(void)
{
    harness_wraps++;
}

#define HARNESS_START_COUNTER()                                                                   \
    (harness_wraps = 0, HARNESS_SYSTICK_RELOAD = HARNESS_SYSTICK_MOST, HARNESS_SYSTICK_VALUE = 0, \
     HARNESS_SYSTICK_CONTROL =                                                                    \
         HARNESS_SYSTICK_RUNS | HARNESS_SYSTICK_INTERRUPTS | HARNESS_SYSTICK_ON_CPU_CLOCK)
#define HARNESS_STOP_COUNTER(ticks)                                   \
    (HARNESS_SYSTICK_CONTROL = HARNESS_SYSTICK_ON_CPU_CLOCK,          \
     (ticks) = (uint64_t)harness_wraps * (HARNESS_SYSTICK_MOST + 1) + \
               (-HARNESS_SYSTICK_VALUE & HARNESS_SYSTICK_MOST))
#endif
