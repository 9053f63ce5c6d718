/* A memory, a table and globals that the host supplies. */
#include "app.h"
#include "expect.h"

enum {
    PAGE = 65536
};

static laksa_memory memory;
static laksa_table table;
static laksa_table *offered_table = &table;
static int32_t base = 100;
static int64_t total;

laksa_memory *app_env_memory(void)
{
    return &memory;
}

laksa_table *app_env_table(void)
{
    return offered_table;
}

const int32_t *app_env_base(void)
{
    return &base;
}

int64_t *app_env_total(void)
{
    return &total;
}

static laksa_status instantiate_with(uint32_t pages, uint64_t most_pages, char type, uint32_t size,
                                     uint64_t most_elements)
{
    EXPECT_OK(laksa_memory_free(&memory));
    laksa_table_free(&table);
    EXPECT_OK(laksa_memory_new(&memory, pages, most_pages));
    EXPECT_OK(laksa_table_new(&table, type, size, most_elements));
    return app_instantiate();
}

static void types_and_limits_are_checked(void)
{
    EXPECT(instantiate_with(0, 3, 'e', 2, 4), LAKSA_INCOMPATIBLE_IMPORT);
    EXPECT(instantiate_with(1, 4, 'e', 2, 4), LAKSA_INCOMPATIBLE_IMPORT);
    EXPECT(instantiate_with(1, LAKSA_NO_MAX, 'e', 2, 4), LAKSA_INCOMPATIBLE_IMPORT);
    EXPECT(instantiate_with(1, 3, 'r', 2, 4), LAKSA_INCOMPATIBLE_IMPORT);
    EXPECT(instantiate_with(1, 3, 'e', 1, 4), LAKSA_INCOMPATIBLE_IMPORT);
    EXPECT(instantiate_with(1, 3, 'e', 2, 5), LAKSA_INCOMPATIBLE_IMPORT);
    EXPECT(app_add_byte(0), LAKSA_NO_INSTANCE);
    EXPECT_OK(instantiate_with(2, 2, 'e', 3, 3));
    offered_table = NULL;
    EXPECT(app_instantiate(), LAKSA_UNKNOWN_IMPORT);
    offered_table = &table;
}

static void both_sides_see_each_change(void)
{
    laksa_externref found;
    EXPECT_OK(instantiate_with(1, 3, 'e', 2, 4));
    EXPECT(memory.bytes[base], 'h');
    EXPECT(app_add_byte(PAGE), LAKSA_MEMORY_OUT_OF_BOUNDS);
    EXPECT(laksa_memory_grow(&memory, 1), 1);
    memory.bytes[PAGE] = 2;
    total = 40;
    EXPECT_OK(app_add_byte(PAGE));
    EXPECT(total, 42);

    EXPECT(app_get(2, &found), LAKSA_TABLE_OUT_OF_BOUNDS);
    EXPECT(laksa_table_grow(&table, &total, 1), 2);
    EXPECT_OK(app_get(2, &found));
    EXPECT(found == &total, 1);
}

static void data_past_the_end_fails_instantiation(void)
{
    base = PAGE - 1;
    EXPECT(instantiate_with(1, 3, 'e', 2, 4), LAKSA_MEMORY_OUT_OF_BOUNDS);
    EXPECT(app_add_byte(0), LAKSA_NO_INSTANCE);
    base = 0;
}

static void a_wrapped_buffer_grows_only_within_itself(void)
{
    static uint64_t buffer[2 * PAGE / sizeof(uint64_t)];
    int32_t pages;
    EXPECT_OK(laksa_memory_free(&memory));
    EXPECT_OK(laksa_memory_wrap(&memory, buffer, sizeof buffer, 1, 3));
    EXPECT_OK(app_instantiate());
    EXPECT_OK(app_grow(&pages));
    EXPECT(pages, 1);
    EXPECT_OK(app_grow(&pages));
    EXPECT(pages, -1);
}

static void a_freed_memory_is_never_touched(void)
{
    EXPECT_OK(instantiate_with(1, 3, 'e', 2, 4));
    EXPECT_OK(laksa_memory_free(&memory));
    EXPECT(app_add_byte(0), LAKSA_NO_INSTANCE);
}

int main(void)
{
    types_and_limits_are_checked();
    both_sides_see_each_change();
    data_past_the_end_fails_instantiation();
    a_wrapped_buffer_grows_only_within_itself();
    a_freed_memory_is_never_touched();
    laksa_table_free(&table);
    return app_release();
}
