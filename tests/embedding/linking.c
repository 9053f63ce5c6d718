/* Modules that were translated apart: `user` imports from `owner`, and has a smaller stack. */
#include "expect.h"
#include "mistyped.h"
#include "owner.h"
#include "unknown.h"
#include "user.h"

enum {
    PAGE = 65536
};

void user_env_hook(void)
{
    EXPECT(owner_release(), LAKSA_BUSY);
    EXPECT(owner_instantiate(), LAKSA_BUSY);
}

static void imports_are_checked_by_name_and_type(void)
{
    EXPECT(user_instantiate(), LAKSA_NO_INSTANCE);
    EXPECT_OK(owner_instantiate());
    EXPECT(unknown_instantiate(), LAKSA_UNKNOWN_IMPORT);
    EXPECT(mistyped_instantiate(), LAKSA_INCOMPATIBLE_IMPORT);
    EXPECT_OK(user_instantiate());
}

static void results_and_traps_cross_modules(void)
{
    int32_t result;
    EXPECT(user_direct(0, &result), LAKSA_DIVIDE_BY_ZERO);
    EXPECT_OK(user_direct(4, &result));
    EXPECT(result, 25);
}

static void references_keep_their_types_across_modules(void)
{
    int32_t result;
    EXPECT_OK(user_indirect(5, &result));
    EXPECT(result, 20);
    EXPECT(user_indirect(0, &result), LAKSA_DIVIDE_BY_ZERO);
    EXPECT(user_mistyped(), LAKSA_CALL_TYPE_MISMATCH);
    EXPECT_OK(owner_dispatch(1, 3, &result));
    EXPECT(result, 7);
}

static void growth_by_the_owner_shows_in_a_running_user(void)
{
    EXPECT_OK(user_grow_and_store(PAGE));
    EXPECT(owner_memory()->bytes[PAGE], 9);
}

static void the_callers_stack_limit_holds_in_the_callee(void)
{
    int32_t result, from_user;
    EXPECT(owner_dispatch(1, -1, &result), LAKSA_STACK_EXHAUSTED);
    EXPECT(user_descend(), LAKSA_STACK_EXHAUSTED);
    from_user = *owner_depth();
    *owner_depth() = 0;
    EXPECT(owner_descend(), LAKSA_STACK_EXHAUSTED);
    EXPECT(from_user > 0 && from_user < *owner_depth() / 8, 1);
}

static void a_released_module_is_never_entered(void)
{
    int32_t result;
    EXPECT_OK(user_hook());
    EXPECT_OK(user_release());
    EXPECT(owner_dispatch(1, 0, &result), LAKSA_NO_INSTANCE);
    EXPECT_OK(user_instantiate());
    EXPECT_OK(owner_release());
    EXPECT(user_direct(4, &result), LAKSA_NO_INSTANCE);
    EXPECT(user_grow_and_store(0), LAKSA_NO_INSTANCE);
}

int main(void)
{
    imports_are_checked_by_name_and_type();
    results_and_traps_cross_modules();
    references_keep_their_types_across_modules();
    growth_by_the_owner_shows_in_a_running_user();
    the_callers_stack_limit_holds_in_the_callee();
    a_released_module_is_never_entered();
    return user_release();
}
