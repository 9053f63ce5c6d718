/* Words the errors of a module that cannot be translated: the feature that it needs, or the limit
 * that it exceeds. Each function returns a message, to be freed, or NULL if it sees no error. */
#pragma once

#include "frontend/wasm/features.h"
#include "support/bytes.h"
#include "support/diag.h"

G_BEGIN_DECLS

/* The limits of the WebAssembly JavaScript API, which every toolchain respects, then our own. */
/* clang-format off */
#define WASM_LIMITS(X) \
    X(FILE_BYTES,       1u << 30, "bytes in a file") \
    X(TYPES,            1000000,  "types") \
    X(PARAMETERS,       1000,     "parameters") \
    X(RESULTS,          1000,     "results") \
    X(IMPORTS,          1000000,  "imports") \
    X(EXPORTS,          1000000,  "exports") \
    X(FUNCTIONS,        1000000,  "functions") \
    X(TABLES,           100000,   "tables") \
    X(TABLE_SIZE,       10000000, "elements in a table") \
    X(MEMORIES,         100,      "memories") \
    X(TAGS,             1000000,  "tags") \
    X(GLOBALS,          1000000,  "globals") \
    X(ELEMENT_SEGMENTS, 10000000, "element segments") \
    X(ELEMENTS,         10000000, "elements in a segment") \
    X(DATA_SEGMENTS,    100000,   "data segments") \
    X(BODY_BYTES,       7654321,  "bytes in a function") \
    X(LOCALS,           50000,    "locals in a function") \
    X(TEXT_NESTING,     250000,   "levels of nesting in text")
/* clang-format on */

typedef enum {
#define X(id, most, what) LIMIT_##id,
    WASM_LIMITS(X)
#undef X
} WasmLimit;

char *wasm_limit_error(WasmLimit limit, uint64_t count);

/* NULL if the feature is usable. */
char *wasm_feature_error(WasmFeatures usable, const char *construct, WasmFeature feature);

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
char *wasm_constant_opcode_error(WasmFeatures usable, const char *name);

/* A type as the binary format codes it. Some releases of wabt lack these two. */
typedef int32_t WasmType;
enum {
    WASM_EXNREF = -0x17,
    WASM_REF = -0x1c
};

char *wasm_type_error(WasmFeatures usable, WasmType type);

/* For a word of the text format that wabt has no opcode for. */
char *wasm_keyword_error(WasmFeatures usable, const char *keyword);

/* Rewords an error of wabt's, naming the feature behind it if there is one. Never NULL.
 * `decoded` is the binary up to the error; it is empty for text. */
char *wasm_reword_error(WasmFeatures usable, const char *complaint, Bytes decoded);

/* Whether the error says only that one of `features` is not supported. */
bool wasm_is_feature_error(const Diag *diag, WasmFeatures features);

G_END_DECLS
