/* Each trap of faults.wat tells the first address that is out of bounds, if it has one. */
#include "../embedding/expect.h"
#include "app.h"

#define EXPECT_FAULT(call, address) \
    (EXPECT(call, LAKSA_MEMORY_OUT_OF_BOUNDS), EXPECT(app_trap_address(), address))

int main(void)
{
    int32_t result;
    EXPECT(app_trap_address(), LAKSA_NO_ADDRESS);
    EXPECT_OK(app_instantiate());
    EXPECT_FAULT(app_load(0x12345678, &result), 0x12345678);
    EXPECT_FAULT(app_load(65534, &result), 65536);
    EXPECT_FAULT(app_dead_load(70000), 70000);
    EXPECT_FAULT(app_field(65530), 65570);
    EXPECT_FAULT(app_field(-8), 0x100000020);
    EXPECT_FAULT(app_far(5, &result), 70005);
    EXPECT_FAULT(app_fields(65530, &result), 65538);
    EXPECT_FAULT(app_fields(65520, &result), 65544);
    EXPECT_FAULT(app_fields(65500, &result), 65548);
    EXPECT_FAULT(app_sum(60000, &result), 65600);
    EXPECT_FAULT(app_vector(65530), 65546);
    EXPECT_FAULT(app_atomic(65532, &result), 65540);
    EXPECT_FAULT(app_atomic(-4, &result), 0x100000004);
    EXPECT_FAULT(app_fill(65530), 65536);
    EXPECT_FAULT(app_fill(80000), 80000);
    EXPECT_FAULT(app_copy(90000), 90000);
    EXPECT_FAULT(app_past_segment(0), LAKSA_NO_ADDRESS);
    EXPECT_FAULT(app_init(65537), 65537);
    EXPECT(app_halt(0), LAKSA_UNREACHABLE);
    EXPECT(app_trap_address(), LAKSA_NO_ADDRESS);
    EXPECT_FAULT(app_load(-1, &result), 0xffffffff);
    EXPECT_OK(app_instantiate());
    EXPECT(app_trap_address(), LAKSA_NO_ADDRESS);
    return app_release();
}
