/* Modules are linked as users link them, with --linkable and --link, and the rest stay closed. */
#include "tools/wast/plan.h"

#include "frontend/wasm/errors.h"

typedef struct {
    char *prefix;
    unsigned line;
    uint32_t last_use; /* index of a command */
    bool is_registered, is_translated, is_released;
    bool stands_alone; /* known to import nothing, and not registered */
    Translation translation;
    uint32_t instantiation;
} Module;

typedef struct {
    Plan *plan;
    Script *script;
    const TranslateOptions *options;
    Program *program;
    Module **subjects; /* by command: the module that it defines or refers to */
    GArray *links;     /* Link: the names registered so far */
    Module *spectest;
    Module *empty; /* stands for every name that is not registered, so its imports are unknown */
    Diag *diag;
} Planner;

static void module_free(gpointer data)
{
    Module *module = data;
    if (module->is_translated)
        translation_free(&module->translation);
    g_free(module->prefix);
    g_free(module);
}

static Module *add_module(Plan *plan, unsigned line)
{
    Module *module = g_new0(Module, 1);
    module->prefix = g_strdup_printf("m%u", plan->modules->len);
    module->line = line;
    g_ptr_array_add(plan->modules, module);
    return module;
}

static Bytes name_of(const ScriptCommand *command)
{
    return (Bytes){command->name->str, command->name->len};
}

/* Comes first, since how a module is translated depends on the commands after it. */
static void find_subjects(Planner *planner)
{
    g_autoptr(GHashTable) named = g_hash_table_new(g_str_hash, g_str_equal);
    Module *latest = NULL;
    for (uint32_t i = 0; i < planner->script->command_count; i++) {
        const ScriptCommand *command = &planner->script->commands[i];
        Module *module = NULL;
        if (command->kind == COMMAND_MODULE) {
            module = latest = add_module(planner->plan, command->line);
            if (command->module_name)
                g_hash_table_insert(named, command->module_name, module);
        } else if (command->kind == COMMAND_ASSERT_UNLINKABLE ||
                   command->kind == COMMAND_ASSERT_UNINSTANTIABLE) {
            module = add_module(planner->plan, command->line);
        } else if (command->name) {
            module =
                command->module_name ? g_hash_table_lookup(named, command->module_name) : latest;
        }
        if (module) {
            module->last_use = i;
            module->is_registered |= command->kind == COMMAND_REGISTER;
        }
        planner->subjects[i] = module;
    }
}

static Link *find_link(const Planner *planner, Bytes name)
{
    for (guint i = 0; i < planner->links->len; i++) {
        Link *link = &g_array_index(planner->links, Link, i);
        if (bytes_equal(link->module, name))
            return link;
    }
    return NULL;
}

static void set_link(Planner *planner, Bytes name, const Module *provider)
{
    Link link = {name, provider->prefix};
    Link *earlier = find_link(planner, name);
    if (earlier)
        *earlier = link;
    else
        g_array_append_val(planner->links, link);
}

static bool translate_module(const Planner *planner, Module *module, const Input *input, Diag *diag)
{
    TranslateOptions options = *planner->options;
    options.prefix = module->prefix;
    options.settings.linkable |= module->is_registered;
    if (!module->stands_alone) {
        options.settings.instances = false;
        options.settings.ram = 0;
        options.links = (const Link *)(const void *)planner->links->data;
        options.link_count = planner->links->len;
    }
    module->is_translated =
        program_translate(planner->program, input, &options, &module->translation, diag);
    return module->is_translated;
}

static void instantiate(const Planner *planner, Module *module)
{
    program_add_module(planner->program, &module->translation);
    module->instantiation = program_instantiate(planner->program, &module->translation.interface);
}

/* Our own modules join a program only when something imports from them. */
static void provide(const Planner *planner, Module *module)
{
    if (module->is_translated)
        return;
    Bytes text = module == planner->spectest ? harness_file("spectest.wat") : bytes_of("(module)");
    g_autoptr(GBytes) contents = g_bytes_new_static(text.data, text.size);
    Input input = {FORMAT_WAT, contents};
    module->is_registered = true;
    if (translate_module(planner, module, &input, planner->diag))
        instantiate(planner, module);
}

/* Only a translation tells which modules are imported from. An unknown one calls for a second, as
 * does none at all under the options that a linked module goes without. */
static bool translate_linked(Planner *planner, Module *module, const Input *input, Diag *diag)
{
    if (!translate_module(planner, module, input, diag))
        return false;
    Translation first = module->translation;
    guint registered = planner->links->len;
    for (uint32_t i = 0; i < first.interface.import_count; i++) {
        Bytes name = first.interface.imports[i].module;
        const Link *link = find_link(planner, name);
        if (!link) {
            set_link(planner, name, planner->empty);
            provide(planner, planner->empty);
        } else if (link->prefix == planner->spectest->prefix) {
            provide(planner, planner->spectest);
        }
    }
    const IrSettings *settings = &planner->options->settings;
    module->stands_alone = !module->is_registered && !first.interface.import_count;
    if (planner->links->len > registered ||
        (module->stands_alone && (settings->ram || settings->instances))) {
        translate_module(planner, module, input, diag);
        g_array_set_size(planner->links, registered);
        translation_free(&first);
    }
    return module->is_translated;
}

static Input input_of(const ScriptCommand *command)
{
    return (Input){command->is_quoted ? FORMAT_WAT : FORMAT_WASM, command->module};
}

static void plan_module(Planner *planner, ScriptCommand *command, Module *module,
                        PlannedCommand *planned)
{
    g_autofree char *place = g_strdup_printf("%s:%u", command->verdict.file, command->line);
    Diag diag = {.file = place};
    Input input = input_of(command);
    if (translate_linked(planner, module, &input, &diag)) {
        instantiate(planner, module);
        planned->step = module->instantiation;
    }
    command->verdict.message = diag.message;
}

static void check_refused(const Planner *planner, ScriptCommand *command)
{
    Diag diag = {.file = "module"};
    Input input = input_of(command);
    /* A module that uses a feature which the script allows may well be valid. */
    WasmFeatures allowed = planner->options->features;
    if (translate_check(&input, planner->options, &diag))
        command_fail(command, "expected the error \"%s\", but the module was accepted",
                     command->expected_error);
    else if (wasm_is_feature_error(&diag, allowed))
        command_fail(command, "expected the error \"%s\", got %s", command->expected_error,
                     diag.message);
    diag_clear(&diag);
}

static bool check_subject(ScriptCommand *command, const Module *module)
{
    if (module && module->is_translated)
        return true;
    if (module)
        command_fail(command, "the module at line %u was not translated", module->line);
    else if (command->module_name)
        command_fail(command, "there is no module %s", command->module_name);
    else
        command_fail(command, "no module comes before this command");
    return false;
}

static bool check_arguments(ScriptCommand *command, const InterfaceItem *item)
{
    size_t count = export_parameter_count(item);
    bool fits = command->arguments->len == count;
    for (size_t i = 0; fits && i < count; i++)
        fits = g_array_index(command->arguments, Value, i).type == item->type[i];
    if (fits)
        return true;
    g_autoptr(GString) types = g_string_new(NULL);
    value_print_types(types, item->type, count);
    return command_fail(command, "the arguments do not fit \"%s\", which takes (%s)",
                        command->name->str, types->str);
}

static void plan_action(const Planner *planner, ScriptCommand *command, const Module *module,
                        PlannedCommand *planned)
{
    const InterfaceItem *item = export_named(&module->translation.interface, name_of(command));
    if (!item || item->kind != (command->is_get ? INTERFACE_GLOBAL : INTERFACE_FUNCTION)) {
        command_fail(command, "the module at line %u exports no %s \"%s\"", module->line,
                     command->is_get ? "global" : "function", command->name->str);
    } else if (check_arguments(command, item)) {
        const Value *arguments = (const Value *)(const void *)command->arguments->data;
        planned->step = program_use_export(planner->program, item, arguments);
        planned->instantiation = module->instantiation;
        planned->result_types = export_results(item);
    }
}

static void plan_command(Planner *planner, ScriptCommand *command, Module *module,
                         PlannedCommand *planned)
{
    switch (command->kind) {
    case COMMAND_MODULE:
    case COMMAND_ASSERT_UNLINKABLE:
    case COMMAND_ASSERT_UNINSTANTIABLE:
        plan_module(planner, command, module, planned);
        break;
    case COMMAND_ASSERT_MALFORMED:
    case COMMAND_ASSERT_INVALID:
        /* The syntax of text is wabt's business, not ours. */
        planned->is_skipped = command->kind == COMMAND_ASSERT_MALFORMED && command->is_quoted;
        if (!planned->is_skipped)
            check_refused(planner, command);
        break;
    case COMMAND_REGISTER:
        if (check_subject(command, module))
            set_link(planner, name_of(command), module);
        break;
    default:
        if (check_subject(command, module))
            plan_action(planner, command, module, planned);
    }
}

static void release(const Planner *planner, Module *module)
{
    if (module->is_translated && !module->is_released)
        program_release(planner->program, &module->translation.interface);
    module->is_released = true;
}

bool plan_script(Plan *plan, Script *script, const TranslateOptions *options, Program *program,
                 Diag *diag)
{
    plan->commands = g_new(PlannedCommand, script->command_count);
    plan->modules = g_ptr_array_new_with_free_func(module_free);
    Module **subjects = g_new0(Module *, script->command_count);
    g_autoptr(GArray) links = g_array_new(FALSE, FALSE, sizeof(Link));
    Planner planner = {plan, script, options, program, subjects, links, .diag = diag};
    planner.spectest = add_module(plan, 0);
    planner.empty = add_module(plan, 0);
    set_link(&planner, bytes_of("spectest"), planner.spectest);
    find_subjects(&planner);

    for (uint32_t i = 0; i < script->command_count; i++) {
        Module *module = subjects[i];
        plan->commands[i] = (PlannedCommand){NO_STEP, NO_STEP, "", false};
        if (!script->commands[i].verdict.message)
            plan_command(&planner, &script->commands[i], module, &plan->commands[i]);
        /* A board has little heap. But an importer's functions may sit in another's table, even
         * after a failed instantiation, so importers stay to the end. */
        if (module && module->last_use == i && !module->is_registered &&
            !module->translation.interface.import_count)
            release(&planner, module);
    }
    for (guint i = plan->modules->len; i--;)
        release(&planner, plan->modules->pdata[i]);
    g_free(subjects);
    return !diag->message;
}

void plan_free(Plan *plan)
{
    g_clear_pointer(&plan->commands, g_free);
    g_clear_pointer(&plan->modules, g_ptr_array_unref);
}
