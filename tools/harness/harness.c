/* Writes the harness. It is mostly tables, which cost a C compiler next to nothing: an entry for
 * each function that is used, and the words of each step. The only code is one caller for each type
 * of function. target/harness.h is the loop that walks the tables. */
#include "tools/harness/harness.h"

#include "support/embedded.h"
#include "support/put.h"
#include "tools/harness/target/harness_words.h"

#include <inttypes.h>

bool harness_open(Harness *harness, const Toolchain *toolchain, Diag *diag)
{
    *harness = (Harness){
        .prologue = g_string_new(NULL),
        .callers = g_string_new(NULL),
        .entries = g_string_new(NULL),
        .step_words = g_string_new(NULL),
        .caller_numbers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .entry_numbers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
    };
    return program_open(&harness->program, toolchain, diag);
}

void harness_close(Harness *harness)
{
    program_close(&harness->program);
    VEC_EACH (i, &harness->steps) {
        vec_free(&harness->steps.at[i].results);
        g_free((char *)harness->steps.at[i].ram.advice);
        g_free(harness->steps.at[i].trapped_in);
    }
    vec_free(&harness->steps);
    g_string_free(harness->prologue, TRUE);
    g_string_free(harness->callers, TRUE);
    g_string_free(harness->entries, TRUE);
    g_string_free(harness->step_words, TRUE);
    g_hash_table_unref(harness->caller_numbers);
    g_hash_table_unref(harness->entry_numbers);
}

void harness_add_module(Harness *harness, const Translation *module)
{
    const char *prefix = module->interface.prefix;
    putf(harness->prologue, "#include \"%s.h\"\n", prefix);
    if (module->settings.instances)
        putf(harness->prologue, "static %s_instance harness_instance_%s;\n", prefix, prefix);
    for (guint i = 0; i < module->c_files->len; i++)
        g_ptr_array_add(harness->program.sources, g_strdup(module->c_files->pdata[i]));
}

void harness_define(Harness *harness, const char *macro, const Translation *module,
                    const char *function)
{
    const char *prefix = module->interface.prefix;
    bool has_instance = module->settings.instances;
    putf(harness->prologue, "#define %s %s_%s(%s%s)\n", macro, prefix, function,
         has_instance ? "&harness_instance_" : "", has_instance ? prefix : "");
}

/* The body of a function that casts `function` back to the item's type and calls it. `module` is
 * NULL for a function of the harness itself. */
static void put_caller_body(GString *out, const Translation *module, const InterfaceItem *item)
{
    g_autoptr(GString) parameters = g_string_new(NULL);
    g_autoptr(GString) arguments = g_string_new(NULL);
    if (module && module->settings.instances) {
        putf(parameters, "%s_instance *", module->interface.prefix);
        putf(arguments, "&harness_instance_%s", module->interface.prefix);
    }
    if (item->kind == IR_GLOBAL) {
        const char *type = value_c_type(item->type[0]);
        putf(out,
             "    const %s *global = ((%s%s *(*)(%s))function)(%s);\n"
             "    if (!global)\n"
             "        return LAKSA_NO_INSTANCE;\n"
             "    memcpy(values, global, sizeof *global);\n"
             "    return LAKSA_OK;\n",
             type, item->is_mutable ? "" : "const ", type,
             parameters->len ? parameters->str : "void", arguments->str);
        return;
    }
    if (module && module->settings.fuel)
        putf(out, "    %s_set_fuel(%s%sHARNESS_FUEL);\n", module->interface.prefix, arguments->str,
             arguments->len ? ", " : "");
    for (size_t i = 0, count = item_parameter_count(item); item->type[i + 1]; i++) {
        bool is_result = i >= count;
        char type = item->type[i + is_result];
        const char *comma = arguments->len ? ", " : "";
        putf(parameters, "%s%s%s", comma, value_c_type(type), is_result ? " *" : "");
        putf(arguments, "%s%svalues[%zu].%s", comma, is_result ? "&" : "", i,
             value_type_name(type));
    }
    putf(out, "    (void)values;\n    return ((laksa_status (*)(%s))function)(%s);\n",
         parameters->len ? parameters->str : "void", arguments->str);
}

/* Numbers keys in the order of their first use. Returns whether this is that use. */
static bool number_key(GHashTable *numbers, const char *key, guint *number)
{
    gpointer known;
    bool is_new = !g_hash_table_lookup_extended(numbers, key, NULL, &known);
    *number = is_new ? g_hash_table_size(numbers) : GPOINTER_TO_UINT(known);
    return is_new && g_hash_table_insert(numbers, g_strdup(key), GUINT_TO_POINTER(*number));
}

uint32_t harness_add_entry(Harness *harness, const Translation *module, const InterfaceItem *item)
{
    guint entry, caller;
    if (!number_key(harness->entry_numbers, item->c_name, &entry))
        return entry;
    g_autoptr(GString) body = g_string_new(NULL);
    put_caller_body(body, module, item);
    if (number_key(harness->caller_numbers, body->str, &caller))
        putf(harness->callers,
             "static laksa_status harness_call_%u(harness_function function, laksa_value *values)\n"
             "{\n%s}\n\n",
             caller, body->str);
    putf(harness->entries, "    {harness_call_%u, (harness_function)%s, \"%s%s\"},\n", caller,
         item->c_name, item->kind == IR_FUNCTION ? "" : ":", item->type);
    harness->most_values = MAX(harness->most_values, strlen(item->type));
    return entry;
}

uint32_t harness_call_export(Harness *harness, const Translation *module, const InterfaceItem *item,
                             const Value *arguments)
{
    putf(harness->step_words, "\n    0x%llx,",
         harness_add_entry(harness, module, item) + (harness->chains_steps ? HARNESS_CHAINED : 0));
    for (size_t i = 0, count = item_parameter_count(item); i < count; i++) {
        putf(harness->step_words, " 0x%" PRIx64 ",", arguments[i].bits);
        if (arguments[i].type == 'v')
            putf(harness->step_words, " 0x%" PRIx64 ",", arguments[i].high_bits);
    }
    vec_push(&harness->steps, (Step){.result_types = item_results(item)});
    return harness->steps.count - 1;
}

uint32_t harness_call(Harness *harness, const Translation *module, const char *name,
                      const char *type)
{
    g_autofree char *c_name =
        g_strjoin("_", module ? module->interface.prefix : "harness", name, NULL);
    InterfaceItem item = {IR_FUNCTION, .c_name = c_name, .type = type};
    return harness_call_export(harness, module, &item, NULL);
}

Bytes harness_file(const char *name)
{
    const EmbeddedFile *file = embedded_harness;
    while (strcmp(file->name, name) != 0)
        file++;
    return file->contents;
}

bool harness_write_entries(Harness *harness)
{
    for (const EmbeddedFile *file = embedded_harness; file->name; file++)
        if (g_str_has_suffix(file->name, ".h"))
            program_write_file(&harness->program, file->name, file->contents);
    g_autofree char *text = g_strdup_printf(
        "%s#include \"harness_call.h\"\n\n%s"
        "static const harness_entry harness_entries[] = {\n%s};\n"
        "#define HARNESS_VALUES %zu\n",
        harness->prologue->str, harness->callers->str, harness->entries->str, harness->most_values);
    return program_write_file(&harness->program, "harness_entries.h", bytes_of(text));
}
