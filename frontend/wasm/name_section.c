#include "frontend/wasm/name_section.h"

enum {
    FUNCTION_NAMES = 1,
    LOCAL_NAMES = 2,
    TABLE_NAMES = 5,
    MEMORY_NAMES = 6,
    GLOBAL_NAMES = 7
};

static bool take_number(Bytes *rest, uint32_t *number)
{
    *number = 0;
    for (unsigned shift = 0; shift < 32 && rest->size; shift += 7) {
        uint8_t byte = (uint8_t)*rest->data++;
        rest->size--;
        *number |= (uint32_t)(byte & 0x7f) << shift;
        if (byte < 0x80)
            return true;
    }
    return false;
}

/* An index or an id, then bytes with their size: both a name and a subsection look so. */
static bool take_entry(Bytes *rest, uint32_t *key, Bytes *contents)
{
    uint32_t size;
    if (!take_number(rest, key) || !take_number(rest, &size) || size > rest->size)
        return false;
    *contents = (Bytes){rest->data, size};
    rest->data += size;
    rest->size -= size;
    return true;
}

static bool is_usable(Bytes name)
{
    return name.size && g_utf8_validate_len(name.data, name.size, NULL);
}

static void read_names(Bytes rest, WasmSpace space, WasmBuilder *builder)
{
    uint32_t count, index;
    Bytes name;
    if (!take_number(&rest, &count))
        return;
    for (; count && take_entry(&rest, &index, &name); count--) {
        if (is_usable(name))
            wasm_on_name(builder, space, index, name);
    }
}

static void read_local_names(Bytes rest, WasmBuilder *builder)
{
    uint32_t functions, function, locals, local;
    Bytes name;
    if (!take_number(&rest, &functions))
        return;
    for (; functions && take_number(&rest, &function) && take_number(&rest, &locals); functions--) {
        for (; locals; locals--) {
            if (!take_entry(&rest, &local, &name))
                return;
            if (is_usable(name))
                wasm_on_local_name(builder, function, local, name);
        }
    }
}

void name_section_read(Bytes contents, WasmBuilder *builder)
{
    uint32_t id;
    Bytes subsection;
    while (take_entry(&contents, &id, &subsection)) {
        if (id == FUNCTION_NAMES)
            read_names(subsection, WASM_FUNCTION, builder);
        else if (id == LOCAL_NAMES)
            read_local_names(subsection, builder);
        else if (id == TABLE_NAMES)
            read_names(subsection, WASM_TABLE, builder);
        else if (id == MEMORY_NAMES)
            read_names(subsection, WASM_MEMORY, builder);
        else if (id == GLOBAL_NAMES)
            read_names(subsection, WASM_GLOBAL, builder);
    }
}
