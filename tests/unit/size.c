#include "driver/options.h"
#include "tests/unit/unit.h"

static void sizes_read_as_people_type_them(void **state)
{
    (void)state;
    static const struct {
        const char *text;
        uint32_t bytes;
    } sizes[] = {{"6144", 6144}, {"6K", 6144},      {"6k", 6144},     {"6KiB", 6144},
                 {"6 kB", 6144}, {"0x1800", 6144},  {"0x1b", 27},     {"010", 10},
                 {"100B", 100},  {"1.5M", 3 << 19}, {"3G", 3u << 30}, {"4294967295", UINT32_MAX}};
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        uint32_t bytes = 0;
        assert_true(parse_size(sizes[i].text, &bytes));
        assert_int_equal(bytes, sizes[i].bytes);
    }
}

static void what_is_not_a_whole_32_bit_size_is_refused(void **state)
{
    (void)state;
    static const char *const texts[] = {"",    "K",  "-1",         "6KK", "6T",    "1.5",  "6,144",
                                        "inf", "4G", "4294967296", "0x",  "1e999", "6Kbit"};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        uint32_t bytes = 0;
        if (parse_size(texts[i], &bytes))
            fail_msg("'%s' reads as %u", texts[i], bytes);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sizes_read_as_people_type_them),
        cmocka_unit_test(what_is_not_a_whole_32_bit_size_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
