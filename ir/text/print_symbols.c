/* Prints the module and its symbols: as upstream's ops where they exist, and what those cannot
 * say as attributes. */
#include "ir/pack.h"
#include "ir/put.h"
#include "ir/shape.h"
#include "ir/text/print_code.h"
#include "ir/text/spelling.h"
#include "ir/text/text.h"
#include "ir/text/vector_text.h"

typedef struct {
    GString *out;
    const char *next; /* what goes before the next entry */
} Dictionary;

static GString *entry(Dictionary *dictionary, const char *name, bool has_value)
{
    putf(dictionary->out, "%s%s%s", dictionary->next, name, has_value ? " = " : "");
    dictionary->next = ", ";
    return dictionary->out;
}

static void put_kept(Dictionary *dictionary, const IrModule *module, uint32_t attributes)
{
    if (attributes)
        ir_put_kept(entry(dictionary, "", false), module, attributes);
}

static void close_dictionary(const Dictionary *dictionary)
{
    if (dictionary->next[0] == ',')
        put_char(dictionary->out, '}');
}

static void put_numbers(Dictionary *dictionary, const IrFieldSpelling *fields, const void *owner)
{
    for (const IrFieldSpelling *field = fields; field->name; field++)
        if (G_STRUCT_MEMBER(uint32_t, owner, field->offset))
            put_unsigned(entry(dictionary, field->name, true),
                         G_STRUCT_MEMBER(uint32_t, owner, field->offset));
}

static void put_arrays(Dictionary *dictionary, const IrModule *module, const IrSymbol *symbol)
{
    GString *out = dictionary->out;
    VEC_EACH (i, &symbol->items) {
        put(i ? out : entry(dictionary, "laksa.items", true), i ? ", " : "[");
        if (symbol->items.at[i])
            ir_put_symbol_name(out, module, symbol->items.at[i]);
        else
            put(out, "unit");
    }
    VEC_EACH (i, &symbol->parameters) {
        put(i ? out : entry(dictionary, "laksa.parameters", true), i ? ", " : "[");
        ir_put_string(out, bytes_of(module->strings.at[symbol->parameters.at[i]]));
    }
    if (symbol->items.count || symbol->parameters.count)
        put_char(out, ']');
}

static bool is_beyond_wasmssa(const IrSymbol *symbol)
{
    return symbol->kind >= IR_TAG || symbol->flags & IR_BYTE_PAGES ||
           (symbol->kind == IR_TABLE && ir_has_body(symbol));
}

/* The wasm type, where the stage's own types lose it. */
static void put_wasm_type(Dictionary *dictionary, const IrModule *module, uint32_t id)
{
    const IrSymbol *symbol = ir_symbol(module, id);
    const char letter[] = {ir_scalars[symbol->type].letter, 0};
    const char *letters = symbol->signature ? ir_signature_of(module, id)->letters : letter;
    bool lost = strpbrk(letters, "re") || (module->stage == IR_STAGE_EMITC && symbol->signature &&
                                           ir_signature_of(module, id)->result_count > 1);
    if (symbol->kind == IR_TAG ||
        (lost && (module->stage != IR_STAGE_WASMSSA || is_beyond_wasmssa(symbol))))
        ir_put_string(entry(dictionary, "laksa.type", true), bytes_of(letters));
}

static void put_attributes(Dictionary *dictionary, const IrModule *module, uint32_t id)
{
    const IrSymbol *symbol = ir_symbol(module, id);
    uint32_t implied =
        !module->is_kernel ? 0 : IR_MUTABLE | IR_INDIRECT | (symbol->owner ? 0 : IR_FIXED);
    put_kept(dictionary, module, symbol->attributes);
    if (symbol->flags & IR_IMPORTED && !module->is_kernel) {
        ir_put_string(entry(dictionary, "laksa.module", true), symbol->module);
        ir_put_string(entry(dictionary, "laksa.field", true), symbol->field);
    }
    if (!module->is_kernel)
        put_wasm_type(dictionary, module, id);
    put_numbers(dictionary, ir_symbol_numbers, symbol);
    if (symbol->section)
        ir_put_string(entry(dictionary, "laksa.section", true),
                      bytes_of(module->strings.at[symbol->section]));
    if (symbol->flags & IR_HAS_MAX)
        put_unsigned(entry(dictionary, "laksa.max", true), symbol->max);
    for (const IrFlagSpelling *flag = ir_symbol_flags; flag->name; flag++)
        if (symbol->flags & flag->flag & ~implied)
            entry(dictionary, flag->name, false);
    if (symbol->target)
        ir_put_symbol_name(entry(dictionary, "laksa.target", true), module, symbol->target);
    if (symbol->value && symbol->kind != IR_GLOBAL)
        put_unsigned(entry(dictionary, "laksa.offset", true),
                     ir_constant(module, symbol->value)->a);
    if (symbol->kind == IR_DATA)
        ir_put_string(entry(dictionary, "laksa.bytes", true), symbol->contents);
    put_arrays(dictionary, module, symbol);
    close_dictionary(dictionary);
}

static void put_body(GString *out, IrFunc *fn, uint32_t id)
{
    ir_unpack(fn, id, fn->module->stage);
    put(out, "{\n");
    ir_put_code(out, fn);
    put(out, "  }");
    arena_reset(&fn->scratch);
}

static void put_port(GString *out, const IrModule *module, uint32_t id, uint32_t index)
{
    if (!module->is_kernel)
        return;
    const IrPort *port = &ir_symbol(module, id)->ports[index];
    Dictionary dictionary = {out, " {"};
    put_kept(&dictionary, module, port->attributes);
    if (port->result)
        put_unsigned(entry(&dictionary, "laksa.result", true), port->result);
    if (port->is_read_only)
        entry(&dictionary, "laksa.read_only", false);
    close_dictionary(&dictionary);
}

static void put_signature(GString *out, const IrModule *module, uint32_t id)
{
    const IrSignature *signature = ir_signature_of(module, id);
    IrStage stage = module->stage;
    bool named = ir_has_body(ir_symbol(module, id));
    uint32_t returned =
        stage == IR_STAGE_EMITC ? MIN(signature->result_count, 1) : signature->result_count;

    put_char(out, '(');
    for (uint32_t i = 0; i < signature->param_count + signature->result_count - returned; i++) {
        bool is_result = i >= signature->param_count;
        IrType wrapper = is_result ? IR_POINTER : named && stage == IR_STAGE_WASMSSA ? IR_LOCAL : 0;
        put(out, i ? ", " : "");
        if (named)
            putf(out, "%%%u: ", i);
        /* The results follow the parameters in one array. */
        ir_put_any_type(out, module,
                        ir_symbol_type_at(module, stage, signature->params[i + is_result]) |
                            wrapper);
        put_port(out, module, id, i + is_result);
    }
    put_char(out, ')');
    if (!returned && (named || stage != IR_STAGE_WASMSSA))
        return;
    const IrPort *ports = ir_symbol(module, id)->ports;
    bool is_bare = returned == 1 && !(ports && ports[signature->param_count].attributes);
    put(out, is_bare ? " -> " : " -> (");
    for (uint32_t i = 0; i < returned; i++) {
        put(out, i ? ", " : "");
        ir_put_any_type(out, module, ir_symbol_type_at(module, stage, signature->results[i]));
        if (!is_bare)
            put_port(out, module, id, signature->param_count + i);
    }
    put(out, is_bare ? "" : ")");
}

/* A wasm module's exports have names of their own, and print apart. */
static bool is_public(const IrModule *module, uint32_t id)
{
    return module->is_kernel && ir_symbol(module, id)->flags & IR_EXPORTED;
}

static void put_function(GString *out, IrFunc *fn, uint32_t id)
{
    const IrModule *module = fn->module;
    putf(out, "%s %s", ir_function_ops[module->stage],
         module->stage == IR_STAGE_WASMSSA || is_public(module, id) ? "" : "private ");
    ir_put_symbol_name(out, module, id);
    put_signature(out, module, id);
    put_attributes(&(Dictionary){out, " attributes {"}, module, id);
    if (ir_has_body(ir_symbol(module, id))) {
        put_char(out, ' ');
        put_body(out, fn, id);
    }
}

static void put_global_opening(GString *out, const IrModule *module, uint32_t id)
{
    const IrSymbol *global = ir_symbol(module, id);
    bool is_constant = global->flags & IR_FIXED && (global->value || module->is_kernel);
    if (global->owner)
        put(out, "emitc.field ");
    else if (module->stage != IR_STAGE_EMITC)
        putf(out, "memref.global %s%s", is_public(module, id) ? "" : "\"private\" ",
             is_constant ? "constant " : "");
    else
        putf(out, "emitc.global %s%s",
             global->flags & IR_IMPORTED ? "extern "
             : is_public(module, id)     ? ""
                                         : "static ",
             is_constant ? "const " : "");
}

static void put_global(GString *out, const IrModule *module, uint32_t id)
{
    const IrSymbol *global = ir_symbol(module, id);
    bool in_c = module->stage == IR_STAGE_EMITC;
    IrType type = ir_symbol_type_at(module, module->stage, global->type);

    put_global_opening(out, module, id);
    ir_put_symbol_name(out, module, id);
    put(out, " : ");
    ir_put_type_in(out, module, in_c || ir_is_shaped(type) ? type : type | IR_MEMREF,
                   global->space);
    if (global->contents.size) {
        put(out, " = ");
        ir_put_dense(out, ir_shape(module, type), global->contents);
    } else if (global->value) {
        put(out, in_c ? " = " : " = dense<");
        ir_put_number(out, type, ir_bits_of(ir_constant(module, global->value)));
        put(out, in_c ? "" : ">");
    } else if (!in_c && !(global->flags & IR_IMPORTED)) {
        put(out, " = uninitialized");
    }
    put_attributes(&(Dictionary){out, " {"}, module, id);
}

static void put_generic(GString *out, IrFunc *fn, uint32_t id)
{
    const IrSymbol *symbol = ir_symbol(fn->module, id);
    putf(out, "\"%s\"()", ir_symbol_ops[symbol->kind]);
    if (ir_has_body(symbol)) {
        put(out, " (");
        put_body(out, fn, id);
        put_char(out, ')');
    }
    Dictionary dictionary = {out, " {"};
    ir_put_string(entry(&dictionary, "sym_name", true), bytes_of(symbol->name));
    put_attributes(&dictionary, fn->module, id);
    put(out, " : () -> ()");
}

static void put_limits_type(GString *out, const IrSymbol *symbol)
{
    put(out, symbol->kind == IR_MEMORY ? "!wasmssa<limit" : "!wasmssa<tabletype ");
    if (symbol->kind == IR_TABLE)
        putf(out, "%s ", ir_scalars[symbol->type].text);
    putf(out, "[%u:", symbol->min);
    if (symbol->flags & IR_HAS_MAX)
        putf(out, " %u", symbol->max);
    put(out, "]>");
}

static void put_wasmssa_import(GString *out, const IrModule *module, uint32_t id)
{
    static const char *const nouns[] = {
        [IR_FUNCTION] = "func", [IR_TABLE] = "table", [IR_MEMORY] = "mem", [IR_GLOBAL] = "global"};
    const IrSymbol *symbol = ir_symbol(module, id);
    putf(out, "wasmssa.import_%s ", nouns[symbol->kind]);
    ir_put_string(out, symbol->field);
    put(out, " from ");
    ir_put_string(out, symbol->module);
    put(out, " as ");
    ir_put_symbol_name(out, module, id);
    if (symbol->kind == IR_GLOBAL) {
        putf(out, "%s : %s", symbol->flags & IR_MUTABLE ? " mutable" : "",
             ir_scalars[symbol->type].text);
        return;
    }
    put(out, symbol->kind == IR_MEMORY ? " {limits = " : " {type = ");
    if (symbol->kind == IR_FUNCTION)
        put_signature(out, module, id);
    else
        put_limits_type(out, symbol);
    put_char(out, '}');
}

/* Upstream allows only its own ops in an initial value, and none of them makes a reference. */
static void put_initial_value(GString *out, IrFunc *fn, uint32_t id)
{
    ir_unpack(fn, id, IR_STAGE_WASMSSA);
    const IrOp *value = ir_op(fn, *ir_operand(fn, &vec_last(&fn->code.ops), 0));
    if (ir_put_initial_vector(out, fn, value))
        return;
    if (value->code != IR_NULL_REF && value->code != IR_FUNCTION_REF) {
        put_body(out, fn, id);
        return;
    }
    put(out, "{\n    wasmssa.return {laksa.reference");
    if (value->code == IR_FUNCTION_REF) {
        put(out, " = ");
        ir_put_symbol_name(out, fn->module, value->a);
    }
    put(out, "}\n  }");
}

static void put_wasmssa_definition(GString *out, IrFunc *fn, uint32_t id)
{
    const IrSymbol *symbol = ir_symbol(fn->module, id);
    putf(out, "wasmssa.%s ",
         symbol->kind == IR_GLOBAL  ? "global"
         : symbol->kind == IR_TABLE ? "table"
                                    : "memory");
    ir_put_symbol_name(out, fn->module, id);
    put_char(out, ' ');
    if (symbol->kind != IR_GLOBAL) {
        put_limits_type(out, symbol);
        return;
    }
    putf(out, "%s%s : ", ir_scalars[symbol->type].text,
         symbol->flags & IR_MUTABLE ? " mutable" : "");
    put_initial_value(out, fn, id);
}

static void put_symbol(GString *out, IrFunc *fn, uint32_t id)
{
    const IrSymbol *symbol = ir_symbol(fn->module, id);
    bool in_wasmssa = fn->module->stage == IR_STAGE_WASMSSA && !is_beyond_wasmssa(symbol);
    put(out, "  ");
    if (in_wasmssa && symbol->flags & IR_IMPORTED)
        put_wasmssa_import(out, fn->module, id);
    else if (symbol->kind == IR_FUNCTION)
        put_function(out, fn, id);
    else if (in_wasmssa)
        put_wasmssa_definition(out, fn, id);
    else if (symbol->kind == IR_GLOBAL)
        put_global(out, fn->module, id);
    else
        put_generic(out, fn, id);
    put_char(out, '\n');
}

void ir_print_symbol(GString *out, IrFunc *fn, uint32_t id)
{
    const IrSymbol *symbol = ir_symbol(fn->module, id);
    if (symbol->kind != IR_CLASS) {
        if (!symbol->owner)
            put_symbol(out, fn, id);
        return;
    }
    put(out, "  emitc.class ");
    ir_put_symbol_name(out, fn->module, id);
    put(out, " {\n");
    VEC_EACH (i, &symbol->items)
        put_symbol(out, fn, symbol->items.at[i]);
    put(out, "  }\n");
}

void ir_print_opening(GString *out, const IrModule *module)
{
    Dictionary dictionary = {out, "module attributes {"};
    putf(entry(&dictionary, "laksa.stage", true), "\"%s\"", ir_stage_names[module->stage]);
    if (module->settings.goal)
        putf(entry(&dictionary, "laksa.goal", true), "\"%s\"",
             ir_goal_names[module->settings.goal]);
    put_numbers(&dictionary, ir_module_numbers, module);
    for (size_t i = 0; module->layout.bookkeeping && i < IR_LAYOUT_NUMBERS; i++)
        putf(i ? out : entry(&dictionary, "laksa.layout", true), "%s%u%s", i ? ", " : "array<i64: ",
             G_STRUCT_MEMBER(uint32_t, &module->layout, i * sizeof(uint32_t)),
             i + 1 < IR_LAYOUT_NUMBERS ? "" : ">");
    for (const IrFieldSpelling *field = ir_module_switches; field->name; field++)
        if (G_STRUCT_MEMBER(bool, module, field->offset))
            entry(&dictionary, field->name, false);
    put_kept(&dictionary, module, module->attributes);
    put(out, "} {\n");
}

void ir_print_closing(GString *out, const IrModule *module)
{
    for (uint32_t i = 0; !module->is_kernel && i < module->exports.count; i++) {
        put(out, "  \"laksa.export\"() {name = ");
        ir_put_string(out, module->exports.at[i].name);
        put(out, ", of = ");
        ir_put_symbol_name(out, module, module->exports.at[i].symbol);
        put(out, "} : () -> ()\n");
    }
    IR_EACH_SYMBOL (id, module, IR_ANY_SYMBOL) {
        uint32_t refinement =
            ir_symbol(module, id)->refinement | ir_signature_of(module, id)->refinement;
        if (!refinement)
            continue;
        putf(out, "  \"laksa.refine\"() {name = \"%s\", of = ", module->strings.at[refinement]);
        ir_put_symbol_name(out, module, id);
        put(out, "} : () -> ()\n");
    }
    if (module->start) {
        put(out, "  \"laksa.start\"() {of = ");
        ir_put_symbol_name(out, module, module->start);
        put(out, "} : () -> ()\n");
    }
    put(out, "}\n");
}
