/* WebAssembly in, a wasmssa module out. */
#pragma once

#include "frontend/wasm/features.h"
#include "ir/source_map.h"
#include "support/diag.h"

/* Fills an empty module, which points into a binary `source` from then on. An error names any
 * feature that the module needs and `features` leaves out. It fills `map` too, which is NULL unless
 * the module tracks locations. */
bool frontend_load(IrModule *module, Bytes source, bool is_text, WasmFeatures features,
                   SourceMap *map, Diag *diag);
