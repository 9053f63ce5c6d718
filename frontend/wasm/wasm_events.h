/* What the reader in wabt/ and the wasmssa builder share. The reader fills in the module's symbols
 * itself, and reports their code to the builder as a series of events.
 *
 * The reader has validated everything before it reports it, so no event can fail.
 * Bytes point into the module's binary, which outlives the IR.
 */
#pragma once

#include <glib.h>

G_BEGIN_DECLS

#include "ir/module.h"

typedef struct WasmBuilder WasmBuilder;
typedef struct WasmInstruction WasmInstruction;

/* The refinement of a table or a memory ends with these, since an import must match in them too. */
#define WASM_SHARED "shared"
#define WASM_64_BIT "wide"

/* Appends the ops for an instruction. */
typedef void WasmBuild(WasmBuilder *builder, const WasmInstruction *instruction);

/* What an instruction does to the nesting of blocks. */
enum {
    WASM_STAYS,
    WASM_OPENS,
    WASM_DIVIDES, /* it ends one part of a block and begins the next, as `else` does */
    WASM_CLOSES
};

/* What the builder makes of an instruction's name. */
typedef struct {
    WasmBuild *build; /* NULL if the builder lacks the instruction */
    uint16_t code;    /* the op */
    uint16_t number;  /* for the op's slot after its operands, or a variant that `build` knows */
    uint8_t nesting;
    uint8_t width; /* of an atomic access, in bytes */
    IrType type;   /* the one in the name */
} WasmOpcode;

/* Takes the text format's name, as in "i32.add". */
WasmOpcode wasm_opcode_named(const char *name);

typedef struct {
    uint32_t tag, label;
    bool takes_all, gives_reference;
} WasmClause;

struct WasmInstruction {
    WasmOpcode opcode;
    uint32_t offset; /* in the binary */
    /* The label, local or symbol that it names. Of two symbols this is the destination, and of the
     * labels of a br_table it is the default. */
    uint32_t index;
    uint32_t other; /* the source of a copy or an init, or the alignment of an access in bytes */
    uint32_t count; /* of the targets or the clauses */
    uint8_t lane;
    const IrSignature *signature; /* of a block or an indirect call; ref.null has its one result */
    union {
        uint64_t bits;      /* a number, zero-extended, or the offset of an access */
        uint8_t vector[16]; /* of v128.const and i8x16.shuffle */
        const uint32_t *targets;
        const WasmClause *clauses;
    };
};

/* The symbol at an index of the binary format. The first function makes the symbol if it is new,
 * and the second gives 0 then. */
uint32_t builder_symbol(WasmBuilder *builder, IrSymbolKind kind, uint32_t index);
uint32_t builder_find_symbol(const WasmBuilder *builder, IrSymbolKind kind, uint32_t index);
/* Whether a table or a memory is WASM_SHARED, or WASM_64_BIT. */
bool builder_has_trait(const WasmBuilder *builder, uint32_t symbol, const char *trait);

/* Code is a function's body, a global's or a table's initial value, or a segment's offset. Only a
 * function has a `body`, and only its closing `end` is reported as an instruction. */
void wasm_on_code_begin(WasmBuilder *builder, IrSymbolKind kind, uint32_t index, Bytes body);
void wasm_on_locals(WasmBuilder *builder, uint32_t count, IrType type);
void wasm_on_instruction(WasmBuilder *builder, const WasmInstruction *instruction);
void wasm_on_code_end(WasmBuilder *builder);

/* `item` is the symbol of a function or a global, or 0 for null. */
void wasm_on_element(WasmBuilder *builder, uint32_t segment, uint32_t item);
void wasm_on_code_section(WasmBuilder *builder, Bytes contents);
/* Nothing has validated the contents. */
void wasm_on_custom_section(WasmBuilder *builder, Bytes name, Bytes contents);

G_END_DECLS
