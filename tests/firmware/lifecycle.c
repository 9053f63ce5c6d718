/* Hosts worker.c as firmware would. A signal stands for an interrupt, and a ucontext for a task. */
#define _GNU_SOURCE
#include "../embedding/expect.h"
#include "app.h"

#include <signal.h>
#include <sys/time.h>
#include <ucontext.h>

enum {
    TRAPS = 10000, /* whose frames would overflow the module's stack many times */
    TASK_STACK = 64 * 1024
};

static ucontext_t scheduler, tasks[2];
static char stacks[2][TASK_STACK];
static int sleeper;
static volatile sig_atomic_t second_status;

static void after_a_moment(void (*handler)(int))
{
    struct itimerval timer = {{0, 2000}, {0, 2000}};
    struct itimerval never = {{0, 0}, {0, 0}};
    signal(SIGVTALRM, handler ? handler : SIG_IGN);
    setitimer(ITIMER_VIRTUAL, handler ? &timer : &never, NULL);
}

static void expect_working(void)
{
    int32_t result;
    EXPECT_OK(app_mean(9, 20, &result));
    EXPECT(result, 9);
}

static void watchdog(int number)
{
    (void)number;
    app_interrupt();
}

static void a_watchdog_stops_a_loop_of_registers(void)
{
    int32_t result;
    app_interrupt(); /* With no call running, this does nothing. */
    EXPECT_OK(app_collatz(27, &result));
    EXPECT(result, 111);
    after_a_moment(watchdog);
    EXPECT(app_collatz(0, &result), LAKSA_INTERRUPTED);
    after_a_moment(NULL);
    expect_working();
}

static void enter(int number)
{
    int32_t result;
    (void)number;
    second_status = app_work(7, 16, &result);
}

static void an_interrupt_cannot_enter_a_running_call(void)
{
    int32_t result;
    after_a_moment(enter);
    while (second_status != LAKSA_BUSY) {
        EXPECT_OK(app_work(1, 2000000, &result));
        EXPECT(result, 2000000);
    }
    after_a_moment(NULL);
}

static void traps_and_timeouts_cost_no_state(void)
{
    int32_t result;
    for (int i = 0; i < TRAPS; i++) {
        app_set_fuel(300);
        EXPECT(app_work(1, INT32_MAX, &result), LAKSA_OUT_OF_FUEL);
        EXPECT_OK(app_recover());
        app_set_fuel(UINT64_MAX);
        EXPECT(app_mean(1, 0, &result), LAKSA_DIVIDE_BY_ZERO);
        EXPECT_OK(app_recover());
    }
    expect_working();
}

/* As when another context traps between a trap and its recovery. */
static void two_traps_and_two_recoveries_lose_nothing(void)
{
    int32_t result;
    for (int i = 0; i < TRAPS; i++) {
        EXPECT(app_mean(1, 0, &result), LAKSA_DIVIDE_BY_ZERO);
        EXPECT(app_mean(1, 0, &result), LAKSA_DIVIDE_BY_ZERO);
        EXPECT_OK(app_recover() || app_recover());
    }
    expect_working();
}

void app_env_sleep(int32_t scratch)
{
    static int32_t first_scratch;
    int32_t result;
    first_scratch = first_scratch ? first_scratch : scratch;
    EXPECT(scratch, first_scratch);

    /* A callback may trap, and be recovered from, while the outer call goes on. */
    EXPECT(app_mean(1, 0, &result), LAKSA_DIVIDE_BY_ZERO);
    EXPECT_OK(app_recover());
    expect_working();
    swapcontext(&tasks[sleeper], &scheduler);
}

static void run_sleeper(void)
{
    app_set_stack_limit(stacks[sleeper] + 4096);
    app_forever();
    abort();
}

static void run_visitor(void)
{
    int32_t result;
    second_status = app_get_beats(&result);
}

static void start(int task, void (*function)(void))
{
    getcontext(&tasks[task]);
    tasks[task].uc_stack = (stack_t){.ss_sp = stacks[task], .ss_size = TASK_STACK};
    tasks[task].uc_link = &scheduler;
    makecontext(&tasks[task], function, 0);
    swapcontext(&scheduler, &tasks[task]);
}

/* The visitor's stack lies above the sleeper's, and then below it. */
static void a_deleted_task_is_forgotten(void)
{
    for (int round = 0; round < 100; round++) {
        int32_t beats;
        sleeper = round % 2;
        start(sleeper, run_sleeper);
        swapcontext(&scheduler, &tasks[sleeper]);
        start(!sleeper, run_visitor);
        EXPECT(second_status, LAKSA_BUSY);
        EXPECT(app_instantiate(), LAKSA_BUSY);

        app_abandon();
        EXPECT_OK(app_recover());
        start(!sleeper, run_visitor);
        EXPECT_OK(second_status);
        EXPECT_OK(app_get_beats(&beats));
        EXPECT(beats, round + 1);
    }
    app_set_stack_limit(NULL);
}

int main(void)
{
    EXPECT_OK(app_instantiate());
    a_watchdog_stops_a_loop_of_registers();
    an_interrupt_cannot_enter_a_running_call();
    traps_and_timeouts_cost_no_state();
    two_traps_and_two_recoveries_lose_nothing();
    a_deleted_task_is_forgotten();
    return app_release();
}
