#include "driver/mistakes.h"

#include "driver/suggest.h"
#include "lowering/pipeline.h"

static void offer_counterpart(Suggestion *suggestion)
{
    static const struct {
        const char *start; /* of an option of wasm2c's */
        OptionId ours;
    } counterparts[] = {{"module-name", OPTION_PREFIX},
                        {"num-outputs", OPTION_SPLIT},
                        {"enable-", OPTION_FEATURES},
                        {"disable-", OPTION_FEATURES}};
    for (size_t i = 0; i < G_N_ELEMENTS(counterparts); i++)
        if (g_str_has_prefix(suggestion->typed, counterparts[i].start))
            suggestion->meant = option_table[counterparts[i].ours].name;
}

char *mistake_in_option(Command command, const char *word)
{
    g_autofree char *typed = g_strndup(word, strcspn(word, "="));
    Suggestion suggestion = {.typed = typed + strspn(typed, "-")};
    for (const OptionRow *option = option_table; option->name; option++)
        if (option->commands & 1u << command)
            suggestion_offer(&suggestion, option->name);
    for (const Pass *pass = passes; pass->name; pass++) {
        if (command == COMMAND_OPT)
            suggestion_offer(&suggestion, pass->name);
        else if (!strcmp(suggestion.typed, pass->name))
            return g_strdup_printf("%s is a pass, which only wasm2laksa opt takes", typed);
    }
    for (const OptionRow *option = option_table; !suggestion.meant && option->name; option++)
        suggestion_offer(&suggestion, option->name);
    offer_counterpart(&suggestion);
    g_autofree char *hint = suggestion_text(&suggestion, "--");
    return g_strdup_printf("unknown option %s%s%s", command == COMMAND_OPT ? "or pass " : "", typed,
                           hint);
}

char *mistake_in_command(const char *word)
{
    if (*word == '-' || strpbrk(word, "./") || g_file_test(word, G_FILE_TEST_EXISTS))
        return NULL;
    if (!strcmp(word, "translate"))
        return g_strdup("translating needs no command: write wasm2laksa FILE -o app.c");
    Suggestion suggestion = {.typed = word};
    for (Command command = COMMAND_RUN; command < COMMAND_COUNT; command++)
        suggestion_offer(&suggestion, command_table[command].word);
    suggestion_offer(&suggestion, "--help");
    suggestion_offer(&suggestion, "--version");
    g_autofree char *hint = suggestion_text(&suggestion, "");
    return *hint ? g_strdup_printf("%s is neither a file nor a command%s", word, hint) : NULL;
}
