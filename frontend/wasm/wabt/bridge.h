/* Decoding and validation, done by libwabt. */
#ifndef FRONTEND_WASM_WABT_BRIDGE_H
#define FRONTEND_WASM_WABT_BRIDGE_H

#include "frontend/wasm/features.h"
#include "frontend/wasm/wasm_events.h"
#include "support/diag.h"

G_BEGIN_DECLS

/* Streams a binary module through the validator into `builder`; NULL only validates. */
bool wabt_read_binary(Bytes binary, WasmFeatures features, WasmBuilder *builder, Diag *diag);

/* Validates a module in the text format and encodes it, names included. NULL on error. */
GBytes *wabt_assemble(Bytes text, WasmFeatures features, Diag *diag);

G_END_DECLS

#endif
