/* While `user` waits for fuel in the middle of a fill, its `owner` tries to move what they share.
 */
#include "../embedding/expect.h"
#include "owner.h"
#include "user.h"

static int refills, ends_the_call;

static uint64_t refill(void)
{
    int32_t pages, elements;
    refills++;
    EXPECT_OK(owner_grow(&pages, &elements));
    EXPECT(pages, -1);
    EXPECT(elements > 0, 1);
    if (ends_the_call)
        user_trap(LAKSA_HOST_TRAP);
    return 8;
}

int main(void)
{
    int32_t pages, elements;
    EXPECT_OK(owner_instantiate() || user_instantiate());
    user_on_fuel(refill);
    for (; ends_the_call < 2; ends_the_call++) {
        refills = 0;
        user_set_fuel(0);
        EXPECT(user_work(), ends_the_call ? LAKSA_HOST_TRAP : LAKSA_OK);
        EXPECT(refills > 32, !ends_the_call);
        EXPECT_OK(owner_grow(&pages, &elements));
        EXPECT(pages, 1 + 8 * ends_the_call);
    }
    return user_release() || owner_release();
}
