#include "tools/diff/binary.h"

enum {
    HEADER_SIZE = 8
};

static const SectionId order[] = {SECTION_TYPE,       SECTION_IMPORT, SECTION_FUNCTION,
                                  SECTION_TABLE,      SECTION_MEMORY, SECTION_GLOBAL,
                                  SECTION_EXPORT,     SECTION_START,  SECTION_ELEMENTS,
                                  SECTION_DATA_COUNT, SECTION_CODE,   SECTION_DATA};

uint32_t binary_take_number(const char **at)
{
    uint64_t number = 0;
    for (unsigned shift = 0;; shift += 7) {
        uint8_t byte = (uint8_t) * (*at)++;
        number |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80)
            return (uint32_t)number;
    }
}

void binary_put_number(GString *out, uint64_t number)
{
    for (; number >= 0x80; number >>= 7)
        put_char(out, (char)(number | 0x80));
    put_char(out, (char)number);
}

void binary_put_signed(GString *out, int64_t number)
{
    for (; number < -0x40 || number >= 0x40; number >>= 7)
        put_char(out, (char)(number | 0x80));
    put_char(out, (char)(number & 0x7f));
}

void binary_put_word(GString *out, uint64_t word)
{
    word = GUINT64_TO_LE(word);
    put_bytes(out, (const char *)&word, sizeof word);
}

void binary_put_sized(GString *out, Bytes bytes)
{
    binary_put_number(out, bytes.size);
    put_bytes(out, bytes.data, bytes.size);
}

void binary_put_opcode(GString *out, Opcode opcode)
{
    put_char(out, (char)(opcode > UINT8_MAX ? opcode >> 16 : opcode));
    if (opcode > UINT8_MAX)
        binary_put_number(out, opcode & UINT16_MAX);
}

void binary_put_types(GString *out, const char *letters)
{
    static const char known[] = "iIfFrev", codes[] = "\x7f\x7e\x7d\x7c\x70\x6f\x7b";
    for (; *letters; letters++)
        put_char(out, codes[strchr(known, *letters) - known]);
}

void binary_put_function_type(GString *out, const char *parameters, const char *results)
{
    put_char(out, CODE_OF_FUNCTION_TYPE);
    binary_put_number(out, strlen(parameters));
    binary_put_types(out, parameters);
    binary_put_number(out, strlen(results));
    binary_put_types(out, results);
}

/* Gives the contents of the next section of that id from `*at` on, and moves past it. */
static Bytes next_section(Bytes binary, const char **at, SectionId id)
{
    while (*at < binary.data + binary.size) {
        bool is_wanted = (SectionId) * (*at)++ == id;
        uint32_t size = binary_take_number(at);
        *at += size;
        if (is_wanted)
            return (Bytes){*at - size, size};
    }
    return (Bytes){0};
}

static Bytes find_section(Bytes binary, SectionId id)
{
    const char *at = binary.data + HEADER_SIZE;
    return next_section(binary, &at, id);
}

const char *binary_entries(Bytes binary, SectionId id, uint32_t *count)
{
    const char *at = find_section(binary, id).data;
    *count = at ? binary_take_number(&at) : 0;
    return at;
}

static void put_section(GString *out, SectionId id, Bytes contents)
{
    put_char(out, (char)id);
    binary_put_sized(out, contents);
}

static void put_edited(GString *out, SectionId id, Bytes own, SectionEdit edit)
{
    g_autoptr(GString) contents = g_string_new(NULL);
    const char *entries = own.data;
    binary_put_number(contents, (entries ? binary_take_number(&entries) : 0) + edit.count);
    if (entries)
        put_bytes(contents, entries, own.size - (size_t)(entries - own.data));
    put_bytes(contents, edit.entries.data, edit.entries.size);
    put_section(out, id, bytes_of_string(contents));
}

GString *binary_edit(Bytes binary, const SectionEdit edits[SECTION_COUNT])
{
    GString *out = g_string_new_len(binary.data, HEADER_SIZE);
    for (const SectionId *id = order; id < order + G_N_ELEMENTS(order); id++) {
        Bytes own = edits[*id].replaces ? (Bytes){0} : find_section(binary, *id);
        if (edits[*id].count)
            put_edited(out, *id, own, edits[*id]);
        else if (own.data)
            put_section(out, *id, own);
    }
    const char *at = binary.data + HEADER_SIZE;
    for (Bytes custom; !edits[SECTION_CUSTOM].replaces &&
                       (custom = next_section(binary, &at, SECTION_CUSTOM)).data;)
        put_section(out, SECTION_CUSTOM, custom);
    return out;
}
