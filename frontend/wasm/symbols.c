/* The index spaces of the binary format, and the sections that are read after all others. */
#include "frontend/wasm/builder.h"

/* Code names data segments before their section comes, so a symbol is made on first mention. */
uint32_t builder_symbol(WasmBuilder *builder, IrSymbolKind kind, uint32_t index)
{
    while (builder->spaces[kind].count <= index)
        vec_push(&builder->spaces[kind], ir_add_symbol(builder->module, kind));
    return builder->spaces[kind].at[index];
}

uint32_t builder_find_symbol(const WasmBuilder *builder, IrSymbolKind kind, uint32_t index)
{
    return index < builder->spaces[kind].count ? builder->spaces[kind].at[index] : 0;
}

bool builder_has_trait(const WasmBuilder *builder, uint32_t symbol, const char *trait)
{
    return strstr(builder->module->strings.at[ir_symbol(builder->module, symbol)->refinement],
                  trait);
}

void wasm_on_element(WasmBuilder *builder, uint32_t segment, uint32_t item)
{
    IrSymbol *elements = ir_symbol(builder->module, builder_symbol(builder, IR_ELEMENTS, segment));
    vec_push(&elements->items, item);
}

void wasm_on_code_section(WasmBuilder *builder, Bytes contents)
{
    builder->code_section = contents;
}

void wasm_on_custom_section(WasmBuilder *builder, Bytes name, Bytes contents)
{
    if (bytes_are(name, "name") && !builder->name_section.data)
        builder->name_section = contents;
    if (builder->debug)
        debug_note_section(builder->debug, name, contents);
}
