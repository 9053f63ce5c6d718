/* Reads a module into the IR, and says which feature a rejected one needs. */
#include "frontend/wasm/frontend.h"
#include "frontend/wasm/builder.h"
#include "frontend/wasm/errors.h"
#include "frontend/wasm/wabt/bridge.h"

static bool load(IrModule *module, Bytes source, bool is_text, WasmFeatures features,
                 SourceMap *map, Diag *diag)
{
    g_autoptr(GArray) lines = map && is_text ? g_array_new(FALSE, FALSE, sizeof(uint32_t)) : NULL;
    g_autoptr(GBytes) assembled = is_text ? wabt_assemble(source, features, lines, diag) : NULL;
    if (is_text && !assembled)
        return false;
    Bytes binary = module->source =
        is_text ? ir_keep_bytes(module, bytes_of_gbytes(assembled)) : source;
    WasmBuilder builder = {module, ir_func_new(module),
                           .debug = map ? debug_info_new(map, binary, lines) : NULL};
    bool read = wabt_read_binary(binary, features, module, &builder, !is_text, diag);
    if (read)
        builder_name_symbols(&builder);
    ir_choose_memory(module);
    read = read && (!map || debug_read_dwarf(builder.debug, &builder, diag));

    g_clear_pointer(&builder.debug, debug_info_free);
    ir_func_free(builder.fn);
    for (IrSymbolKind kind = 0; kind < IR_KIND_COUNT; kind++)
        vec_free(&builder.spaces[kind]);
    vec_free(&builder.stack);
    vec_free(&builder.controls);
    vec_free(&builder.labels);
    vec_free(&builder.clauses);
    vec_free(&builder.local_types);
    vec_free(&builder.locals);
    return read;
}

static bool is_valid(Bytes source, bool is_text, WasmFeatures features)
{
    Diag ignored = {.file = ""};
    IrModule module;
    ir_module_init(&module);
    bool valid = load(&module, source, is_text, features, NULL, &ignored);
    ir_module_free(&module);
    diag_clear(&ignored);
    return valid;
}

/* wabt often takes a construct that is switched off for a malformed one. So the module is read
 * again with more features, which shows the one that it needs. */
static void name_missing_feature(Bytes source, bool is_text, WasmFeatures features, Diag *diag)
{
    WasmFeatures all = wasm_features_supported();
    WasmFeatures left_out = all & ~wasm_features_usable(features);
    if (!left_out || wasm_is_feature_error(diag, left_out) || !is_valid(source, is_text, all))
        return;
    for (WasmFeature feature = FEATURE_SIMD; feature < FEATURE_COUNT; feature++) {
        if (left_out & FEATURE_BIT(feature) &&
            !is_valid(source, is_text, all & ~FEATURE_BIT(feature))) {
            g_autofree char *cause = wasm_feature_error(0, "the module", feature);
            diag_clear(diag);
            diag_error(diag, "%s", cause);
            return;
        }
    }
}

bool frontend_load(IrModule *module, Bytes source, bool is_text, WasmFeatures features,
                   SourceMap *map, Diag *diag)
{
    bool read = load(module, source, is_text, features, map, diag);
    if (!read)
        name_missing_feature(source, is_text, features, diag);
    return read;
}
