/* One thread reaches into a memory that moves, while another runs calls of buffers.wat. */
#include "../embedding/expect.h"
#include "app.h"

#include <pthread.h>
#include <sched.h>
#include <string.h>

static int is_done, copies, refusals;

void app_env_host(void)
{
    char text[16];
    EXPECT_OK(app_memory_string(1020, text, sizeof text));
    sched_yield();
}

static void *copy_in_and_out(void *unused)
{
    while (!__atomic_load_n(&is_done, __ATOMIC_RELAXED)) {
        char text[16];
        laksa_status status = app_memory_write(2000, "x", 1);
        if (status == LAKSA_OK)
            status = app_memory_read(1020, text, 5);
        EXPECT(status == LAKSA_BUSY || (status == LAKSA_OK && !memcmp(text, "hello", 5)), 1);
        __atomic_fetch_add(status == LAKSA_OK ? &copies : &refusals, 1, __ATOMIC_RELAXED);
        sched_yield();
    }
    return unused;
}

int main(void)
{
    pthread_t thread;
    EXPECT_OK(app_instantiate());
    EXPECT(pthread_create(&thread, NULL, copy_in_and_out, NULL), 0);
    for (int32_t i = 0, pages; __atomic_load_n(&copies, __ATOMIC_RELAXED) < 50 ||
                               __atomic_load_n(&refusals, __ATOMIC_RELAXED) < 50;
         i++) {
        laksa_status status = i % 16 ? app_churn(30, 100 + i % 900) : app_grow(i < 400, &pages);
        EXPECT(status == LAKSA_OK || status == LAKSA_BUSY, 1);
        sched_yield();
    }
    __atomic_store_n(&is_done, 1, __ATOMIC_RELAXED);
    EXPECT(pthread_join(thread, NULL), 0);
    return app_release();
}
