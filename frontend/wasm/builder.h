/* The state that the builders of symbols and of code share. */
#pragma once

#include "frontend/debug/debug_info.h"
#include "frontend/wasm/wasm_events.h"
#include "ir/func.h"

typedef enum {
    FORM_UNKNOWN,
    FORM_PLAIN,   /* pops its operands; the result has the type in the instruction's name */
    FORM_ACCESS,  /* a load or a store */
    FORM_RUNTIME, /* takes handles first; the op table gives its types */
    FORM_OPEN,
    FORM_ELSE,
    FORM_END,
    FORM_BRANCH,
    FORM_CALL,
    FORM_LOCAL,
    FORM_GLOBAL,
    FORM_CONSTANT,
    FORM_SIMD,
    FORM_VECTOR_ACCESS,
    FORM_ATOMIC,
    FORM_TRY,
    FORM_CATCH,
    FORM_DELEGATE,
    FORM_THROW,
    FORM_NULL_TEST,
    FORM_DROP,
    FORM_NOP
} InstructionForm;

typedef enum {
    TRAP_IF_NULL,
    BRANCH_IF_NULL,
    BRANCH_UNLESS_NULL
} NullTest;

/* A block, loop or if that is open. */
typedef struct {
    IrRef owner;     /* its op */
    uint32_t height; /* of the value stack beneath it */
    uint32_t exit;   /* the block that follows it */
    IrSignature type;
    uint32_t landing;      /* the control that an exception in this one branches to */
    uint32_t first_clause; /* of a try */
    IrRef exception;       /* of a try, in a handler: what a rethrow throws */
} Control;

/* Locals of one type, as a body declares them. */
typedef struct {
    uint32_t end; /* one past its last local */
    IrType type;
} LocalRun;

typedef struct {
    uint32_t symbol; /* the function that `ref` belongs to */
    IrRef ref;
} LocalSlot;

struct WasmBuilder {
    IrModule *module;
    IrFunc *fn;
    DebugInfo *debug;                 /* NULL without -g */
    Numbers signatures;               /* by type index */
    Numbers spaces[WASM_SPACE_COUNT]; /* symbols, by index */
    uint32_t reference_table;         /* the symbol of the table that call_ref goes through */
    Bytes code_section, name_section;

    Numbers stack;
    VEC(Control) controls;
    Numbers labels;          /* the controls that the code itself opened */
    VEC(WasmClause) clauses; /* of open try_tables, whose labels are indices of controls */
    VEC(LocalRun) local_runs;
    VEC(LocalSlot) locals; /* by index */
    uint32_t most_locals;  /* how many a body of this size can use */
    IrRef next_local;      /* locals go into room left at the top, where they dominate every use */
    uint32_t dead_depth;   /* 0 while reachable, else one more than the blocks opened since */
    bool has_opened_body;
};

/* symbols.c */
extern const IrType builder_value_types[]; /* by the negated WasmType */
uint32_t builder_symbol(WasmBuilder *builder, WasmSpace space, uint32_t index);
/* Whether a table or a memory is WASM_SHARED, or WASM_64_BIT. */
bool builder_has_trait(const WasmBuilder *builder, uint32_t symbol, const char *trait);

/* names.c. A function or a local that does not exist is ignored. */
void builder_name_local(WasmBuilder *builder, uint32_t function, uint32_t local, Bytes name);
void builder_name_symbols(WasmBuilder *builder);

static inline void builder_push(WasmBuilder *builder, IrRef value)
{
    vec_push(&builder->stack, value);
}

static inline uint32_t builder_label(const WasmBuilder *builder, uint32_t depth)
{
    return builder->labels.at[builder->labels.count - 1 - depth];
}

/* code.c */
IrRef builder_handle(WasmBuilder *builder, WasmSpace space, uint32_t index);
void builder_push_zero(WasmBuilder *builder, IrType type);
uint32_t builder_pop_list(WasmBuilder *builder, uint32_t count);
/* Makes an i32 of the address, index or size beneath the top `depth` values. */
void builder_narrow_address(WasmBuilder *builder, uint32_t depth);
/* Puts `value` beneath the top `depth` values. */
void builder_push_under(WasmBuilder *builder, IrRef value, uint32_t depth);
/* Appends an op that pops its operands, and pushes its result if it has a type. */
IrRef builder_apply(WasmBuilder *builder, IrCode code, IrType type, uint32_t operand_count);
/* A load of `type`, or a store. */
void builder_access(WasmBuilder *builder, IrCode code, IrType type,
                    const WasmInstruction *instruction);

/* control.c. A control that builder_open opens has no label. */
void builder_begin_block(WasmBuilder *builder, uint32_t block, const IrType *types, uint32_t count);
IrSignature builder_block_type(const WasmBuilder *builder, WasmType type);
void builder_open(WasmBuilder *builder, IrCode code, IrSignature type);
void builder_close(WasmBuilder *builder, IrCode mark);
void builder_br(WasmBuilder *builder, uint32_t target);
void builder_br_if(WasmBuilder *builder, uint32_t target);
void builder_trap(WasmBuilder *builder, IrTrap kind);
void build_open(WasmBuilder *builder, IrCode code, IrSignature type);
void build_end(WasmBuilder *builder);
void build_branch(WasmBuilder *builder, IrCode code, const WasmInstruction *instruction);

/* exceptions.c */
void build_exception(WasmBuilder *builder, const WasmInstruction *instruction);
void build_end_of_try(WasmBuilder *builder);
void build_unwinding_test(WasmBuilder *builder);

/* references.c. Replaces the reference on the stack with an index, and returns its table. */
IrRef build_table_for_reference(WasmBuilder *builder);
void build_null_test(WasmBuilder *builder, NullTest test, uint32_t label);

/* simd.c */
WasmOpcode simd_opcode_named(const char *name);
void build_vector_access(WasmBuilder *builder, const WasmInstruction *instruction);
void build_simd(WasmBuilder *builder, const WasmInstruction *instruction);
void build_vector_constant(WasmBuilder *builder, const uint8_t *bytes);

/* atomics.c */
WasmOpcode atomic_opcode_named(const char *name);
void build_atomic(WasmBuilder *builder, const WasmInstruction *instruction);
