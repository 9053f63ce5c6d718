/* A name that is an identifier keeps it; the others get spellings of their own. */
#include "app.h"
#include "expect.h"

static int32_t result_of(laksa_status (*function)(int32_t *))
{
    int32_t result;
    EXPECT_OK(function(&result));
    return result;
}

int main(void)
{
    EXPECT_OK(app_instantiate());
    EXPECT(result_of(app_a_b_2), 1);
    EXPECT(result_of(app_a_b), 2);
    EXPECT(result_of(app_release_2), 3);
    EXPECT(result_of(app_u20ac), 4);
    return app_release();
}
