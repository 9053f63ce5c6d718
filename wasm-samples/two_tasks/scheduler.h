/* The least of an RTOS: on a Cortex-M3, tasks take turns of a millisecond. */
#ifndef SCHEDULER_H
#define SCHEDULER_H

#include <stdint.h>

typedef struct Task {
    void (*run)(void); /* never returns */
    struct Task *next; /* in a ring */
    uint32_t *saved;   /* its stack pointer; NULL if it is to start from the top */
    volatile int must_restart;
    uint64_t stack[256];
} Task;

extern volatile uint32_t milliseconds;

_Noreturn void start_tasks(Task *first);
const void *running_task(void);
void sleep_until(uint32_t millisecond);
/* The firmware defines this. It runs in the timer's interrupt. */
void on_tick(void);

#endif
