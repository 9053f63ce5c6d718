#include "../../embedding/expect.h"
#include "app.h"

/* Calls the module again, twice over, and then adds the result to the caller's first byte. */
void app_env_host(int32_t bytes)
{
    static int depth;
    int32_t result = 0;
    uint8_t first = 0;
    if (++depth < 3)
        EXPECT_OK(app_run(depth, &result));
    EXPECT_OK(app_memory_read((uint32_t)bytes, &first, 1));
    first = (uint8_t)(first + result);
    EXPECT_OK(app_memory_write((uint32_t)bytes, &first, 1));
}

int main(void)
{
    int32_t result = 0;
    EXPECT_OK(app_instantiate());
    EXPECT_OK(app_run(0, &result));
    EXPECT(result, (1 + 100) + (2 + 1) + (3 + 2));
    return app_release();
}
