/* Decoding and validation, done by libwabt. */
#ifndef FRONTEND_WASM_WABT_BRIDGE_H
#define FRONTEND_WASM_WABT_BRIDGE_H

#include "frontend/wasm/features.h"
#include "frontend/wasm/wasm_events.h"
#include "support/diag.h"

G_BEGIN_DECLS

/* Streams a binary module through the validator into `builder`; NULL only validates. An
 * offset in an error helps only if the user has the binary, and not just its text. */
bool wabt_read_binary(Bytes binary, WasmFeatures features, WasmBuilder *builder, bool shows_offsets,
                      Diag *diag);

/* Validates a module in the text format and encodes it, names included. NULL on error. */
GBytes *wabt_assemble(Bytes text, WasmFeatures features, Diag *diag);
/* The same, and appends to `lines`, for each function, its line and then that of each instruction.
 * Those that only end a block or a part of one are left out. A line is a uint32_t. */
GBytes *wabt_assemble_with_lines(Bytes text, WasmFeatures features, GArray *lines, Diag *diag);

/* Runs `work` in a child process, with time for an input of this size, and brings back what it
 * appends to the empty `output`. Fails if the child crashes or takes too long. Other threads may
 * hold GLib's locks at the fork, so `work` must use nothing of GLib but that string. */
bool run_in_subprocess(size_t input_size, void (*work)(const void *context, GString *output),
                       const void *context, GString *output);

G_END_DECLS

#endif
