/* The state that the builders of symbols and of code share. */
#ifndef FRONTEND_WASM_BUILDER_H
#define FRONTEND_WASM_BUILDER_H

#include "frontend/wasm/instructions.h"
#include "frontend/wasm/wasm_events.h"
#include "ir/func.h"

typedef struct {
    IrRef owner;     /* the block, loop or if */
    uint32_t height; /* of the value stack beneath it */
    uint32_t exit;
    IrSignature type;
    uint32_t landing;      /* the control that an exception in this one branches to */
    uint32_t first_clause; /* of a try */
    IrRef held;            /* of a try, in a handler: the exception, for rethrow */
} Control;

typedef struct {
    uint32_t end; /* one past its last local */
    IrType type;
} LocalRun;

typedef struct {
    uint32_t symbol; /* the code that `ref` is in */
    IrRef ref;
} LocalSlot;

/* What the IR keeps only in a refinement. */
typedef struct {
    bool is_shared, is_wide;
} Traits;

struct WasmBuilder {
    IrModule *module;
    IrFunc *fn;
    Numbers signatures;               /* by type index */
    Numbers spaces[WASM_SPACE_COUNT]; /* symbols, by index */
    VEC(Traits) traits;               /* by symbol */
    uint32_t reference_table;         /* symbol */

    Numbers stack;
    VEC(Control) controls;
    Numbers labels;          /* the controls that the code itself opened */
    VEC(WasmClause) clauses; /* of open try_tables, with controls for labels */
    VEC(LocalRun) local_runs;
    VEC(LocalSlot) locals;
    uint32_t most_locals; /* that a body of this size can use */
    IrRef next_local;     /* room is left for them at the top, where they dominate every use */
    uint32_t dead_depth;  /* 0 while reachable, else one more than the blocks opened since */
    bool started;
};

IrType builder_type(WasmType type);
uint32_t builder_symbol(WasmBuilder *builder, WasmSpace space, uint32_t index);
Traits builder_traits(const WasmBuilder *builder, IrRef handle);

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
void builder_narrow(WasmBuilder *builder, uint32_t depth);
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
void build_exception(WasmBuilder *builder, const Instruction *row,
                     const WasmInstruction *instruction);
void build_end_of_try(WasmBuilder *builder);
void build_unwinding_test(WasmBuilder *builder);

/* references.c. Gives the table's handle, and puts an index in the reference's place. */
IrRef build_table_for_reference(WasmBuilder *builder);
void build_null_test(WasmBuilder *builder, NullTest test, uint32_t label);

/* atomics.c */
void build_atomic(WasmBuilder *builder, const WasmInstruction *instruction);

#endif
