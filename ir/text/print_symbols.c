/* Prints a symbol, as upstream's op where one exists. */
#include "ir/kernel/shape.h"
#include "ir/pack.h"
#include "ir/text/access.h"
#include "ir/text/symbol_printer.h"
#include "ir/text/text.h"

void print_body(GString *out, IrFunc *fn, uint32_t id)
{
    ir_unpack(fn, id, fn->module->stage);
    spell_out_accesses(fn);
    put(out, "{\n");
    ir_put_code(out, fn);
    put(out, "  }");
    ir_free_scratch(fn);
}

void print_signature(GString *out, const IrModule *module, uint32_t id)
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
        print_port_attributes(out, module, id, i + is_result);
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
            print_port_attributes(out, module, id, signature->param_count + i);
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
    print_signature(out, module, id);
    print_symbol_attributes(&(Dictionary){out, " attributes {"}, module, id);
    if (ir_has_body(ir_symbol(module, id))) {
        put_char(out, ' ');
        print_body(out, fn, id);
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
    print_symbol_attributes(&(Dictionary){out, " {"}, module, id);
}

static void put_generic(GString *out, IrFunc *fn, uint32_t id)
{
    const IrSymbol *symbol = ir_symbol(fn->module, id);
    putf(out, "\"%s\"()", ir_symbol_ops[symbol->kind]);
    if (ir_has_body(symbol)) {
        put(out, " (");
        print_body(out, fn, id);
        put_char(out, ')');
    }
    Dictionary dictionary = {out, " {"};
    ir_put_string(dictionary_entry(&dictionary, "sym_name", true), bytes_of(symbol->name));
    print_symbol_attributes(&dictionary, fn->module, id);
    put(out, " : () -> ()");
}

static void put_symbol(GString *out, IrFunc *fn, uint32_t id)
{
    const IrSymbol *symbol = ir_symbol(fn->module, id);
    bool in_wasmssa = fn->module->stage == IR_STAGE_WASMSSA && !is_beyond_wasmssa(symbol);
    put(out, "  ");
    if (in_wasmssa && symbol->flags & IR_IMPORTED)
        print_wasmssa_import(out, fn->module, id);
    else if (symbol->kind == IR_FUNCTION)
        put_function(out, fn, id);
    else if (in_wasmssa)
        print_wasmssa_definition(out, fn, id);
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
