/* Two instances, first in turns and then on two threads. */
#include "app.h"
#include "expect.h"

#include <pthread.h>

enum {
    ROUNDS = 2000
};

int32_t app_env_step(app_instance *self)
{
    return *(int32_t *)self->user;
}

static void *work(void *instance)
{
    app_instance *self = (app_instance *)instance;
    int32_t pages = 0, in_global = 0, in_memory = 0;
    EXPECT_OK(app_instantiate(self));
    EXPECT_OK(app_prepare(self, &pages));
    for (int32_t round = 1; round <= ROUNDS; round++) {
        EXPECT_OK(app_advance(self, &in_global, &in_memory));
        EXPECT(in_global, round * *(int32_t *)self->user);
        EXPECT(in_memory, in_global);
        EXPECT(app_prepare(self, &pages), LAKSA_MEMORY_OUT_OF_BOUNDS);
    }
    return NULL;
}

int main(void)
{
    static app_instance first, second;
    int32_t steps[] = {3, 5};
    int32_t pages = 0, in_global = 0, in_memory = 0;
    pthread_t thread;
    first.user = &steps[0];
    second.user = &steps[1];

    EXPECT_OK(app_instantiate(&second));
    work(&first);
    EXPECT(app_advance(&second, &in_global, &in_memory), LAKSA_UNINITIALIZED_ELEMENT);
    EXPECT_OK(app_prepare(&second, &pages));
    EXPECT(pages, 1);
    EXPECT_OK(app_release(&first));
    EXPECT(app_advance(&first, &in_global, &in_memory), LAKSA_NO_INSTANCE);
    EXPECT_OK(app_advance(&second, &in_global, &in_memory));
    EXPECT(in_global, steps[1]);
    EXPECT(in_memory, steps[1]);

    EXPECT(pthread_create(&thread, NULL, work, &first), 0);
    work(&second);
    EXPECT(pthread_join(thread, NULL), 0);
    return app_release(&first) || app_release(&second);
}
