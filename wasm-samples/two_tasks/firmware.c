/* Runs two modules as preempted tasks. The meter goes on reporting while the plugin hangs. */
#include "meter.h"
#include "plugin.h"
#include "scheduler.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    BLOCK = 10,        /* samples, at one a millisecond */
    PATIENCE = 20,     /* milliseconds until the watchdog interrupts a call */
    LAST_RESORT = 30,  /* and until it restarts the task */
    IMPORT_ROOM = 512, /* bytes of a task's stack that stay free for imports and interrupts */
    NOT_CALLING = -1
};

static void run_meter(void);
static void run_plugin(void);

static Task plugin_task;
static Task meter_task = {.run = run_meter, .next = &plugin_task};
static Task plugin_task = {.run = run_plugin, .next = &meter_task};

static _Alignas(8) uint16_t samples[BLOCK];
static volatile int call_age = NOT_CALLING;

static void require(laksa_status status)
{
    if (status == LAKSA_OK)
        return;
    puts(laksa_status_text(status));
    exit(1);
}

/* Both modules import this one function. */
void board_log(laksa_caller caller, int32_t text, int32_t value)
{
    char label[24];
    laksa_status status = laksa_caller_string(caller, (uint32_t)text, label, sizeof label);
    if (status != LAKSA_OK)
        laksa_caller_trap(caller, status);
    printf("%s: %s %d\n", caller.module->name, label, (int)value);
}

void board_wait(laksa_caller caller)
{
    (void)caller;
    sleep_until(UINT32_MAX);
}

void on_tick(void)
{
    /* This stands for a DMA channel, which writes to the module's memory with no call. */
    samples[milliseconds % BLOCK] = (uint16_t)(100 * ((milliseconds + BLOCK / 2) / 20));

    /* The watchdog. Only the module's own code notices an interruption; an import does not. */
    if (call_age == NOT_CALLING)
        return;
    if (++call_age == PATIENCE)
        plugin_interrupt();
    if (call_age == LAST_RESORT)
        plugin_task.must_restart = 1;
}

static void run_meter(void)
{
    meter_set_stack_limit((char *)meter_task.stack + IMPORT_ROOM);
    require(meter_memory_map((uint32_t)*meter_samples(), samples, sizeof samples));
    for (uint32_t due = 28;; due += 20) {
        sleep_until(due);
        require(meter_report(BLOCK));
    }
}

static void run_plugin(void)
{
    static const struct {
        uint32_t due;
        int32_t number;
    } jobs[] = {{4, 27}, {14, 0}, {42, 6}, {44, -1}, {82, 7}};
    static size_t next;

    plugin_set_stack_limit((char *)plugin_task.stack + IMPORT_ROOM);
    if (call_age != NOT_CALLING) {
        call_age = NOT_CALLING;
        puts("plugin: restarted");
        plugin_abandon();
        require(plugin_recover());
    }
    while (next < sizeof jobs / sizeof *jobs) {
        sleep_until(jobs[next].due);
        call_age = 0;
        laksa_status status = plugin_handle(jobs[next++].number);
        call_age = NOT_CALLING;
        if (status != LAKSA_OK) {
            printf("plugin: %s\n", laksa_status_text(status));
            require(plugin_recover());
        }
    }
    exit(0);
}

int main(void)
{
    require(meter_instantiate());
    require(plugin_instantiate());
    start_tasks(&meter_task);
}
