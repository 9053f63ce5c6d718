/* Prints a module, and each symbol by its format in syntax.c. `fn` is begun for that symbol. */
#include "ir/pack.h"
#include "ir/simd.h"
#include "ir/text/syntax.h"
#include "ir/text/text.h"
#include "ir/verify/verify.h"

#include <inttypes.h>

static void put_signature(GString *out, IrFunc *fn, const IrSymbol *function)
{
    const IrSignature *declared = ir_signature_of(fn->module, fn->symbol);
    IrSignature signature = ir_spell_signature(fn, declared);
    const IrArgAttrs *arg_attrs = function->arg_attrs;
    const IrArgAttrs *result_attrs = arg_attrs ? arg_attrs + declared->param_count : NULL;
    bool in_wasmssa = fn->stage == IR_STAGE_WASMSSA;
    bool is_defined = ir_has_body(function);
    put_char(out, '(');
    for (uint32_t i = 0; i < signature.param_count; i++) {
        put(out, i ? ", " : "");
        if (is_defined)
            putf(out, "%%%u: ", i);
        ir_put_any_type(out, fn->module,
                        signature.params[i] | (is_defined && in_wasmssa ? IR_LOCAL : 0));
        if (arg_attrs)
            print_arg_attributes(out, fn->module, &arg_attrs[i + (i >= declared->param_count)]);
    }
    put_char(out, ')');

    if (!signature.result_count && (is_defined || !in_wasmssa))
        return;
    bool is_bare = signature.result_count == 1 && !(result_attrs && result_attrs->attributes);
    put(out, is_bare ? " -> " : " -> (");
    for (uint32_t i = 0; i < signature.result_count; i++) {
        put(out, i ? ", " : "");
        ir_put_any_type(out, fn->module, signature.results[i]);
        if (result_attrs && !is_bare)
            print_arg_attributes(out, fn->module, &result_attrs[i]);
    }
    put(out, is_bare ? "" : ")");
}

static void put_limits(GString *out, const IrSymbol *symbol)
{
    if (symbol->kind == IR_TABLE)
        putf(out, "!wasmssa<tabletype %s [%u:", ir_scalars[symbol->type].text, symbol->min);
    else
        putf(out, "!wasmssa<limit[%u:", symbol->min);
    if (symbol->flags & IR_HAS_MAX)
        putf(out, " %u", symbol->max);
    put(out, "]>");
}

static void put_import_type(GString *out, IrFunc *fn, const IrSymbol *symbol)
{
    if (!(symbol->flags & IR_IMPORTED))
        return;
    put(out, symbol->kind == IR_MEMORY ? " {limits = " : " {type = ");
    if (symbol->kind == IR_FUNCTION)
        put_signature(out, fn, symbol);
    else
        put_limits(out, symbol);
    print_parameter_names(out, fn->module, symbol);
    put_char(out, '}');
}

/* A wasm module's exports have names of their own, and print apart. */
static bool is_private(const IrModule *module, const IrSymbol *symbol)
{
    return module->stage != IR_STAGE_WASMSSA && symbol->kind != IR_CLASS &&
           !(module->is_kernel && symbol->flags & IR_EXPORTED);
}

static void put_qualifiers(GString *out, const IrModule *module, const IrSymbol *global)
{
    bool in_c = module->stage == IR_STAGE_EMITC;
    if (global->owner)
        return;
    if (is_private(module, global))
        put(out, !in_c ? "\"private\" " : global->flags & IR_IMPORTED ? "extern " : "static ");
    if (global->flags & IR_FIXED && (global->value || module->is_kernel))
        put(out, in_c ? "const " : "constant ");
}

static void put_global_type(GString *out, const IrModule *module, const IrSymbol *global)
{
    IrType type = ir_symbol_type_at(module, module->stage, global->type);
    bool is_wrapped = symbol_op_stage(module) == IR_STAGE_RAISED && !ir_is_shaped(type);
    ir_put_type_in(out, module, is_wrapped ? type | IR_MEMREF : type, global->space);
}

static void put_initial_value(GString *out, const IrModule *module, const IrSymbol *global)
{
    bool in_c = module->stage == IR_STAGE_EMITC;
    IrType type = ir_symbol_type_at(module, module->stage, global->type);
    if (global->dense.size) {
        put(out, " = ");
        ir_put_dense(out, ir_shape(module, type), global->dense);
    } else if (global->value) {
        put(out, in_c ? " = " : " = dense<");
        ir_put_number(out, type, ir_bits_of(ir_constant(module, global->value)));
        put(out, in_c ? "" : ">");
    } else if (!in_c && !(global->flags & IR_IMPORTED)) {
        put(out, " = uninitialized");
    }
}

/* Upstream allows only its own ops here. None of them makes a reference or a v128, so such a value
 * is an attribute of the return. */
static void put_initializer(GString *out, IrFunc *fn)
{
    const IrOp *value = ir_op(fn, *ir_operand(fn, &vec_last(&fn->code.ops), 0));
    const IrRef *halves = ir_listed_operands(fn, value).at;
    if (value->code == IR_W_SIMD &&
        ir_simd_instructions[value->simd.instruction].code == IR_V_ELEMENTS &&
        ir_is_number(fn, halves[0]) && ir_is_number(fn, halves[1])) {
        putf(out,
             "{\n    wasmssa.return {laksa.vector = array<i64: %" PRId64 ", %" PRId64 ">}\n  }",
             (int64_t)ir_number_of(fn, halves[0]), (int64_t)ir_number_of(fn, halves[1]));
    } else if (value->code == IR_NULL_REF) {
        put(out, "{\n    wasmssa.return {laksa.reference}\n  }");
    } else if (value->code == IR_FUNCTION_REF) {
        put(out, "{\n    wasmssa.return {laksa.reference = ");
        ir_put_symbol_name(out, fn->module, value->symbol);
        put(out, "}\n  }");
    } else {
        ir_put_body(out, fn);
    }
}

static void put_region(GString *out, IrFunc *fn, const char *before, const char *after)
{
    if (!ir_has_body(ir_symbol(fn->module, fn->symbol)))
        return;
    put(out, before);
    ir_put_body(out, fn);
    put(out, after);
}

static void put_part(GString *out, IrFunc *fn, const SymbolOp *op, char letter)
{
    const IrModule *module = fn->module;
    const IrSymbol *symbol = ir_symbol(module, fn->symbol);
    /* clang-format off */
    switch (letter) {
    case 'N': ir_put_symbol_name(out, module, fn->symbol); break;
    case 'V': put(out, is_private(module, symbol) ? "private " : ""); break;
    case 'Q': put_qualifiers(out, module, symbol); break;
    case 'S': put_signature(out, fn, symbol); break;
    case 'T': put_global_type(out, module, symbol); break;
    case 'L': put_limits(out, symbol); break;
    case 'm': ir_put_string(out, symbol->module); break;
    case 'f': ir_put_string(out, symbol->field); break;
    case 'M': put(out, symbol->flags & IR_MUTABLE ? " mutable" : ""); break;
    case 'D': print_symbol_attributes(out, " {", module, *symbol, op->name[0] == '"'); break;
    case 'A': print_symbol_attributes(out, " attributes {", module, *symbol, false); break;
    case 't': put_import_type(out, fn, symbol); break;
    case 'B': put_region(out, fn, " ", ""); break;
    case 'R': put_region(out, fn, " (", ")"); break;
    case '=': put_initial_value(out, module, symbol); break;
    default:  put_initializer(out, fn);
    }
    /* clang-format on */
}

static bool can_define(const SymbolOp *op, const IrModule *module, const IrSymbol *symbol)
{
    return op->kind == symbol->kind &&
           (op->stage == ANY_STAGE || op->stage == symbol_op_stage(module)) &&
           (op->stage != IR_STAGE_WASMSSA || !is_beyond_wasmssa(symbol)) &&
           (op->use != FOR_IMPORT || symbol->flags & IR_IMPORTED) &&
           (op->use != FOR_MEMBER || symbol->owner);
}

static void put_symbol(GString *out, IrFunc *fn, uint32_t id)
{
    const IrSymbol *symbol = ir_symbol(fn->module, id);
    const SymbolOp *op = symbol_ops;
    while (!can_define(op, fn->module, symbol))
        op++;
    (ir_has_body(symbol) ? ir_unpack : ir_func_begin)(fn, id, fn->module->stage);
    putf(out, "  %s", op->name);
    for (const char *at = op->format; *at; at++) {
        if (*at == '$')
            put_part(out, fn, op, *++at);
        else
            put_char(out, *at);
    }
    put_char(out, '\n');
    ir_free_scratch(fn);
}

void ir_print_symbol(GString *out, IrFunc *fn, uint32_t id)
{
    const IrSymbol *symbol = ir_symbol(fn->module, id);
    if (!symbol->owner)
        put_symbol(out, fn, id);
    if (symbol->kind != IR_CLASS)
        return;
    VEC_EACH (i, &symbol->members)
        put_symbol(out, fn, symbol->members.at[i]);
    put(out, "  }\n");
}

/* An op that says something more of a symbol. */
static void put_annotation(GString *out, const IrModule *module, const char *op, const Bytes *name,
                           uint32_t symbol)
{
    putf(out, "  \"%s\"()", op);
    Dictionary dictionary = {out, " {"};
    if (name)
        ir_put_string(dictionary_add(&dictionary, "name", true), *name);
    ir_put_symbol_name(dictionary_add(&dictionary, "of", true), module, symbol);
    put(out, "} : () -> ()\n");
}

void ir_print_closing(GString *out, const IrModule *module)
{
    const IrExport *exports = module->exports.at;
    for (uint32_t i = 0; !module->is_kernel && i < module->exports.count; i++)
        put_annotation(out, module, "laksa.export", &exports[i].name, exports[i].symbol);
    IR_EACH_SYMBOL (id, module, IR_ANY_SYMBOL) {
        uint32_t string =
            ir_symbol(module, id)->refinement | ir_signature_of(module, id)->refinement;
        Bytes refinement = bytes_of(module->strings.at[string]);
        if (string)
            put_annotation(out, module, "laksa.refine", &refinement, id);
    }
    if (module->start)
        put_annotation(out, module, "laksa.start", NULL, module->start);
    put(out, "}\n");
}
