/* The `run` command: translates one module, calls its exports and prints their results. */
#include "backend/backend.h"
#include "runtime/laksa.h"
#include "support/put.h"
#include "tools/commands.h"
#include "tools/run/measure.h"
#include "tools/run/pool_usage.h"
#include "tools/run/profiling.h"

#include <stdio.h>

typedef struct {
    const Options *options;
    const Toolchain *toolchain;
    Diag *diag;
    const Input *input;
    Harness harness;
    const Translation *module;
    bool names_traps;
    Calls calls;
    Footprint footprint;   /* under --report on a board */
    IrLocation trapped_at; /* under -g; 0 if it is not known */
    Profiling profiling;
    PoolUsage pool;
    bool is_trial; /* it only fills in `pool` */
} Run;

static int run_module(Run *run);

static bool watches_pool(const Run *run)
{
    return (run->options->translate.report || run->is_trial) && !run->toolchain->board;
}

static bool translate_module(Run *run)
{

    TranslateOptions options = run->options->translate;
    options.prefix = "app";
    /* Names take flash and stack, which --report measures and a small board may not have. */
    options.trap_names |= !options.report && !toolchain_has_little_ram(run->toolchain);
    options.trap_location = options.debug ? "harness_location" : NULL;
    options.settings.profiles = run->profiling.path;
    options.watches_pool = watches_pool(run);
    run->names_traps = options.trap_names;
    Program *program = &run->harness.program;
    /* The starter of --stubs defines each import as zeros. The list of sources owns its path. */
    char *stubs = run->options->stub_imports ? program_path(program, "stubs.c") : NULL;
    if (stubs)
        g_ptr_array_add(program->sources, stubs);
    options.stubs = stubs;
    run->module = program_translate(program, run->input, &options, run->diag);
    return run->module;
}

static bool check_imports(const Run *run)
{
    const Interface *interface = &run->module->interface;
    g_autofree InterfaceItem *missing = g_new(InterfaceItem, interface->import_count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < interface->import_count; i++)
        if (!interface->imports[i].is_wasi)
            missing[count++] = interface->imports[i];
    if (!count || run->options->stub_imports)
        return !interface->uses_wasi ||
               toolchain_lends_streams(run->toolchain, "WASI needs the standard streams",
                                       run->diag);
    g_autofree char *names = item_names(missing, count);
    return diag_error(run->diag,
                      "run supplies no imports but WASI's, and the module needs %s; --stub-imports "
                      "makes them return zeros, or translate it with -o and define them in C",
                      names);
}

static void begin_wasi(Run *run)
{
    Harness *harness = &run->harness;
    const Arguments *given = &run->options->program_arguments;
    g_auto(GStrv) arguments = g_new0(char *, given->count + 2);
    arguments[0] = g_path_get_basename(run->diag->file);
    VEC_EACH (i, given)
        arguments[i + 1] = g_strdup(given->at[i]);
    c_put_string_list(harness->prologue, "harness_arguments", arguments);
    c_put_string_list(harness->prologue, "harness_environment", run->options->environment);
    if (!run->toolchain->board)
        putf(harness->prologue, "#define HARNESS_DESCRIPTOR %d\n", PROCESS_OUTPUT_DESCRIPTOR);
    harness_define(harness, "HARNESS_WASI", run->module, "wasi");
    put(harness->prologue, "#include \"harness_wasi.h\"\n");
    harness->inherits_streams = true;
    harness_call(harness, NULL, "wasi_begin", ":");
}

/* Under -g, adds a step that gives the location of the latest op that could have trapped. */
static uint32_t read_trap_location(Harness *harness)
{
    put(harness->prologue, "#include \"harness_location.h\"\n");
    return harness_call(harness, NULL, "read_location", ":i");
}

/* Such an export keeps its name, and the runtime's function gets another. */
static bool exports_c_name(const Translation *module, const char *name)
{
    for (uint32_t i = 0; i < module->interface.export_count; i++)
        if (!g_strcmp0(module->interface.exports[i].c_name, name))
            return true;
    return false;
}

static void report_trap(const Run *run, const char *what, const Step *step)
{
    /* A stub is missing only if the heap had no room for its memory or table. */
    bool lacks_stub = step->status == LAKSA_UNKNOWN_IMPORT && run->options->stub_imports;
    laksa_status status = lacks_stub ? LAKSA_OUT_OF_MEMORY : step->status;
    g_autoptr(GString) text = g_string_new(laksa_status_text(status));
    if (step->ram.advice)
        putf(text, " at address %#x: %s", step->ram.fault_address, step->ram.advice);
    else if (step->has_trap_address)
        putf(text, " at address 0x%" G_GINT64_MODIFIER "x", step->trap_address);
    else if (status == LAKSA_OUT_OF_MEMORY && run->toolchain->board)
        putf(text, ": the module does not fit %s; set a budget that fits with --ram",
             run->toolchain->board->name);
    g_autofree char *line =
        run->trapped_at ? source_map_describe(run->module->source_map, run->trapped_at) : NULL;
    if (step->trapped_in && line)
        putf(text, " (in function %s, at %s)", step->trapped_in, line);
    else if (step->trapped_in || line)
        putf(text, line ? " (at %s)" : " (in function %s)", line ? line : step->trapped_in);
    diag_error(run->diag, "%s: %s", what, text->str);
}

static void report_unwritten_input(const Run *run, const Call *call, const Step *step)
{
    /* The step before is the call that gave the address. */
    g_autofree char *what =
        g_strdup_printf("cannot write the %u bytes of @%s to address %#x", call->input_size,
                        call->input_path, (uint32_t)step[-1].results.at[0].bits);
    report_trap(run, what, step);
}

static void put_exports(GString *out, const Interface *interface)
{
    put(out, interface->export_count
                 ? "There is no _start. Choose an export with --invoke NAME ARG...\n"
                 : "The module exports nothing.\n");
    for (uint32_t i = 0; i < interface->export_count; i++) {
        put(out, "  ");
        put_item(out, &interface->exports[i]);
        put_char(out, '\n');
    }
}

/* Makes the same calls again on the host, in a pool of that budget. Gives `known` if that fails. */
static PoolUsage try_pool(const Run *run, uint32_t budget, PoolUsage known)
{
    Options options = *run->options;
    options.translate.report = false;
    options.translate.settings.ram = budget;
    options.translate.settings.needs_pool = true;
    options.translate.settings.section_count = 0;
    if (options.board) {
        options.board = options.cc = options.emulator = NULL;
        options.cflags.count = 0;
    }
    Toolchain host;
    Diag diag = {.file = run->diag->file};
    Run trial = {&options, &host, &diag, run->input, .pool = known, .is_trial = true};
    if (!toolchain_open(&host, &options, &diag))
        run_module(&trial);
    toolchain_close(&host);
    diag_clear(&diag);
    return trial.pool;
}

/* What a WASI program does to the world, and its standard input, cannot be had twice. */
static void put_pool_usage(GString *out, const Run *run)
{
    enum {
        AMPLE_RAM = 1 << 30,
        MOST_TIMES_THE_RAM = 16
    };
    PoolUsage own = run->pool, ample = own;
    if (!run->module->interface.uses_wasi) {
        if (run->module->layout.pool_size && !own.was_watched)
            own = try_pool(run, run->module->settings.ram, own);
        ample = try_pool(run, AMPLE_RAM, own);
        /* With more RAM, extents grow over the holes between them. */
        uint64_t ram = run->module->settings.ram;
        for (uint64_t more = 2 * ram; more <= MIN(ram * MOST_TIMES_THE_RAM, AMPLE_RAM) &&
                                      !own.faster_budget && pool_usage_is_helped(&own, &ample);
             more *= 2) {
            PoolUsage other = try_pool(run, (uint32_t)more, own);
            own.faster_budget = pool_usage_is_helped(&own, &other) ? (uint32_t)more : 0;
        }
    }
    pool_usage_put(out, &own, &ample, run->options->translate.profile || run->profiling.path);
}

/* The part of --report that tells what the run used. Its steps are `start` to `last`. */
static void put_usage(GString *out, const Run *run, const Step *start, const Step *last)
{

    put(out, "\nThis run used\n");

    uint32_t stack = start->native_stack;
    VEC_EACH (i, &run->calls)
        stack = MAX(stack, run->harness.steps.at[run->calls.at[i].step].native_stack);
    putf(out, "  native stack  %7u bytes%s\n", stack,
         stack == last->native_stack_painted ? " or more" : "");
    if (run->toolchain->board)
        put_measurements(out, &run->footprint, &run->harness, &run->calls);
    if (run->module->settings.ram)
        put_pool_usage(out, run);
}

static void print_outcome(const Run *run, const Step *start, const Step *last)
{
    g_autoptr(GString) out = g_string_new(NULL);
    const Step *steps = run->harness.steps.at;
    const Call *unwritten = NULL;
    VEC_EACH (i, &run->calls) {
        const Call *call = &run->calls.at[i];
        VEC_EACH (j, &steps[call->step].results) {
            put_wasm_value(out, steps[call->step].results.at[j]);
            put_char(out, '\n');
        }
        if (call->input_step && last == &steps[call->input_step])
            unwritten = call;
    }
    if (last->status == LAKSA_OK && !run->calls.count)
        put_exports(out, &run->module->interface);
    else if (unwritten)
        report_unwritten_input(run, unwritten, last);
    else if (last->status != LAKSA_OK && last->status != LAKSA_WASI_EXITED)
        report_trap(run, last == start ? "trap while instantiating" : "trap", last);
    if (run->options->translate.report)
        put_usage(out, run, start, last);
    fputs(out->str, stdout);
}

static int execute(Run *run)
{
    Harness *harness = &run->harness;
    const Translation *module = run->module;
    bool uses_wasi = module->interface.uses_wasi;
    harness_add_module(harness, module);
    if (module->settings.ram)
        harness_define(harness, "HARNESS_RAM_REPORT", module, "ram_report");
    if (run->options->translate.report)
        put(harness->prologue, "#define HARNESS_WATCHES_STACK\n");
    bool measures = run->options->translate.report && run->toolchain->board;
    if (measures)
        measure_prepare(harness, module);
    if (run->names_traps)
        harness_define(harness, "HARNESS_TRAPPED_IN", module, "trapped_in");
    if (run->names_traps && !exports_c_name(module, "app_trap_address"))
        harness_define(harness, "HARNESS_TRAP_ADDRESS", module, "trap_address");
    if (uses_wasi)
        begin_wasi(run);
    if (run->profiling.path && !profiling_begin(&run->profiling, harness, module, run->diag))
        return EXIT_FAILURE;
    harness->chains_steps = true;
    uint32_t start = harness_call(harness, module, "instantiate", ":");
    if (!calls_add_steps(&run->calls, harness, module, run->diag))
        return EXIT_FAILURE;
    uint32_t last_call = harness->steps.count - 1;
    harness->chains_steps = false;
    uint32_t exit_status = uses_wasi ? harness_call(harness, NULL, "wasi_exit_status", ":i") : 0;
    uint32_t location = module->source_map ? read_trap_location(harness) : 0;
    bool is_watched = module->layout.pool_size && watches_pool(run);
    uint32_t tallies = is_watched ? pool_usage_add_step(harness) : 0;
    if (run->profiling.path)
        profiling_end(&run->profiling, harness);
    harness_call(harness, module, "release", ":");

    bool ran = harness_run(harness) &&
               (!measures || measure_footprint(&run->footprint, &harness->program, module));
    fputs(run->is_trial ? "" : harness->program.log->str, stderr);
    if (!ran) {
        diag_error(run->diag, "%s", harness->program.failure->message);
        return EXIT_FAILURE;
    }
    const Step *steps = harness->steps.at;
    const Step *last = &steps[start];
    while (last->status == LAKSA_OK && last < &steps[last_call])
        last++;
    if (location)
        run->trapped_at = (IrLocation)steps[location].results.at[0].bits;
    run->pool = pool_usage_of(module, last, is_watched ? &steps[tallies] : NULL);
    if (run->is_trial ||
        (run->profiling.path && !profiling_save(&run->profiling, harness, run->diag)))
        return EXIT_FAILURE;
    print_outcome(run, &steps[start], last);
    if (last->status == LAKSA_WASI_EXITED)
        return (uint8_t)steps[exit_status].results.at[0].bits;
    return last->status == LAKSA_OK ? EXIT_SUCCESS : EXIT_FAILURE;
}

static int run_module(Run *run)
{
    int status = EXIT_FAILURE;
    if (harness_open(&run->harness, run->toolchain, run->diag) && translate_module(run))
        status = !calls_choose(&run->calls, &run->module->interface, run->options, run->diag)
                     ? EXIT_USAGE
                 : check_imports(run) ? execute(run)
                                      : EXIT_FAILURE;
    calls_free(&run->calls);
    ir_profile_free(&run->profiling.profile);
    harness_close(&run->harness);
    return status;
}

int command_run(const Options *options, const Toolchain *toolchain, Diag *diag)
{
    Input input;
    Run run = {options, toolchain, diag, &input, .profiling.path = options->profile_output};
    int status = input_read(&input, diag) ? run_module(&run) : EXIT_FAILURE;
    input_free(&input);
    return status;
}
