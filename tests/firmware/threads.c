/* Hosts frames.wat: threads compete for one instance, while another interrupts them. */
#define _GNU_SOURCE
#include "../embedding/expect.h"
#include "app.h"

#include <pthread.h>
#include <sched.h>
#include <string.h>

enum {
    WORKERS = 3,
    WANTED = 200 /* calls of each thread */
};

static int finished, refusals;

void app_env_pause(void)
{
    int32_t stack_pointer;
    EXPECT_OK(app_stack_pointer(&stack_pointer));
    sched_yield();
}

static void *work(void *argument)
{
    int32_t seed = (int32_t)(intptr_t)argument, result;
    for (int right = 0; right < WANTED;) {
        laksa_status status = app_work(seed, 50, &result);
        if (status == LAKSA_OK) {
            EXPECT(result, seed * 50);
            right++;
        } else if (status == LAKSA_BUSY) {
            __atomic_fetch_add(&refusals, 1, __ATOMIC_RELAXED);
        } else if (status == LAKSA_INTERRUPTED) {
            app_recover();
        } else { /* Other threads got in before too many recoveries, and the stack ran out. */
            EXPECT(status, LAKSA_MEMORY_OUT_OF_BOUNDS);
            app_instantiate();
        }
#ifdef POOLED /* In one array the bytes are the host's to guard. */
        char text[8];
        if (app_memory_read(8192, text, sizeof text) == LAKSA_OK)
            EXPECT(memcmp(text, "constant", sizeof text), 0);
#endif
        sched_yield();
    }
    __atomic_fetch_add(&finished, 1, __ATOMIC_RELEASE);
    return NULL;
}

static void *hang(void *argument)
{
    for (int i = 0; i < WANTED; i++) {
        EXPECT(app_hang(), LAKSA_INTERRUPTED);
        EXPECT_OK(app_recover());
    }
    __atomic_fetch_add(&finished, 1, __ATOMIC_RELEASE);
    return argument;
}

static void interrupt_threads(int count, void *(*function)(void *))
{
    pthread_t threads[WORKERS];
    finished = 0;
    EXPECT_OK(app_instantiate());
    for (int i = 0; i < count; i++)
        pthread_create(&threads[i], NULL, function, (void *)(intptr_t)(i + 1));
    for (unsigned turn = 0; __atomic_load_n(&finished, __ATOMIC_ACQUIRE) < count; turn++) {
        if (turn % 4 == 0)
            app_interrupt();
        sched_yield();
    }
    for (int i = 0; i < count; i++)
        pthread_join(threads[i], NULL);
}

int main(void)
{
    interrupt_threads(WORKERS, work);
    EXPECT(refusals > 0, 1);
    interrupt_threads(1, hang);
    return app_release();
}
