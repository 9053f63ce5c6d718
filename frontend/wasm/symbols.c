/* Turns a module's sections into symbols. */
#include "frontend/wasm/builder.h"

const IrType builder_value_types[] = {[-WASM_I32] = IR_I32,
                                      [-WASM_I64] = IR_I64,
                                      [-WASM_F32] = IR_F32,
                                      [-WASM_F64] = IR_F64,
                                      [-WASM_V128] = IR_I128,
                                      [-WASM_FUNCREF] = IR_FUNCREF,
                                      [-WASM_EXTERNREF] = IR_EXTERNREF,
                                      [-WASM_NO_RESULT] = IR_NONE};

/* Code names data segments before their section comes, so a symbol is made on first mention. */
uint32_t builder_symbol(WasmBuilder *builder, WasmSpace space, uint32_t index)
{
    static const IrSymbolKind kinds[WASM_SPACE_COUNT] = {
        [WASM_FUNCTION] = IR_FUNCTION, [WASM_TABLE] = IR_TABLE, [WASM_MEMORY] = IR_MEMORY,
        [WASM_GLOBAL] = IR_GLOBAL,     [WASM_TAG] = IR_TAG,     [WASM_ELEMENTS] = IR_ELEMENTS,
        [WASM_DATA] = IR_DATA};
    Numbers *symbols = &builder->spaces[space];
    while (symbols->count <= index) {
        uint32_t id = ir_add_symbol(builder->module, kinds[space]);
        vec_push(symbols, id);
    }
    return symbols->at[index];
}

static IrSymbol *symbol_at(WasmBuilder *builder, WasmSpace space, uint32_t index)
{
    return ir_symbol(builder->module, builder_symbol(builder, space, index));
}

static uint32_t string_or_none(const WasmBuilder *builder, const char *text)
{
    return *text ? ir_intern_string(builder->module, text) : 0;
}

void wasm_on_type(WasmBuilder *builder, const WasmType *params, uint32_t param_count,
                  const WasmType *results, uint32_t result_count, const char *refinement)
{
    g_autofree IrType *types = g_new(IrType, param_count + result_count + 1);
    for (uint32_t i = 0; i < param_count + result_count; i++)
        types[i] = builder_value_types[-(i < param_count ? params[i] : results[i - param_count])];
    uint32_t signature = ir_intern_signature(builder->module, types, param_count, result_count);
    signature =
        ir_refine_signature(builder->module, signature, string_or_none(builder, refinement));
    vec_push(&builder->signatures, signature);
}

bool builder_has_trait(const WasmBuilder *builder, uint32_t symbol, const char *trait)
{
    return strstr(builder->module->strings.at[ir_symbol(builder->module, symbol)->refinement],
                  trait);
}

void wasm_on_declaration(WasmBuilder *builder, const WasmDeclaration *declaration)
{
    WasmSpace space = declaration->space;
    IrSymbol *symbol = symbol_at(builder, space, builder->spaces[space].count);
    if (declaration->is_import) {
        symbol->flags |= IR_IMPORTED;
        symbol->module = declaration->module;
        symbol->field = declaration->field;
    }
    symbol->refinement = string_or_none(builder, declaration->refinement);
    if (space == WASM_FUNCTION || space == WASM_TAG)
        symbol->signature = builder->signatures.at[declaration->signature];
    symbol->type = builder_value_types[-declaration->type];
    symbol->min = declaration->min;
    symbol->max = declaration->has_max ? declaration->max : 0;
    symbol->flags |= (declaration->has_max ? IR_HAS_MAX : 0) |
                     (declaration->is_mutable ? IR_MUTABLE : 0) |
                     (declaration->has_byte_pages ? IR_BYTE_PAGES : 0);
}

void wasm_on_export(WasmBuilder *builder, Bytes name, WasmSpace space, uint32_t index)
{
    ir_add_export(builder->module, name, builder_symbol(builder, space, index));
}

void wasm_on_start(WasmBuilder *builder, uint32_t function)
{
    builder->module->start = builder_symbol(builder, WASM_FUNCTION, function);
}

void wasm_on_segment(WasmBuilder *builder, WasmSpace space, uint32_t index, bool is_active,
                     bool is_declared, uint32_t target)
{
    IrSymbol *segment = symbol_at(builder, space, index);
    if (is_active)
        segment->target = builder->spaces[space == WASM_DATA ? WASM_MEMORY : WASM_TABLE].at[target];
    if (is_declared)
        segment->flags |= IR_DECLARED;
}

void wasm_on_element_type(WasmBuilder *builder, uint32_t segment, WasmType type)
{
    symbol_at(builder, WASM_ELEMENTS, segment)->type = builder_value_types[-type];
}

void wasm_on_data(WasmBuilder *builder, uint32_t segment, Bytes contents)
{
    symbol_at(builder, WASM_DATA, segment)->bytes = contents;
}

void wasm_on_code_section(WasmBuilder *builder, Bytes contents)
{
    builder->code_section = contents;
}

void wasm_on_custom_section(WasmBuilder *builder, Bytes name, Bytes contents)
{
    if (bytes_are(name, "name") && !builder->name_section.data)
        builder->name_section = contents;
    if (builder->debug)
        debug_note_section(builder->debug, name, contents);
}
