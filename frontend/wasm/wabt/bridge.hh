/* What the C++ files that call libwabt have in common. */
#ifndef FRONTEND_WASM_WABT_BRIDGE_HH
#define FRONTEND_WASM_WABT_BRIDGE_HH

#include "frontend/wasm/wabt/bridge.h"

#include <wabt/error.h>
#include <wabt/feature.h>
#include <wabt/ir.h>
#include <wabt/stream.h>

/* Wasm 2.0, and the proposals among `features` that we support. */
wabt::Features wabt_features(WasmFeatures features);

/* From now on, wabt finds a signature among a module's types without going through them all. This
 * is for a subprocess that reads only one module. */
void wabt_index_types();

/* In the order of the lines that wabt_assemble_with_lines gives. */
std::vector<wabt::Location> wabt_code_locations(const wabt::Module &module);

/* Encodes without validating, names included. */
bool wabt_encode(const wabt::Module &module, WasmFeatures features, wabt::MemoryStream *stream);

/* Says why wabt rejected `text`, which follows `lines_before` lines of its file. */
bool wabt_report_text_error(Bytes text, WasmFeatures features, unsigned lines_before,
                            const wabt::Errors &errors, Diag *diag);

#endif
