/* A v128 is the same bytes in arguments, results and globals, on both sides of every border. */
#include "app.h"
#include "expect.h"
#include "lender.h"

/* Only as aligned as the type demands. */
static struct {
    uint32_t before;
    laksa_v128 bias;
} host = {0, {{0xff, 0x01}}};

laksa_v128 *app_host_bias(void)
{
    return &host.bias;
}

laksa_v128 app_host_split(laksa_v128 value, laksa_v128 *rest)
{
    *rest = host.bias;
    return value;
}

int main(void)
{
    laksa_v128 value = {{0x80, 0x02, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 8, 0}};
    laksa_v128 doubled;
    laksa_v128 difference;
    EXPECT_OK(lender_instantiate());
    EXPECT_OK(app_instantiate());
    EXPECT(app_start()->bytes[14], 1);
    EXPECT(app_start()->bytes[15], 0);
    EXPECT_OK(app_run(value, &doubled, &difference));
    EXPECT(host.bias.bytes[0], 0);
    EXPECT(host.bias.bytes[1], 2);
    EXPECT(difference.bytes[0], 0x80);
    EXPECT(difference.bytes[1], 0);
    EXPECT(difference.bytes[14], 7);
    EXPECT(doubled.bytes[0], 0);
    EXPECT(doubled.bytes[1], 1);
    EXPECT(doubled.bytes[14], 14);
    return 0;
}
