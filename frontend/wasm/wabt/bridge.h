/* Decoding and validation, done by libwabt. */
#pragma once

#include "frontend/wasm/features.h"
#include "frontend/wasm/wasm_events.h"
#include "support/diag.h"

G_BEGIN_DECLS

/* Streams a binary module through the validator into `module` and its `builder`. An offset in an
 * error helps only if the user has the binary, and not just its text. */
bool wabt_read_binary(Bytes binary, WasmFeatures features, IrModule *module, WasmBuilder *builder,
                      bool shows_offsets, Diag *diag);

/* Validates a module in the text format and encodes it, names included. NULL on error.
 * wabt_read_binary checks more, so it may still refuse the result.
 *
 * `lines`, unless it is NULL, gains a uint32_t for each function: its line, and then one for each
 * of its instructions, except those that only end a block or a part of one. */
GBytes *wabt_assemble(Bytes text, WasmFeatures features, GArray *lines, Diag *diag);

G_END_DECLS
