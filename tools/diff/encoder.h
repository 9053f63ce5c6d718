/* Encodes pieces of wasm's binary format, and adds them to a valid module. Additions go last in
 * their section, so no index changes. */
#pragma once

#include "support/leb128.h"

typedef enum {
    SECTION_CUSTOM,
    SECTION_TYPE,
    SECTION_IMPORT,
    SECTION_FUNCTION,
    SECTION_TABLE,
    SECTION_MEMORY,
    SECTION_GLOBAL,
    SECTION_EXPORT,
    SECTION_START,
    SECTION_ELEMENTS,
    SECTION_CODE,
    SECTION_DATA,
    SECTION_DATA_COUNT,
    SECTION_COUNT
} SectionId;

/* Those that are written or looked for. A prefix is the third byte. */
/* clang-format off */
typedef enum {
    OP_BLOCK = 0x02, OP_LOOP, OP_IF, OP_END = 0x0b, OP_BR, OP_BR_IF, OP_CALL_INDIRECT = 0x11,
    OP_LOCAL_GET = 0x20, OP_LOCAL_SET, OP_LOCAL_TEE, OP_GLOBAL_GET,
    OP_TABLE_GET = 0x25, OP_TABLE_SET, OP_TABLE_GROW = 0xfc000f, OP_TABLE_SIZE,
    OP_I32_LOAD8_U = 0x2d, OP_MEMORY_SIZE = 0x3f, OP_MEMORY_GROW, OP_I32_CONST, OP_I64_CONST,
    OP_I32_EQ = 0x46, OP_I64_EQ = 0x51, OP_F32_NE = 0x5c, OP_F64_NE = 0x62,
    OP_F32_ABS = 0x8b, OP_F64_ABS = 0x99,
    OP_I32_REINTERPRET = 0xbc, OP_I64_REINTERPRET, OP_F32_REINTERPRET, OP_F64_REINTERPRET,
    OP_F32X4_NE = 0xfd0042, OP_F64X2_NE = 0xfd0048, OP_V128_ANY_TRUE = 0xfd0053
} Opcode;
/* clang-format on */

enum {
    FUNCTION_EXPORT = 0,
    EMPTY_BLOCK_TYPE = 0x40,
    FUNCTION_TYPE = 0x60
};

typedef struct {
    Bytes entries; /* encoded, one after another */
    uint32_t count;
    bool replaces; /* the section's own entries go, and so does a section that is left empty */
} SectionEdit;

/* Turns its arguments into the last two of encode_words and encode_code. */
#define WORDS(...) (uint64_t[]){__VA_ARGS__}, G_N_ELEMENTS(((uint64_t[]){__VA_ARGS__}))

/* Writes eight little-endian bytes for each word, as traces and tapes hold them. */
void encode_words(GString *out, const uint64_t *words, size_t count);
/* Writes instructions, each of which is given as its opcode and then its immediates. */
void encode_code(GString *out, const uint64_t *words, size_t count);
void encode_sized(GString *out, Bytes bytes);
/* The byte for a type that is given as a letter of laksa.h. */
char type_code(char letter);

/* The number of entries in a section, which is 0 if the module lacks it. */
uint32_t entry_count(Bytes binary, SectionId id);
GString *edit_module(Bytes binary, const SectionEdit edits[SECTION_COUNT]);
