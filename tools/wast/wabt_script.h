/* The commands of a spec script, parsed by libwabt. */
#ifndef TOOLS_WAST_WABT_SCRIPT_H
#define TOOLS_WAST_WABT_SCRIPT_H

#include "tools/wast/script.h"

G_BEGIN_DECLS

/* Fills in each command from its form, a part of `text`. Modules are encoded, not validated. */
bool wabt_parse_commands(Script *script, Bytes text, WasmFeatures features, Diag *diag);

G_END_DECLS

#endif
