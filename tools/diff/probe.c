/* The probe shares the module's file, so it can read what is not exported. It is compiled without
 * optimisation and takes no address that the module does not, so that the module's own code stays
 * as it would be, and the probe costs the compiler next to nothing. */
#include "backend/module/c_module.h"
#include "support/put.h"
#include "tools/diff/diff.h"

#include <inttypes.h>

static const char *object_of(const TestModule *module, uint32_t symbol)
{
    return module->translation->interface.symbols[symbol].object;
}

/* Under --instances, the C for the module's objects reaches them through `self`. */
static void put_opening(GString *out, const TestModule *module, const char *trace)
{
    const IrSettings *settings = &module->translation->settings;
    put(out, "\n#ifdef __clang__\n#pragma clang optimize off\n"
             "#elif defined(__GNUC__)\n#pragma GCC optimize(\"O0\")\n#endif\n\n"
             "#include \"harness_entries.h\"\n");
    if (settings->instances)
        put(out, "static app_instance *const self = &harness_instance_app;\n");
    putf(out,
         "#define PROBE_SELF %s\n#define PROBE_TABLES %uu\n#define PROBE_HAS_HEAP %d\n"
         "#define PROBE_IMPORTS_FUNCTIONS %d\n#define PROBE_TRACE ",
         settings->instances ? "self," : "", module->tables.count, !settings->ram,
         module->spaces[IR_FUNCTION].count > module->defined_functions);
    c_put_string(out, bytes_of(trace));
    put_char(out, '\n');
}

static void put_objects(GString *out, const TestModule *module)
{
    uint32_t memory = module->ir.memory;
    putf(out, "\nstatic laksa_memory *probe_memory(void)\n{\n\treturn %s%s;\n}\n",
         memory ? "&" : "", memory ? object_of(module, memory) : "NULL");

    put(out, "\nstatic laksa_table *probe_table(uint32_t which)\n{\n\tlaksa_table *tables[] = {");
    VEC_EACH (i, &module->tables)
        putf(out, "&%s, ", object_of(module, module->tables.at[i]));
    put(out,
        "NULL};\n\treturn tables[which];\n}\n\nstatic const uint32_t probe_table_symbols[] = {");
    VEC_EACH (i, &module->tables)
        putf(out, "%u, ", module->tables.at[i]);
    put(out, "0};\n");

    const Numbers *functions = &module->spaces[IR_FUNCTION];
    put(out, "\nstatic const laksa_code probe_codes[] = {\n\tNULL,\n");
    VEC_EACH (i, functions)
        if (object_of(module, functions->at[i]))
            putf(out, "\t[%u] = (laksa_code)%s,\n", i + 1, object_of(module, functions->at[i]));
    put(out, "};\n");
}

/* Each copy has a block of its own, so that all of them can share one slot of the stack. */
static void put_global_reader(GString *out, const TestModule *module)
{
    put(out, "\nstatic void probe_compare_globals(void)\n{\n");
    VEC_EACH (i, &module->globals) {
        uint32_t id = module->globals.at[i];
        putf(out, "\t{ player_expect(MISMATCH_GLOBAL, PLAYER_PLACE(%u, 0), '%c', &(%s){%s}); }\n",
             id, module_type_letter(module, id),
             c_type(ir_type_at(IR_STAGE_EMITC, ir_symbol(&module->ir, id)->type)),
             object_of(module, id));
    }
    put(out, "}\n");
}

/* `instance` is the first parameter under --instances, and else NULL. */
static void put_import_function(GString *out, const InterfaceItem *item, const char *instance)
{
    const char *result_types = item_results(item);
    uint32_t count = (uint32_t)item_parameter_count(item), results = (uint32_t)strlen(result_types);
    g_autoptr(GString) parameters = g_string_new(instance);
    for (uint32_t i = 0; i < count; i++)
        putf(parameters, "%s%s p%u", parameters->len ? ", " : "", value_c_type(item->type[i]), i);
    for (uint32_t i = 1; i < results; i++)
        putf(parameters, "%s%s *r%u", parameters->len ? ", " : "", value_c_type(result_types[i]),
             i);
    putf(out, "\n%s %s(%s)\n{\n\tlaksa_value values[%u];\n%s",
         results ? value_c_type(*result_types) : "void", item->c_name,
         parameters->len ? parameters->str : "void", MAX(count, results) + 1,
         instance ? "\t(void)caller;\n" : "");
    for (uint32_t i = 0; i < count; i++)
        putf(out, "\tvalues[%u].%s = p%u;\n", i, value_type_name(item->type[i]), i);
    putf(out, "\tplayer_import(%u, \"%s\", values);\n", item->symbol, item->type);
    for (uint32_t i = results; i--;) {
        putf(out, i ? "\t*r%u = " : "\treturn ", i);
        putf(out, "values[%u].%s;\n", i, value_type_name(result_types[i]));
    }
    put(out, "}\n");
}

/* Defines the object, and the function by which the module asks for it. */
static void put_import_object(GString *out, const InterfaceItem *item, const char *instance)
{
    bool is_global = item->kind == IR_GLOBAL;
    const char *object = is_global                ? "laksa_value"
                         : item->kind == IR_TABLE ? "laksa_table"
                                                  : "laksa_memory";
    putf(out,
         "\nstatic %s probe_import_%u;\n%s%s *%s(%s)\n{\n%s\treturn (void *)&probe_import_%u;\n}\n",
         object, item->symbol, is_global && !item->is_mutable ? "const " : "",
         is_global ? value_c_type(item->type[0]) : object, item->c_name,
         instance ? instance : "void", instance ? "\t(void)caller;\n" : "", item->symbol);
}

static void put_imports(GString *out, const TestModule *module)
{
    const Interface *interface = &module->translation->interface;
    const char *instance = module->translation->settings.instances ? "app_instance *caller" : NULL;
    g_autoptr(GString) supplying = g_string_new(NULL);
    g_autoptr(GString) withdrawing = g_string_new(NULL);
    for (uint32_t i = 0; i < interface->import_count; i++) {
        const InterfaceItem *item = &interface->imports[i];
        uint32_t id = item->symbol;
        ImportValue value = module->import_values[id];
        (item->kind == IR_FUNCTION ? put_import_function : put_import_object)(out, item, instance);
        if (item->kind == IR_GLOBAL) {
            putf(supplying, "\tharness_set(&probe_import_%u, '%c', %#" PRIx64 "ull);\n", id,
                 item->type[0], value.bits);
        } else if (item->kind != IR_FUNCTION) {
            const char *noun = item->kind == IR_TABLE ? "table" : "memory";
            putf(supplying, "\tLAKSA_TRY(laksa_%s_new(&probe_import_%u, ", noun, id);
            if (item->kind == IR_TABLE)
                putf(supplying, "'%c', ", item->type[0]);
            putf(supplying, "%uu, %#" PRIx64 "ull));\n", value.size, value.max);
            putf(withdrawing, "\tlaksa_%s_free(&probe_import_%u);\n", noun, id);
        }
    }
    putf(out,
         "\nstatic laksa_status probe_supply_imports(void)\n{\n%s\treturn LAKSA_OK;\n}\n"
         "\nstatic void probe_withdraw_imports(void)\n{\n%s}\n",
         supplying->str, withdrawing->str);
}

bool attach_probe(const TestModule *module, Harness *harness)
{
    const Translation *translation = module->translation;
    harness_add_module(harness, translation);
    harness_call(harness, translation, "release", ":");
    harness_call(harness, translation, "instantiate", ":");
    VEC_EACH (i, &module->callables)
        harness_add_entry(harness, translation, module_callable(module, i));

    Program *program = &harness->program;
    g_autofree char *trace = program_path(program, TRACE_FILE), *code = NULL;
    if (!g_file_get_contents(translation->c_files->pdata[0], &code, NULL, &program->failure))
        return false;
    /* The probe supplies WASI's calls too, in place of the runtime. */
    g_autoptr(GString) out = g_string_new(NULL);
    for (uint32_t i = 0; i < translation->interface.import_count; i++)
        if (translation->interface.imports[i].is_wasi)
            putf(out, "#define LAKSA_CUSTOM_%s\n", translation->interface.imports[i].c_name);
    put(out, code);
    put_opening(out, module, trace);
    put_objects(out, module);
    put(out, "#include \"diff_player.h\"\n");
    put_global_reader(out, module);
    put_imports(out, module);
    return harness_write_entries(harness) &&
           program_write_file(program, "app.c", bytes_of_string(out));
}
