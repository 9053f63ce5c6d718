/* The probe shares the module's file, so it can read what is not exported. It is compiled without
 * optimisation and takes no address that the module does not, so that the module's own code stays
 * as it would be, and the probe costs the compiler next to nothing. */
#include "backend/module/c_module.h"
#include "support/put.h"
#include "tools/diff/diff.h"

#include <inttypes.h>

typedef struct {
    const TestModule *module;
    const Interface *interface;
    bool has_instances;
    GString *out;
} Prober;

static const char *object_of(const Prober *self, uint32_t symbol)
{
    return self->interface->symbols[symbol].object;
}

/* Under --instances, the module's objects are reached through `self`. */
static void open_reader(const Prober *self, const char *prototype)
{
    putf(self->out, "\nstatic %s\n{\n", prototype);
    if (self->has_instances)
        put(self->out, "\tapp_instance *self = &harness_instance_app;\n\t(void)self;\n");
}

static void put_global_reader(const Prober *self)
{
    open_reader(self, "void probe_compare_globals(void)");
    VEC_EACH (i, &self->module->globals) {
        uint32_t id = self->module->globals.at[i];
        IrType type = ir_symbol(&self->module->ir, id)->type;
        putf(self->out,
             "\t{\n\t\t%s copy = %s;\n\t\tplayer_expect(MISMATCH_GLOBAL, %u, '%c', &copy);\n\t}\n",
             c_type(ir_type_at(IR_STAGE_EMITC, type)), object_of(self, id), i,
             ir_scalars[type].letter);
    }
    put(self->out, "}\n");
}

static void put_storage_readers(const Prober *self)
{
    uint32_t memory = self->module->ir.memory;
    open_reader(self, "laksa_memory *probe_memory(void)");
    putf(self->out, "\treturn %s%s;\n}\n", memory ? "&" : "",
         memory ? object_of(self, memory) : "NULL");

    open_reader(self, "laksa_table *probe_table(uint32_t which)");
    VEC_EACH (i, &self->module->tables)
        putf(self->out, "\tif (which == %u)\n\t\treturn &%s;\n", i,
             object_of(self, self->module->tables.at[i]));
    put(self->out, "\t(void)which;\n\tabort();\n\treturn NULL;\n}\n");
}

static void put_function_numbers(const Prober *self)
{
    const Numbers *functions = &self->module->spaces[IR_FUNCTION];
    put(self->out, "\nstatic uint64_t probe_function_number(laksa_code code, uint64_t likely)\n{\n"
                   "\tstatic const laksa_code codes[] = {\n\t\tNULL,\n");
    VEC_EACH (i, functions)
        if (object_of(self, functions->at[i]))
            putf(self->out, "\t\t[%u] = (laksa_code)%s,\n", i + 1,
                 object_of(self, functions->at[i]));
    put(self->out,
        "\t};\n\treturn player_find(codes, sizeof codes / sizeof *codes, code, likely);\n"
        "}\n");
}

static void put_import_function(const Prober *self, const InterfaceItem *item, uint32_t import)
{
    const char *result_types = item_results(item);
    uint32_t count = (uint32_t)item_parameter_count(item), results = (uint32_t)strlen(result_types);
    GString *out = self->out;
    g_autoptr(GString) parameters = g_string_new(self->has_instances ? ", app_instance *self" : "");
    for (uint32_t i = 0; i < count; i++)
        putf(parameters, ", %s p%u", value_c_type(item->type[i]), i);
    for (uint32_t i = 1; i < results; i++)
        putf(parameters, ", %s *r%u", value_c_type(result_types[i]), i);
    putf(out, "\n%s %s(%s)\n{\n\tlaksa_value values[%u];\n%s",
         results ? value_c_type(*result_types) : "void", item->c_name,
         parameters->len ? parameters->str + 2 : "void", MAX(count, results) + 1,
         self->has_instances ? "\t(void)self;\n" : "");
    for (uint32_t i = 0; i < count; i++)
        putf(out, "\tvalues[%u].%s = p%u;\n", i, value_type_name(item->type[i]), i);
    putf(out, "\tplayer_import(%u, \"%s\", values);\n", import, item->type);
    for (uint32_t i = results; i--;) {
        putf(out, i ? "\t*r%u = " : "\treturn ", i);
        putf(out, "values[%u].%s;\n", i, value_type_name(result_types[i]));
    }
    put(out, "}\n");
}

static void put_accessor(const Prober *self, const InterfaceItem *item, const char *type,
                         const char *object, uint32_t import)
{
    putf(self->out, "\nstatic %s probe_import_%u;\n%s *%s(%s)\n{\n%s", object, import, type,
         item->c_name, self->has_instances ? "app_instance *self" : "void",
         self->has_instances ? "\t(void)self;\n" : "");
    putf(self->out, "\treturn (%s *)&probe_import_%u;\n}\n", type, import);
}

static void put_import_object(const Prober *self, uint32_t import, GString *supplying,
                              GString *withdrawing)
{
    const InterfaceItem *item = module_import(self->module, import);
    ImportValue value = self->module->import_values[import];
    if (item->kind == IR_GLOBAL) {
        g_autofree char *type =
            g_strconcat(item->is_mutable ? "" : "const ", value_c_type(item->type[0]), NULL);
        put_accessor(self, item, type, "laksa_value", import);
        putf(supplying, "\tharness_set(&probe_import_%u, '%c', %#" PRIx64 "ull);\n", import,
             item->type[0], value.bits);
        return;
    }
    const char *type = item->kind == IR_TABLE ? "laksa_table" : "laksa_memory";
    put_accessor(self, item, type, type, import);
    putf(supplying, "\tLAKSA_TRY(%s_new(&probe_import_%u, ", type, import);
    if (item->kind == IR_TABLE)
        putf(supplying, "'%c', ", item->type[0]);
    putf(supplying, "%uu, %#" PRIx64 "ull));\n", value.size, value.max);
    putf(withdrawing, "\t%s_free(&probe_import_%u);\n", type, import);
}

static void put_imports(const Prober *self)
{
    g_autoptr(GString) supplying = g_string_new(NULL);
    g_autoptr(GString) withdrawing = g_string_new(NULL);
    for (uint32_t import = 0; import < self->interface->import_count; import++) {
        if (self->interface->imports[import].kind == IR_FUNCTION)
            put_import_function(self, &self->interface->imports[import], import);
        else
            put_import_object(self, import, supplying, withdrawing);
    }
    putf(self->out,
         "\nstatic laksa_status probe_supply_imports(void)\n{\n%s\treturn LAKSA_OK;\n}\n"
         "\nstatic void probe_withdraw_imports(void)\n{\n%s}\n",
         supplying->str, withdrawing->str);
}

static void put_opening(const Prober *self, const char *trace)
{
    const TestModule *module = self->module;
    bool imports_functions = false;
    for (uint32_t import = 0; import < self->interface->import_count; import++)
        imports_functions |= self->interface->imports[import].kind == IR_FUNCTION;
    putf(self->out,
         "#ifdef __clang__\n#pragma clang optimize off\n"
         "#elif defined(__GNUC__)\n#pragma GCC optimize(\"O0\")\n#endif\n\n"
         "#define PROBE_SELF %s\n#define PROBE_TABLES %uu\n#define PROBE_HAS_HEAP %d\n"
         "#define PROBE_IMPORTS_FUNCTIONS %d\n#define PROBE_TRACE ",
         self->has_instances ? "&harness_instance_app," : "", module->tables.count,
         !module->translation->settings.ram, imports_functions);
    c_put_string(self->out, bytes_of(trace));
    put_char(self->out, '\n');
}

/* The probe supplies WASI's calls too, in place of the runtime. */
static bool include_probe(const Prober *self, Program *program)
{
    const char *source = self->module->translation->c_files->pdata[0];
    g_autofree char *name = g_path_get_basename(source), *code = NULL;
    if (!g_file_get_contents(source, &code, NULL, &program->failure))
        return false;
    GString *out = g_string_truncate(self->out, 0);
    for (uint32_t import = 0; import < self->interface->import_count; import++)
        if (self->interface->imports[import].is_wasi)
            putf(out, "#define LAKSA_CUSTOM_%s\n", self->interface->imports[import].c_name);
    put(out, code);
    put(out, "\n#include \"probe.h\"\n");
    return program_write_file(program, name, bytes_of_string(out));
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
    g_autofree char *trace = program_path(program, TRACE_FILE);
    g_autoptr(GString) out = g_string_new(NULL);
    Prober self = {module, &translation->interface, translation->settings.instances, out};
    put_opening(&self, trace);
    put(out, "#include \"harness_entries.h\"\n#include \"diff_player.h\"\n");
    put_global_reader(&self);
    put_storage_readers(&self);
    put_function_numbers(&self);
    put_imports(&self);
    put(out, "\nint main(void)\n{\n\treturn player_run();\n}\n");
    return program_write_file(program, "probe.h", bytes_of_string(out)) &&
           harness_write_entries(harness) && include_probe(&self, program);
}
