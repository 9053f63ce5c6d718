/* Names the symbols and the parameters. We read the name section ourselves, because wabt rejects a
 * module in which it is misplaced. Nothing validates it, so what is malformed is passed over. */
#include "frontend/wasm/builder.h"
#include "support/leb128.h"

enum {
    LOCAL_NAMES = 2 /* the id of that subsection */
};

static const struct {
    const char *noun;    /* begins the name of a symbol that has no other */
    uint32_t subsection; /* 0 if we read none */
} spaces[IR_KIND_COUNT] = {
    [IR_FUNCTION] = {"func", 1}, [IR_TABLE] = {"table", 5},   [IR_MEMORY] = {"memory", 6},
    [IR_GLOBAL] = {"global", 7}, [IR_TAG] = {"exception", 0}, [IR_ELEMENTS] = {"elem", 0},
    [IR_DATA] = {"data", 0}};

static bool is_usable(Bytes name)
{
    return name.size && g_utf8_validate_len(name.data, name.size, NULL);
}

/* The first name that a symbol is offered wins. */
static void offer_name(IrModule *module, uint32_t id, Bytes name)
{
    if (name.size && !ir_symbol(module, id)->name)
        ir_name_symbol(module, id, name);
}

void builder_name_local(WasmBuilder *builder, uint32_t function, uint32_t local, Bytes name)
{
    uint32_t id = builder_find_symbol(builder, IR_FUNCTION, function);
    if (!id || !is_usable(name))
        return;
    IrSymbol *symbol = ir_symbol(builder->module, id);
    if (builder->debug)
        debug_name_local(builder->debug, function, local, name);
    if (local >= ir_signature_of(builder->module, id)->param_count)
        return;
    while (symbol->parameters.count <= local)
        vec_push(&symbol->parameters, 0);
    g_autofree char *text = g_strndup(name.data, name.size);
    if (!symbol->parameters.at[local])
        symbol->parameters.at[local] = ir_intern_string(builder->module, text);
}

static void read_local_names(WasmBuilder *builder, Bytes rest)
{
    uint32_t functions, function, locals, local;
    Bytes name;
    if (!leb128_take(&rest, &functions))
        return;
    for (; functions && leb128_take(&rest, &function) && leb128_take(&rest, &locals); functions--) {
        for (; locals; locals--) {
            if (!leb128_take_entry(&rest, &local, &name))
                return;
            builder_name_local(builder, function, local, name);
        }
    }
}

static void read_names(IrModule *module, const Numbers *symbols, Bytes rest)
{
    uint32_t count, index;
    Bytes name;
    if (!leb128_take(&rest, &count))
        return;
    for (; count && leb128_take_entry(&rest, &index, &name); count--)
        if (index < symbols->count && is_usable(name))
            offer_name(module, symbols->at[index], name);
}

static void read_name_section(WasmBuilder *builder, Bytes rest)
{
    uint32_t id;
    Bytes subsection;
    while (leb128_take_entry(&rest, &id, &subsection)) {
        if (id == LOCAL_NAMES)
            read_local_names(builder, subsection);
        for (IrSymbolKind kind = 0; id && kind < IR_KIND_COUNT; kind++)
            if (id == spaces[kind].subsection)
                read_names(builder->module, &builder->spaces[kind], subsection);
    }
}

/* What the name section leaves out is called as it is exported, or else by its index. */
void builder_name_symbols(WasmBuilder *builder)
{
    IrModule *module = builder->module;
    read_name_section(builder, builder->name_section);
    VEC_EACH (i, &module->exports)
        offer_name(module, module->exports.at[i].symbol, module->exports.at[i].name);
    for (IrSymbolKind kind = 0; kind < IR_KIND_COUNT; kind++) {
        VEC_EACH (index, &builder->spaces[kind]) {
            char name[32];
            g_snprintf(name, sizeof name, "%s_%u", spaces[kind].noun, index);
            offer_name(module, builder->spaces[kind].at[index], bytes_of(name));
        }
    }
}
