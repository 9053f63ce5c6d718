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

/* Those that are written or looked for, and the ends of ranges. A prefix is the third byte. */
/* clang-format off */
typedef enum {
    OP_NOP = 0x01, OP_BLOCK, OP_LOOP, OP_IF, OP_ELSE,
    OP_END = 0x0b, OP_BR, OP_BR_IF, OP_BR_TABLE, OP_RETURN,
    OP_CALL_INDIRECT = 0x11,
    OP_DROP = 0x1a, OP_SELECT, OP_TYPED_SELECT,
    OP_LOCAL_GET = 0x20, OP_LOCAL_SET, OP_LOCAL_TEE, OP_GLOBAL_GET, OP_GLOBAL_SET,
    OP_TABLE_GET, OP_TABLE_SET,
    OP_I32_LOAD = 0x28, OP_I32_LOAD8_U = 0x2d, OP_I64_LOAD32_U = 0x35,
    OP_I32_STORE, OP_I64_STORE, OP_F32_STORE, OP_F64_STORE, OP_I32_STORE8, OP_I32_STORE16,
    OP_I64_STORE32 = 0x3e, OP_MEMORY_SIZE, OP_MEMORY_GROW,
    OP_I32_CONST, OP_I64_CONST, OP_F32_CONST, OP_F64_CONST,
    OP_I32_EQ = 0x46, OP_I64_EQ = 0x51, OP_F32_EQ = 0x5b, OP_F64_EQ = 0x61,
    OP_I32_DIV_S = 0x6d, OP_I32_REM_U = 0x70, OP_I64_DIV_S = 0x7f, OP_I64_REM_U = 0x82,
    OP_F32_ABS = 0x8b, OP_F32_CEIL = 0x8d, OP_F32_MAX = 0x97, OP_F32_COPYSIGN,
    OP_F64_ABS, OP_F64_CEIL = 0x9b, OP_F64_MAX = 0xa5, OP_F64_COPYSIGN,
    OP_I32_TRUNC_F32_S = 0xa8, OP_I64_TRUNC_F64_U = 0xb1, OP_F32_DEMOTE = 0xb6,
    OP_F64_PROMOTE = 0xbb, OP_I32_REINTERPRET, OP_I64_REINTERPRET, OP_I64_EXTEND32_S = 0xc4,
    OP_REF_IS_NULL = 0xd1,
    OP_MEMORY_INIT = 0xfc0008, OP_MEMORY_COPY = 0xfc000a, OP_MEMORY_FILL, OP_TABLE_INIT,
    OP_TABLE_COPY = 0xfc000e, OP_TABLE_GROW, OP_TABLE_SIZE, OP_TABLE_FILL,
    OP_V128_STORE = 0xfd000b, OP_F32X4_SPLAT = 0xfd0013, OP_F64X2_SPLAT,
    OP_F32X4_REPLACE = 0xfd0020, OP_F64X2_REPLACE = 0xfd0022,
    OP_F32X4_NE = 0xfd0042, OP_F64X2_NE = 0xfd0048, OP_V128_ANY_TRUE = 0xfd0053,
    OP_V128_STORE8_LANE = 0xfd0058, OP_V128_STORE64_LANE = 0xfd005b,
    OP_F32X4_DEMOTE = 0xfd005e, OP_F64X2_PROMOTE,
    OP_F32X4_CEIL = 0xfd0067, OP_F32X4_NEAREST = 0xfd006a,
    OP_F64X2_CEIL = 0xfd0074, OP_F64X2_FLOOR, OP_F64X2_TRUNC = 0xfd007a, OP_F64X2_NEAREST = 0xfd0094,
    OP_F32X4_SQRT = 0xfd00e3, OP_F32X4_MAX = 0xfd00e9,
    OP_F64X2_SQRT = 0xfd00ef, OP_F64X2_MAX = 0xfd00f5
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

/* Eight little-endian bytes each, as traces and tapes hold them. */
void encode_words(GString *out, const uint64_t *words, size_t count);
void encode_sized(GString *out, Bytes bytes);
void encode_opcode(GString *out, Opcode opcode);
/* For an instruction whose first immediate is an index or an integer constant. */
void encode_instruction(GString *out, Opcode opcode, uint64_t immediate);
/* The byte for a type that is given as a letter of laksa.h. */
char type_code(char letter);

/* Returns the entries of a section. They are empty if the module has no such section. */
Bytes section_entries(Bytes binary, SectionId id, uint32_t *count);
GString *edit_module(Bytes binary, const SectionEdit edits[SECTION_COUNT]);
