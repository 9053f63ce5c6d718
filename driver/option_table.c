#include "driver/option_table.h"

#include <glib.h>

const OptionRow option_table[OPTION_COUNT + 1] = {
    [OPTION_OUTPUT] = {"output", "FILE", 'o', TRANSLATE | DIFF | OPT,
                       "the file to write; - is standard output, for MLIR"},
    [OPTION_FORCE] = {"force", NULL, 0, TRANSLATE | DIFF | OPT,
                      "replace a file that wasm2laksa did not write"},
    [OPTION_GOAL] = {"optimize", "0|2|s", 'O', EVERY,
                     "no optimisation, speed (the default), flash size"},
    [OPTION_INVOKE] = {"invoke", "NAME ARG...", 0, RUN | DIFF,
                       "the export to call, and its arguments"},
    [OPTION_CALLS] = {"calls", "N", 0, DIFF, "how many calls to choose; by default about 1000"},
    [OPTION_SEED] = {"seed", "S", 0, DIFF, "chooses the calls and what imports return; default 0"},
    [OPTION_STEPS] = {"steps", "N", 0, DIFF, "instructions after which a call is inconclusive"},
    [OPTION_JSON] = {"json", NULL, 0, DIFF, "print the findings as one JSON object"},
    [OPTION_TIMEOUT] = {"timeout", "SECONDS", 0, WAST,
                        "processor time for each command; default 60"},
    [OPTION_CC] = {"cc", "CMD", 0, EXECUTING, "the C compiler; default $CC, then cc"},
    [OPTION_CFLAGS] = {"cflags", "FLAGS", 0, EXECUTING, "flags for it, after -O2; may be repeated"},
    [OPTION_BOARD] = {"board", "NAME", 0, EXECUTING,
                      "run on emulated bare metal, as on mps2-an386"},
    [OPTION_EMULATOR] = {"emulator", "CMD", 0, EXECUTING,
                         "starts what a cross compiler built, as qemu-aarch64"},
    [OPTION_PREFIX] = {"prefix", "NAME", 0, TRANSLATE,
                       "begins every C name; default: the output's base name"},
    [OPTION_EMIT] = {"emit", "STAGE", 0, TRANSLATE,
                     "write MLIR: wasmssa, raised, optimized or emitc"},
    [OPTION_FEATURES] = {"features", "LIST", 0, EVERY, "accept only these, as in wasm2"},
    [OPTION_STACK] = {"stack", "SIZE", 0, EVERY,
                      "native stack that one call may use before it traps"},
    [OPTION_LINKABLE] = {"linkable", NULL, 0, EVERY, "let others share and grow what it exports"},
    [OPTION_LINK] = {"link", "MODULE=PREFIX", 0, TRANSLATE,
                     "take MODULE's imports from a linkable module"},
    [OPTION_SPLIT] = {"split", "N", 0, TRANSLATE | EXECUTING, "spread the functions over N files"},
    [OPTION_RAM] = {"ram", "SIZE", 0, EVERY,
                    "all the static RAM that the module may take; no heap"},
    [OPTION_RAM_STACK] = {"ram-stack", "SIZE", 0, EVERY,
                          "of that, the part for the module's own stack"},
    [OPTION_RAM_CONSTANTS] = {"ram-constants", "END", 0, EVERY,
                              "data below this address stays in flash; 0 for none"},
    [OPTION_FUEL] = {"fuel", NULL, 0, EVERY, "count work, so that an endless loop traps"},
    [OPTION_INSTANCES] = {"instances", NULL, 0, EVERY, "keep all state in a struct, passed first"},
    [OPTION_CLASSES] = {"wrap-in-class", NULL, 0, TRANSLATE, "write C++ classes"},
    [OPTION_CLASS_NAME] = {"class-name-format", "F", 0, TRANSLATE, "their names; default {}Class"},
    [OPTION_METHOD_NAME] = {"func-name", "NAME", 0, TRANSLATE,
                            "the method of a kernel's class; default execute"},
    [OPTION_SECTION] = {"section", "WHAT=NAME", 0, TRANSLATE | RUN | OPT,
                        "linker section for memory, data, code or a space"},
    [OPTION_REPORT] = {"report", NULL, 0, TRANSLATE | RUN,
                       "print the memory map and what the module costs"},
    [OPTION_MAIN] = {"main", NULL, 0, TRANSLATE, "also write a main for a WASI command"},
    [OPTION_STUBS] = {"stubs", "FILE", 0, TRANSLATE,
                      "write a starter with every import to fill in"},
    [OPTION_TRAP_NAMES] = {"trap-names", NULL, 0, TRANSLATE | EXECUTING,
                           "let a trap say in which function it happened"},
    [OPTION_ENV] = {"env", "NAME=VALUE", 0, TRANSLATE | RUN,
                    "a variable for a WASI module's environment"},
    [OPTION_UNCHECKED] = {"no-bounds-checks", NULL, 0, EVERY, "for trusted modules only"},
    [OPTION_ASSERT] = {"assert-removed-checks", NULL, 0, EVERY,
                       "abort if a check that was optimised away would fail"},
    [OPTION_VERIFY] = {"verify", NULL, 0, TRANSLATE | EXECUTING, "verify the IR after each pass"},
    [OPTION_HELP] = {"help", NULL, 'h', EVERY, "show this"},
    [OPTION_MANUAL] = {"man", NULL, 0, TRANSLATE, "print the man page"},
    [OPTION_VERSION] = {"version", NULL, 0, EVERY, "show the version, and that of wabt"},
};

const CommandRow command_table[COMMAND_COUNT] = {
    [COMMAND_TRANSLATE] =
        {"",
         "FILE -o app.c [options]",
         "Translates .wasm, .wat or MLIR to app.c and app.h, with the runtime beside them.",
         {"app.wasm -o app.c --stubs imports.c", "app.wasm -o app.c -Os --ram 16K --fuel --report",
          "run app.wasm --invoke add 2 -3"}},
    [COMMAND_RUN] = {"run",
                     "run FILE [--invoke NAME ARG...] [options] [-- PROGRAM-ARG...]",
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
