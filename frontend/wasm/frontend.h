/* WebAssembly in, a wasmssa module out. */
#ifndef FRONTEND_WASM_FRONTEND_H
#define FRONTEND_WASM_FRONTEND_H

#include "frontend/wasm/features.h"
#include "ir/module.h"
#include "support/diag.h"

/* Fills an empty module, which points into `binary` from then on. */
bool frontend_read(IrModule *module, Bytes binary, WasmFeatures features, Diag *diag);

/* For a module that was refused: if it only lacks a feature that `features` leaves out, makes the
 * error in `diag` say which. */
void frontend_name_missing_feature(Bytes source, bool is_text, WasmFeatures features, Diag *diag);

#endif
