/* An endless recursion ends in a status on threads with less stack than the default limit, and
 * still gets most of what they have. */
#include "../embedding/expect.h"
#include "app.h"

#include <pthread.h>

static uintptr_t deepest;

void app_env_probe(void)
{
    deepest = (uintptr_t)__builtin_frame_address(0);
}

static void *descend(void *used)
{
    EXPECT(app_descend(), LAKSA_STACK_EXHAUSTED);
    *(size_t *)used = (uintptr_t)__builtin_frame_address(0) - deepest;
    return NULL;
}

int main(void)
{
    size_t used;
    EXPECT_OK(app_instantiate());
    for (size_t size = 1 << 20; size >= 32 << 10; size /= 2) {
        pthread_t thread;
        pthread_attr_t attributes;
        EXPECT(pthread_attr_init(&attributes) || pthread_attr_setstacksize(&attributes, size), 0);
        EXPECT(pthread_create(&thread, &attributes, descend, &used), 0);
        EXPECT(pthread_join(thread, NULL), 0);
        EXPECT(used > size / 2, 1);
    }
    descend(&used);
    printf("%lu\n", (unsigned long)used >> 10);
    return 0;
}
