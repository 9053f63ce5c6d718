#include "tools/boards/clang.h"

#include "tools/boards/firmware.h"
#include "tools/boards/process.h"
#include "tools/boards/words.h"

/* Leaves what the command prints in `answer`. */
static bool ask(GStrv command, const char *question, GString *answer, GError **error)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    words_add_list(builder, command);
    words_addf(builder, "%s", question);
    g_auto(GStrv) words = g_strv_builder_end(builder);
    g_string_truncate(answer, 0);
    return process_run(&(Process){.needs_group = true, .log = answer}, words, NULL, error);
}

bool clang_is(GStrv command)
{
    g_autoptr(GString) answer = g_string_new(NULL);
    return ask(command, "--version", answer, NULL) && strstr(answer->str, "clang version");
}

bool clang_add_flags(GStrvBuilder *words, const Board *board, GStrv gcc, Diag *diag)
{
    if (board->libc == LIBC_AVR)
        return diag_error(diag, "Clang lacks avr-libc's PROGMEM, so only avr-gcc builds for %s",
                          board->name);
    g_autoptr(GString) target = g_string_new(NULL);
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GError) error = NULL;
    if (!ask(gcc, "-E -dD -include stdio.h -xc /dev/null", text, &error) ||
        !ask(gcc, "-dumpmachine", target, &error)) {
        g_autoptr(GRegex) complaint = g_regex_new("error: .*|$", G_REGEX_RAW, 0, NULL);
        g_autoptr(GMatchInfo) match = NULL;
        g_regex_match(complaint, text->str, 0, &match);
        g_autofree char *cause = g_match_info_fetch(match, 0);
        g_prefix_error(&error, "%s cannot give Clang its headers: %s; ", gcc[0], cause);
        firmware_explain_failure(board, gcc[0], text, &error);
        return diag_error(diag, "%s", error->message);
    }
    /* The line markers of the preprocessed text tell where the C library's headers are. */
    g_auto(GStrv) parts =
        g_regex_split_simple("(?m)^# 1 \"(.*)/stdio\\.h\"", text->str, G_REGEX_RAW, 0);
    if (g_strv_length(parts) < 2)
        return diag_error(diag, "%s does not tell where its stdio.h is, which Clang needs", gcc[0]);
    g_autofree char *headers = g_strcompress(parts[1]);
    g_strv_builder_add_many(words, "-target", g_strstrip(target->str), "-nostdlibinc", "-isystem",
                            headers, "-Qunused-arguments", NULL);
    if (strstr(text->str, "__ARM_SIZEOF_MINIMAL_ENUM 1"))
        g_strv_builder_add(words, "-fshort-enums");
    return true;
}

void clang_add_link_flags(GStrvBuilder *words, GStrv flags)
{
    for (; *flags; flags++) {
        if (g_regex_match_simple("^-(mllvm|Xclang|target)$", *flags, G_REGEX_RAW, 0) && flags[1])
            flags++;
        else if (!g_regex_match_simple("^-([fgOR]|W(?!l,)|std=|-target=)", *flags, G_REGEX_RAW, 0))
            g_strv_builder_add(words, *flags);
    }
    /* Only Clang's objects say that the stack holds no code, and the linker warns of a mixture. */
    g_strv_builder_add(words, "-Wl,-z,noexecstack");
}
