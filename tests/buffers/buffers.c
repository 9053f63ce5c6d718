/* Pointers, strings and maps, with buffers.wat. The test defines RAM under --ram, and POOL if the
 * memory is then in a pool. */
#include "../embedding/expect.h"
#include "app.h"

#include <string.h>

#ifndef DEEP_FRAME
#define DEEP_FRAME 16384
#endif

static union {
    uint32_t words[1024];
    uint8_t bytes[4096];
    uint64_t alignment;
} dma;
static void (*in_import)(void);

void app_env_host(void)
{
    in_import();
}

static int32_t load(int32_t address)
{
    int32_t value = 0;
    EXPECT_OK(app_load(address, &value));
    return value;
}

static void nothing_works_without_an_instance(void)
{
    char text[4] = "abc";
    EXPECT(app_memory_at(0, 1) == NULL, 1);
    EXPECT(app_memory_string(1020, text, sizeof text), LAKSA_NO_INSTANCE);
    EXPECT(text[0], 0);
}

static void strings_are_checked_and_terminated(void)
{
    char text[13];
    EXPECT_OK(app_memory_string(1020, text, 13));
    EXPECT(strcmp(text, "hello, world"), 0);
    EXPECT(app_memory_string(1020, text, 12), LAKSA_STRING_TOO_LONG);
    EXPECT(strcmp(text, "hello, worl"), 0);
    EXPECT(app_memory_string(1020, NULL, 0), LAKSA_STRING_TOO_LONG);
    EXPECT_OK(app_memory_string(65532, text, sizeof text));
    EXPECT(strcmp(text, "end"), 0);
    EXPECT_OK(app_memory_write(65535, "s", 1));
    EXPECT(app_memory_string(65532, text, sizeof text), LAKSA_MEMORY_OUT_OF_BOUNDS);
    EXPECT(strcmp(text, "ends"), 0);
    EXPECT(app_memory_string(0xffffffff, text, sizeof text), LAKSA_MEMORY_OUT_OF_BOUNDS);
}

static void pointers_are_checked(void)
{
    EXPECT(app_memory_at(65536, 0) != NULL, 1);
    EXPECT(app_memory_at(65535, 2) == NULL, 1);
    EXPECT(app_memory_at(0xffffffff, 2) == NULL, 1);
    EXPECT(app_memory_at(1, (size_t)-1) == NULL, 1);
}

static void hold_two_pointers(uint32_t first_at, uint32_t second_at)
{
    EXPECT_OK(app_instantiate());
    char *first = (char *)app_memory_at(first_at, 400);
    char *second = (char *)app_memory_at(second_at, 800);
    EXPECT(first && second, 1);
    EXPECT_OK(app_memory_write(20000, "between", 7));
    memset(first, 1, 400);
    memset(second, 2, 800);
    EXPECT(load(first_at), first_at - second_at < 800 ? 0x02020202 : 0x01010101);
    EXPECT(load(second_at + 796), 0x02020202);
}

static void two_pointers_can_be_held(void)
{
    hold_two_pointers(1000, 40000);
    hold_two_pointers(40000, 1000);
    hold_two_pointers(3000, 3200);
    hold_two_pointers(3200, 2500);
    hold_two_pointers(3200, 3000);
}

static void answer_in_place(void)
{
    char text[16];
    EXPECT_OK(app_memory_string(1020, text, sizeof text));
    uint8_t *word = (uint8_t *)app_memory_at(8000, 4);
    EXPECT(word && word[0] == 5, 1);
    word[0] = 6;
}

/* The import's own frame takes it below the module's stack limit. */
static void answer_from_deep_in_the_stack(void)
{
    volatile char frame[DEEP_FRAME];
    void (*volatile answer)(void) = answer_in_place;
    frame[0] = 0;
    answer();
    (void)frame[0];
}

static void pointers_work_inside_an_import(void)
{
    int32_t result = 0;
    in_import = answer_from_deep_in_the_stack;
    EXPECT_OK(app_exchange(8000, 5, &result));
    EXPECT(result, 6);
}

#ifdef POOL
static void a_pointer_that_finds_no_ram_loses_nothing(void)
{
    EXPECT_OK(app_store(9000, 9));
    EXPECT(app_memory_at(0, 60000) == NULL, 1);
    EXPECT(app_ram_report().advice != NULL, 1);
    EXPECT(load(9000), 9);
    EXPECT(app_memory_at(2000, 2000) != NULL, 1);
}

static void a_reset_clears_the_fault_address(void)
{
    EXPECT(app_fill(8192, 1, 50000), LAKSA_OUT_OF_RAM);
    EXPECT(app_ram_report().fault_address > 8192, 1);
    EXPECT_OK(app_instantiate());
    EXPECT(app_ram_report().fault_address, 0);
}

static void a_map_takes_no_copy(void)
{
    EXPECT_OK(app_memory_map(8000, &dma, sizeof dma));
    EXPECT_OK(app_fill(8000, 7, sizeof dma));
    EXPECT(dma.bytes[0] + dma.bytes[4095], 14);
    EXPECT(app_ram_report().pool_used, 0);
    dma.words[9] = 0x09090909;
    EXPECT(load(8036), 0x09090909);
    EXPECT(app_memory_at(8004, 8) == dma.bytes + 4, 1);
    EXPECT(app_memory_at(7999, 8) == NULL, 1);
}

static void answer_as_hardware(void)
{
    EXPECT(dma.bytes[0], 5);
    dma.words[0] = 0x06060606;
}

static void a_buffer_is_current_in_an_import_and_after_a_trap(void)
{
    int32_t result = 0;
    EXPECT_OK(app_memory_map(8000, &dma, 64));
    in_import = answer_as_hardware;
    EXPECT_OK(app_exchange(8000, 5, &result));
    EXPECT(result, 0x06060606);
    EXPECT(load(7996), 5);
    EXPECT(app_store_and_trap(8060), LAKSA_UNREACHABLE);
    EXPECT(dma.words[15], 0xffffffff);
    EXPECT(dma.words[16], 0);
}

/* The second map of the buffer stands for hardware that writes while the first has lent bytes. */
static void lent_bytes_do_not_overwrite_what_hardware_wrote(void)
{
    EXPECT_OK(app_memory_map(8000, &dma, 1024));
    EXPECT_OK(app_memory_map(20000, &dma, 1024));
    EXPECT_OK(app_straddle(8000, 20000));
    EXPECT(load(7996) * 100 + dma.bytes[4] * 10 + dma.bytes[0], 123);
}

static void a_range_can_be_remapped_and_unmapped_in_part(void)
{
    memset(&dma, 1, 2048);
    memset(dma.bytes + 2048, 2, 2048);
    EXPECT_OK(app_store(1000, 9));
    EXPECT_OK(app_memory_map(1000, &dma, 100));
    EXPECT_OK(app_memory_map(1040, dma.bytes + 2048, 2));
    EXPECT(load(1039), 0x01020201);
    EXPECT_OK(app_memory_map(1000, NULL, 22));
    EXPECT(load(1000), 0);
    EXPECT(load(1020), 0x01010000 + ('e' << 8) + 'h');
    EXPECT_OK(app_instantiate());
    EXPECT(load(1040), 0);
}

static void a_refused_map_changes_nothing(void)
{
    dma.words[0] = 0x01010101;
    EXPECT(app_memory_map(65530, &dma, 8), LAKSA_MEMORY_OUT_OF_BOUNDS);
    for (uint32_t i = 0; i < 8; i++)
        EXPECT_OK(app_memory_map(i * 4096, &dma, 64));
    EXPECT(app_memory_map(40000, &dma, 64), LAKSA_TOO_MANY_MAPS);
    EXPECT(app_memory_map(1, NULL, 1), LAKSA_TOO_MANY_MAPS);
    EXPECT(load(0), 0x01010101);
    EXPECT_OK(app_memory_map(0, NULL, 65536));
    laksa_status status = app_memory_map(40001, &dma, 64);
    EXPECT(status == LAKSA_OK || status == LAKSA_MISALIGNED_BUFFER, 1);
    EXPECT(load(40001), status == LAKSA_OK ? 0x01010101 : 0);
}
#elif defined(RAM)
static void an_array_refuses_a_map(void)
{
    EXPECT(app_memory_map(8000, &dma, 64), LAKSA_NOT_MAPPABLE);
    EXPECT_OK(app_memory_map(8000, NULL, 64));
}
#endif

int main(void)
{
    static void (*const tests[])(void) = {
        strings_are_checked_and_terminated,
        pointers_are_checked,
        two_pointers_can_be_held,
        pointers_work_inside_an_import,
#ifdef POOL
        a_pointer_that_finds_no_ram_loses_nothing,
        a_reset_clears_the_fault_address,
        a_map_takes_no_copy,
        a_buffer_is_current_in_an_import_and_after_a_trap,
        lent_bytes_do_not_overwrite_what_hardware_wrote,
        a_range_can_be_remapped_and_unmapped_in_part,
        a_refused_map_changes_nothing,
#elif defined(RAM)
        an_array_refuses_a_map,
#endif
    };
    nothing_works_without_an_instance();
    for (size_t i = 0; i < sizeof tests / sizeof *tests; i++) {
        memset(&dma, 0, sizeof dma);
        EXPECT_OK(app_instantiate());
        tests[i]();
    }
    return app_release();
}
