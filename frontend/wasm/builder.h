/* What the parts of the wasmssa builder share. */
#pragma once

#include "frontend/debug/debug_info.h"
#include "frontend/wasm/wasm_events.h"
#include "ir/func.h"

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

typedef struct {
    uint32_t symbol; /* the function that `ref` belongs to */
    IrRef ref;
} LocalSlot;

struct WasmBuilder {
    IrModule *module;
    IrFunc *fn;
    DebugInfo *debug;              /* NULL without -g */
    Numbers spaces[IR_KIND_COUNT]; /* symbols, by index */
    uint32_t reference_table;      /* the symbol of the table that call_ref goes through */
    Bytes code_section, name_section;

    Numbers stack;
    VEC(Control) controls;
    Numbers labels;           /* the controls that the code itself opened */
    VEC(WasmClause) clauses;  /* of open try_tables, whose labels are indices of controls */
    VEC(uint8_t) local_types; /* by index; the limit on locals keeps this cheap to fill */
    VEC(LocalSlot) locals;    /* by index */
    uint32_t most_locals;     /* how many a body of this size can use */
    IrRef next_local;    /* locals go into room left at the top, where they dominate every use */
    uint32_t dead_depth; /* 0 while reachable, else one more than the blocks opened since */
    bool has_opened_body;
};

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
WasmBuild build_plain, build_access, build_runtime, build_constant, build_pop;
WasmBuild build_call, build_local, build_global;
IrRef builder_handle(WasmBuilder *builder, IrSymbolKind kind, uint32_t index);
void builder_push_zero(WasmBuilder *builder, IrType type);
uint32_t builder_pop_list(WasmBuilder *builder, uint32_t count);
/* Makes an i32 of the address, index or size beneath the top `depth` values. */
void builder_narrow_address(WasmBuilder *builder, uint32_t depth);
/* Puts `value` beneath the top `depth` values. */
void builder_push_under(WasmBuilder *builder, IrRef value, uint32_t depth);
/* Appends an op that pops its operands, and pushes its result if it has a type. */
IrRef builder_apply(WasmBuilder *builder, IrCode code, IrType type, uint32_t operand_count);

/* control.c */
WasmBuild build_block, build_end, build_branch, build_br_table;
void builder_begin_block(WasmBuilder *builder, uint32_t block, const IrType *types, uint32_t count);
/* The first opens a control that labels do not count, and the second one that they do. */
void builder_open(WasmBuilder *builder, IrCode code, IrSignature type);
void builder_open_labelled(WasmBuilder *builder, IrCode code, IrSignature type);
void builder_close(WasmBuilder *builder, IrCode mark);
void builder_br(WasmBuilder *builder, uint32_t target);
void builder_br_if(WasmBuilder *builder, uint32_t target);
void builder_trap(WasmBuilder *builder, IrTrap kind);

/* exceptions.c */
WasmBuild build_try, build_catch, build_delegate, build_throw, build_throw_ref, build_rethrow;
void build_end_of_try(WasmBuilder *builder);
void build_unwinding_test(WasmBuilder *builder);

/* references.c */
WasmBuild build_as_non_null, build_br_on_null, build_br_on_non_null;
/* Replaces the reference on the stack with an index, and returns its table. */
IrRef build_table_for_reference(WasmBuilder *builder);

/* simd.c and atomics.c */
WasmOpcode simd_opcode_named(const char *name);
WasmOpcode atomic_opcode_named(const char *name);
void build_vector_constant(WasmBuilder *builder, const uint8_t *bytes);
