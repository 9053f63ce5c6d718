#include "frontend/wasm/features.h"

#include <string.h>

static const char *const feature_names[FEATURE_COUNT + 1] = {
    [FEATURE_NONE] = "wasm2",
    [FEATURE_SIMD] = "simd",
    [FEATURE_RELAXED_SIMD] = "relaxed-simd",
    [FEATURE_TAIL_CALL] = "tail-call",
    [FEATURE_EXTENDED_CONST] = "extended-const",
    [FEATURE_MULTI_MEMORY] = "multi-memory",
    [FEATURE_MEMORY64] = "memory64",
    [FEATURE_EXCEPTIONS] = "exceptions",
    [FEATURE_EXNREF] = "exnref",
    [FEATURE_THREADS] = "threads",
    [FEATURE_FUNCTION_REFERENCES] = "function-references",
    [FEATURE_GC] = "gc",
    [FEATURE_CUSTOM_PAGE_SIZES] = "custom-page-sizes",
    [FEATURE_WIDE_ARITHMETIC] = "wide-arithmetic",
    [FEATURE_COMPACT_IMPORTS] = "compact-imports",
    [FEATURE_ANNOTATIONS] = "annotations",
    [FEATURE_CODE_METADATA] = "code-metadata",
    [FEATURE_STACK_SWITCHING] = "stack-switching",
    [FEATURE_SHARED_EVERYTHING] = "shared-everything-threads",
    [FEATURE_ACQUIRE_RELEASE] = "acquire-release-atomics",
    [FEATURE_FP16] = "fp16",
    [FEATURE_CUSTOM_DESCRIPTORS] = "custom-descriptors",
};

/* Proposals that Wasm 2.0 took in: naming one adds nothing. */
static const char *const merged_names[] = {
    "mutable-globals",
    "saturating-float-to-int",
    "sign-extension",
    "multi-value",
    "bulk-memory",
    "reference-types",
    NULL,
};

const char *wasm_feature_name(WasmFeature feature)
{
    return feature_names[feature];
}

WasmFeatures wasm_features_implemented(void)
{
    return (FEATURE_BIT(FEATURE_CUSTOM_PAGE_SIZES + 1) - FEATURE_BIT(FEATURE_SIMD)) &
           ~FEATURE_BIT(FEATURE_GC);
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

static bool add_feature(const char *name, WasmFeatures *features)
{
    for (WasmFeature feature = FEATURE_SIMD; feature < FEATURE_COUNT; feature++) {
        if (!strcmp(name, feature_names[feature])) {
            *features |= FEATURE_BIT(feature);
            return true;
        }
    }
    return !strcmp(name, feature_names[FEATURE_NONE]) || g_strv_contains(merged_names, name);
}

static bool refuse_name(const char *name, GError **error)
{
    g_autofree char *proposals = g_strjoinv(", ", (char **)feature_names);
    g_autofree char *merged = g_strjoinv(", ", (char **)merged_names);
    g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                "unknown feature '%s'; the features are %s, %s", name, proposals, merged);
    return false;
}

bool wasm_features_parse(const char *list, WasmFeatures *features, GError **error)
{
    g_auto(GStrv) names = g_strsplit(list, ",", -1);
    if (!names[0])
        return refuse_name("", error);
    WasmFeatures named = 0;
    for (char **name = names; *name; name++) {
        if (!add_feature(g_strstrip(*name), &named))
            return refuse_name(*name, error);
    }
    *features = named;
    return true;
}
