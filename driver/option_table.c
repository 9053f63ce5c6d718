#include "driver/option_table.h"

#include "backend/backend.h"

#define MOST_FILES 512

bool parse_size(const char *text, uint32_t *bytes)
{
    static const char *const endings[] = {"", "b", "ib", NULL};
    static const char units[] = "kmg";
    if (!g_ascii_isdigit(*text))
        return false;
    char *rest = NULL;
    double size = g_ascii_strtod(text, &rest);
    g_autofree char *suffix = g_strstrip(g_ascii_strdown(rest, -1));
    const char *unit = *suffix ? strchr(units, *suffix) : NULL;
    if (unit)
        size *= 1u << 10 * (unit - units + 1);
    bool has_ending =
        unit ? g_strv_contains(endings, suffix + 1) : !*suffix || !strcmp(suffix, "b");
    if (!has_ending || size > UINT32_MAX || size != (uint32_t)size)
        return false;
    *bytes = (uint32_t)size;
    return true;
}

static bool reject(const ParsedOption *option, const char *advice)
{
    return set_error(option->error, "--%s %s: %s", option->name, option->value, advice);
}

static bool set_flag(const ParsedOption *option)
{
    *(bool *)option->field = true;
    return true;
}

static bool set_text(const ParsedOption *option)
{
    *(const char **)option->field = option->value;
    return true;
}

static bool add_text(const ParsedOption *option)
{
    vec_push((Arguments *)option->field, option->value);
    return true;
}

static const char size_advice[] = "give a size such as 6144, 6K or 0x1800";

static bool set_size(const ParsedOption *option)
{
    uint32_t *size = option->field;
    return (parse_size(option->value, size) && *size) || reject(option, size_advice);
}

/* The limit leaves room to add two counts. */
static bool set_count(const ParsedOption *option)
{
    return g_ascii_string_to_unsigned(option->value, 10, 1, INT64_MAX, option->field, NULL) ||
           reject(option, "give a whole number from 1 up");
}

static bool set_seed(const ParsedOption *option)
{
    return g_ascii_string_to_unsigned(option->value, 10, 0, UINT64_MAX, &option->options->seed,
                                      NULL) ||
           reject(option, "give a whole number from 0 up");
}

static bool set_split(const ParsedOption *option)
{
    guint64 count = 0;
    if (!g_ascii_string_to_unsigned(option->value, 10, 1, MOST_FILES, &count, NULL))
        return reject(option, "give a number from 1 to " G_STRINGIFY(MOST_FILES));
    option->options->translate.split = (uint32_t)count;
    return true;
}

static bool set_goal(const ParsedOption *option)
{
    static const char levels[] = "0123sz";
    static const IrGoal goals[] = {IR_GOAL_NONE,  IR_GOAL_SPEED, IR_GOAL_SPEED,
                                   IR_GOAL_SPEED, IR_GOAL_SIZE,  IR_GOAL_SIZE};
    const char *level = strlen(option->value) == 1 ? strchr(levels, *option->value) : NULL;
    if (!level)
        return set_error(option->error, "-O%s: choose -O0, -O2 or -Os", option->value);
    option->options->translate.settings.goal = goals[level - levels];
    return true;
}

static bool set_stage(const ParsedOption *option)
{
    for (IrStage stage = 0; ir_stage_names[stage]; stage++) {
        if (!strcmp(option->value, ir_stage_names[stage])) {
            option->options->translate.emit = stage;
            return true;
        }
    }
    return reject(option, "choose wasmssa, raised, optimized or emitc");
}

static bool set_prefix(const ParsedOption *option)
{
    option->options->translate.prefix = option->value;
    return c_is_identifier(bytes_of(option->value)) || reject(option, "not a C identifier");
}

static bool set_features(const ParsedOption *option)
{
    return wasm_features_parse(option->value, &option->options->translate.features, option->error);
}

static bool set_class_option(const ParsedOption *option)
{
    return pass_option_set("wrap-emitc-func-in-class", option->name, option->value,
                           &option->options->translate.settings.passes, option->error);
}

static bool add_invocation(const ParsedOption *option)
{
    vec_push(&option->options->invocations, (Invocation){.name = option->value});
    return true;
}

static bool add_prefix(const ParsedOption *option, Links *links)
{
    const char *text = option->value, *equals = strrchr(text, '=');
    if (!equals || !c_is_identifier(bytes_of(equals + 1)))
        return reject(option, "write MODULE=PREFIX, where PREFIX is a C identifier");
    vec_push(links, ((Link){{text, (size_t)(equals - text)}, equals + 1}));
    return true;
}

static bool add_link(const ParsedOption *option)
{
    return add_prefix(option, &option->options->translate.links);
}

static bool add_host_api(const ParsedOption *option)
{
    if (g_str_has_suffix(option->value, "=laksa") || strstr(option->value, "=laksa_"))
        return reject(option, "the prefix laksa is the runtime's");
    return add_prefix(option, &option->options->translate.host_apis);
}

static bool add_section(const ParsedOption *option)
{
    const char *text = option->value, *equals = strchr(text, '=');
    g_autofree char *what = g_strndup(text, equals ? (size_t)(equals - text) : 0);
    guint64 space = !strcmp(what, "memory") ? IR_SPACE_MEMORY : IR_SPACE_DATA;
    bool is_code = !strcmp(what, "code");
    bool is_known = is_code || !strcmp(what, "memory") || !strcmp(what, "data") ||
                    g_ascii_string_to_unsigned(what, 10, 0, UINT32_MAX, &space, NULL);
    if (!is_known || !ir_is_section_name(equals + 1))
        return reject(option,
                      "write memory, data, code or a number, then =NAME, as in memory=.ccmram");
    vec_push(&option->options->sections, ((IrSection){is_code, (uint32_t)space, equals + 1}));
    return true;
}

/* A later value of a variable replaces an earlier one. */
static bool add_variable(const ParsedOption *option)
{
    Options *options = option->options;
    g_auto(GStrv) parts = g_strsplit(option->value, "=", 2);
    if (g_strv_length(parts) < 2 || !*parts[0])
        return reject(option, "write NAME=VALUE");
    options->environment = g_environ_setenv(options->environment, parts[0], parts[1], TRUE);
    return true;
}

/* Stores the option in a member of Options. The member's type chooses the parser. */
/* clang-format off */
#define STORE(member)                                                                    \
    .set = _Generic((Options){0}.member, bool: set_flag, const char *: set_text,         \
                    Arguments: add_text, uint32_t: set_size, uint64_t: set_count),       \
    .field_offset = offsetof(Options, member)
/* clang-format on */

const OptionRow option_table[] = {
    {"output", "FILE", TRANSLATE | DIFF | OPT, "the file to write; - is standard output, for MLIR",
     STORE(output), .letter = 'o'},
    {"force", NULL, TRANSLATE | DIFF | OPT, "replace a file that wasm2laksa did not write",
     STORE(translate.force)},
    {"optimize", "0|2|s", EVERY, "no optimisation, speed (the default), flash size", set_goal,
     .letter = 'O'},
    {"invoke", "NAME ARG...", RUN | DIFF, "an export to call, and its arguments; may be repeated",
     .set = add_invocation},
    {"stub-imports", NULL, RUN, "an import that nothing supplies returns zeros",
     STORE(stub_imports)},
    {"calls", "N", DIFF, "how many calls to choose; by default about 1000", STORE(calls)},
    {"seed", "S", DIFF, "chooses the calls and what imports return; default 0", .set = set_seed},
    {"steps", "N", DIFF, "instructions after which a call is inconclusive", STORE(steps)},
    {"json", NULL, DIFF, "print the findings as one JSON object", STORE(json)},
    {"timeout", "SECONDS", WAST, "processor time for each command; default 60", STORE(timeout)},
    {"cc", "CMD", EXECUTING, "the C compiler; default $CC, cc or the board's GCC", STORE(cc)},
    {"cflags", "FLAGS", EXECUTING, "flags for it, after -O2; may be repeated", STORE(cflags)},
    {"board", "NAME", EXECUTING, "bare metal, as mps2-an386, or your own board's file",
     STORE(board)},
    {"emulator", "CMD", EXECUTING, "starts what a cross compiler built, as qemu-aarch64",
     STORE(emulator)},
    {"prefix", "NAME", TRANSLATE, "begins every C name; default: the output's base name",
     .set = set_prefix},
    {"emit", "STAGE", TRANSLATE, "write MLIR: wasmssa, raised, optimized or emitc",
     .set = set_stage},
    {"features", "LIST", EVERY, "accept only these, as in wasm2", .set = set_features},
    {"stack", "SIZE", EVERY, "native stack that one call may use before it traps",
     STORE(translate.settings.stack)},
    {"linkable", NULL, EVERY, "let others share and grow what it exports",
     STORE(translate.settings.linkable)},
    {"link", "MODULE=PREFIX", TRANSLATE, "take MODULE's imports from a linkable module",
     .set = add_link},
    {"host-api", "FROM=PREFIX", TRANSLATE, "share the functions imported from FROM among modules",
     .set = add_host_api},
    {"split", "N", TRANSLATE | EXECUTING, "spread the functions over N files", .set = set_split},
    {"ram", "SIZE", EVERY, "all the static RAM that the module may take; no heap",
     STORE(translate.settings.ram)},
    {"mappable", NULL, EVERY, "under --ram, use a pool even if the memory fits",
     STORE(translate.settings.needs_pool)},

    {"profile-generate", "FILE", RUN, "add what this run executed and wrote to a profile",
     STORE(profile_output)},
    {"profile-use", "FILE", EVERY, "lay out RAM and tune the code by that profile",
     STORE(translate.profile)},
    {"fuel", NULL, EVERY, "count work, so that an endless loop traps",
     STORE(translate.settings.fuel)},
    {"instances", NULL, EVERY, "keep all state in a struct, passed first",
     STORE(translate.settings.instances)},
    {"wrap-in-class", NULL, TRANSLATE, "write C++ classes", STORE(translate.settings.classes)},
    {"class-name-format", "F", TRANSLATE, "their names; default {}Class", .set = set_class_option},
    {"func-name", "NAME", TRANSLATE, "the method of a kernel's class; default execute",
     .set = set_class_option},
    {"section", "WHAT=NAME", TRANSLATE | RUN | OPT,
     "linker section for memory, data, code or a space", .set = add_section},
    {"report", NULL, TRANSLATE | RUN, "print the memory map and what the module costs",
     STORE(translate.report)},
    {"main", NULL, TRANSLATE, "also write a main for a WASI command", STORE(translate.main)},
    {"stubs", "FILE", TRANSLATE, "write a starter with every import to fill in",
     STORE(translate.stubs)},
    {"trap-names", NULL, TRANSLATE | EXECUTING, "let a trap say in which function it happened",
     STORE(translate.trap_names)},
    {"debug", NULL, TRANSLATE | RUN, "give the C the lines of the module's source",
     STORE(translate.debug), .letter = 'g'},
    {"env", "NAME=VALUE", TRANSLATE | RUN, "a variable for a WASI module's environment",
     .set = add_variable},
    {"no-bounds-checks", NULL, EVERY, "for trusted modules only",
     STORE(translate.settings.unchecked)},
    {"assert-removed-checks", NULL, EVERY, "abort if a check that was optimised away would fail",
     STORE(translate.settings.assert_removed)},
    {"verify", NULL, TRANSLATE | EXECUTING, "verify the IR after each pass",
     STORE(translate.verify)},
    {"help", NULL, EVERY, "show this", STORE(wants_help), .letter = 'h'},
    {"man", NULL, TRANSLATE, "print the man page", STORE(wants_manual)},
    {"version", NULL, EVERY, "show the version, and that of wabt", STORE(wants_version)},
    {0},
};

const CommandRow command_table[COMMAND_COUNT] = {
    [COMMAND_TRANSLATE] =
        {"",
         "FILE -o app.c [options]",
         "Translates .wasm, .wat or MLIR to app.c and app.h, with the runtime beside them.",
         {"app.wasm -o app.c --stubs imports.c",
          "app.wasm -o app.c -Os --ram 16K --fuel --report"}},
    [COMMAND_RUN] = {"run",
                     "run FILE [--invoke NAME ARG...]... [options] [-- ARG...]",
                     "Translates, compiles and runs a module, and prints the results.",
                     {"run app.wasm --invoke add 2 -3",
                      "run app.wasm --invoke add 2 -3 --board mps2-an386 --report",
                      "run command.wasm --env LANG=C -- one two"}},
    [COMMAND_WAST] = {"wast",
                      "wast FILE... [options]",
                      "Runs scripts of the specification's kind through the generated C.",
                      {"wast *.wast", "wast *.wast -O0 --cc gcc --cflags -fsanitize=undefined"}},
    [COMMAND_DIFF] =
        {"diff",
         "diff FILE [--invoke NAME ARG...]... [options]",
         "Compares the generated C with wabt's interpreter, call by call.\n"
         "A difference is saved as a script: FILE's stem and .diff.wast, or as -o says.",
         {"diff app.wasm --invoke add 2 -3 --json",
          "diff app.wasm -Os --cflags -Os --board mps2-an386"}},
    [COMMAND_OPT] = {"opt",
                     "opt FILE --PASS... [options]",
                     "Runs passes in the order given, and prints the IR as MLIR.\nThe man page "
                     "says what each does.",
                     {"opt app.wasm --raise-wasm-mlir --mem2reg"}},
};

char *command_names(unsigned commands)
{
    GString *names = g_string_new(NULL);
    for (Command command = 0; command < COMMAND_COUNT; command++)
        if (commands & 1u << command)
            g_string_append_printf(names, "%s%s", names->len ? ", " : "",
                                   command == COMMAND_TRANSLATE ? "translate"
                                                                : command_table[command].word);
    return g_string_free(names, FALSE);
}
