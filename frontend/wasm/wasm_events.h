/* What the wabt bridge tells the wasmssa builder, in the order of the binary format.
 *
 * The bridge has validated everything before it reports it, so these cannot fail.
 * Bytes point into the module's binary, which outlives the IR.
 */
#pragma once

#include "support/bytes.h"

#include <glib.h>
#include <stdint.h>

G_BEGIN_DECLS

typedef struct WasmBuilder WasmBuilder;

/* A value type as the binary format codes it. Where a block type is meant, a value that is not
 * negative is an index into the type section. */
typedef int32_t WasmType;
enum {
    WASM_I32 = -0x01,
    WASM_I64 = -0x02,
    WASM_F32 = -0x03,
    WASM_F64 = -0x04,
    WASM_V128 = -0x05,
    WASM_FUNCREF = -0x10,
    WASM_EXTERNREF = -0x11,
    WASM_EXNREF = -0x17, /* reaches the builder as externref */
    WASM_REF = -0x1c,    /* and this as funcref or externref */
    WASM_NO_RESULT = -0x40
};

/* Those that can be exported are numbered as in the binary format. */
typedef enum {
    WASM_FUNCTION,
    WASM_TABLE,
    WASM_MEMORY,
    WASM_GLOBAL,
    WASM_TAG,
    WASM_ELEMENTS,
    WASM_DATA,
    WASM_SPACE_COUNT
} WasmSpace;

/* The refinement of a table or a memory ends with these, since an import must match in them too. */
#define WASM_SHARED "shared"
#define WASM_64_BIT "wide"

/* The next entry of an index space. The fields that do not apply to it are zero or empty. */
typedef struct {
    WasmSpace space;
    bool is_import;
    Bytes module, field;    /* imports */
    uint32_t signature;     /* functions, tags */
    WasmType type;          /* tables, globals */
    bool is_mutable;        /* globals */
    bool has_max;           /* tables, memories */
    uint32_t min, max;      /* larger ones are cut to UINT32_MAX, which is never reached */
    bool has_byte_pages;    /* memories */
    const char *refinement; /* see wabt/types.hh */
} WasmDeclaration;

typedef struct {
    uint32_t tag, label;
    bool takes_all, gives_reference;
} WasmClause;

/* What the builder makes of an instruction's name. The bridge only passes it back. */
typedef struct {
    uint16_t form;       /* an InstructionForm; 0 if the builder lacks the instruction */
    uint16_t code, type; /* the op, and the type in the name */
    uint16_t number;     /* for the op's slot after its operands, or a variant of the form */
    uint16_t width;      /* of an atomic access, in bytes */
} WasmOpcode;

/* Immediates, by instruction:
 *
 *     block, loop, if, ref.null         type
 *     br, br_if, call, ref.func         index
 *     local.*, global.*, *.drop         index
 *     try_table                         type, clauses, clause_count
 *     throw, catch, rethrow, delegate   index
 *     call_ref                          other is the signature
 *     br_table                          targets, target_count; index is the default
 *     call_indirect                     index is the table, other the signature
 *     loads, stores                     index is the memory, bits the offset, other the
 *                                       alignment in bytes
 *     *.const                           bits, zero-extended
 *     memory.copy, table.copy           index is the destination, other the source
 *     memory.init, table.init           index is the destination, other the segment
 *     other memory.* and table.*        index
 *     *_lane*                           lane
 *     v128.const, i8x16.shuffle         vector
 */
typedef struct {
    WasmOpcode opcode;
    uint32_t offset; /* in the binary */
    WasmType type;
    uint32_t index, other;
    uint64_t bits;
    const uint32_t *targets;
    uint32_t target_count;
    const WasmClause *clauses;
    uint32_t clause_count;
    uint8_t lane, vector[16];
} WasmInstruction;

/* Takes the text format's name, as in "i32.add". */
WasmOpcode wasm_opcode_named(const char *name);

void wasm_on_type(WasmBuilder *builder, const WasmType *params, uint32_t param_count,
                  const WasmType *results, uint32_t result_count, const char *refinement);
void wasm_on_declaration(WasmBuilder *builder, const WasmDeclaration *declaration);
void wasm_on_export(WasmBuilder *builder, Bytes name, WasmSpace space, uint32_t index);
void wasm_on_start(WasmBuilder *builder, uint32_t function);

/* `space` is WASM_ELEMENTS or WASM_DATA; `target` is the table or memory of an active segment. */
void wasm_on_segment(WasmBuilder *builder, WasmSpace space, uint32_t index, bool is_active,
                     bool is_declared, uint32_t target);
void wasm_on_element_type(WasmBuilder *builder, uint32_t segment, WasmType type);
/* `item` is the one ref.null, ref.func or global.get of the element's expression. */
void wasm_on_element(WasmBuilder *builder, uint32_t segment, const WasmInstruction *item);
void wasm_on_data(WasmBuilder *builder, uint32_t segment, Bytes contents);

/* Code is a function's body, a global's or a table's initial value, or a segment's offset. Its
 * closing `end` is not reported as an instruction. `body` is empty except for a function. */
void wasm_on_code_begin(WasmBuilder *builder, WasmSpace space, uint32_t index, Bytes body);
void wasm_on_locals(WasmBuilder *builder, uint32_t count, WasmType type);
void wasm_on_instruction(WasmBuilder *builder, const WasmInstruction *instruction);
void wasm_on_code_end(WasmBuilder *builder);

void wasm_on_code_section(WasmBuilder *builder, Bytes contents);
/* Nothing has validated the contents. */
void wasm_on_custom_section(WasmBuilder *builder, Bytes name, Bytes contents);

G_END_DECLS
