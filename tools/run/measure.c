#include "tools/run/measure.h"

#include "support/put.h"
#include "tools/boards/words.h"

/* Under --instances the module's state is in the host's struct. This file defines one to be
 * measured. Nothing refers to it, so the firmware itself is linked without it. */
#define INSTANCE_FILE "instance.c"
#define INSTANCE "harness_measured_instance"

void measure_prepare(Harness *harness, const Translation *module)
{
    if (module->settings.instances) {
        program_write_file(&harness->program, INSTANCE_FILE,
                           bytes_of("#include \"app.h\"\napp_instance " INSTANCE " = {0};\n"));
        g_ptr_array_add(harness->program.sources, program_path(&harness->program, INSTANCE_FILE));
    }
    harness->program.counts_instructions = harness->program.toolchain->board->counter.icount;
    if (harness->program.counts_instructions)
        put(harness->prologue, "#include \"harness_counter.h\"\n");
}

/* Links the module without the harness, so that the library routines in the result are those that
 * the module pulls in. What instantiation and the exports do not reach is dropped, and the imports
 * stay undefined. */
static bool link_alone(Program *program, const Translation *module, const char *output)
{
    const Interface *interface = &module->interface;
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_strv_builder_add_many(words, "-nostartfiles", "-Wl,--entry=app_instantiate",
                            "-Wl,--gc-sections,--unresolved-symbols=ignore-all", NULL);
    for (uint32_t i = 0; i < interface->export_count; i++)
        g_strv_builder_add_many(words, "-u", interface->exports[i].c_name, NULL);
    g_autoptr(GPtrArray) sources = g_ptr_array_new();
    g_ptr_array_extend(sources, module->c_files, NULL, NULL);
    g_autofree char *instance = program_path(program, INSTANCE_FILE);
    if (module->settings.instances) {
        g_strv_builder_add_many(words, "-u", INSTANCE, NULL);
        g_ptr_array_add(sources, instance);
    }
    g_auto(GStrv) flags = g_strv_builder_end(words);
    return program_link(program, sources, flags, output);
}

bool measure_footprint(Footprint *footprint, Program *program, const Translation *module)
{
    g_autofree char *path = program_path(program, "module");
    g_autoptr(GString) table = g_string_new(NULL);
    GStrv size = program->toolchain->board->size;
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    words_add_list(words, *size ? size : (char *[]){"size", NULL});
    g_strv_builder_add(words, path);
    g_auto(GStrv) command = g_strv_builder_end(words);
    if (!link_alone(program, module, path) ||
        !process_run(&(Process){.log = table}, command, program->environment, &program->failure)) {
        g_prefix_error(&program->failure, "cannot measure the module with %s: ", command[0]);
        return false;
    }
    /* A line of headings comes before the sizes. Initialized data takes both flash and RAM. */
    char *field = table->str + strcspn(table->str, "\n");
    uint64_t text = g_ascii_strtoull(field, &field, 10);
    uint64_t data = g_ascii_strtoull(field, &field, 10);
    uint64_t bss = g_ascii_strtoull(field, &field, 10);
    *footprint = (Footprint){text + data, data + bss};
    return true;
}

void put_measurements(GString *out, const Footprint *footprint, const Harness *harness,
                      const Calls *calls)
{
    const Board *board = harness->program.toolchain->board;
    uint64_t ticks = 0;
    VEC_EACH (i, calls)
        ticks += harness->steps.at[calls->at[i].step].ticks;
    putf(out, "  static RAM    %7" G_GUINT64_FORMAT " bytes\n", footprint->static_ram);
    putf(out, "  flash         %7" G_GUINT64_FORMAT " bytes\n", footprint->flash);
    if (board->counter.icount)
        putf(out, "  instructions  %7.0f\n", (double)ticks * board->counter.instructions_per_tick);
    else
        putf(out, "  instructions  not available, as %s has no counter of them\n", board->name);
}
