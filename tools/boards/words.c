#include "tools/boards/words.h"

/* g_shell_parse_argv does not serve, since it takes # for the start of a comment. Nor does \s,
 * which matches some bytes of UTF-8. */
bool words_add(GStrvBuilder *words, const char *text, const char *origin, Diag *diag)
{
    static const char pattern[] =
        "(?:[ \\t-\\r]|\\\\\\n)*+" /* spaces and continued lines, and then a word or the end */
        "((?:[^ \\t-\\r'\"\\\\]++|\\\\.|'[^']*+'|\"(?:[^\"\\\\]++|\\\\.)*+\")++|\\z)";
    g_autoptr(GRegex) regex =
        g_regex_new(pattern, G_REGEX_ANCHORED | G_REGEX_DOTALL | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(regex, text ? text : "", 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *quoted = g_match_info_fetch(match, 1);
        if (!*quoted)
            return true;
        g_autofree char *word = g_shell_unquote(quoted, NULL);
        g_strv_builder_add(words, word);
    }
    return diag_error(diag, "cannot split %s into words: it ends inside quotes or in a backslash",
                      origin);
}

void words_addf(GStrvBuilder *words, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_auto(GStrv) list = g_strsplit(text, " ", -1);
    words_add_list(words, list);
}

bool words_add_replacing(GStrvBuilder *words, GStrv list, const char *placeholder,
                         const char *value)
{
    guint count = 0;
    for (; *list; list++) {
        g_autoptr(GString) word = g_string_new(*list);
        count += g_string_replace(word, placeholder, value, 0);
        g_strv_builder_add(words, word->str);
    }
    return count;
}
