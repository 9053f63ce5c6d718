#include "tools/diff/encoder.h"

enum {
    HEADER_SIZE = 8
};

static const SectionId order[] = {SECTION_TYPE,       SECTION_IMPORT, SECTION_FUNCTION,
                                  SECTION_TABLE,      SECTION_MEMORY, SECTION_GLOBAL,
                                  SECTION_EXPORT,     SECTION_START,  SECTION_ELEMENTS,
                                  SECTION_DATA_COUNT, SECTION_CODE,   SECTION_DATA};

void encode_words(GString *out, const uint64_t *words, size_t count)
{
    for (size_t i = 0; i < count; i++)
        put_bytes(out, (const char *)&(uint64_t){GUINT64_TO_LE(words[i])}, sizeof *words);
}

void encode_sized(GString *out, Bytes bytes)
{
    put_leb128(out, bytes.size);
    put_bytes(out, bytes.data, bytes.size);
}

static unsigned immediate_count(uint64_t opcode)
{
    if (opcode == OP_CALL_INDIRECT || opcode == OP_I32_LOAD8_U)
        return 2;
    return opcode == OP_IF || (opcode >= OP_LOCAL_GET && opcode <= OP_TABLE_SET) ||
           opcode == OP_MEMORY_SIZE || opcode == OP_TABLE_SIZE;
}

void encode_code(GString *out, const uint64_t *words, size_t count)
{
    for (const uint64_t *end = words + count; words < end;) {
        uint64_t opcode = *words++;
        put_char(out, (char)(opcode > UINT8_MAX ? opcode >> 16 : opcode));
        if (opcode > UINT8_MAX)
            put_leb128(out, opcode & UINT16_MAX);
        if (opcode == OP_I32_CONST || opcode == OP_I64_CONST)
            put_signed_leb128(out, opcode == OP_I32_CONST ? (int32_t)*words++ : (int64_t)*words++);
        for (unsigned left = immediate_count(opcode); left--;)
            put_leb128(out, *words++);
    }
}

char type_code(char letter)
{
    static const char letters[] = "iIfFrev", codes[] = "\x7f\x7e\x7d\x7c\x70\x6f\x7b";
    return codes[strchr(letters, letter) - letters];
}

/* Returns the contents of the next section of that id in `*rest`, and moves past it. */
static Bytes take_section(Bytes *rest, SectionId id)
{
    Bytes contents;
    for (uint32_t found; leb128_take_entry(rest, &found, &contents);)
        if (found == id)
            return contents;
    return (Bytes){0};
}

static Bytes sections_of(Bytes binary)
{
    return (Bytes){binary.data + HEADER_SIZE, binary.size - HEADER_SIZE};
}

uint32_t entry_count(Bytes binary, SectionId id)
{
    Bytes rest = sections_of(binary), entries = take_section(&rest, id);
    uint32_t count;
    return leb128_take(&entries, &count) ? count : 0;
}

static void put_section(GString *out, SectionId id, Bytes contents)
{
    put_char(out, (char)id);
    encode_sized(out, contents);
}

GString *edit_module(Bytes binary, const SectionEdit edits[SECTION_COUNT])
{
    GString *out = g_string_new_len(binary.data, HEADER_SIZE);
    for (const SectionId *id = order; id < order + G_N_ELEMENTS(order); id++) {
        SectionEdit edit = edits[*id];
        Bytes rest = sections_of(binary),
              own = edit.replaces ? (Bytes){0} : take_section(&rest, *id);
        if (edit.count) {
            g_autoptr(GString) contents = g_string_new(NULL);
            uint32_t count;
            put_leb128(contents, (leb128_take(&own, &count) ? count : 0) + edit.count);
            g_string_append_len(contents, own.data, (gssize)own.size);
            put_bytes(contents, edit.entries.data, edit.entries.size);
            put_section(out, *id, bytes_of_string(contents));
        } else if (own.data) {
            put_section(out, *id, own);
        }
    }
    Bytes rest = sections_of(binary), custom;
    while (!edits[SECTION_CUSTOM].replaces && (custom = take_section(&rest, SECTION_CUSTOM)).data)
        put_section(out, SECTION_CUSTOM, custom);
    return out;
}
