/* A memory under --ram, beside a plain array that is given the same writes. */
#include "app.h"
#include "expect.h"

#include <string.h>

enum {
    SIZE = 2 * 65536,
    CONSTANTS = 0x400,
    HEAP = 0x10c40,
    LENGTH = 24,
    BLOCK = 32
};

static uint8_t model[SIZE], seen[SIZE];

static void expect_model(uint32_t start, uint32_t end)
{
    EXPECT_OK(app_memory_read(start, seen, end - start));
    EXPECT(memcmp(seen, model + start, end - start), 0);
}

static void reset(void)
{
    EXPECT_OK(app_instantiate());
    memset(model, 0, sizeof model);
    memcpy(model + CONSTANTS, "constant", 8);
    memcpy(model + 0xbf8, "constantvariable", 16);
}

static void writes_cross(uint32_t edge)
{
    const uint32_t at = edge - LENGTH / 2;
    const int32_t address = (int32_t)at;
    int64_t word = 0;
    reset();
    EXPECT_OK(app_fill(address, 7, LENGTH));
    memset(model + at, 7, LENGTH);
    EXPECT_OK(app_init(address + 1, LENGTH - 4));
    memcpy(model + at + 1, "0123456789abcdefghijklmn", LENGTH - 4);
    EXPECT_OK(app_copy(address + 3, address, LENGTH));
    memmove(model + at + 3, model + at, LENGTH);
    expect_model(edge - BLOCK, edge + BLOCK);

    EXPECT_OK(app_copy(address, address + 5, LENGTH));
    memmove(model + at, model + at + 5, LENGTH);
    EXPECT_OK(app_memory_write(edge - 2, "host", 4));
    memcpy(model + edge - 2, "host", 4);
    EXPECT_OK(app_load((int32_t)edge - 3, &word));
    EXPECT_OK(app_store((int32_t)edge - 5, word));
    memmove(model + edge - 5, model + edge - 3, 8);
    expect_model(edge - BLOCK, edge + BLOCK);
}

static void reads_cross_from_flash(void)
{
    reset();
    EXPECT_OK(app_copy(HEAP, 0xbf0, 2 * LENGTH));
    memmove(model + HEAP, model + 0xbf0, 2 * LENGTH);
    expect_model(0, SIZE);
}

static void full_heap_spoils_nothing(void)
{
    laksa_ram_report report;
    reset();
    EXPECT(app_fill(HEAP, 9, SIZE - HEAP), LAKSA_OUT_OF_RAM);
    report = app_ram_report();
    EXPECT(strstr(report.advice, "raise --ram") != NULL, 1);
    EXPECT(report.pool_used > report.pool_size - 16 * BLOCK, 1);
    EXPECT(app_memory_write(report.fault_address, "x", 1), LAKSA_OUT_OF_RAM);
    memset(model + HEAP, 9, report.fault_address - HEAP);
    expect_model(0, SIZE);

    reset();
    EXPECT(app_ram_report().advice == NULL, 1);
    EXPECT_OK(app_memory_write(report.fault_address, "x", 1));
    model[report.fault_address] = 'x';
    expect_model(0, SIZE);
}

static void the_stack_may_have_the_whole_pool(void)
{
    reset();
    EXPECT_OK(app_descend(250));
    EXPECT(app_descend(500), LAKSA_OUT_OF_RAM);
}

static void a_write_to_constants_costs_one_block(void)
{
    reset();
    EXPECT_OK(app_memory_write(CONSTANTS, "constant", 8));
    EXPECT(app_ram_report().pool_used, 0);
    EXPECT_OK(app_fill(CONSTANTS + 1, 'x', 1));
    model[CONSTANTS + 1] = 'x';
    EXPECT(app_ram_report().pool_used, BLOCK);
    expect_model(0, SIZE);
    reset();
    expect_model(0, SIZE);
}

static void only_what_differs_needs_ram(void)
{
    reset();
    EXPECT_OK(app_fill(HEAP, 0, SIZE - HEAP));
    EXPECT_OK(app_copy(HEAP + 1, HEAP, 20000));
    for (int32_t address = HEAP; address < SIZE - 3000; address += 3000)
        EXPECT_OK(app_use_and_wipe(address, 3000));
    expect_model(0, SIZE);
}

static void bounds_follow_the_logical_size(void)
{
    int32_t pages = 0;
    reset();
    EXPECT(app_store(SIZE - 7, -1), LAKSA_MEMORY_OUT_OF_BOUNDS);
    EXPECT(app_fill(SIZE - 7, 1, 8), LAKSA_MEMORY_OUT_OF_BOUNDS);
    EXPECT(app_memory_write(SIZE - 1, "ab", 2), LAKSA_MEMORY_OUT_OF_BOUNDS);
    expect_model(0, SIZE);
    EXPECT_OK(app_grow(&pages));
    EXPECT(pages, 2);
    EXPECT_OK(app_store(SIZE - 7, -1));
}

int main(void)
{
    for (uint32_t edge = BLOCK; edge < SIZE; edge += BLOCK)
        writes_cross(edge);
    reads_cross_from_flash();
    full_heap_spoils_nothing();
    the_stack_may_have_the_whole_pool();
    a_write_to_constants_costs_one_block();
    only_what_differs_needs_ram();
    bounds_follow_the_logical_size();
    return app_release();
}
