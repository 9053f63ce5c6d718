/* The sets of WebAssembly features that --features names. */
#ifndef FRONTEND_WASM_FEATURES_H
#define FRONTEND_WASM_FEATURES_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

G_BEGIN_DECLS

typedef enum {
    FEATURE_NONE, /* Wasm 2.0 */
    FEATURE_SIMD, /* part of it: naming it adds nothing */
    FEATURE_RELAXED_SIMD,
    FEATURE_TAIL_CALL,
    FEATURE_EXTENDED_CONST,
    FEATURE_MULTI_MEMORY,
    FEATURE_MEMORY64,
    FEATURE_EXCEPTIONS,
    FEATURE_EXNREF, /* the later half of exceptions, and comes with them */
    FEATURE_THREADS,
    FEATURE_FUNCTION_REFERENCES,
    FEATURE_GC,
    FEATURE_CUSTOM_PAGE_SIZES,
    FEATURE_WIDE_ARITHMETIC,
    FEATURE_COMPACT_IMPORTS,
    FEATURE_ANNOTATIONS,
    FEATURE_CODE_METADATA,
    FEATURE_STACK_SWITCHING,
    FEATURE_SHARED_EVERYTHING,
    FEATURE_ACQUIRE_RELEASE,
    FEATURE_FP16,
    FEATURE_CUSTOM_DESCRIPTORS,
    FEATURE_COUNT
} WasmFeature;

/* One bit for each proposal on top of Wasm 2.0. */
typedef uint32_t WasmFeatures;
#define FEATURE_BIT(feature) (UINT32_C(1) << (feature))

/* As wabt and --features spell it. */
const char *wasm_feature_name(WasmFeature feature);

/* By this build, and by one with a recent wabt. */
WasmFeatures wasm_features_supported(void);
WasmFeatures wasm_features_implemented(void);
/* Those of `asked` that a module may use. */
WasmFeatures wasm_features_usable(WasmFeatures asked);

/* Reads a list such as "wasm2,tail-call". */
bool wasm_features_parse(const char *list, WasmFeatures *features, GError **error);

G_END_DECLS

#endif
