#include "driver/translate.h"

#include "backend/module/runtime.h"
#include "backend/report.h"
#include "driver/outputs.h"
#include "driver/profile_file.h"
#include "frontend/wasm/frontend.h"
#include "ir/text/text.h"
#include "support/put.h"

/* Text carries the settings that it was made with. The command line adds to them. */
static bool apply_settings(IrModule *module, IrSettings given, Diag *diag)
{
    IrSettings *settings = &module->settings;
    if (module->is_kernel && (given.linkable || settings->linkable))
        return diag_error(diag, "--linkable is for wasm, and this is a kernel");
    bool drops_checks = given.unchecked && !settings->unchecked;
    bool needs_raising = (given.linkable && !settings->linkable) ||
                         (drops_checks && (!module->is_kernel || module->stage == IR_STAGE_EMITC));
    bool needs_optimizing =
        (given.ram && given.ram != settings->ram) || (given.fuel && !settings->fuel);
    bool needs_converting = given.instances && !settings->instances;
    if ((needs_raising && module->stage > IR_STAGE_WASMSSA) ||
        (needs_optimizing && module->stage > IR_STAGE_RAISED) ||
        (needs_converting && module->stage > IR_STAGE_OPTIMIZED))
        return diag_error(diag, "%s acts before the stage %s: give it when this text is made",
                          needs_raising      ? "--linkable or --no-bounds-checks"
                          : needs_optimizing ? "--ram or --fuel"
                                             : "--instances",
                          ir_stage_names[module->stage]);
    settings->goal = given.goal ? given.goal : settings->goal;
    settings->stack = given.stack ? given.stack : settings->stack;
    settings->ram = given.ram ? given.ram : settings->ram;

    settings->sections = given.sections;
    settings->section_count = given.section_count;
    settings->passes = given.passes;
    settings->classes |= given.classes;
    settings->linkable |= given.linkable;
    settings->fuel |= given.fuel;
    settings->profiles |= given.profiles;
    settings->needs_pool = given.needs_pool;
    settings->instances |= given.instances || settings->classes;
    settings->unchecked |= given.unchecked;
    settings->assert_removed |= given.assert_removed;
    return true;
}

/* The module points into the input, and must be freed even if this fails. `map` may be NULL. */
static bool load(IrModule *module, const Input *input, const TranslateOptions *options,
                 SourceMap *map, Diag *diag)
{
    Bytes source = bytes_of_gbytes(input->contents);
    ir_module_init(module);
    module->keeps_locations = map;
    module->tracks_locations = map || options->profile || options->settings.profiles;
    module->settings.trap_addresses = options->trap_names;
    module->source = source;
    if (map && input->format == FORMAT_MLIR)
        source_map_add_text(map, source);
    bool read = input->format == FORMAT_MLIR
                    ? ir_parse(module, source, diag)
                    : frontend_load(module, source, input->format == FORMAT_WAT, options->features,
                                    map, diag);
    if (module->version != IR_TEXT_VERSION) {
        diag_clear(diag); /* A parse error would only be a symptom of that. */
        return diag_error_in_text(diag, module->text, module->text,
                                  "another version of wasm2laksa printed this stage: translate the "
                                  "module, or its wasmssa or raised text, again");
    }
    return read && apply_settings(module, options->settings, diag);
}

static bool load_profile(IrModule *module, IrProfile *profile, const TranslateOptions *options,
                         Translation *result, Diag *diag)
{
    if (module->is_kernel)
        return diag_error(diag, "a profile is for wasm, and this is a kernel");
    if (module->stage > IR_STAGE_RAISED || (options->emit <= IR_STAGE_RAISED && !options->passes))
        return diag_error(diag, "a profile acts between the stages raised and optimized");
    result->hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, module->source.data,
                                                 (gssize)module->source.size);
    result->source_size = module->source.size;
    profile->module = options->has_many_modules ? NULL : g_strdup(result->hash);
    if (options->profile && profile_read(profile, options->profile, diag) &&
        !strcmp(profile->module, result->hash))
        module->profile = profile;
    module->tracks_locations =
        module->keeps_locations || module->profile || module->settings.profiles;
    return !diag->message;
}

static bool write_text(IrModule *module, const char *path, bool force, Diag *diag)
{
    Outputs outputs = outputs_new(force, diag);
    Output *output = outputs_add(&outputs, path);
    IrFunc *fn = ir_func_new(module);
    put(output->text, mlir_banner);
    ir_print_opening(output->text, module);
    IR_EACH_SYMBOL (id, module, IR_ANY_SYMBOL) {
        ir_print_symbol(output->text, fn, id);
        output_drain(output);
    }
    ir_print_closing(output->text, module);
    ir_func_free(fn);
    return outputs_close(&outputs);
}

typedef struct {
    FunctionSink sink;
    IrModule *module;
    COptions options;
    CModule *c;
    Output *header, *shared;
    GPtrArray *sources;
    Report *report; /* NULL unless one is wanted */
} CWriter;

static void begin_c(FunctionSink *sink)
{
    CWriter *writer = (CWriter *)sink;
    const Output *first = writer->sources->pdata[0];
    writer->c = c_module_new(writer->module, &writer->options);
    c_print_state(writer->c, first->text, writer->shared ? writer->shared->text : NULL);
    c_print_header(writer->c, writer->header->text);
}

static size_t size_so_far(const Output *output)
{
    return output->written + output->text->len;
}

static void take_function(FunctionSink *sink, IrFunc *fn)
{
    CWriter *writer = (CWriter *)sink;
    Output *smallest = writer->sources->pdata[0];
    const IrSymbol *function = ir_symbol(fn->module, fn->symbol);
    /* These use objects that are static in the first file. */
    bool stays_first = function->flags & IR_INITIALIZER || function->shim.kind;
    for (guint i = 1; !stays_first && i < writer->sources->len; i++)
        if (size_so_far(writer->sources->pdata[i]) < size_so_far(smallest))
            smallest = writer->sources->pdata[i];
    uint64_t variable_bytes = c_print_function(writer->c, smallest->text, fn);
    if (writer->report && !function->shim.kind)
        report_add_function(writer->report, fn, variable_bytes);
    /* What follows the function belongs to the C file again. */
    if (writer->options.source_map)
        c_put_line_directive(smallest->text, output_line_count(smallest) + 2, smallest->path);
    output_drain(smallest);
}

/* An identical file is left alone, so that nothing is rebuilt because of it. */
static void add_host_header(Outputs *outputs, const char *folder)
{
    g_autofree char *path = g_build_filename(folder, runtime_host_header, NULL);
    g_autoptr(GString) text = g_string_new(NULL);
    g_autofree char *present = NULL;
    gsize size = 0;
    runtime_print_host_header(text);
    if (is_special_file(path) || !g_file_get_contents(path, &present, &size, NULL) ||
        !bytes_equal((Bytes){present, size}, (Bytes){text->str, text->len}))
        put(outputs_add_beside(outputs, folder, runtime_host_header)->text, text->str);
    outputs_claim(outputs, path);
}

static bool check_names(const char *path, const char *header, const char *prefix, Diag *diag)
{
    if (!strcmp(path, "-") || is_special_file(path))
        return diag_error(
            diag, "-o %s: C needs the name of a file, since its header goes beside it", path);
    if (g_str_has_suffix(path, ".h"))
        return diag_error(diag, "-o %s: name the C file, and its header goes beside it", path);
    if (!c_can_include(header))
        return diag_error(diag, "-o %s: C cannot include a header of this name", path);
    if (!g_ascii_strcasecmp(header, runtime_host_header))
        return diag_error(diag, "-o %s: %s is a header of the runtime", path, header);
    return g_ascii_strcasecmp(prefix, "laksa") != 0 ||
           diag_error(diag, "the prefix %s is the runtime's own", prefix);
}

static bool write_c(IrModule *module, const TranslateOptions *options, const char *path,
                    Translation *result, Diag *diag)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *stem = g_path_get_basename(path);
    char *dot = strrchr(stem, '.');
    g_autofree char *extension = g_strdup(dot && dot > stem ? dot : "");
    stem[strlen(stem) - strlen(extension)] = '\0';
    g_autofree char *prefix = options->prefix ? g_strdup(options->prefix) : c_prefix_for(stem);
    g_autofree char *header = g_strconcat(stem, ".h", NULL);
    g_autofree char *shared = options->split > 1 ? g_strconcat(stem, "_shared.h", NULL) : NULL;
    if (!check_names(path, header, prefix, diag))
        return false;

    Report report = {0};
    Outputs outputs = outputs_new(options->force, diag);
    g_autoptr(GPtrArray) sources = g_ptr_array_new();
    CWriter writer = {{begin_c, take_function},
                      module,
                      {prefix, header, shared, options->links.at, options->links.count,
                       options->host_apis.at, options->host_apis.count, .main = options->main,
                       .trap_names = options->trap_names, .environment = options->environment,
                       .source_map = result->source_map, .trap_location = options->trap_location,
                       .watches_pool = options->watches_pool},
                      .sources = sources,
                      .report = options->report ? &report : NULL};
    Output *first = outputs_add(&outputs, path);
    g_ptr_array_add(sources, first);
    writer.header = outputs_add_beside(&outputs, folder, header);
    writer.shared = shared ? outputs_add_part(&outputs, folder, shared, header) : NULL;
    for (uint32_t part = 1; part < options->split; part++) {
        g_autofree char *name = g_strdup_printf("%s_%u%s", stem, part, extension);
        Output *source = outputs_add_part(&outputs, folder, name, shared);
        g_string_printf(source->text, "%s#include \"%s\"\n", c_banner, shared);
        g_ptr_array_add(sources, source);
    }
    add_host_header(&outputs, folder);
    c_mark_imports(module, &writer.options);

    if (!diag->message && pipeline_advance(module, IR_STAGE_C, options->verify, &writer.sink, diag))
        c_print_entry_points(writer.c, first->text);
    if (!diag->message && options->main && !c_print_main(writer.c, first->text))
        diag_error(diag, "--main needs a command: a module that exports a function _start()");
    if (!diag->message && options->stubs)
        result->kept_stubs = !outputs_add_stubs(&outputs, options->stubs, writer.c, folder);
    if (writer.c)
        result->interface = c_module_finish(writer.c);
    result->settings = module->settings;
    result->layout = module->layout;
    if (writer.c && writer.report)
        report_print(&report, outputs_add(&outputs, "-")->text, module, &result->interface);
    result->c_files = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < sources->len; i++)
        g_ptr_array_add(result->c_files, g_strdup(((Output *)sources->pdata[i])->path));
    return outputs_close(&outputs) &&
           remove_stale_parts(folder, stem, extension, options->split, diag);
}

bool translate_check(const Input *input, const TranslateOptions *options, Diag *diag)
{
    IrModule module;
    bool valid = load(&module, input, options, NULL, diag);
    ir_module_free(&module);
    return valid;
}

bool translate(const Input *input, const TranslateOptions *options, const char *output,
               Translation *result, Diag *diag)
{
    IrModule module;
    *result = (Translation){.source_map = options->debug ? source_map_new(diag->file) : NULL};
    IrProfile profile = {0};
    bool done = load(&module, input, options, result->source_map, diag);
    if (done && (options->profile || options->settings.profiles))
        done = load_profile(&module, &profile, options, result, diag);
    if (done && options->passes)
        done = pipeline_run(&module, options->passes, true, NULL, diag) &&
               write_text(&module, output, options->force, diag);
    else if (done && options->emit == IR_STAGE_C)
        done = write_c(&module, options, output, result, diag);
    else if (done)
        done = pipeline_advance(&module, options->emit, options->verify, NULL, diag) &&
               write_text(&module, output, options->force, diag);
    ir_module_free(&module);
    ir_profile_free(&profile);
    if (!done)
        translation_free(result);
    return done;
}

void translation_free(Translation *translation)
{
    interface_free(&translation->interface);
    g_clear_pointer(&translation->hash, g_free);
    g_clear_pointer(&translation->source_map, source_map_free);
    g_clear_pointer(&translation->c_files, g_ptr_array_unref);
}
