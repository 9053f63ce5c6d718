/* The name section. We read it ourselves: wabt fails a module that has it in the wrong place. */
#ifndef FRONTEND_WASM_NAME_SECTION_H
#define FRONTEND_WASM_NAME_SECTION_H

#include "frontend/wasm/wasm_events.h"

G_BEGIN_DECLS

/* Reports the names in `contents`, and passes over what is malformed. */
void name_section_read(Bytes contents, WasmBuilder *builder);

G_END_DECLS

#endif
