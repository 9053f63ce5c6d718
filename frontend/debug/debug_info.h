/* Fills a source map while a module is read, from its DWARF or from the lines of its text. A
 * function is given by its index, and an offset is one in the binary. */
#pragma once

#include "frontend/wasm/wasm_events.h"
#include "ir/source_map.h"
#include "support/diag.h"

typedef struct DebugInfo DebugInfo;

/* `text_lines` is what wabt_assemble gave for the binary, or NULL if it was not made from text. */
DebugInfo *debug_info_new(SourceMap *map, Bytes binary, const GArray *text_lines);
void debug_info_free(DebugInfo *self);

void debug_note_section(DebugInfo *self, Bytes name, Bytes contents);
/* Returns the location of the function. */
IrLocation debug_note_function(DebugInfo *self, uint32_t function, Bytes body);
/* For each instruction of that function, except those that only end a block or a part of one. */
void debug_note_instruction(DebugInfo *self, uint32_t offset);
/* Says which location the op that declares a local of that function has. */
void debug_note_local(DebugInfo *self, uint32_t local, IrLocation declaration);

/* Ignores a local that the code does not use. */
void debug_name_local(DebugInfo *self, uint32_t function, uint32_t local, Bytes name);
/* Once the whole module is read. It reports the names that it finds to `builder`. */
bool debug_read_dwarf(DebugInfo *self, WasmBuilder *builder, Diag *diag);
