/* The sets of WebAssembly features that --features names. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

G_BEGIN_DECLS

/* SIMD is part of Wasm 2.0, so naming it adds nothing. EXNREF comes with EXCEPTIONS. */
/* clang-format off */
/*    id                   name                         implemented */
#define WASM_FEATURES(X) \
    X(NONE,                "wasm2",                     false) \
    X(SIMD,                "simd",                      true) \
    X(RELAXED_SIMD,        "relaxed-simd",              true) \
    X(TAIL_CALL,           "tail-call",                 true) \
    X(EXTENDED_CONST,      "extended-const",            true) \
    X(MULTI_MEMORY,        "multi-memory",              true) \
    X(MEMORY64,            "memory64",                  true) \
    X(EXCEPTIONS,          "exceptions",                true) \
    X(EXNREF,              "exnref",                    true) \
    X(THREADS,             "threads",                   true) \
    X(FUNCTION_REFERENCES, "function-references",       true) \
    X(GC,                  "gc",                        false) \
    X(CUSTOM_PAGE_SIZES,   "custom-page-sizes",         true) \
    X(WIDE_ARITHMETIC,     "wide-arithmetic",           false) \
    X(COMPACT_IMPORTS,     "compact-imports",           false) \
    X(ANNOTATIONS,         "annotations",               false) \
    X(CODE_METADATA,       "code-metadata",             false) \
    X(STACK_SWITCHING,     "stack-switching",           false) \
    X(SHARED_EVERYTHING,   "shared-everything-threads", false) \
    X(ACQUIRE_RELEASE,     "acquire-release-atomics",   false) \
    X(FP16,                "fp16",                      false) \
    X(CUSTOM_DESCRIPTORS,  "custom-descriptors",        false)
/* clang-format on */

typedef enum {
#define X(id, name, implemented) FEATURE_##id,
    WASM_FEATURES(X)
#undef X
    FEATURE_COUNT
} WasmFeature;

/* One bit for each proposal on top of Wasm 2.0. */
typedef uint32_t WasmFeatures;
#define FEATURE_BIT(feature) (UINT32_C(1) << (feature))

/* By feature, as wabt and --features spell them. */
extern const char *const wasm_feature_names[];

/* The features that this build can translate. */
WasmFeatures wasm_features_supported(void);
/* Those that a build with a recent wabt can. */
WasmFeatures wasm_features_implemented(void);
/* Those of `asked` that a module may use. */
WasmFeatures wasm_features_usable(WasmFeatures asked);

/* Reads a list such as "wasm2,tail-call". */
bool wasm_features_parse(const char *list, WasmFeatures *features, GError **error);

G_END_DECLS
