/* Says why a module is refused: the feature that it needs, or the limit that it passes.
 *
 * Functions that return a string return the cause, to be freed, or NULL if they see none.
 */
#ifndef FRONTEND_WASM_ERRORS_H
#define FRONTEND_WASM_ERRORS_H

#include "frontend/wasm/features.h"
#include "frontend/wasm/wasm_events.h"
#include "support/diag.h"

G_BEGIN_DECLS

/* The limits of the WebAssembly JavaScript API, which every toolchain respects, then our own. */
typedef enum {
    LIMIT_FILE_BYTES,
    LIMIT_TYPES,
    LIMIT_PARAMETERS,
    LIMIT_RESULTS,
    LIMIT_IMPORTS,
    LIMIT_EXPORTS,
    LIMIT_FUNCTIONS,
    LIMIT_TABLES,
    LIMIT_TABLE_SIZE,
    LIMIT_MEMORIES,
    LIMIT_TAGS,
    LIMIT_GLOBALS,
    LIMIT_ELEMENT_SEGMENTS,
    LIMIT_ELEMENTS,
    LIMIT_DATA_SEGMENTS,
    LIMIT_BODY_BYTES,
    LIMIT_LOCALS,
    LIMIT_TEXT_NESTING
} WasmLimit;

char *wasm_limit_error(WasmLimit limit, uint64_t count);

char *wasm_feature_error(const char *construct, WasmFeature feature);

/* wabt lacks some constructs of the features that it has. */
typedef enum {
    READ_BY_ANY_WABT,
    READ_BY_RECENT_WABT,
    READ_BY_NO_WABT
} WabtSupport;

/* NULL if the feature is usable, and the wabt of this build reads the construct. */
char *wasm_construct_error(WasmFeatures usable, const char *construct, WasmFeature feature,
                           WabtSupport support);

/* Looks at the first eight bytes. */
char *wasm_header_error(Bytes binary);

/* `prefix` is 0 for an opcode of one byte; `name` is NULL for one that wabt does not know. */
char *wasm_opcode_error(WasmFeatures usable, uint8_t prefix, uint32_t code, const char *name);

/* For an instruction that stands in a constant expression. */
char *wasm_constant_opcode_error(WasmFeatures usable, uint8_t prefix, uint32_t code,
                                 const char *name);

char *wasm_type_error(WasmFeatures usable, WasmType type);

/* For a word of the text format that wabt has no opcode for. */
char *wasm_keyword_error(WasmFeatures usable, Bytes word);

/* Rewords an error of wabt's, naming the feature behind it if there is one. Never NULL.
 * `decoded` is the binary up to the error; it is empty for text. */
char *wasm_reword_error(WasmFeatures usable, const char *complaint, Bytes decoded);

/* Whether the error says only that one of `features` is not supported. */
bool wasm_is_feature_error(const Diag *diag, WasmFeatures features);

G_END_DECLS

#endif
