/* Turns a module's sections into symbols, and names them. */
#include "frontend/wasm/builder.h"
#include "frontend/wasm/frontend.h"
#include "frontend/wasm/wabt/bridge.h"

static const struct {
    IrSymbolKind kind;
    const char *noun;
} space_info[WASM_SPACE_COUNT] = {
    [WASM_FUNCTION] = {IR_FUNCTION, "func"}, [WASM_TABLE] = {IR_TABLE, "table"},
    [WASM_MEMORY] = {IR_MEMORY, "memory"},   [WASM_GLOBAL] = {IR_GLOBAL, "global"},
    [WASM_TAG] = {IR_TAG, "exception"},      [WASM_ELEMENTS] = {IR_ELEMENTS, "elem"},
    [WASM_DATA] = {IR_DATA, "data"},
};

IrType builder_type(WasmType type)
{
    /* clang-format off */
    switch (type) {
    case WASM_I32:       return IR_I32;
    case WASM_I64:       return IR_I64;
    case WASM_F32:       return IR_F32;
    case WASM_F64:       return IR_F64;
    case WASM_V128:      return IR_I128;
    case WASM_FUNCREF:   return IR_FUNCREF;
    case WASM_EXTERNREF: return IR_EXTERNREF;
    default:             return IR_NONE;
    }
    /* clang-format on */
}

/* Code names data segments before their section comes, so a symbol is made on first mention. */
uint32_t builder_symbol(WasmBuilder *builder, WasmSpace space, uint32_t index)
{
    Numbers *symbols = &builder->spaces[space];
    while (symbols->count <= index) {
        uint32_t id = ir_add_symbol(builder->module, space_info[space].kind);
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
    return text && *text ? ir_intern_string(builder->module, text) : 0;
}

void wasm_on_type(WasmBuilder *builder, const WasmType *params, uint32_t param_count,
                  const WasmType *results, uint32_t result_count, const char *refinement)
{
    g_autofree IrType *types = g_new(IrType, param_count + result_count + 1);
    for (uint32_t i = 0; i < param_count + result_count; i++)
        types[i] = builder_type(i < param_count ? params[i] : results[i - param_count]);
    uint32_t signature = ir_intern_signature(builder->module, types, param_count, result_count);
    signature =
        ir_refine_signature(builder->module, signature, string_or_none(builder, refinement));
    vec_push(&builder->signatures, signature);
}

Traits builder_traits(const WasmBuilder *builder, IrRef handle)
{
    uint32_t id = ir_op(builder->fn, handle)->a;
    return id < builder->traits.count ? builder->traits.at[id] : (Traits){0};
}

/* A link must match in the traits too, so the refinement spells them. */
static void refine(WasmBuilder *builder, uint32_t id, const WasmDeclaration *declaration)
{
    Traits traits = {declaration->is_shared, declaration->is_wide};
    while (builder->traits.count < id)
        vec_push(&builder->traits, (Traits){0});
    vec_push(&builder->traits, traits);
    g_autofree char *text = g_strconcat(declaration->refinement, traits.is_shared ? "shared" : "",
                                        traits.is_wide ? "wide" : "", NULL);
    ir_symbol(builder->module, id)->refinement = string_or_none(builder, text);
}

void wasm_on_declaration(WasmBuilder *builder, const WasmDeclaration *declaration)
{
    WasmSpace space = declaration->space;
    uint32_t id = builder_symbol(builder, space, builder->spaces[space].count);
    IrSymbol *symbol = ir_symbol(builder->module, id);
    if (declaration->is_import) {
        symbol->flags |= IR_IMPORTED;
        symbol->module = declaration->module;
        symbol->field = declaration->field;
    }
    if (declaration->refinement)
        refine(builder, id, declaration);
    symbol->flags |= declaration->has_byte_pages ? IR_BYTE_PAGES : 0;
    if (space == WASM_FUNCTION || space == WASM_TAG)
        symbol->signature = builder->signatures.at[declaration->signature];
    if (space == WASM_TABLE || space == WASM_GLOBAL)
        symbol->type = builder_type(declaration->type);
    if (space == WASM_GLOBAL && declaration->is_mutable)
        symbol->flags |= IR_MUTABLE;
    if (space == WASM_TABLE || space == WASM_MEMORY) {
        symbol->min = declaration->min;
        symbol->max = declaration->has_max ? declaration->max : 0;
        symbol->flags |= declaration->has_max ? IR_HAS_MAX : 0;
    }
}

void wasm_on_export(WasmBuilder *builder, Bytes name, WasmSpace space, uint32_t index)
{
    ir_add_export(builder->module, name, builder_symbol(builder, space, index));
}

void wasm_on_start(WasmBuilder *builder, uint32_t function)
{
    builder->module->start = builder_symbol(builder, WASM_FUNCTION, function);
}

void wasm_on_segment(WasmBuilder *builder, WasmSpace space, uint32_t index, WasmSegmentMode mode,
                     uint32_t target)
{
    IrSymbol *segment = symbol_at(builder, space, index);
    if (mode == WASM_SEGMENT_ACTIVE)
        segment->target = builder->spaces[space == WASM_DATA ? WASM_MEMORY : WASM_TABLE].at[target];
    if (mode == WASM_SEGMENT_DECLARED)
        segment->flags |= IR_DECLARED;
}

void wasm_on_element_type(WasmBuilder *builder, uint32_t segment, WasmType type)
{
    symbol_at(builder, WASM_ELEMENTS, segment)->type = builder_type(type);
}

void wasm_on_data(WasmBuilder *builder, uint32_t segment, Bytes contents)
{
    symbol_at(builder, WASM_DATA, segment)->contents = contents;
}

static void offer_name(IrModule *module, uint32_t id, Bytes name)
{
    if (name.size && !ir_symbol(module, id)->name)
        ir_name_symbol(module, id, name);
}

void wasm_on_name(WasmBuilder *builder, WasmSpace space, uint32_t index, Bytes name)
{
    if (index < builder->spaces[space].count)
        offer_name(builder->module, builder->spaces[space].at[index], name);
}

void wasm_on_local_name(WasmBuilder *builder, uint32_t function, uint32_t local, Bytes name)
{
    if (function >= builder->spaces[WASM_FUNCTION].count)
        return;
    uint32_t id = builder->spaces[WASM_FUNCTION].at[function];
    IrSymbol *symbol = ir_symbol(builder->module, id);
    if (!name.size || !*name.data || symbol->flags & IR_IMPORTED ||
        local >= ir_signature_of(builder->module, id)->param_count)
        return;
    while (symbol->parameters.count <= local)
        vec_push(&symbol->parameters, 0);
    g_autofree char *text = g_strndup(name.data, name.size);
    symbol->parameters.at[local] = ir_intern_string(builder->module, text);
}

/* What the name section leaves out is called as it is exported, or else by its index. */
static void name_the_rest(WasmBuilder *builder)
{
    IrModule *module = builder->module;
    VEC_EACH (i, &module->exports)
        offer_name(module, module->exports.at[i].symbol, module->exports.at[i].name);
    for (WasmSpace space = 0; space < WASM_SPACE_COUNT; space++) {
        VEC_EACH (index, &builder->spaces[space]) {
            char name[32];
            g_snprintf(name, sizeof name, "%s_%u", space_info[space].noun, index);
            offer_name(module, builder->spaces[space].at[index], bytes_of(name));
        }
    }
}

bool frontend_read(IrModule *module, Bytes binary, WasmFeatures features, Diag *diag)
{
    WasmBuilder builder = {.module = module, .fn = ir_func_new(module)};
    bool read = wabt_read_binary(binary, features, &builder, diag);
    if (read)
        name_the_rest(&builder);
    ir_choose_memory(module);

    ir_func_free(builder.fn);
    vec_free(&builder.signatures);
    for (WasmSpace space = 0; space < WASM_SPACE_COUNT; space++)
        vec_free(&builder.spaces[space]);
    vec_free(&builder.traits);
    vec_free(&builder.stack);
    vec_free(&builder.controls);
    vec_free(&builder.labels);
    vec_free(&builder.clauses);
    vec_free(&builder.local_runs);
    vec_free(&builder.locals);
    return read;
}
