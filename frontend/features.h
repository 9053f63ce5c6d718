/* The sets of WebAssembly features that --features names. */
#ifndef FRONTEND_FEATURES_H
#define FRONTEND_FEATURES_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

G_BEGIN_DECLS

/* One bit for each proposal on top of Wasm 2.0. */
typedef uint32_t WasmFeatures;

WasmFeatures wasm_features_supported(void);

/* Reads a list such as "wasm2,tail-call". */
bool wasm_features_parse(const char *list, WasmFeatures *features, GError **error);

G_END_DECLS

#endif
