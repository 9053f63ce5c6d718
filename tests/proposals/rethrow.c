/* Exceptions that were thrown again keep their values, and do not stay on the heap. */
#include "../embedding/expect.h"
#include "app.h"
#include "counted_heap.h"

int main(void)
{
    int32_t way, sum;
    EXPECT_OK(app_instantiate());
    for (way = 0; way < 4; way++) {
        EXPECT_OK(app_sum(way, 10000, &sum));
        EXPECT(sum, 10000 * 10001 / 2);
        EXPECT_SMALL_HEAP();
    }
    EXPECT_OK(app_release());
    EXPECT(heap_used, 0);
    return 0;
}
