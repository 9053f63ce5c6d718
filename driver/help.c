/* Prints --help, --version and the man page, from the tables of options and passes. */
#include "driver/option_table.h"

#include <stdio.h>

enum {
    SCREEN_WIDTH = 80
};

/* Options that translating also has are explained only there, so that each help fits a screen. */
static bool is_explained(const OptionRow *option, Command command)
{
    return option->commands & 1u << command &&
           (command == COMMAND_TRANSLATE || !(option->commands & TRANSLATE) ||
            option->letter == 'o');
}

static char *spell(const OptionRow *option)
{
    bool is_short = option->letter && option->letter != 'h';
    const char letter[] = {option->letter, '\0'};
    return g_strjoin(NULL, is_short ? "-" : "--", is_short ? letter : option->name,
                     option->value ? " " : NULL, option->value, NULL);
}

/* Wraps the line if the word does not fit, and returns the column after the word. */
static int print_word(int column, const char *word, int size)
{
    if (column + 1 + size > SCREEN_WIDTH)
        column = printf("\n ") - 1;
    return column + printf(" %.*s", size, word);
}

static void print_pass_names(void)
{
    int column = printf("\nPasses:\n ") - (int)strlen("\nPasses:\n");
    for (const Pass *pass = passes; pass->name; pass++) {
        g_autofree char *word = g_strconcat("--", pass->name, NULL);
        column = print_word(column, word, (int)strlen(word));
    }
    putchar('\n');
}

static void print_shared_options(Command command)
{
    int column = printf("As in wasm2laksa --help:");
    for (const OptionRow *option = option_table; option->name; option++) {
        if (!(option->commands & 1u << command) || is_explained(option, command))
            continue;
        g_autofree char *spelling = spell(option);
        column = print_word(column, spelling, (int)strcspn(spelling, " "));
    }
    putchar('\n');
}

void help_print(Command command)
{
    const CommandRow *row = &command_table[command];
    printf("Usage: wasm2laksa %s\n%s\n", row->usage, row->summary);
    for (Command other = COMMAND_RUN; command == COMMAND_TRANSLATE && other < COMMAND_COUNT;
         other++)
        printf("%s%s", other == COMMAND_RUN ? "Other commands, each with its own --help: " : ", ",
               command_table[other].word);
    puts(command == COMMAND_TRANSLATE ? ".\n\nOptions:" : "\nOptions:");
    for (const OptionRow *option = option_table; option->name; option++) {
        g_autofree char *spelling = spell(option);
        if (is_explained(option, command))
            printf("  %-23s  %s\n", spelling, option->help);
    }
    if (command != COMMAND_TRANSLATE)
        print_shared_options(command);
    if (command == COMMAND_OPT)
        print_pass_names();
    puts("\nExamples:");
    for (const char *const *example = row->examples; *example; example++)
        printf("  wasm2laksa %s\n", *example);
}

void help_print_version(void)
{
    puts("wasm2laksa " LAKSA_VERSION "\nwabt " LAKSA_WABT_VERSION);
}

/* Prints one line of roff. People copy options from the page, so each dash is written as a minus.
 */
static void print_roff(const char *request, const char *start, const char *text)
{
    g_autoptr(GString) line = g_string_new(start);
    g_string_append(line, text);
    g_string_replace(line, "\\", "\\e", 0);
    g_string_replace(line, "-", "\\-", 0);
    g_string_replace(line, "\n", "\n\\&", 0);
    printf("%s\\&%s\n", request, line->str);
}

static void print_manual_options(void)
{
    puts(".SH OPTIONS\nA value follows a space or =. A size is written as 6144, 6K or 0x1800.");
    for (const OptionRow *option = option_table; option->name; option++) {
        g_autofree char *spelling = spell(option);
        g_autofree char *commands = command_names(option->commands);
        g_autofree char *text =
            g_strdup_printf("%s (%s)", option->help, option->commands == EVERY ? "all" : commands);
        print_roff(".TP\n.B ", "", spelling);
        print_roff("", "", text);
    }
    puts(".SH PASSES");
    for (const Pass *pass = passes; pass->name; pass++) {
        print_roff(".TP\n.B ", "--", pass->name);
        print_roff("", "", pass->summary);
    }
}

void help_print_manual(void)
{
    puts(".TH WASM2LAKSA 1 \"\" \"wasm2laksa " LAKSA_VERSION "\" \"User Commands\"\n.nh\n.ad l\n"
         ".SH NAME\nwasm2laksa \\- translate WebAssembly to portable C\n.SH SYNOPSIS\n.nf");
    for (Command command = 0; command < COMMAND_COUNT; command++)
        print_roff("", "wasm2laksa ", command_table[command].usage);
    puts(".fi\n.SH DESCRIPTION");
    for (Command command = 0; command < COMMAND_COUNT; command++) {
        print_roff(".TP\n.B ", "wasm2laksa ", command_table[command].word);
        print_roff("", "", command_table[command].summary);
    }
    print_manual_options();
    puts(".SH EXIT STATUS\n.TP\n.B 0\ndone\n"
         ".TP\n.B 1\nbad input, a trap, a failed assertion or a difference\n"
         ".TP\n.B 2\na wrong command line\n.SH EXAMPLES\n.nf");
    for (Command command = 0; command < COMMAND_COUNT; command++)
        for (const char *const *example = command_table[command].examples; *example; example++)
            print_roff("", "wasm2laksa ", *example);
    puts(".fi\n.SH SEE ALSO\nThe full manual is in share/doc/wasm2laksa, under the same prefix.");
}
