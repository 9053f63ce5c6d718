/* The life of one instance, and calls into it and out of it. */
#include "app.h"
#include "expect.h"

#include <string.h>

enum {
    CALL_EXPORT,
    SURVIVE_INNER_TRAP,
    END_THE_CALL,
    TRY_TO_RESET,
    GROW_AND_WRITE,
    RECURSE
};

enum {
    PAGE = 65536,
    STARTING_COUNT = 20,
    OWN_STATUS = LAKSA_HOST_TRAP + 1
};

int32_t app_env_hook(int32_t action)
{
    int32_t result = 0;
    laksa_status status = LAKSA_OK;
    if (action == CALL_EXPORT) {
        status = app_add(1, &result);
    } else if (action == SURVIVE_INNER_TRAP) {
        result = app_divide(1, 0, &result);
    } else if (action == END_THE_CALL) {
        EXPECT(app_divide(1, 0, &result), LAKSA_DIVIDE_BY_ZERO);
        status = OWN_STATUS;
    } else if (action == TRY_TO_RESET) {
        EXPECT(app_instantiate(), LAKSA_BUSY);
        EXPECT(app_release(), LAKSA_BUSY);
    } else if (action == GROW_AND_WRITE) {
        EXPECT_OK(app_grow(&result));
        status = app_memory_write(PAGE, "x", 1);
    } else {
        status = app_around_hook(RECURSE, &result);
    }
    if (status != LAKSA_OK)
        app_trap(status);
    return result;
}

int32_t app_env_split(int64_t value, double *low)
{
    *low = (double)(value & 0xff);
    return (int32_t)(value >> 32);
}

static int byte_at(uint32_t address)
{
    unsigned char byte;
    EXPECT_OK(app_memory_read(address, &byte, 1));
    return byte;
}

static void nothing_runs_without_an_instance(void)
{
    int32_t result;
    EXPECT(app_add(1, &result), LAKSA_NO_INSTANCE);
    EXPECT(app_divide(1, 1, &result), LAKSA_NO_INSTANCE);
    EXPECT(app_memory_read(0, &result, 1), LAKSA_NO_INSTANCE);
    EXPECT_OK(app_release());
}

static void instantiating_again_resets_all_state(void)
{
    int32_t result;
    EXPECT_OK(app_add(5, &result));
    EXPECT_OK(app_grow(&result));
    EXPECT_OK(app_memory_write(7, "dirt", 4));
    EXPECT_OK(app_instantiate());
    EXPECT(*app_count(), STARTING_COUNT);
    EXPECT(app_memory()->size, PAGE);
    EXPECT(byte_at(7), 0);
    EXPECT(byte_at(8), 's');
}

static void a_trap_writes_no_result_and_leaves_the_instance_usable(void)
{
    int32_t result = 99;
    EXPECT(strcmp(laksa_status_text(app_divide(INT32_MIN, -1, &result)), "integer overflow"), 0);
    EXPECT(result, 99);
    EXPECT_OK(app_divide(6, 2, &result));
    EXPECT(result, 3);
}

static void an_import_calls_exports_and_outlives_their_traps(void)
{
    int32_t result;
    EXPECT_OK(app_around_hook(CALL_EXPORT, &result));
    EXPECT(result, STARTING_COUNT + 1);
    EXPECT_OK(app_around_hook(SURVIVE_INNER_TRAP, &result));
    EXPECT(result, LAKSA_DIVIDE_BY_ZERO);
    EXPECT(byte_at(0), 2);
}

static void an_import_ends_the_call_with_its_own_status(void)
{
    int32_t result;
    EXPECT(app_around_hook(END_THE_CALL, &result), OWN_STATUS);
    EXPECT(byte_at(0), 1);
}

static void a_running_instance_is_neither_reset_nor_released(void)
{
    int32_t result;
    EXPECT_OK(app_around_hook(TRY_TO_RESET, &result));
    EXPECT(byte_at(0), 2);
}

static void the_caller_sees_memory_that_grew_during_an_import(void)
{
    int32_t result;
    EXPECT(app_load_after_hook(CALL_EXPORT, PAGE, &result), LAKSA_MEMORY_OUT_OF_BOUNDS);
    EXPECT_OK(app_load_after_hook(GROW_AND_WRITE, PAGE, &result));
    EXPECT(result, 'x');
}

static void recursion_through_an_import_is_limited(void)
{
    int32_t result;
    EXPECT(app_around_hook(RECURSE, &result), LAKSA_STACK_EXHAUSTED);
}

static void copies_are_checked_whole(void)
{
    char bytes[2];
    EXPECT_OK(app_memory_write(PAGE - 2, "ab", 2));
    EXPECT(app_memory_write(PAGE - 1, "cd", 2), LAKSA_MEMORY_OUT_OF_BOUNDS);
    EXPECT(byte_at(PAGE - 1), 'b');
    EXPECT_OK(app_memory_read(PAGE, bytes, 0));
    EXPECT(app_memory_read(PAGE + 1, bytes, 0), LAKSA_MEMORY_OUT_OF_BOUNDS);
    EXPECT(app_memory_read(UINT32_MAX, bytes, 2), LAKSA_MEMORY_OUT_OF_BOUNDS);
    EXPECT(app_memory_read(1, bytes, SIZE_MAX), LAKSA_MEMORY_OUT_OF_BOUNDS);
}

static void several_results_cross_in_both_directions(void)
{
    int32_t high;
    double low;
    EXPECT_OK(app_split(INT64_C(0x700000009), &high, &low));
    EXPECT(high, 7);
    EXPECT(low == 9.0, 1);
}

static void exported_state_is_the_modules_own(void)
{
    laksa_value value;
    value.i32 = 2;
    *app_count() = 40;
    EXPECT_OK(laksa_call(app_table()->elements[0], "i:i", &value));
    EXPECT(value.i32, 42);
    EXPECT(laksa_call(app_table()->elements[0], "f:i", &value), LAKSA_CALL_TYPE_MISMATCH);
    EXPECT(*app_half() == 0.5f, 1);
    EXPECT(app_memory()->bytes[8], 's');
}

static void the_host_cannot_resize_or_retarget_a_closed_module(void)
{
    EXPECT(laksa_memory_grow(app_memory(), 1), LAKSA_NO_ROOM);
    EXPECT(laksa_table_set(app_table(), 0, NULL), LAKSA_NOT_LINKABLE);
}

int main(void)
{
    static void (*const tests[])(void) = {
        instantiating_again_resets_all_state,
        a_trap_writes_no_result_and_leaves_the_instance_usable,
        an_import_calls_exports_and_outlives_their_traps,
        an_import_ends_the_call_with_its_own_status,
        a_running_instance_is_neither_reset_nor_released,
        the_caller_sees_memory_that_grew_during_an_import,
        recursion_through_an_import_is_limited,
        copies_are_checked_whole,
        several_results_cross_in_both_directions,
        exported_state_is_the_modules_own,
        the_host_cannot_resize_or_retarget_a_closed_module,
    };
    for (size_t i = 0; i < sizeof tests / sizeof *tests; i++) {
        nothing_runs_without_an_instance();
        EXPECT_OK(app_instantiate());
        tests[i]();
        EXPECT_OK(app_release());
    }
    return 0;
}
