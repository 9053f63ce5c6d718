/* Parses the command line. getopt_long does not fit: it accepts abbreviations, which a later option
 * would make ambiguous, and it takes the -3 of `--invoke add 2 -3` for an option. */
#include "backend/backend.h"
#include "driver/option_table.h"
#include "driver/suggest.h"

#include <stdio.h>

typedef struct {
    Options *options;
    char **next; /* the words that are left, up to a NULL */
    GError **error;
} Parser;

/* `spelling` has its dashes, but no value. */
static bool reject_unknown_option(const Parser *parser, const char *spelling)
{
    static const struct {
        const char *theirs, *ours;
    } from_wasm2c[] = {{"module-name", "prefix"},
                       {"num-outputs", "split"},
                       {"enable-", "features"},
                       {"disable-", "features"}};
    Command command = parser->options->command;
    Suggestion suggestion = {.typed = spelling + strspn(spelling, "-")};
    if (command != COMMAND_OPT && find_pass(suggestion.typed))
        return set_error(parser->error, "%s is a pass, which only wasm2laksa opt takes", spelling);
    for (const OptionRow *row = option_table; row->name; row++)
        if (row->commands & 1u << command)
            suggestion_offer(&suggestion, row->name);
    for (const Pass *pass = passes; command == COMMAND_OPT && pass->name; pass++)
        suggestion_offer(&suggestion, pass->name);
    for (const OptionRow *row = option_table; !suggestion.meant && row->name; row++)
        suggestion_offer(&suggestion, row->name);
    for (size_t i = 0; i < G_N_ELEMENTS(from_wasm2c); i++)
        if (g_str_has_prefix(suggestion.typed, from_wasm2c[i].theirs))
            suggestion.meant = from_wasm2c[i].ours;
    g_autofree char *hint = suggestion_text(&suggestion, "--");
    return set_error(parser->error, "unknown option %s%s%s",
                     command == COMMAND_OPT ? "or pass " : "", spelling, hint);
}

/* A first word that is no command is the file to translate, unless it looks like a mistyped one. */
static bool parse_command(Parser *parser)
{
    const char *word = *parser->next;
    Suggestion suggestion = {.typed = word};
    for (Command command = COMMAND_RUN; command < COMMAND_COUNT; command++) {
        if (!strcmp(word, command_table[command].word)) {
            parser->options->command = command;
            parser->next++;
            return true;
        }
        suggestion_offer(&suggestion, command_table[command].word);
    }
    if (*word == '-' || strpbrk(word, "./") || g_file_test(word, G_FILE_TEST_EXISTS))
        return true;
    if (!strcmp(word, "translate"))
        return set_error(parser->error,
                         "translating needs no command: write wasm2laksa FILE -o app.c");
    suggestion_offer(&suggestion, "--help");
    suggestion_offer(&suggestion, "--version");
    g_autofree char *hint = suggestion_text(&suggestion, "");
    return !*hint || set_error(parser->error, "%s is neither a file nor a command%s", word, hint);
}

/* `value` is the rest of `word` after "--name=" or a letter, or NULL if there is none. */
static bool apply_option(Parser *parser, const OptionRow *row, const char *word, const char *value)
{
    Options *options = parser->options;
    if (value && !row->value)
        return set_error(parser->error, "%s takes no value", word);
    if (!value && row->value && !(value = *parser->next++))
        return set_error(parser->error, "%s needs a value", word);
    if (!(row->commands & 1u << options->command)) {
        g_autofree char *commands = command_names(row->commands);
        return set_error(parser->error, "--%s does not apply to this command, only to %s",
                         row->name, commands);
    }
    /* `--cflags -g -O0` may be what an unquoted `--cflags $CFLAGS` became. It is also a valid way
     * to give our own -O, so it cannot be refused. */
    if (value && !strcmp(word, "--cflags") && !strchr(value, ' ') && *parser->next &&
        g_str_has_prefix(*parser->next, "-O"))
        (void)fprintf(stderr,
                      "wasm2laksa: note: %s is for wasm2laksa, not for the C compiler; put it "
                      "before --cflags, or quote the compiler's flags as one word\n",
                      *parser->next);
    void *field = (char *)options + row->field_offset;
    return row->set(&(ParsedOption){row->name, value, options, field, parser->error});
}

static bool parse_option(Parser *parser, const char *word)
{
    Options *options = parser->options;
    bool is_long = word[1] == '-';
    const char *equals = strchr(word, '='), *value = equals ? equals + 1 : NULL;
    g_autofree char *spelling = g_strndup(word, strcspn(word, "="));
    for (const OptionRow *row = option_table; row->name; row++) {
        if (is_long && !strcmp(spelling + 2, row->name))
            return apply_option(parser, row, word, value);
        if (word[1] == row->letter && (row->value || !word[2]))
            return apply_option(parser, row, word, word[2] ? word + 2 : NULL);
    }
    const Pass *pass = is_long && options->command == COMMAND_OPT ? find_pass(spelling + 2) : NULL;
    if (!pass)
        return reject_unknown_option(parser, spelling);
    vec_push(&options->passes, pass);
    return pass_options_parse(pass->name, value ? value : "", &options->translate.settings.passes,
                              parser->error);
}

/* After a file and an --invoke, an operand is an argument, and may be "-3", "-inf" or "-nan". */
static bool parse_word(Parser *parser, const char *word)
{
    Options *options = parser->options;
    bool is_operand = word[0] != '-' || !word[1];
    if (options->files.count && options->invocations.count &&
        (is_operand || strchr(".0123456789inIN", word[1])))
        vec_push(&vec_last(&options->invocations).arguments, word);
    else if (is_operand)
        vec_push(&options->files, word);
    else
        return parse_option(parser, word);
    return true;
}

/* Returns what is wrong with this combination of options, or NULL. */
static const char *find_conflict(const Options *options)
{
    const TranslateOptions *translate = &options->translate;
    const IrSettings *settings = &translate->settings;
    bool translates = options->command == COMMAND_TRANSLATE,
         emits_c = translate->emit == IR_STAGE_C;
    if (translates && emits_c && (!options->output || !strcmp(options->output, "-")))
        return "name the C file to write, as in -o app.c";

    if (translates && !settings->classes &&
        (settings->passes.class_name_format || settings->passes.method_name))
        return "--class-name-format and --func-name need --wrap-in-class";
    if ((settings->instances || settings->classes) &&
        (settings->linkable || translate->links.count))
        return "--instances cannot be linked, since a reference does not name its instance";
    VEC_EACH (i, &translate->host_apis)
        if (c_prefix_of(translate->links.at, translate->links.count,
                        translate->host_apis.at[i].module))
            return "--link and --host-api name the same module";
    if (!emits_c && (translate->report || translate->main || translate->stubs ||
                     translate->trap_names || translate->debug))
        return "--report, --main, --stubs, --trap-names and -g are about the C, so they do not go "
               "with --emit";
    if (translates && *options->environment && !translate->main)
        return "--env needs --main; a host of your own sets the environment in C";
    return NULL;
}

bool options_parse(Options *options, int argc, char **argv, GError **error)
{
    *options = (Options){
        .environment = g_new0(char *, 1),
        .translate = {wasm_features_supported(), .emit = IR_STAGE_C, .verify = LAKSA_VERIFY}};
    Parser parser = {options, argv + MIN(argc, 1), error};
    if (*parser.next && !parse_command(&parser))
        return false;
    while (*parser.next && strcmp(*parser.next, "--") != 0)
        if (!parse_word(&parser, *parser.next++))
            return false;
    while (*parser.next && *++parser.next) {
        bool is_for_program = options->command == COMMAND_RUN && options->files.count;
        Arguments *list = is_for_program ? &options->program_arguments : &options->files;
        vec_push(list, *parser.next);
    }
    options->translate.settings.sections = options->sections.at;
    options->translate.settings.section_count = options->sections.count;
    options->translate.environment = options->environment;
    options->translate.passes = options->command == COMMAND_OPT ? &options->passes : NULL;
    if (options->wants_help || options->wants_manual || options->wants_version)
        return true;
    if (options->files.count > 1 && options->command != COMMAND_WAST)
        return set_error(error, "one input file at a time, but %s follows %s", options->files.at[1],
                         options->files.at[0]);
    const char *conflict = options->files.count ? find_conflict(options) : "no input file";
    return !conflict || set_error(error, "%s", conflict);
}

void options_free(Options *options)
{
    VEC_EACH (i, &options->invocations)
        vec_free(&options->invocations.at[i].arguments);
    vec_free(&options->invocations);
    vec_free(&options->files);
    vec_free(&options->program_arguments);
    vec_free(&options->cflags);
    vec_free(&options->translate.links);
    vec_free(&options->translate.host_apis);
    vec_free(&options->sections);
    vec_free(&options->passes);
    g_strfreev(options->environment);
}
