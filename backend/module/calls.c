/* The functions that have no code in the module: thunks, imports and dispatchers. */
#include "backend/module/c_module.h"
#include "backend/module/exceptions.h"

static void put_signature_name(const CModule *c, GString *out, const char *role,
                               const IrSignature *signature)
{
    putf(out, "laksa_%s_%.*s_%s%s%s", role, (int)signature->param_count, signature->letters,
         signature->letters + signature->param_count + 1, signature->refinement ? "_" : "",
         c->module->strings.at[signature->refinement]);
}

static void put_slot(GString *out, uint32_t index, IrType type)
{
    const char *field = type == IR_FUNCREF     ? "funcref"
                        : type == IR_EXTERNREF ? "externref"
                        : type == IR_I128      ? "v128"
                                               : ir_scalars[type].text;
    putf(out, "values[%u].%s", index, field);
}

void c_put_conversion(GString *out, IrType type, Side to, const char *pointer)
{
    if (type == IR_I128 && to != SIDE_SAME && !*pointer)
        put(out, to == SIDE_HOST ? "laksa_to_host(" : "laksa_from_host(");
    else if ((ir_is_integer(type) || type == IR_I128) && to != SIDE_SAME)
        putf(out, "(%s%s)", c_type(to == SIDE_HOST ? type : ir_type_at(IR_STAGE_EMITC, type)),
             pointer);
}

static const char *conversion_end(IrType type, Side to)
{
    return type == IR_I128 && to != SIDE_SAME ? ")" : "";
}

void c_end_result_conversion(GString *out, const IrSignature *signature)
{
    if (signature->result_count)
        g_string_insert(out, (gssize)(out->len - strlen(";\n")),
                        conversion_end(signature->results[0], SIDE_HOST));
}

static void put_converted(GString *out, IrType type, Side to, const char *name)
{
    c_put_conversion(out, type, to, "");
    putf(out, "%s%s", name, conversion_end(type, to));
}

static void put_converted_slot(GString *out, uint32_t index, IrType type)
{
    c_put_conversion(out, type, SIDE_MODULE, "");
    put_slot(out, index, type);
    put(out, conversion_end(type, SIDE_MODULE));
}

static void put_code_cast(const CModule *c, GString *out, const IrSignature *signature)
{
    put_char(out, '(');
    c_put_prototype(c, out, signature, "(*)", NULL);
    put_char(out, ')');
}

static void print_thunk(const CModule *c, GString *out, const IrSignature *signature)
{
    put(out, "\nstatic inline void ");
    put_signature_name(c, out, "thunk", signature);
    put(out, "(laksa_code code, laksa_value *values)\n{\n\t");
    if (!signature->param_count && !signature->result_count)
        put(out, "(void)values;\n\t");
    for (uint32_t i = 1; i < signature->result_count; i++) {
        c_put_value_type(c, out, signature->results[i]);
        putf(out, "r%u;\n\t", i);
    }
    if (signature->result_count) {
        put_slot(out, 0, signature->results[0]);
        put(out, " = ");
        c_put_conversion(out, signature->results[0], SIDE_HOST, "");
    }
    put_char(out, '(');
    put_code_cast(c, out, signature);
    put(out, "code)(");
    for (uint32_t i = 0; i < signature->param_count; i++) {
        put(out, i ? ", " : "");
        put_converted_slot(out, i, signature->params[i]);
    }
    for (uint32_t i = 1; i < signature->result_count; i++)
        putf(out, "%s&r%u", i > 1 || signature->param_count ? ", " : "", i);
    put(out, ");\n");
    c_end_result_conversion(out, signature);
    for (uint32_t i = 1; i < signature->result_count; i++) {
        put_char(out, '\t');
        put_slot(out, i, signature->results[i]);
        put(out, " = ");
        c_put_conversion(out, signature->results[i], SIDE_HOST, "");
        putf(out, "r%u%s;\n", i, conversion_end(signature->results[i], SIDE_HOST));
    }
    c_pin_thunk_results(c, out, signature);
    put(out, "}\n");
}

void c_print_references(CModule *c)
{
    GString *out = c->out;
    IR_EACH_SYMBOL (id, c->module, IR_FUNCTION) {
        const IrSymbol *function = ir_symbol(c->module, id);
        if (!(function->flags & IR_REFERENCED) || c->has_type[function->signature])
            continue;
        const IrSignature *signature = ir_signature_of(c->module, id);
        /* From outside, a reference does not say which instance to enter. */
        bool can_enter = !c->module->settings.instances;
        c->has_type[function->signature] = true;
        if (can_enter)
            print_thunk(c, out, signature);
        put(out, "static const laksa_type ");
        put_signature_name(c, out, "type", signature);
        put(out, " = {");
        c_put_type_text(c, out, signature->letters, signature->refinement);
        put(out, ", ");
        if (can_enter)
            put_signature_name(c, out, "thunk", signature);
        put(out, can_enter ? ", laksa_enter};\n" : "NULL, NULL};\n");
    }
    IR_EACH_SYMBOL (id, c->module, IR_FUNCTION) {
        if (!(ir_symbol(c->module, id)->flags & IR_REFERENCED))
            continue;
        c_define(c, "const laksa_function ", "ref", c->names[id], "");
        put(out, " = {&");
        put_signature_name(c, out, "type", ir_signature_of(c->module, id));
        putf(out, ", (laksa_code)%s};\n", c->names[id]);
    }
}

void c_put_forwarding(const CModule *c, GString *out, const IrSignature *signature,
                      char *const *parameters, Side to)
{
    /* A kernel's functions have the host's types. */
    to = c->module->is_kernel ? SIDE_SAME : to;
    if (!signature->param_count && signature->result_count <= 1) {
        c_emit(c, out, "(self);\n");
        return;
    }
    c_emit(c, out, "(self, ");
    for (uint32_t i = 0; i < signature->param_count; i++) {
        put(out, i ? ", " : "");
        put_converted(out, signature->params[i], to, parameters[i]);
    }
    for (uint32_t i = 1; i < signature->result_count; i++) {
        put(out, i > 1 || signature->param_count ? ", " : "");
        c_put_conversion(out, signature->results[i], to, " *");
        putf(out, "r%u", i);
    }
    put(out, ");\n");
}

static void put_foreign_call(const CModule *c, GString *out, const IrSignature *signature,
                             char *const *parameters, const char *callee)
{
    /* An exception leaves the results unwritten. */
    putf(out, "\tlaksa_value values[%u]%s;\n",
         MAX(MAX(signature->param_count, signature->result_count), 1),
         c->module->unwinds ? " = {{0}}" : "");
    for (uint32_t i = 0; i < signature->param_count; i++) {
        put_char(out, '\t');
        put_slot(out, i, signature->params[i]);
        put(out, " = ");
        put_converted(out, signature->params[i], SIDE_HOST, parameters[i]);
        put(out, ";\n");
    }
    c_pin_arguments(c, out, signature, parameters);
    c_emit(c, out, "\tlaksa_call_foreign(self, %s, ", callee);
    c_put_type_text(c, out, signature->letters, signature->refinement);
    put(out, ", values);\n");
    for (uint32_t i = signature->result_count; i--;) {
        putf(out, i ? "\t*r%u = " : "\treturn ", i);
        put_converted_slot(out, i, signature->results[i]);
        put(out, ";\n");
    }
}

static char **open_function(CModule *c, uint32_t id)
{
    char **parameters = c_parameter_names(c, id);
    put(c->out, c->options.shared_header ? "\n" : "\nstatic inline ");
    c_put_prototype(c, c->out, ir_signature_of(c->module, id), c->names[id], parameters);
    put(c->out, "\n{\n");
    return parameters;
}

static void print_import(CModule *c, uint32_t id)
{
    GString *out = c->out;
    const IrSignature *signature = ir_signature_of(c->module, id);
    g_autofree char *linked = g_strconcat("import", c->names[id], NULL);
    if (!c->import_names[id])
        putf(out, "\nstatic void *%s;", linked);
    if (ir_symbol(c->module, id)->flags & IR_NEVER_CALLED)
        return;
    g_auto(GStrv) parameters = open_function(c, id);
    if (c->import_names[id]) {
        c_pin_arguments(c, out, signature, parameters);
        put(out, signature->result_count ? "\treturn " : "\t");
        c_put_conversion(out, signature->result_count ? signature->results[0] : IR_NONE,
                         c->module->is_kernel ? SIDE_SAME : SIDE_MODULE, "");
        c_cast_arrays(c, id, parameters, true);
        put(out, c->import_names[id]);
        c_put_forwarding(c, out, signature, parameters, SIDE_HOST);
        c_end_result_conversion(out, signature);
    } else {
        put_foreign_call(c, out, signature, parameters, linked);
    }
    put(out, "}\n");
}

static void print_changeable_dispatcher(CModule *c, uint32_t id, uint32_t called)
{
    GString *out = c->out;
    const IrSignature *signature = &c->module->signatures.at[called];
    g_auto(GStrv) parameters = open_function(c, id);
    c_emit(c, out, "\tlaksa_function *callee = laksa_callee(self, &%s, %s);\n",
           c->names[ir_symbol(c->module, id)->target], parameters[signature->param_count]);
    if (c->has_type[called]) {
        put(out, "\tif (LAKSA_LIKELY(callee && callee->type == &");
        put_signature_name(c, out, "type", signature);
        put(out, signature->result_count ? ")) {\n\t\treturn (" : ")) {\n\t\t(");
        put_code_cast(c, out, signature);
        put(out, "callee->code)");
        c_put_forwarding(c, out, signature, parameters, SIDE_SAME);
        put(out, signature->result_count ? "\t}\n" : "\t\treturn;\n\t}\n");
    }
    put_foreign_call(c, out, signature, parameters, "callee");
    put(out, "}\n");
}

/* What a fixed table holds of one signature. */
typedef struct {
    uint32_t table; /* whom the rest is about */
    uint32_t tag;   /* in the table of types: 0 is null, and 1 a type that is never called */
    uint32_t count, last;
} Holding;

static void print_fixed_dispatcher(CModule *c, uint32_t id, uint32_t called, const Holding *holding)
{
    GString *out = c->out;
    const IrSignature *signature = &c->module->signatures.at[called];
    const IrSymbol *table = ir_symbol(c->module, holding->table);
    const char *name = c->names[holding->table];
    g_auto(GStrv) parameters = open_function(c, id);
    const char *index = parameters[signature->param_count];

    if (holding->count == 1)
        putf(out, "\tif (%s != %u)\n", index, holding->last);
    else
        putf(out, "\tif (%s >= %u || types%s[%s] != %u)\n", index, table->min, name, index,
             holding->tag);
    c_emit(c, out, "\t\tmiss%s(self, %s);\n\t%s", name, index,
           signature->result_count ? "return " : "");
    if (holding->count == 1) {
        put(out, c->names[table->items.at[holding->last]]);
    } else {
        put_char(out, '(');
        put_code_cast(c, out, signature);
        putf(out, "code%s[%s])", name, index);
    }
    c_put_forwarding(c, out, signature, parameters, SIDE_SAME);
    put(out, "}\n");
}

static void print_fixed_table(CModule *c, uint32_t id, Holding *holdings, uint32_t tag_count)
{
    GString *out = c->out;
    const IrSymbol *table = ir_symbol(c->module, id);
    const char *name = c->names[id];
    g_autoptr(GString) code = g_string_new(NULL);

    putf(out, "\nstatic const %s types%s[] = {", tag_count <= UINT8_MAX ? "u8" : "u32", name);
    VEC_EACH (i, &table->items) {
        uint32_t item = table->items.at[i];
        Holding *holding = &holdings[ir_symbol(c->module, item)->signature];
        bool called = holding->table == id;
        holding->count += called;
        holding->last = i;
        putf(out, "%s%u,", i % 32 ? "" : "\n\t", called ? holding->tag : item != 0);
        putf(code, "%s%s%s,", i % 4 ? " " : "\n\t", called ? "(laksa_code)" : "",
             called ? c->names[item] : "NULL");
    }
    const char *padding = table->min ? "" : "0";
    putf(out, "%s};\nstatic const laksa_code code%s[] = {%s%s};\n", padding, name, code->str,
         padding);
    c_emit(c, out,
           "\nLAKSA_COLD LAKSA_NORETURN void miss%s(app_instance *self, u32 index)\n{\n"
           "\tif (index >= %u)\n\t\ttrap(self, LAKSA_UNDEFINED_ELEMENT);\n"
           "\ttrap(self, types%s[index] ? LAKSA_CALL_TYPE_MISMATCH : "
           "LAKSA_UNINITIALIZED_ELEMENT);\n}\n",
           name, table->min, name);
}

/* `next` chains a table to its first dispatcher, and that to the next. */
static void print_dispatchers(CModule *c, uint32_t table, const uint32_t *next, Holding *holdings)
{
    bool fixed = ir_symbol(c->module, table)->flags & IR_FIXED;
    uint32_t tag = 1;
    for (uint32_t id = next[table]; id; id = next[id])
        holdings[ir_dispatched_signature(c->module, id)] = (Holding){table, .tag = ++tag};
    if (fixed && next[table])
        print_fixed_table(c, table, holdings, tag);
    for (uint32_t id = next[table]; id; id = next[id]) {
        uint32_t called = ir_dispatched_signature(c->module, id);
        if (fixed)
            print_fixed_dispatcher(c, id, called, &holdings[called]);
        else
            print_changeable_dispatcher(c, id, called);
    }
}

void c_print_imports_and_dispatchers(CModule *c)
{
    IrModule *module = c->module;
    g_autofree uint32_t *next = g_new0(uint32_t, module->symbols.count);
    g_autofree Holding *holdings =
        g_new0(Holding, module->signatures.count + module->symbols.count);
    IR_EACH_SYMBOL (id, module, IR_FUNCTION) {
        const IrSymbol *function = ir_symbol(module, id);
        if (function->flags & IR_IMPORTED) {
            print_import(c, id);
        } else if (function->target) {
            next[id] = next[function->target];
            next[function->target] = id;
        }
    }
    IR_EACH_SYMBOL (id, module, IR_TABLE)
        print_dispatchers(c, id, next, holdings);
}
