/* Reads a module into the IR, and says which feature a rejected one needs. */
#include "frontend/wasm/frontend.h"
#include "frontend/wasm/builder.h"
#include "frontend/wasm/errors.h"
#include "frontend/wasm/wabt/bridge.h"

static bool read_binary(IrModule *module, Bytes binary, WasmFeatures features, DebugInfo *debug,
                        Diag *diag)
{
    WasmBuilder builder = {module, ir_func_new(module), .debug = debug};
    bool read = wabt_read_binary(binary, features, &builder, true, diag);
    if (read)
        builder_name_symbols(&builder);
    ir_choose_memory(module);
    read = read && (!debug || debug_read_dwarf(debug, &builder, diag));

    ir_func_free(builder.fn);
    vec_free(&builder.signatures);
    for (WasmSpace space = 0; space < WASM_SPACE_COUNT; space++)
        vec_free(&builder.spaces[space]);
    vec_free(&builder.stack);
    vec_free(&builder.controls);
    vec_free(&builder.labels);
    vec_free(&builder.clauses);
    vec_free(&builder.local_runs);
    vec_free(&builder.locals);
    return read;
}

static bool is_valid(Bytes source, bool is_text, WasmFeatures features)
{
    Diag ignored = {.file = ""};
    g_autoptr(GBytes) binary = is_text ? wabt_assemble(source, features, NULL, &ignored) : NULL;
    bool valid =
        is_text ? binary != NULL : wabt_read_binary(source, features, NULL, false, &ignored);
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
            g_autofree char *cause = wasm_feature_error("the module", feature);
            diag_clear(diag);
            diag_error(diag, "%s", cause);
            return;
        }
    }
}

bool frontend_load(IrModule *module, Bytes source, bool is_text, WasmFeatures features,
                   SourceMap *map, Diag *diag)
{
    g_autoptr(GArray) lines = map && is_text ? g_array_new(FALSE, FALSE, sizeof(uint32_t)) : NULL;
    Bytes binary = source;
    if (is_text) {
        g_autoptr(GBytes) assembled = wabt_assemble(source, features, lines, diag);
        binary = assembled ? ir_keep_bytes(module, bytes_of_gbytes(assembled)) : (Bytes){0};
    }
    DebugInfo *debug = map ? debug_info_new(map, binary, lines) : NULL;
    bool read = binary.data && read_binary(module, binary, features, debug, diag);
    g_clear_pointer(&debug, debug_info_free);
    if (!read)
        name_missing_feature(source, is_text, features, diag);
    return read;
}
