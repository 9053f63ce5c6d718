/* Hosts frames.wat, with an export that grows the memory. Link with --wrap=realloc. */
#define _GNU_SOURCE
#include "../embedding/expect.h"
#include "app.h"

#include <setjmp.h>
#include <signal.h>
#include <sys/time.h>

static void (*volatile on_pause)(void);
static volatile sig_atomic_t signals;
static jmp_buf supervisor;
static int deletes_task;

void *__real_realloc(void *block, size_t size);
void *__wrap_realloc(void *block, size_t size);

void *__wrap_realloc(void *block, size_t size)
{
    void *moved = __real_realloc(block, size);
    if (deletes_task) {
        free(moved); /* which would be lost */
        longjmp(supervisor, 1);
    }
    return moved;
}

void app_env_pause(void)
{
    void (*action)(void) = on_pause;
    on_pause = NULL;
    if (action)
        action();
}

static void a_task_is_deleted_as_the_memory_moves(void)
{
    deletes_task = 1;
    if (!setjmp(supervisor))
        app_grow();
    deletes_task = 0;
    app_abandon();
    EXPECT(app_recover(), LAKSA_NO_INSTANCE);
    EXPECT_OK(app_instantiate());
}

static void trap_in_callback(void)
{
    int32_t result;
    EXPECT(app_divide(1, 0, &result), LAKSA_DIVIDE_BY_ZERO);
}

static void recover_nothing(void)
{
    int32_t before, after;
    EXPECT_OK(app_stack_pointer(&before) || app_recover() || app_stack_pointer(&after));
    EXPECT(after, before);
}

static void an_import_does_not_recover_from_the_trap_of_an_earlier_one(void)
{
    for (int round = 0; round < 2; round++) {
        int32_t result;
        on_pause = round ? recover_nothing : trap_in_callback;
        EXPECT_OK(app_work(1, 1, &result));
    }
}

static void end_the_call(void)
{
    app_trap(1000);
}

static void trap_in_handler(int number)
{
    int32_t result;
    void (*action)(void) = on_pause;
    on_pause = NULL;
    app_divide(number, 0, &result);
    app_recover();
    on_pause = action;
    signals++;
}

static void a_signal_does_not_change_the_status_of_a_trap(void)
{
    struct itimerval often = {{0, 50}, {0, 50}}, never = {{0, 0}, {0, 0}};
    signal(SIGALRM, trap_in_handler);
    setitimer(ITIMER_REAL, &often, NULL);
    while (signals < 5000) {
        int32_t result;
        on_pause = end_the_call;
        EXPECT(app_work(1, 1, &result), 1000);
        EXPECT_OK(app_recover());
    }
    setitimer(ITIMER_REAL, &never, NULL);
}

int main(void)
{
    EXPECT_OK(app_instantiate());
    a_task_is_deleted_as_the_memory_moves();
    an_import_does_not_recover_from_the_trap_of_an_earlier_one();
    a_signal_does_not_change_the_status_of_a_trap();
    return app_release();
}
