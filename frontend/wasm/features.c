#include "frontend/wasm/features.h"

#include <string.h>

const char *const wasm_feature_names[FEATURE_COUNT + 1] = {
#define X(id, name, implemented) name,
    WASM_FEATURES(X)
#undef X
};

/* Proposals that Wasm 2.0 took in: naming one adds nothing. */
static const char *const merged_names[] = {"mutable-globals",
                                           "saturating-float-to-int",
                                           "sign-extension",
                                           "multi-value",
                                           "bulk-memory",
                                           "reference-types",
                                           NULL};

WasmFeatures wasm_features_implemented(void)
{
#define X(id, name, implemented) | (implemented ? FEATURE_BIT(FEATURE_##id) : 0)
    return 0 WASM_FEATURES(X);
#undef X
}

WasmFeatures wasm_features_supported(void)
{
    WasmFeatures features = wasm_features_implemented();
#ifndef WABT_HAS_TRY_TABLE
    features &= ~FEATURE_BIT(FEATURE_EXNREF);
#endif
#ifndef WABT_HAS_TYPED_REFERENCES
    features &= ~FEATURE_BIT(FEATURE_FUNCTION_REFERENCES);
#endif
#ifndef WABT_HAS_PAGE_SIZE
    features &= ~FEATURE_BIT(FEATURE_CUSTOM_PAGE_SIZES);
#endif
    return features;
}

WasmFeatures wasm_features_usable(WasmFeatures asked)
{
    if (asked & FEATURE_BIT(FEATURE_EXCEPTIONS))
        asked |= FEATURE_BIT(FEATURE_EXNREF);
    return (asked | FEATURE_BIT(FEATURE_SIMD)) & wasm_features_supported();
}

bool wasm_features_parse(const char *list, WasmFeatures *features, GError **error)
{
    /* An empty string would split into no names at all. */
    g_auto(GStrv) names = g_strsplit(*list ? list : " ", ",", -1);
    *features = 0;
    for (char **name = names; *name; name++) {
        g_strstrip(*name);
        for (WasmFeature feature = FEATURE_SIMD; feature < FEATURE_COUNT; feature++)
            *features |= strcmp(*name, wasm_feature_names[feature]) ? 0 : FEATURE_BIT(feature);
        if (g_strv_contains(wasm_feature_names, *name) || g_strv_contains(merged_names, *name))
            continue;
        g_autofree char *proposals = g_strjoinv(", ", (char **)wasm_feature_names);
        g_autofree char *merged = g_strjoinv(", ", (char **)merged_names);
        g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                    "unknown feature '%s'; the features are %s, %s", *name, proposals, merged);
        return false;
    }
    return true;
}
