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

/* Adds " WORD" to `text`, on a new line if it does not fit the last one. */
static void add_wrapped(GString *text, const char *dashes, const char *word, size_t size)
{
    const char *line_break = strrchr(text->str, '\n');
    if (strlen(line_break ? line_break + 1 : text->str) + 1 + strlen(dashes) + size > SCREEN_WIDTH)
        g_string_append(text, "\n ");
    g_string_append_printf(text, " %s%.*s", dashes, (int)size, word);
}

static void print_options(Command command)
{
    g_autoptr(GString) rest = g_string_new("As in wasm2laksa --help:");
    puts("Options:");
    for (const OptionRow *option = option_table; option->name; option++) {
        g_autofree char *spelling = spell(option);
        if (is_explained(option, command))
            printf("  %-23s  %s\n", spelling, option->help);
        else if (option->commands & 1u << command)
            add_wrapped(rest, "", spelling, strcspn(spelling, " "));
    }
    if (command == COMMAND_OPT) {
        g_string_append(rest, "\n\nPasses:\n ");
        for (const Pass *pass = passes; pass->name; pass++)
            add_wrapped(rest, "--", pass->name, strlen(pass->name));
    }
    if (command != COMMAND_TRANSLATE)
        puts(rest->str);
}

static void print_help(Command command)
{
    const CommandRow *row = &command_table[command];
    printf("Usage: wasm2laksa %s\n%s\n", row->usage, row->summary);
    g_autofree char *others = command_names(EVERY & ~TRANSLATE);
    if (command == COMMAND_TRANSLATE)
        printf("Other commands, each with its own --help: %s.\n", others);
    print_options(command);
    puts("\nExamples:");
    for (const char *const *example = row->examples; *example; example++)
        printf("  wasm2laksa %s\n", *example);
}

/* Prints a line of roff. People copy options from the page, so each dash becomes a minus. */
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

static void print_manual(void)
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

bool help_print(const Options *options)
{
    if (options->wants_help)
        print_help(options->command);
    else if (options->wants_manual)
        print_manual();
    else if (options->wants_version)
        puts("wasm2laksa " LAKSA_VERSION "\nwabt " LAKSA_WABT_VERSION);
    return options->wants_help || options->wants_manual || options->wants_version;
}
