/* Turns a script's commands into steps of a harness. Modules that import or are registered are
 * linked as users link them, with --linkable and --link. The rest stay closed. */
#include "frontend/wasm/errors.h"
#include "tools/wast/wast.h"

typedef struct {
    char prefix[sizeof "m4294967295"];
    bool is_registered;
    bool is_closed;                 /* it is known to import nothing, and is not registered */
    const Translation *translation; /* NULL until it has been translated without an error */
    GHashTable *exports; /* by name; NULL before it is instantiated, and once it is released */
} Module;

typedef struct {
    const TranslateOptions *options;
    Harness *harness;
    Diag *diag;
    Module spectest;
    Module empty; /* stands for every name that is not registered, so its imports are unknown */
    Links links;  /* the names registered so far */
} Scheduler;

static Link *find_link(const Scheduler *self, Bytes name)
{
    VEC_EACH (i, &self->links)
        if (bytes_equal(self->links.at[i].module, name))
            return &self->links.at[i];
    return NULL;
}

static void set_link(Scheduler *self, Bytes name, const Module *provider)
{
    if (!find_link(self, name))
        vec_push(&self->links, (Link){.module = name});
    find_link(self, name)->prefix = provider->prefix;
}

static bool translate_module(const Scheduler *self, Module *module, const Input *input, Diag *diag)
{
    TranslateOptions options = *self->options;
    options.prefix = module->prefix;
    options.settings.linkable |= module->is_registered;
    if (!module->is_closed) {
        options.settings.instances = false;
        options.settings.ram = 0;
        options.links = self->links;
    }
    options.has_many_modules = true;
    module->translation = program_translate(&self->harness->program, input, &options, diag);
    return module->translation;
}

/* Returns the step. */
static uint32_t instantiate(const Scheduler *self, Module *module)
{
    harness_add_module(self->harness, module->translation);
    module->exports =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    const Interface *interface = &module->translation->interface;
    for (uint32_t i = 0; i < interface->export_count; i++) {
        Bytes name = interface->exports[i].name;
        g_hash_table_insert(module->exports, g_bytes_new_static(name.data, name.size),
                            (gpointer)&interface->exports[i]);
    }
    return harness_call(self->harness, module->translation, "instantiate", ":");
}

/* Our own modules join a program only when something imports from them. */
static void provide(const Scheduler *self, Module *module, Bytes text)
{
    g_autoptr(GBytes) contents = g_bytes_new_static(text.data, text.size);
    if (!module->translation &&
        translate_module(self, module, &(Input){FORMAT_WAT, contents}, self->diag))
        instantiate(self, module);
}

/* Only a translation tells what a module imports. It is translated again if it names a module that
 * is not registered, or if it proves to be closed and so can have --ram or --instances. */
static bool translate_and_link(Scheduler *self, Module *module, const Input *input, Diag *diag)
{
    if (!translate_module(self, module, input, diag))
        return false;
    const Interface *interface = &module->translation->interface;
    uint32_t registered = self->links.count;
    for (uint32_t i = 0; i < interface->import_count; i++) {
        const Link *link = find_link(self, interface->imports[i].module);
        if (!link) {
            set_link(self, interface->imports[i].module, &self->empty);
            provide(self, &self->empty, bytes_of("(module)"));
        } else if (link->prefix == self->spectest.prefix) {
            provide(self, &self->spectest, harness_file("spectest.wat"));
        }
    }
    const IrSettings *settings = &self->options->settings;
    module->is_closed = !module->is_registered && !interface->import_count;
    if (self->links.count > registered ||
        (module->is_closed && (settings->ram || settings->instances)))
        translate_module(self, module, input, diag);
    self->links.count = registered;
    return module->translation;
}

static Input input_of(const ScriptCommand *command)
{
    return (Input){command->is_quoted ? FORMAT_WAT : FORMAT_WASM, command->module};
}

static void schedule_module(Scheduler *self, ScriptCommand *command, Module *module)
{
    g_autofree char *place = g_strdup_printf("%s:%u", command->diag.file, command->line);
    Diag diag = {.file = place};
    Input input = input_of(command);
    module->is_registered = command->is_registered;
    g_snprintf(module->prefix, sizeof module->prefix, "m%u",
               self->harness->program.translations->len);
    command->has_step = translate_and_link(self, module, &input, &diag);
    if (command->has_step)
        command->step = instantiate(self, module);
    command->diag.message = diag.message;
}

static void check_refused(const Scheduler *self, ScriptCommand *command)
{
    Diag diag = {.file = "module"};
    Input input = input_of(command);
    /* A refusal for a feature that the script allows does not show that the module is invalid. */
    if (translate_check(&input, self->options, &diag))
        command_fail(command, "expected the error \"%s\", but the module was accepted",
                     command->expected_error);
    else if (wasm_is_feature_error(&diag, self->options->features))
        command_fail(command, "expected the error \"%s\", got %s", command->expected_error,
                     diag.message);
    diag_clear(&diag);
}

static bool check_translated(ScriptCommand *command, const Module *module)
{
    if (module)
        return module->translation ||
               command_fail(command, "the module at line %u was not translated",
                            command->definition->line);
    if (command->module_name)
        return command_fail(command, "there is no module %s", command->module_name);
    return command_fail(command, "no module comes before this command");
}

static bool check_arguments(ScriptCommand *command, const InterfaceItem *item)
{
    size_t count = item_parameter_count(item);
    bool fits = command->arguments.count == count;
    for (size_t i = 0; fits && i < count; i++)
        fits = command->arguments.at[i].type == item->type[i];
    if (fits)
        return true;
    g_autoptr(GString) types = g_string_new(NULL);
    put_value_types(types, item->type, count);
    return command_fail(command, "the arguments do not fit \"%s\", which takes (%s)",
                        command->name->str, types->str);
}

static void schedule_action(const Scheduler *self, ScriptCommand *command, const Module *module)
{
    g_autoptr(GBytes) name = g_bytes_new_static(command->name->str, command->name->len);
    const InterfaceItem *item = g_hash_table_lookup(module->exports, name);
    if (!item || item->kind != (command->is_get ? IR_GLOBAL : IR_FUNCTION)) {
        command_fail(command, "the module at line %u exports no %s \"%s\"",
                     command->definition->line, command->is_get ? "global" : "function",
                     command->name->str);
    } else if (check_arguments(command, item)) {
        command->has_step = true;
        command->step =
            harness_call_export(self->harness, module->translation, item, command->arguments.at);
    }
}

static void schedule_command(Scheduler *self, ScriptCommand *command, Module *module)
{
    if (command->kind == SCRIPT_ASSERT_MALFORMED && command->is_quoted)
        command->is_skipped = true; /* it tests wabt's parser of text, not us */
    else if (command->kind == SCRIPT_ASSERT_MALFORMED || command->kind == SCRIPT_ASSERT_INVALID)
        check_refused(self, command);
    else if (command->module)
        schedule_module(self, command, module);
    else if (!check_translated(command, module))
        return;
    else if (command->kind == SCRIPT_REGISTER)
        set_link(self, bytes_of_string(command->name), module);
    else
        schedule_action(self, command, module);
}

static void release(const Scheduler *self, Module *module)
{
    if (module->exports)
        harness_call(self->harness, module->translation, "release", ":");
    g_clear_pointer(&module->exports, g_hash_table_unref);
}

bool schedule_script(Script *script, const TranslateOptions *options, Harness *harness, Diag *diag)
{
    /* Each module has the index of the command that defines it. */
    g_autofree Module *modules = g_new0(Module, script->commands.count);
    Scheduler self = {options, harness, diag, .spectest = {"spectest", .is_registered = true},
                      .empty = {"empty", .is_registered = true}};
    set_link(&self, bytes_of("spectest"), &self.spectest);
    VEC_EACH (i, &script->commands) {
        ScriptCommand *command = &script->commands.at[i], *definition = command->definition;
        Module *module = definition ? &modules[definition - script->commands.at] : NULL;
        if (!command->diag.message)
            schedule_command(&self, command, module);
        /* A board has little heap, so closed modules are released early. The others stay, since
         * their functions may be in another module's table even after a failed instantiation. */
        if (module && definition->last_use == command && module->is_closed)
            release(&self, module);
    }
    for (uint32_t i = script->commands.count; i--;)
        release(&self, &modules[i]);
    release(&self, &self.empty);
    release(&self, &self.spectest);
    vec_free(&self.links);
    return !diag->message;
}
