#include "tests/unit/unit.h"

enum {
    ALLOCATION_COUNT = 200
};

static size_t size_of_allocation(size_t index)
{
    return index * index * 3;
}

/* Each is filled as it comes, so one that overlaps another spoils it. */
static void allocate_and_check(Arena *arena)
{
    unsigned char *allocations[ALLOCATION_COUNT];
    for (size_t i = 0; i < ALLOCATION_COUNT; i++) {
        allocations[i] = arena_array(arena, unsigned char, size_of_allocation(i));
        assert_int_equal((uintptr_t)allocations[i] % sizeof(uint64_t), 0);
        for (size_t at = 0; at < size_of_allocation(i); at++) {
            assert_int_equal(allocations[i][at], 0);
            allocations[i][at] = (unsigned char)i;
        }
    }
    for (size_t i = 0; i < ALLOCATION_COUNT; i++)
        for (size_t at = 0; at < size_of_allocation(i); at++)
            assert_int_equal(allocations[i][at], i);
}

static void allocations_are_zeroed_aligned_and_apart_after_each_reset(void **state)
{
    (void)state;
    Arena arena = {0};
    for (int round = 0; round < 3; round++) {
        allocate_and_check(&arena);
        arena_reset(&arena);
    }
    arena_free(&arena);
}

static void repeating_the_same_work_takes_no_more_memory(void **state)
{
    (void)state;
    Arena arena = {0};
    allocate_and_check(&arena);
    size_t total = arena.total;
    arena_reset(&arena);
    allocate_and_check(&arena);
    assert_int_equal(arena.total, total);
    assert_int_equal(arena.chunks.count, 1);
    arena_free(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(allocations_are_zeroed_aligned_and_apart_after_each_reset),
        cmocka_unit_test(repeating_the_same_work_takes_no_more_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
