#include "driver/options.h"

#include "backend/backend.h"
#include "driver/mistakes.h"
#include "driver/pass_options.h"

#include <getopt.h>
#include <stdarg.h>
#include <stdio.h>

enum {
    MOST_FILES = 512
};

/* What getopt_long gives for each kind of word. */
enum {
    GOT_OPERAND = 1,
    FIRST_OPTION = 256,
    FIRST_PASS = FIRST_OPTION + OPTION_COUNT
};

G_GNUC_PRINTF(2, 3) static bool misuse(GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error,
                      g_error_new_valist(G_OPTION_ERROR, G_OPTION_ERROR_FAILED, format, arguments));
    va_end(arguments);
    return false;
}

static bool set_goal(Options *options, const char *level, GError **error)
{
    static const char levels[] = "0123sz";
    static const IrGoal goals[] = {IR_GOAL_NONE,  IR_GOAL_SPEED, IR_GOAL_SPEED,
                                   IR_GOAL_SPEED, IR_GOAL_SIZE,  IR_GOAL_SIZE};
    const char *found = strlen(level) == 1 ? strchr(levels, *level) : NULL;
    if (!found)
        return misuse(error, "-O%s: choose -O0, -O2 or -Os", level);
    options->translate.settings.goal = goals[found - levels];
    return true;
}

static bool set_stage(Options *options, const char *name, GError **error)
{
    for (IrStage stage = 0; ir_stage_names[stage]; stage++) {
        if (!strcmp(name, ir_stage_names[stage])) {
            options->translate.emit = stage;
            return true;
        }
    }
    return misuse(error, "--emit %s: choose wasmssa, raised, optimized or emitc", name);
}

static bool add_link(Options *options, const char *text, GError **error)
{
    const char *equals = strrchr(text, '=');
    if (!equals || !c_is_identifier(bytes_of(equals + 1)))
        return misuse(error, "--link %s: write MODULE=PREFIX, where PREFIX is a C identifier",
                      text);
    vec_push(&options->links, ((Link){{text, (size_t)(equals - text)}, equals + 1}));
    return true;
}

static bool add_section(Options *options, const char *text, GError **error)
{
    const char *equals = strchr(text, '=');
    g_autofree char *what = g_strndup(text, equals ? (size_t)(equals - text) : 0);
    const char *name = equals ? equals + 1 : "";
    guint64 space = !strcmp(what, "memory") ? IR_SPACE_MEMORY : IR_SPACE_DATA;
    bool is_code = !strcmp(what, "code");
    if (!ir_is_section_name(name) ||
        !(is_code || !strcmp(what, "memory") || !strcmp(what, "data") ||
          g_ascii_string_to_unsigned(what, 10, 0, UINT32_MAX, &space, NULL)))
        return misuse(
            error,
            "--section %s: write memory, data, code or a number, then =NAME, as in memory=.ccmram",
            text);
    vec_push(&options->sections, ((IrSection){is_code, (uint32_t)space, name}));
    return true;
}

/* A later value replaces an earlier one. */
static bool add_variable(Options *options, const char *text, GError **error)
{
    const char *equals = strchr(text, '=');
    if (!equals || equals == text)
        return misuse(error, "--env %s: write NAME=VALUE", text);
    g_autofree char *name = g_strndup(text, (size_t)(equals - text));
    options->environment = g_environ_setenv(options->environment, name, equals + 1, TRUE);
    return true;
}

static bool set_size(uint32_t *size, OptionId id, const char *text, GError **error)
{
    return (parse_size(text, size) && (*size || id == OPTION_RAM_CONSTANTS)) ||
           misuse(error, "--%s %s: give a size such as 6144, 6K or 0x1800", option_table[id].name,
                  text);
}

static bool set_number(uint64_t *number, OptionId id, const char *text, GError **error)
{
    /* Sums of calls or steps must not wrap. */
    guint64 least = id != OPTION_SEED, most = id == OPTION_SEED ? UINT64_MAX : INT64_MAX, given = 0;
    if (!g_ascii_string_to_unsigned(text, 10, least, most, &given, NULL))
        return misuse(error, "--%s %s: give a whole number from %d up", option_table[id].name, text,
                      (int)least);
    *number = given;
    return true;
}

static bool set_split(Options *options, const char *text, GError **error)
{
    guint64 count = 0;
    if (!g_ascii_string_to_unsigned(text, 10, 1, MOST_FILES, &count, NULL))
        return misuse(error, "--split %s: give a number from 1 to %d", text, MOST_FILES);
    options->translate.split = (uint32_t)count;
    return true;
}

/* Frees the problem. */
static bool accept_unless(char *problem, GError **error)
{
    g_autofree char *owned = problem;
    return !owned || misuse(error, "%s", owned);
}

static bool set(Options *options, OptionId id, const char *value, GError **error)
{
    TranslateOptions *translate = &options->translate;
    if (!(option_table[id].commands & 1u << options->command)) {
        g_autofree char *commands = command_names(option_table[id].commands);
        return misuse(error, "--%s does not apply to this command, only to %s",
                      option_table[id].name, commands);
    }
    /* clang-format off */
    switch (id) {
    case OPTION_GOAL:      return set_goal(options, value, error);
    case OPTION_EMIT:      return set_stage(options, value, error);
    case OPTION_LINK:      return add_link(options, value, error);
    case OPTION_ENV:       return add_variable(options, value, error);
    case OPTION_SPLIT:     return set_split(options, value, error);
    case OPTION_CALLS:     return set_number(&options->diff.calls, id, value, error);
    case OPTION_SEED:      return set_number(&options->diff.seed, id, value, error);
    case OPTION_STEPS:     return set_number(&options->diff.steps, id, value, error);
    case OPTION_TIMEOUT:   return set_number(&options->execute.timeout, id, value, error);
    case OPTION_FEATURES:  return wasm_features_parse(value, &translate->features, error);
    case OPTION_PREFIX:
        translate->prefix = value;
        return c_is_identifier(bytes_of(value)) || misuse(error, "--prefix %s: not a C identifier", value);
    case OPTION_CLASSES:   translate->settings.classes = true; break;
    case OPTION_CLASS_NAME:
    case OPTION_METHOD_NAME:
        return accept_unless(pass_option_set("wrap-emitc-func-in-class", option_table[id].name, value, &translate->settings.passes), error);
    case OPTION_SECTION:   return add_section(options, value, error);
    case OPTION_STACK:     return set_size(&translate->settings.stack, id, value, error);
    case OPTION_RAM:       return set_size(&translate->settings.ram, id, value, error);
    case OPTION_RAM_STACK: return set_size(&translate->settings.ram_stack, id, value, error);
    case OPTION_RAM_CONSTANTS:
        translate->settings.ram_constants_given = true;
        return set_size(&translate->settings.ram_constants_end, id, value, error);
    case OPTION_INVOKE:
        if (options->invoke && options->command == COMMAND_RUN)
            return misuse(error, "--invoke can be given only once");
        options->invoke = value; break;
    case OPTION_OUTPUT:    options->output = value; break;
    case OPTION_FORCE:     translate->force = options->diff.force = true; break;
    case OPTION_JSON:      options->diff.json = true; break;
    case OPTION_CC:        options->execute.cc = value; break;
    case OPTION_CFLAGS:    vec_push(&options->execute.cflags, value); break;
    case OPTION_BOARD:     options->execute.board = value; break;
    case OPTION_EMULATOR:  options->execute.emulator = value; break;
    case OPTION_LINKABLE:  translate->settings.linkable = true; break;
    case OPTION_FUEL:      translate->settings.fuel = true; break;
    case OPTION_INSTANCES: translate->settings.instances = true; break;
    case OPTION_REPORT:    translate->report = true; break;
    case OPTION_MAIN:      translate->main = true; break;
    case OPTION_STUBS:     translate->stubs = value; break;
    case OPTION_TRAP_NAMES: translate->trap_names = true; break;
    case OPTION_MANUAL:    options->wants_manual = true; break;
    case OPTION_UNCHECKED: translate->settings.unchecked = true; break;
    case OPTION_ASSERT:    translate->settings.assert_removed = true; break;
    case OPTION_VERIFY:    translate->verify = true; break;
    case OPTION_VERSION:   options->wants_version = true; break;
    default:               options->wants_help = true;
    }
    /* clang-format on */
    return true;
}

static GArray *list_long_options(Command command)
{
    GArray *list = g_array_new(TRUE, TRUE, sizeof(struct option));
    for (int id = 0; id < OPTION_COUNT; id++) {
        struct option entry = {option_table[id].name,
                               option_table[id].value ? required_argument : no_argument, NULL,
                               FIRST_OPTION + id};
        g_array_append_val(list, entry);
    }
    for (int i = 0; command == COMMAND_OPT && passes[i].name; i++) {
        struct option entry = {passes[i].name, optional_argument, NULL, FIRST_PASS + i};
        g_array_append_val(list, entry);
    }
    return list;
}

/* An argument of --invoke may begin with a minus sign. */
static bool is_value(const char *word)
{
    return word[0] != '-' || (word[1] && strchr(".0123456789inIN", word[1]));
}

/* getopt_long takes the beginning of a name too, which a later option would make ambiguous. */
static bool is_abbreviated(const char *word, int got)
{
    if (got < FIRST_OPTION)
        return false;
    const char *name =
        got >= FIRST_PASS ? passes[got - FIRST_PASS].name : option_table[got - FIRST_OPTION].name;
    return !g_str_has_prefix(word + strlen("--"), name);
}

static bool take(Options *options, int got, const char *word, char **argv, GError **error)
{
    int found = got == '?' || got == ':' ? optopt : got;
    if (is_abbreviated(word, found) || (got == '?' && found < FIRST_OPTION)) {
        g_autofree char *message = mistake_in_option(options->command, word);
        return misuse(error, "%s", message);
    }
    if (got == GOT_OPERAND) {
        g_ptr_array_add(
            options->invoke && options->files->len ? options->arguments : options->files, optarg);
        return true;
    }
    if (got >= FIRST_PASS) {
        vec_push(&options->passes, &passes[got - FIRST_PASS]);
        return accept_unless(pass_options_parse(passes[got - FIRST_PASS].name, optarg ? optarg : "",
                                                &options->translate.settings.passes),
                             error);
    }
    for (OptionId id = 0; id < OPTION_COUNT; id++) {
        if (got != FIRST_OPTION + (int)id && got != option_table[id].letter)
            continue;
        if (id == OPTION_INVOKE)
            vec_push(&options->diff.invocations, ((Invocation){optarg, options->arguments->len}));
        while (id == OPTION_INVOKE && options->files->len && argv[optind] && is_value(argv[optind]))
            g_ptr_array_add(options->arguments, argv[optind++]);
        return set(options, id, optarg, error);
    }
    return misuse(error, got == ':' ? "%s needs a value" : "%s takes no value", word);
}

/* `--cflags -g -O0` may be what an unquoted `--cflags $CFLAGS` became. It is also a right way to
 * give our own -O, so it cannot be refused. */
static void note_unquoted_flags(char **argv, int at)
{
    if (at > 2 && !strcmp(argv[at - 2], "--cflags") && !strchr(argv[at - 1], ' ') &&
        g_str_has_prefix(argv[at], "-O"))
        (void)fprintf(stderr,
                      "wasm2laksa: note: %s is for wasm2laksa, not for the C compiler; put it "
                      "before --cflags, or quote the compiler's flags as one word\n",
                      argv[at]);
}

static bool check_operands(Options *options, GError **error)
{
    guint count = options->files->len;
    if (!count)
        return misuse(error, "no input file");
    if (count > 1 && options->command != COMMAND_WAST)
        return misuse(error, "one input file at a time, but %s follows %s",
                      (char *)options->files->pdata[1], (char *)options->files->pdata[0]);
    bool writes_c = options->command == COMMAND_TRANSLATE && options->translate.emit == IR_STAGE_C;
    if (writes_c && (!options->output || !strcmp(options->output, "-")))
        return misuse(error, "name the C file to write, as in -o app.c");
    const IrSettings *settings = &options->translate.settings;
    if (!settings->ram && (settings->ram_stack || settings->ram_constants_given))
        return misuse(error, "--ram-stack and --ram-constants need --ram");
    if (options->command == COMMAND_TRANSLATE && !settings->classes &&
        (settings->passes.class_name_format || settings->passes.method_name))
        return misuse(error, "--class-name-format and --func-name need --wrap-in-class");
    if ((settings->instances || settings->classes) && (settings->linkable || options->links.count))
        return misuse(error,
                      "--instances cannot be linked, since a reference does not name its instance");
    if (options->translate.report && options->translate.emit != IR_STAGE_C)
        return misuse(error, "--report is about the C, so it does not go with --emit");
    if (options->translate.main && !writes_c)
        return misuse(error, "--main is about the C, so it does not go with --emit");
    if ((options->translate.stubs || options->translate.trap_names) &&
        options->translate.emit != IR_STAGE_C)
        return misuse(error,
                      "--stubs and --trap-names are about the C, so they do not go with --emit");
    if (*options->environment && options->command == COMMAND_TRANSLATE && !options->translate.main)
        return misuse(error, "--env needs --main; a host of your own sets the environment in C");
    options->diff.arguments = options->arguments;
    options->diff.reproducer = options->output;
    options->output = options->output ? options->output : "-";
    return true;
}

bool options_parse(Options *options, int argc, char **argv, GError **error)
{
    *options = (Options){
        .files = g_ptr_array_new_null_terminated(1, NULL, TRUE),
        .arguments = g_ptr_array_new_null_terminated(1, NULL, TRUE),
        .program_arguments = g_ptr_array_new_null_terminated(1, NULL, TRUE),
        .environment = g_new0(char *, 1),
        .translate = {wasm_features_supported(), .emit = IR_STAGE_C, .verify = LAKSA_VERIFY}};
    for (Command command = COMMAND_RUN; argc > 1 && command < COMMAND_COUNT; command++)
        if (!strcmp(argv[1], command_table[command].word))
            options->command = command;
    if (options->command != COMMAND_TRANSLATE) {
        argc--;
        argv++;
    } else if (argc > 1) {
        g_autofree char *message = mistake_in_command(argv[1]);
        if (message)
            return misuse(error, "%s", message);
    }

    g_autoptr(GArray) long_options = list_long_options(options->command);
    optind = 0;
    for (int got, at = 1; (got = getopt_long(argc, argv, "-:o:O:h",
                                             (struct option *)long_options->data, NULL)) != -1;
         at = optind) {
        if (!take(options, got, argv[at], argv, error))
            return false;
        note_unquoted_flags(argv, at);
    }
    for (; optind < argc; optind++)
        g_ptr_array_add(options->command == COMMAND_RUN && options->files->len
                            ? options->program_arguments
                            : options->files,
                        argv[optind]);
    options->translate.settings.sections = options->sections.at;
    options->translate.settings.section_count = options->sections.count;
    options->translate.environment = options->environment;
    options->translate.links = options->links.at;
    options->translate.link_count = options->links.count;
    return options->wants_help || options->wants_manual || options->wants_version ||
           check_operands(options, error);
}

void options_free(Options *options)
{
    g_ptr_array_unref(options->files);
    g_ptr_array_unref(options->arguments);
    g_ptr_array_unref(options->program_arguments);
    g_strfreev(options->environment);
    vec_free(&options->diff.invocations);
    vec_free(&options->execute.cflags);
    vec_free(&options->links);
    vec_free(&options->sections);
    vec_free(&options->passes);
}
