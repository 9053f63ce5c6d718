/* wabt often takes a construct that is switched off for a malformed one. So a module that is
 * refused under --features is read again with more of them, which shows the one that it needs. */
#include "frontend/wasm/errors.h"
#include "frontend/wasm/frontend.h"
#include "frontend/wasm/wabt/bridge.h"

static bool is_valid(Bytes source, bool is_text, WasmFeatures features)
{
    Diag ignored = {.file = ""};
    g_autoptr(GBytes) binary = is_text ? wabt_assemble(source, features, &ignored) : NULL;
    bool valid = is_text ? binary != NULL : wabt_read_binary(source, features, NULL, &ignored);
    diag_clear(&ignored);
    return valid;
}

void frontend_name_missing_feature(Bytes source, bool is_text, WasmFeatures features, Diag *diag)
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
