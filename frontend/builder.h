/* The state that the builders of symbols and of code share. */
#ifndef FRONTEND_BUILDER_H
#define FRONTEND_BUILDER_H

#include "frontend/wasm_events.h"
#include "ir/func.h"

typedef struct {
    IrRef owner;     /* the block, loop or if */
    uint32_t height; /* of the value stack beneath it */
    uint32_t exit;
    IrSignature type;
} Control;

typedef struct {
    uint32_t end; /* one past its last local */
    IrType type;
} LocalRun;

typedef struct {
    uint32_t symbol; /* the code that `ref` is in */
    IrRef ref;
} LocalSlot;

struct WasmBuilder {
    IrModule *module;
    IrFunc *fn;
    Numbers signatures;               /* by type index */
    Numbers spaces[WASM_SPACE_COUNT]; /* symbols, by index */

    Numbers stack;
    VEC(Control) controls;
    VEC(LocalRun) local_runs;
    VEC(LocalSlot) locals;
    uint32_t most_locals; /* that a body of this size can use */
    IrRef next_local;     /* room is left for them at the top, where they dominate every use */
    uint32_t highest_stack;
    uint32_t dead_depth; /* 0 while reachable, else one more than the blocks opened since */
    bool started;
};

IrType builder_type(WasmType type);
uint32_t builder_symbol(WasmBuilder *builder, WasmSpace space, uint32_t index);

/* code.c. Puts `value` beneath the top `depth` values. */
void builder_push_under(WasmBuilder *builder, IrRef value, uint32_t depth);
/* Appends an op that pops its operands, and pushes its result if it has a type. */
IrRef builder_apply(WasmBuilder *builder, IrCode code, IrType type, uint32_t operand_count);
/* A load of `type`, or a store. */
void builder_access(WasmBuilder *builder, IrCode code, IrType type,
                    const WasmInstruction *instruction);

#endif
