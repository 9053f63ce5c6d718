/* A thread interrupts endless calls over and over, while they refill. */
#include "long_calls.h"

#include <pthread.h>
#include <sched.h>

static int is_done;

static void *watch(void *unused)
{
    while (!__atomic_load_n(&is_done, __ATOMIC_RELAXED)) {
        app_interrupt(ONLY_SELF);
        sched_yield();
    }
    return unused;
}

static uint64_t refill(SELF_PARAMETER)
{
    sched_yield();
    return 1000;
}

int main(void)
{
    pthread_t watchdog;
    instantiate();
    EXPECT(pthread_create(&watchdog, NULL, watch, NULL), 0);
    app_on_fuel(SELF refill);
    for (int round = 0; round < 50; round++) {
        app_set_fuel(SELF round % 2 ? UINT64_MAX : 0);
        EXPECT(app_spin(ONLY_SELF), LAKSA_INTERRUPTED);
        EXPECT(app_fork(SELF 60), LAKSA_INTERRUPTED);
    }
    __atomic_store_n(&is_done, 1, __ATOMIC_RELAXED);
    EXPECT(pthread_join(watchdog, NULL), 0);
    return app_release(ONLY_SELF);
}
