#include "scheduler.h"

#include <stddef.h>

#define SYSTICK_CONTROL (*(volatile uint32_t *)0xe000e010)
#define SYSTICK_RELOAD (*(volatile uint32_t *)0xe000e014)
#define INTERRUPT_CONTROL (*(volatile uint32_t *)0xe000ed04)

enum {
    CYCLES_PER_TICK = 25000,
    SYSTICK_INTERRUPTS = 7,
    SET_PENDSV = 1 << 28,
    THUMB_STATE = 1 << 24,
    SAVED_WORDS = 16 /* r4 to r11, then what the core pushes, which ends with pc and xPSR */
};

volatile uint32_t milliseconds;
static Task *volatile running;

/* The names of these two handlers are picolibc's. */
void arm_systick_isr(void);
void arm_pendsv_isr(void);
uint32_t *switch_task(uint32_t *saved);

void arm_systick_isr(void)
{
    milliseconds++;
    on_tick();
    INTERRUPT_CONTROL = SET_PENDSV;
}

/* Takes the stack pointer of the task that stops, and gives that of the next. */
__attribute__((used)) uint32_t *switch_task(uint32_t *saved)
{
    running->saved = running->saved ? saved : NULL;
    Task *task = running = running->next;
    if (!task->saved || task->must_restart) {
        task->saved = (uint32_t *)(&task->stack + 1) - SAVED_WORDS;
        task->saved[SAVED_WORDS - 2] = (uintptr_t)task->run & ~1u;
        task->saved[SAVED_WORDS - 1] = THUMB_STATE;
        task->must_restart = 0;
    }
    return task->saved;
}

__attribute__((naked)) void arm_pendsv_isr(void)
{
    __asm__("mrs r0, psp\n\t"
            "stmdb r0!, {r4-r11}\n\t"
            "bl switch_task\n\t"
            "ldmia r0!, {r4-r11}\n\t"
            "msr psp, r0\n\t"
            "mvn lr, #2\n\t" /* returns to thread mode, on the task's stack */
            "bx lr");
}

void start_tasks(Task *first)
{
    uint32_t discarded[SAVED_WORDS]; /* what the first switch saves */
    running = first;
    __asm__ volatile("msr psp, %0" ::"r"(discarded + SAVED_WORDS) : "memory");
    SYSTICK_RELOAD = CYCLES_PER_TICK - 1;
    SYSTICK_CONTROL = SYSTICK_INTERRUPTS;
    for (;;)
        __asm__ volatile("wfi");
}

const void *running_task(void)
{
    return running;
}

void sleep_until(uint32_t millisecond)
{
    while (milliseconds < millisecond)
        __asm__ volatile("wfi");
}
