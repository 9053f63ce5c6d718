/* Names and strings on their way into C. */
#include "backend/module/c_module.h"
#include "tests/unit/unit.h"

#define LITERAL(text) ((Bytes){text, sizeof(text) - 1})

static void any_file_name_gives_an_identifier_as_prefix(void **state)
{
    (void)state;
    static const char *const names[][2] = {
        {"app", "app"},  {"my-app.v2", "my_app_v2"},  {"a -- b", "a_b"}, {"2048", "wasm_2048"},
        {"", "unnamed"}, {"caf\xc3\xa9", "cafu00e9"}, {"x\xff", "x_"}};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *prefix = c_prefix_for(names[i][0]);
        assert_string_equal(prefix, names[i][1]);
    }
}

static void identifiers_are_ascii_words_that_begin_with_no_digit(void **state)
{
    (void)state;
    assert_true(c_is_identifier(LITERAL("_a1")));
    assert_false(c_is_identifier(LITERAL("")));
    assert_false(c_is_identifier(LITERAL("1a")));
    assert_false(c_is_identifier(LITERAL("a$")));
    assert_false(c_is_identifier(LITERAL("a\0b")));
    assert_false(c_is_identifier(LITERAL("\xc3\xa9")));
}

static void assert_written_as(void (*write)(GString *, Bytes), Bytes bytes, const char *expected)
{
    g_autoptr(GString) text = g_string_new(NULL);
    write(text, bytes);
    assert_string_equal(text->str, expected);
}

static void an_escape_does_not_swallow_the_digit_after_it(void **state)
{
    (void)state;
    assert_written_as(c_put_string, LITERAL("\1a\0017\377"), "\"\\1a\\0017\\377\"");
}

static void a_string_holds_no_bare_quote_line_break_or_trigraph(void **state)
{
    (void)state;
    assert_written_as(c_put_string, LITERAL("\"\\\n?\?/"), "\"\\\"\\\\\\n\\?\\?/\"");
}

static void a_quoted_name_cannot_end_its_comment(void **state)
{
    (void)state;
    assert_written_as(c_put_quoted, LITERAL("*/\n\\\0"), "\"\\2a/\\0a\\5c\\00\"");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_file_name_gives_an_identifier_as_prefix),
        cmocka_unit_test(identifiers_are_ascii_words_that_begin_with_no_digit),
        cmocka_unit_test(an_escape_does_not_swallow_the_digit_after_it),
        cmocka_unit_test(a_string_holds_no_bare_quote_line_break_or_trigraph),
        cmocka_unit_test(a_quoted_name_cannot_end_its_comment),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
