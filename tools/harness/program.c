/* The harness is tables, which cost a C compiler next to nothing, and one caller for each type. */
#include "tools/harness/program.h"

#include "backend/backend.h"
#include "driver/embedded.h"
#include "tools/boards/workspace.h"

#include <inttypes.h>

/* The module that a C name belongs to. */
typedef struct {
    const char *prefix; /* interned */
    IrSettings settings;
} Owner;

struct Program {
    char *folder;
    GPtrArray *sources;
    GString *includes, *callers, *entries, *steps;
    GHashTable *caller_numbers; /* by type */
    GHashTable *entry_numbers;  /* by C name */
    GHashTable *owners;         /* by C name */
    uint32_t step_count;
    size_t most_values;
};

Program *program_new(const char *folder)
{
    Program *program = g_new(Program, 1);
    *program = (Program){
        .folder = g_strdup(folder),
        .sources = g_ptr_array_new_with_free_func(g_free),
        .includes = g_string_new(NULL),
        .callers = g_string_new(NULL),
        .entries = g_string_new(NULL),
        .steps = g_string_new(NULL),
        .caller_numbers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .entry_numbers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .owners = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
    };
    return program;
}

void program_free(Program *program)
{
    g_free(program->folder);
    g_ptr_array_unref(program->sources);
    g_string_free(program->includes, TRUE);
    g_string_free(program->callers, TRUE);
    g_string_free(program->entries, TRUE);
    g_string_free(program->steps, TRUE);
    g_hash_table_unref(program->caller_numbers);
    g_hash_table_unref(program->entry_numbers);
    g_hash_table_unref(program->owners);
    g_free(program);
}

bool program_translate(const Program *program, const Input *input, const TranslateOptions *options,
                       Translation *translation, Diag *diag)
{
    g_autofree char *output = g_strdup_printf("%s/%s.c", program->folder, options->prefix);
    TranslateOptions to_c = *options;
    to_c.emit = IR_STAGE_C;
    return translate(input, &to_c, output, translation, diag);
}

static void set_owner(Program *program, char *c_name, const Translation *translation)
{
    Owner owner = {g_intern_string(translation->interface.prefix), translation->settings};
    g_hash_table_insert(program->owners, c_name, g_memdup2(&owner, sizeof owner));
}

void program_add_module(Program *program, const Translation *translation)
{
    const Interface *module = &translation->interface;
    g_string_append_printf(program->includes, "#include \"%s.h\"\n", module->prefix);
    if (translation->settings.instances)
        g_string_append_printf(program->includes, "static %s_instance harness_instance_%s;\n",
                               module->prefix, module->prefix);
    set_owner(program, g_strconcat(module->prefix, "_instantiate", NULL), translation);
    set_owner(program, g_strconcat(module->prefix, "_release", NULL), translation);
    for (uint32_t i = 0; i < module->export_count; i++)
        set_owner(program, g_strdup(module->exports[i].c_name), translation);
    for (guint i = 0; i < translation->c_files->len; i++)
        g_ptr_array_add(program->sources, g_strdup(translation->c_files->pdata[i]));
}

/* What every function of the module takes first; empty without --instances. */
static GString *instance_argument(const Owner *owner)
{
    GString *text = g_string_new(NULL);
    if (owner->settings.instances)
        g_string_printf(text, "&harness_instance_%s", owner->prefix);
    return text;
}

static GString *instance_parameter(const Owner *owner)
{
    GString *text = g_string_new(NULL);
    if (owner->settings.instances)
        g_string_printf(text, "%s_instance *", owner->prefix);
    return text;
}

static void watch(Program *program, const Translation *translation, const char *macro,
                  const char *function)
{
    Owner owner = {translation->interface.prefix, translation->settings};
    g_autoptr(GString) instance = instance_argument(&owner);
    g_string_append_printf(program->includes, "#define %s %s_%s(%s)\n", macro, owner.prefix,
                           function, instance->str);
}

void program_watch_ram(Program *program, const Translation *translation)
{
    watch(program, translation, "HARNESS_RAM_REPORT", "ram_report");
}

void program_watch_traps(Program *program, const Translation *translation)
{
    watch(program, translation, "HARNESS_TRAPPED_IN", "trapped_in");
}

void program_watch_stack(Program *program)
{
    g_string_append(program->includes, "#define HARNESS_WATCHES_STACK\n");
}

const InterfaceItem *export_named(const Interface *module, Bytes name)
{
    for (uint32_t i = 0; i < module->export_count; i++) {
        if (bytes_equal(module->exports[i].name, name))
            return &module->exports[i];
    }
    return NULL;
}

size_t export_parameter_count(const InterfaceItem *item)
{
    return item->kind == INTERFACE_FUNCTION ? strcspn(item->type, ":") : 0;
}

const char *export_results(const InterfaceItem *item)
{
    return item->kind == INTERFACE_FUNCTION ? strchr(item->type, ':') + 1 : item->type;
}

static const char *c_type(char type)
{
    static const char letters[] = "iIfFrev";
    static const char *const names[] = {"int32_t",       "int64_t",         "float",     "double",
                                        "laksa_funcref", "laksa_externref", "laksa_v128"};
    return names[strchr(letters, type) - letters];
}

static void write_function_call(GString *text, const char *type, const Owner *owner)
{
    g_autoptr(GString) parameters = instance_parameter(owner);
    g_autoptr(GString) arguments = instance_argument(owner);
    if (owner->settings.fuel)
        g_string_append_printf(text, "    %s_set_fuel(%s%sHARNESS_FUEL);\n", owner->prefix,
                               arguments->str, arguments->len ? ", " : "");
    bool is_result = false;
    for (size_t count = 0; *type; type++) {
        if (*type == ':') {
            is_result = true;
            continue;
        }
        const char *comma = arguments->len ? ", " : "";
        g_string_append_printf(parameters, "%s%s%s", comma, c_type(*type), is_result ? " *" : "");
        g_string_append_printf(arguments, "%s%svalues[%zu].%s", comma, is_result ? "&" : "",
                               count++, value_type_name(*type));
    }
    g_string_append_printf(text,
                           "    (void)values;\n    return ((laksa_status (*)(%s))function)(%s);\n",
                           parameters->len ? parameters->str : "void", arguments->str);
}

static void write_global_read(GString *text, const InterfaceItem *global, const Owner *owner)
{
    g_autoptr(GString) parameter = instance_parameter(owner);
    g_autoptr(GString) argument = instance_argument(owner);
    const char *type = c_type(global->type[0]);
    g_string_append_printf(text,
                           "    const %s *global = ((%s%s *(*)(%s))function)(%s);\n"
                           "    if (!global)\n"
                           "        return LAKSA_NO_INSTANCE;\n"
                           "    memcpy(values, global, sizeof *global);\n"
                           "    return LAKSA_OK;\n",
                           type, global->is_mutable ? "" : "const ", type,
                           parameter->len ? parameter->str : "void", argument->str);
}

/* Numbers keys in the order of their first use. Returns whether this is that use. */
static bool number_key(GHashTable *numbers, const char *key, guint *number)
{
    gpointer known;
    if (g_hash_table_lookup_extended(numbers, key, NULL, &known)) {
        *number = GPOINTER_TO_UINT(known);
        return false;
    }
    *number = g_hash_table_size(numbers);
    return g_hash_table_insert(numbers, g_strdup(key), GUINT_TO_POINTER(*number));
}

static guint caller_for(Program *program, const InterfaceItem *item)
{
    const Owner *owner = g_hash_table_lookup(program->owners, item->c_name);
    bool names_module = owner->settings.fuel || owner->settings.instances;
    g_autofree char *key = g_strconcat(item->type, item->is_mutable ? " mutable " : " ",
                                       names_module ? owner->prefix : "", NULL);
    guint number;
    if (!number_key(program->caller_numbers, key, &number))
        return number;
    g_string_append_printf(
        program->callers,
        "static laksa_status harness_call_%u(harness_function function, laksa_value *values)\n{\n",
        number);
    if (item->kind == INTERFACE_FUNCTION)
        write_function_call(program->callers, item->type, owner);
    else
        write_global_read(program->callers, item, owner);
    g_string_append(program->callers, "}\n\n");
    return number;
}

uint32_t program_add_entry(Program *program, const InterfaceItem *item)
{
    guint entry;
    if (number_key(program->entry_numbers, item->c_name, &entry)) {
        g_string_append_printf(program->entries,
                               "    {harness_call_%u, (harness_function)%s, \"%s%s\"},\n",
                               caller_for(program, item), item->c_name,
                               item->kind == INTERFACE_FUNCTION ? "" : ":", item->type);
        program->most_values = MAX(program->most_values, strlen(item->type));
    }
    return entry;
}

static uint32_t add_step(Program *program, const InterfaceItem *item)
{
    g_string_append_printf(program->steps, "\n    %u,", program_add_entry(program, item));
    return program->step_count++;
}

uint32_t program_use_export(Program *program, const InterfaceItem *item, const Value *arguments)
{
    uint32_t step = add_step(program, item);
    for (size_t i = 0, count = export_parameter_count(item); i < count; i++) {
        g_string_append_printf(program->steps, " 0x%" PRIx64 ",", arguments[i].bits);
        if (arguments[i].type == 'v')
            g_string_append_printf(program->steps, " 0x%" PRIx64 ",", arguments[i].high_bits);
    }
    return step;
}

static uint32_t call_own_function(Program *program, const Interface *module, const char *name)
{
    g_autofree char *c_name = g_strconcat(module->prefix, "_", name, NULL);
    InterfaceItem item = {.kind = INTERFACE_FUNCTION, .c_name = c_name, .type = ":"};
    return add_step(program, &item);
}

uint32_t program_instantiate(Program *program, const Interface *module)
{
    return call_own_function(program, module, "instantiate");
}

uint32_t program_release(Program *program, const Interface *module)
{
    return call_own_function(program, module, "release");
}

static uint32_t call_harness(Program *program, const char *c_name, const char *type)
{
    InterfaceItem item = {.kind = INTERFACE_FUNCTION, .c_name = c_name, .type = type};
    g_hash_table_insert(program->owners, g_strdup(c_name), g_new0(Owner, 1));
    return add_step(program, &item);
}

uint32_t program_begin_wasi(Program *program, const Translation *translation,
                            char *const *arguments, char *const *environment, bool on_board)
{
    Owner owner = {translation->interface.prefix, translation->settings};
    g_autoptr(GString) instance = instance_argument(&owner);
    c_put_string_list(program->includes, "harness_arguments", arguments);
    c_put_string_list(program->includes, "harness_environment", environment);
    if (!on_board)
        g_string_append_printf(program->includes, "#define HARNESS_DESCRIPTOR %d\n",
                               CHILD_OUTPUT_DESCRIPTOR);
    g_string_append_printf(program->includes,
                           "#define HARNESS_WASI %s_wasi(%s)\n#include \"harness_wasi.h\"\n",
                           owner.prefix, instance->str);
    return call_harness(program, "harness_wasi_begin", ":");
}

uint32_t program_read_exit_status(Program *program)
{
    return call_harness(program, "harness_wasi_exit_status", ":i");
}

uint32_t program_step_count(const Program *program)
{
    return program->step_count;
}

Bytes harness_file(const char *name)
{
    const EmbeddedFile *file = embedded_harness;
    while (strcmp(file->name, name) != 0)
        file++;
    return file->contents;
}

char *program_path(const Program *program, const char *name)
{
    return g_build_filename(program->folder, name, NULL);
}

bool program_write_file(const Program *program, const char *name, Bytes contents, GError **error)
{
    g_autofree char *path = program_path(program, name);
    return g_file_set_contents_full(path, contents.data, (gssize)contents.size,
                                    G_FILE_SET_CONTENTS_NONE, 0666, error);
}

bool program_copy_harness(const Program *program, GError **error)
{
    for (const EmbeddedFile *file = embedded_harness; file->name; file++) {
        if (g_str_has_suffix(file->name, ".h") &&
            !program_write_file(program, file->name, file->contents, error))
            return false;
    }
    return true;
}

void program_print_entries(const Program *program, GString *text)
{
    g_string_append_printf(text,
                           "%s#include \"harness_call.h\"\n\n%s"
                           "static const harness_entry harness_entries[] = {\n%s};\n"
                           "#define HARNESS_VALUES %zu\n\n",
                           program->includes->str, program->callers->str, program->entries->str,
                           program->most_values);
}

GPtrArray *program_write(const Program *program, GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    program_print_entries(program, text);
    g_string_append_printf(
        text,
        "#include \"harness.h\"\n\n"
        "static const uint64_t harness_steps[] HARNESS_IN_FLASH = {%s\n};\n\n"
        "int main(void)\n{\n"
        "    static laksa_value values[HARNESS_VALUES];\n"
        "    size_t words = sizeof harness_steps / sizeof *harness_steps;\n"
        "    harness_run(harness_entries, harness_steps, harness_steps + words, values);\n"
        "    return 0;\n}\n",
        program->steps->str);
    if (!program_copy_harness(program, error) ||
        !program_write_file(program, "harness.c", (Bytes){text->str, text->len}, error))
        return NULL;
    GPtrArray *sources = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < program->sources->len; i++)
        g_ptr_array_add(sources, g_strdup(program->sources->pdata[i]));
    g_ptr_array_add(sources, program_path(program, "harness.c"));
    return sources;
}
