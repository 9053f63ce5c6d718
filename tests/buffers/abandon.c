/* Stops a call of buffers.wat for good, at each of its instructions in turn, as a deleted task is
 * stopped. The instance must then be either sound or absent. x86-64 can trap after each step. */
#define _POSIX_C_SOURCE 200809L
#include "../embedding/expect.h"
#include "app.h"

#include <setjmp.h>
#include <signal.h>
#include <string.h>

enum {
    MAP = 4096 + 3 * 500 + 2, /* its edge cuts a word that the call writes */
    KEPT = 30000,
    FIRST_STEPS = 400,
    STRIDE = 37 /* of the later steps, this test tries one in so many */
};

static sigjmp_buf scheduler;
static volatile long steps_left;
static uint8_t buffer[16];

void app_env_host(void)
{
}

static void on_step(int number)
{
    if (!--steps_left)
        siglongjmp(scheduler, number);
}

/* The flags are pushed below the red zone. */
#define CHANGE_FLAGS(operation)                                   \
    __asm__ volatile("lea -128(%%rsp), %%rsp; pushfq; " operation \
                     ", (%%rsp); popfq; lea 128(%%rsp), %%rsp" :: \
                         : "memory", "cc")

/* Gives whether the call was stopped before it ended. */
static int stop_after(long steps)
{
    steps_left = steps;
    if (sigsetjmp(scheduler, 1))
        return 1;
    CHANGE_FLAGS("orq $0x100");
    app_churn(5, 500);
    CHANGE_FLAGS("andq $~0x100");
    return 0;
}

int main(void)
{
    struct sigaction action = {.sa_handler = on_step};
    int sound = 0, absent = 0;
    EXPECT(sigaction(SIGTRAP, &action, NULL), 0);
    for (long steps = 1;; steps += steps < FIRST_STEPS ? 1 : STRIDE + steps / 64) {
        char text[8];
        EXPECT_OK(app_instantiate());
        EXPECT_OK(app_memory_write(KEPT, "kept", 5));
        EXPECT_OK(app_memory_map(MAP, buffer + MAP % 8, 8));
        if (!stop_after(steps))
            break;
        app_abandon();
        laksa_status status = app_memory_string(KEPT, text, sizeof text);
        absent += status == LAKSA_NO_INSTANCE;
        if (status == LAKSA_NO_INSTANCE)
            continue;
        EXPECT(status || strcmp(text, "kept"), 0);
        EXPECT_OK(app_churn(40, 500));
        sound++;
    }
    EXPECT(sound > 50 && absent > 5, 1);
    return app_release();
}
