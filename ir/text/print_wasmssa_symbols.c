/* Prints the imports, globals, tables and memories that wasmssa has ops for. */
#include "ir/pack.h"
#include "ir/text/symbol_printer.h"
#include "ir/text/vector_text.h"

bool is_beyond_wasmssa(const IrSymbol *symbol)
{
    return symbol->kind >= IR_TAG || symbol->flags & IR_BYTE_PAGES ||
           (symbol->kind == IR_TABLE && ir_has_body(symbol));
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

void print_wasmssa_import(GString *out, const IrModule *module, uint32_t id)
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
        print_signature(out, module, id);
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
        print_body(out, fn, id);
        return;
    }
    put(out, "{\n    wasmssa.return {laksa.reference");
    if (value->code == IR_FUNCTION_REF) {
        put(out, " = ");
        ir_put_symbol_name(out, fn->module, value->a);
    }
    put(out, "}\n  }");
}

void print_wasmssa_definition(GString *out, IrFunc *fn, uint32_t id)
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
